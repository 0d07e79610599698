"""A real Dask scheduler or worker that keeps to loopback."""

import asyncio
import sys

import dask
from distributed import Scheduler, Worker
from distributed.comm import inproc

import sparring

LOOPBACK = "127.0.0.1"
PRIVATE = {"host": LOOPBACK, "port": 0, "dashboard": False, "dashboard_address": f"{LOOPBACK}:0"}


def keep_to_loopback(event, arguments):
    if event in ("socket.bind", "socket.connect") and arguments[1][0] != LOOPBACK:
        raise RuntimeError(f"{event} to {arguments[1]}")


async def serve(pipe, scheduler):
    node = Worker(scheduler, nthreads=1, **PRIVATE) if scheduler else Scheduler(**PRIVATE)
    async with node:
        pipe.send(node.address)
        await node.finished()


def main(pipe, folder, scheduler=None, release=sparring.__version__):
    """Runs a worker for `scheduler`, or else a scheduler, and sends its address when ready."""
    sparring.__version__ = release
    dask.config.set({"temporary-directory": str(folder)})
    inproc.global_manager._ip = LOOPBACK  # or Dask looks for a route to the internet
    sys.addaudithook(keep_to_loopback)
    asyncio.run(serve(pipe, scheduler))
