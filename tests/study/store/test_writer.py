import sqlite3
import threading
from contextlib import closing

import pytest

from sparring import SparringError
from sparring.study.store.database import get_fact, set_fact, snapshot, sole_server
from sparring.study.store.writer import Writer


@pytest.fixture
def path(tmp_path):
    return tmp_path / "study.sqlite"


@pytest.fixture
def writer(path):
    with closing(Writer(path)) as writer:
        yield writer


def stored(path):
    with snapshot(path) as db:
        return {row[0] for row in db.execute("SELECT name FROM facts")}


def hold(writer):
    """Keeps the writer busy, so that what is submitted next falls into one commit."""
    gate = threading.Event()
    writer.submit(lambda _: gate.wait(), alone=True)
    return gate


def test_commits_are_flushed_to_disk(writer, path):
    names = ("journal_mode", "synchronous", "secure_delete")
    found = writer.submit(lambda db: [db.execute(f"PRAGMA {n}").fetchone()[0] for n in names])
    assert found.result() == ["wal", 2, 1]
    assert path.stat().st_mode & 0o077 == 0


def test_a_result_comes_only_after_its_commit(writer, path):
    gate, seen = hold(writer), []
    first = writer.submit(lambda db: set_fact(db, "a", 1))
    first.add_done_callback(lambda _: seen.append(stored(path)))
    last = writer.submit(lambda db: set_fact(db, "b", 1))
    gate.set()
    last.result()
    assert seen == [{"a", "b"}]


def test_a_failure_undoes_its_own_work_alone(writer, path):
    def fail(db):
        set_fact(db, "half", 1)
        raise SparringError("No.")

    gate = hold(writer)
    jobs = [writer.submit(work) for work in (lambda db: set_fact(db, "a", 1), fail)]
    gate.set()
    assert [type(job.exception()) for job in jobs] == [type(None), SparringError]
    assert stored(path) == {"a"}


def test_with_the_disk_full_nothing_is_called_saved_that_is_not(writer, path):
    writer.submit(lambda db: db.execute("PRAGMA max_page_count=40").fetchall(), alone=True)
    gate = hold(writer)
    small = writer.submit(lambda db: set_fact(db, "small", 1))
    large = writer.submit(lambda db: set_fact(db, "large", "x" * 1_000_000))
    gate.set()
    assert isinstance(large.exception(), sqlite3.Error)
    assert stored(path) == (set() if small.exception() else {"small"})
    assert writer.submit(lambda db: get_fact(db, "large")).result() is None


def test_one_database_has_one_server(path):
    with sole_server(path), pytest.raises(SparringError, match="already being"), sole_server(path):
        pass
    with sole_server(path):
        pass
