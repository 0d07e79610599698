"""Runs jobs on an existing Dask cluster, which hands a lost worker's jobs to the others."""

import asyncio
import logging
import socket
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any

from ..._core.errors import SparringError
from .jobs import Job, Result
from .release import Release, this_release
from .runner import Workers

_SECONDS_TO_CONNECT = 10
_INSTALL = "Install the same Sparring and libraries on the scheduler and every worker."


@contextmanager
def dask_cluster(address: str) -> Iterator[Workers]:
    with _connect(address) as client:
        release = this_release()
        _check_workers(client, address, release)
        executor = client.get_executor(pure=False)

        async def run(job: Job[Result]) -> Result:
            try:
                future: Future[Result] = executor.submit(_run_checked, job, release)
                return await asyncio.wrap_future(future)
            except (Exception, asyncio.CancelledError) as error:
                if isinstance(error, SparringError) or _being_cancelled():
                    raise
                raise _failure(address, error) from error

        yield run


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise SparringError("--cluster needs Dask. Install the extra: sparring[cluster].") from None
    # An empty address would make Dask start a cluster of its own.
    if not address.strip():
        raise SparringError("--cluster is empty. Give an address such as tcp://127.0.0.1:8786.")
    try:
        client: Any = Client
        return client(address.strip(), timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise SparringError(
            f"{address}: cannot reach a Dask scheduler ({_first_line(error)}). "
            "Give the address that 'dask scheduler' printed, such as tcp://127.0.0.1:8786."
        ) from None


def _check_workers(client: Any, address: str, release: Release) -> None:
    answers = client.run(this_release, on_error="return")
    if not answers:
        logging.getLogger("sparring").warning("%s has no workers yet. Waiting for one.", address)
    for worker, answer in answers.items():
        if isinstance(answer, Exception):
            raise SparringError(
                f"Worker {worker} cannot run Sparring ({_first_line(answer)}). {_INSTALL}"
            )
        _require_same(worker, answer, release)


def _run_checked(job: Job[Result], release: Release) -> Result:
    """Runs on a worker, which may have joined since the others were checked."""
    _require_same(f"on {socket.gethostname()}", this_release(), release)
    return job.run()


def _require_same(worker: str, theirs: Release, ours: Release) -> None:
    differences = [f"{k} {theirs.get(k)}, not {v}" for k, v in ours.items() if theirs.get(k) != v]
    if differences:
        raise SparringError(f"Worker {worker} has {'; '.join(differences)}. {_INSTALL}")


def _being_cancelled() -> bool:
    """Tells our own stopping from Dask's cancelling of jobs when the scheduler is lost."""
    task = asyncio.current_task()
    return task is not None and task.cancelling() > 0


def _failure(address: str, error: BaseException) -> SparringError:
    lost = isinstance(error, asyncio.CancelledError)
    cause = "the scheduler was lost" if lost else _first_line(error)
    return SparringError(
        f"{address}: a job failed ({cause}). Check that the cluster is up, with Sparring on the "
        "scheduler and every worker, and run the same command again: finished jobs are kept."
    )


def _first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0][:200] or type(error).__name__
