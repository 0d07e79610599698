"""A real Dask scheduler or worker that keeps to loopback. It prints its address when ready.

Run as `dask_node.py` for a scheduler, or `dask_node.py SCHEDULER [RELEASE]` for a worker.
"""

import asyncio
import sys

from distributed import Scheduler, Worker
from distributed.comm import inproc

LOOPBACK = "127.0.0.1"
PRIVATE = {"host": LOOPBACK, "port": 0, "dashboard": False, "dashboard_address": f"{LOOPBACK}:0"}


def keep_to_loopback(event, arguments):
    if event in ("socket.bind", "socket.connect") and arguments[1][0] != LOOPBACK:
        raise RuntimeError(f"{event} to {arguments[1]}")


async def serve(scheduler=None, pretended_release=None):
    if pretended_release:
        import sparring

        sparring.__version__ = pretended_release
    node = Worker(scheduler, nthreads=1, **PRIVATE) if scheduler else Scheduler(**PRIVATE)
    async with node:
        print(node.address, flush=True)
        await node.finished()


if __name__ == "__main__":
    inproc.global_manager._ip = LOOPBACK  # or Dask looks for a route to the internet
    sys.addaudithook(keep_to_loopback)
    asyncio.run(serve(*sys.argv[1:]))
