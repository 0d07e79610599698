"""The one thread that touches a served database."""

import sqlite3
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple, TypeVar

from .database import Database, open_for_writing

T = TypeVar("T")

_LARGEST_BATCH = 200


class _Job(NamedTuple):
    work: Callable[[Database], Any]
    future: Future[Any]
    alone: bool


class Writer:
    """Runs work in the order given, each piece whole or not at all.

    Work that waits together is committed together, so one flush to disk serves many people.
    """

    def __init__(self, path: Path) -> None:
        self._db = open_for_writing(path)
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._thread = Thread(target=self._serve, name="study writer", daemon=True)
        self._thread.start()

    def submit(self, work: Callable[[Database], T], *, alone: bool = False) -> Future[T]:
        """The future resolves once the work is on disk. `alone` runs it outside a transaction."""
        future: Future[T] = Future()
        future.set_running_or_notify_cancel()  # a caller that hangs up must not cancel a write
        self._jobs.put(_Job(work, future, alone))
        return future

    def close(self) -> None:
        """Finishes the work that is waiting."""
        self._jobs.put(None)
        self._thread.join()
        self._db.close()

    def _serve(self) -> None:
        batch: list[_Job] = []
        while job := self._jobs.get():
            if not job.alone:
                batch.append(job)
            if job.alone or self._jobs.empty() or len(batch) == _LARGEST_BATCH:
                self._commit(batch)
                batch = []
            if job.alone:
                self._run_alone(job)
        self._commit(batch)

    def _run_alone(self, job: _Job) -> None:
        try:
            job.future.set_result(job.work(self._db))
        except Exception as error:
            job.future.set_exception(error)

    def _commit(self, batch: list[_Job]) -> None:
        try:
            self._db.execute("BEGIN")
            outcomes = [self._attempt(job) for job in batch]
            self._db.execute("COMMIT")
        except sqlite3.Error as error:  # such as a full disk: nobody may be told "saved"
            self._db.rollback()
            outcomes = [(None, error)] * len(batch)
        for job, (result, failure) in zip(batch, outcomes, strict=True):
            if failure:
                job.future.set_exception(failure)
            else:
                job.future.set_result(result)

    def _attempt(self, job: _Job) -> tuple[Any, Exception | None]:
        self._db.execute("SAVEPOINT job")
        try:
            outcome: tuple[Any, Exception | None] = (job.work(self._db), None)
        except Exception as error:
            self._db.execute("ROLLBACK TO job")
            outcome = (None, error)
        self._db.execute("RELEASE job")
        return outcome
