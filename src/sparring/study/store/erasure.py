"""Removes the last traces of deleted visits from the files.

`secure_delete` overwrites a row where it stands, but misses the copies that were left in a page's
unused space when the row moved. VACUUM removes those. It holds up every write, so in a large study
it waits for a quiet moment, or for the server to stop or start. It needs room for two more copies
of the database.
"""

import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Event, Thread

from ..._core.errors import SparringError
from ..._core.files import MEGABYTE
from .copies import BackupError, clear_backups, note_cleared, remove_outputs_of, still_in_copies
from .database import Database, get_fact, set_fact
from .writer import Writer

_SMALL_BYTES = 20 * MEGABYTE
"""Up to this size, VACUUM is over before anyone notices."""
_QUIET_SECONDS = 60

_READER = "A report, export or backup is reading the study."
_BUSY = "The last traces go once nobody has taken part for a minute, or when the server stops."
_RETRY_SECONDS = {"": None, _READER: 0.25, _BUSY: 2}
_RETRY_AFTER_FAULT_SECONDS = 30

log = logging.getLogger("sparring.study")


def is_erased(db: Database) -> bool:
    """Whether the files are rid of every visit that has been deleted, by any release."""
    return get_fact(db, "erased", 0) >= _deletions(db) and not still_in_copies(db)


def _deletions(db: Database) -> int:
    query = "SELECT seq - (SELECT count(*) FROM visits) FROM sqlite_sequence WHERE name = 'visits'"
    row = db.execute(query).fetchone()
    return int(row[0]) if row else 0


def _would_keep_people_waiting(db: Database) -> bool:
    if _pragma(db, "page_count") * _pragma(db, "page_size") <= _SMALL_BYTES:
        return False
    query = "SELECT 1 FROM visits WHERE phase != 'done' AND active_until > ?"
    return db.execute(query, (time.time() - _QUIET_SECONDS,)).fetchone() is not None


def _pragma(db: Database, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchone()[0])


def _empty_log(db: Database) -> bool:
    """Never waits for a reader, since every participant would wait too."""
    patience = _pragma(db, "busy_timeout")
    db.execute("PRAGMA busy_timeout=0")
    try:
        return not _pragma(db, "wal_checkpoint(TRUNCATE)")
    finally:
        db.execute(f"PRAGMA busy_timeout={patience}")


class Eraser:
    """Erases as it opens, as it closes, and after each `wake` until nothing is left."""

    def __init__(self, writer: Writer, path: Path) -> None:
        self.obstacle = ""
        """Why the erasure is held up, for the organiser. Empty if it is not."""
        self._writer = writer
        self._path = path
        self._vacuumed = 0
        """How many deletions the latest VACUUM covered."""
        self._gone_from_outputs: list[str] = []
        self._woken = Event()
        self._closed = False
        self._thread = Thread(target=self._serve, name="study eraser", daemon=True)

    def open(self) -> None:
        """The last server may have stopped in mid-erasure."""
        self._attempt(serving=False)
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def close(self) -> None:
        self._closed = True
        if self._thread.is_alive():
            self._woken.set()
            self._thread.join()
            self._attempt(serving=False)

    def _serve(self) -> None:
        while not self._closed:
            self._woken.wait(_RETRY_SECONDS.get(self.obstacle, _RETRY_AFTER_FAULT_SECONDS))
            self._woken.clear()
            if not self._closed:
                self._attempt(serving=True)

    def _attempt(self, *, serving: bool) -> None:
        try:
            step = self._writer.submit(lambda db: self._step(db, serving), alone=True)
            obstacle, deleted = step.result()
            self._clear_copies(deleted)
        except (sqlite3.Error, OSError, SparringError) as error:
            obstacle = (
                f"The files cannot be wiped ({error}). Check that the disk has room for two more "
                f"copies of {self._path.name}."
            )
            if isinstance(error, BackupError):
                obstacle = str(error)
            if obstacle != self.obstacle:
                log.error("Error: deleted data is not yet erased. %s", obstacle)
        self.obstacle = obstacle

    def _step(self, db: Database, serving: bool) -> tuple[str, list[str]]:
        """What is in the way, and the deleted visits that no command can still be copying."""
        if is_erased(db):
            return "", []
        if not _empty_log(db):
            return _READER, []
        deletions, deleted = _deletions(db), still_in_copies(db)
        if get_fact(db, "erased", 0) < deletions:
            if self._vacuumed < deletions:
                if serving and _would_keep_people_waiting(db):
                    return _BUSY, deleted
                try:
                    db.execute("VACUUM")
                    self._vacuumed = deletions
                finally:  # a VACUUM that filled the disk must give the room back
                    emptied = _empty_log(db)
                if not emptied:
                    return _READER, deleted
            set_fact(db, "erased", deletions)
        return "", deleted

    def _clear_copies(self, deleted: list[str]) -> None:
        """Outside the writer, since rebuilding a backup would hold up every participant."""
        if not deleted:
            return
        if deleted != self._gone_from_outputs:  # a retry spares the reports made since
            remove_outputs_of(self._path)
            self._gone_from_outputs = deleted
        clear_backups(self._path, deleted)
        self._writer.submit(lambda db: note_cleared(db, deleted)).result()


@contextmanager
def writer_and_eraser(path: Path) -> Iterator[tuple[Writer, Eraser]]:
    """Open the eraser once the database is known to be sound."""
    with closing(Writer(path)) as writer, closing(Eraser(writer, path)) as eraser:
        yield writer, eraser
