"""Runs jobs on this computer."""

import asyncio
import threading
from collections.abc import Awaitable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager

from ..batch import thread_count
from .jobs import Job, Result
from .runner import Workers


@contextmanager
def local_threads(threads: int | None = None) -> Iterator[Workers]:
    """Jobs that hold the interpreter take turns on one thread, beside the compiled ones.

    On leaving, jobs that are still running are given up within a moment.
    """
    count = thread_count(threads)
    compiled = ThreadPoolExecutor(count)
    interpreted = ThreadPoolExecutor(1) if count > 1 else compiled
    abandoned = threading.Event()

    def pulse() -> None:
        if abandoned.is_set():
            raise CancelledError

    def run(job: Job[Result]) -> Awaitable[Result]:
        pool = interpreted if job.holds_interpreter else compiled
        return asyncio.wrap_future(pool.submit(job.run, pulse))

    try:
        yield run
    finally:
        abandoned.set()
        for pool in (compiled, interpreted):
            pool.shutdown(cancel_futures=True)
