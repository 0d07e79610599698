"""Journals as DuckDB tables, which keep up with the files as they grow.

Each table of records begins with the same columns:

    seq      the record's place in the order of reading
    run      its run's number in the journal
    round    from 1, through all runs; NULL before its run's first round
    subject  from 0: the same kind, name and design in any run; NULL in runs, rounds and ends
    thing    the record's `of`: one squad, choice, dial or pacer in one run

The rest are the keys of docs/formats.md, but `at` is called `seconds`:

    runs       trial, started
    rounds     seconds, name, arm
    ends       seconds
    things     (none: a row for each record that introduces a squad, choice, dial or pacer)
    decisions  n, step, move, odds, time, agent, state, event, facts, hints, barred
    hits       time, kind, amount, credit, agent, move
    outcomes   n, amount, span
    states     time, cause, agent, state
    learned    seconds, steps, strength, learning, families, lessons, time
    picks      level, place, preset
    strains    level, strain, target, next, place, pinned
    paces      time, phase, intensity, threat

`odds`, `hints`, `barred` and a family's `weights` are MAPs, `facts` is JSON or NULL, `agent` is
text, `credit` is DOUBLE[][], and `families` and `lessons` are lists of STRUCTs. A decision is known
by (thing, n). Rows are in no set order. Numbers are finite, but a record's kind is not checked
against its subject's. One more table, which `Records.subjects` also lists, is

    subjects   subject, kind, name, label (for people), design (JSON: the keys of its introduction)
"""

import re
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import duckdb
import numpy as np
import orjson
from numpy.typing import NDArray

from .._core.errors import SparringError, shown
from .._core.files import MEGABYTE, PathLike
from ..journal.file import MAX_BYTES
from ..journal.journal import FORMAT, VERSION
from .records_schema import DESIGNS, KINDS, MACROS
from .records_source import Source
from .records_subjects import Subject, Subjects, design_text

Numbers = NDArray[np.int64]

_MOST_PROBLEMS = 20
_TYPES = ["blank", *DESIGNS, *KINDS]
_DAMAGED, _BLANK, _RUN, _ROUND = -1, 0, _TYPES.index("run"), _TYPES.index("round")
_BLANK_LINE, _FILLER = re.compile(rb"\n[ \t\r\v\f]*(?=\n)"), b'\n{"type":"blank"}'
_SETTINGS: dict[str, Any] = {"memory_limit": "500MB", "autoinstall_known_extensions": False}
_PLACE = "seq, marks.run, nullif(round, 0) AS round, nullif(subject, -1) AS subject"
_QUIETLY = "SET enable_progress_bar = false"
_HEAD = '{"type": "VARCHAR", "run": "BIGINT", "of": "BIGINT"}'
_OF_RUNS = ("run", "round", "end")
_MARKS = ("row", "seq", "run", "round", "subject")
_SORT = f"""
SELECT CASE WHEN key >= 0 OR type = 'blank'
        THEN coalesce(list_position({_TYPES}, type) - 1, {_DAMAGED}) ELSE {_DAMAGED} END AS kind,
    coalesce(key, -1) AS key FROM chunk
"""


class Records:
    """Reads `paths` at once. Use it from one thread at a time.

    A file that is no journal, a newer version and more than 1 GB in all raise a `SparringError`.
    """

    def __init__(self, paths: Iterable[PathLike] = ()) -> None:
        self._folder = TemporaryDirectory(prefix="sparring-")
        self._scratch = Path(self._folder.name)
        spill = {"temp_directory": str(self._scratch / "spill")}
        self.database = duckdb.connect(config=_SETTINGS | spill)
        self.database.execute(f"{_QUIETLY}; {MACROS}")
        self._sources = list({Path(p).resolve(): Source(Path(p), str(p)) for p in paths}.values())
        self._posted: dict[str, Source] = {}
        self._start_over()
        try:
            self.catch_up()
        except BaseException:
            self.close()
            raise

    @property
    def subjects(self) -> list[Subject]:
        return self._subjects.all

    def catch_up(self) -> bool:
        """Reads what the files have gained, and says whether anything changed.

        A missing file is waited for. If one was replaced or truncated, all is read afresh.
        """
        changed = False
        try:
            self._check_size(0)
            if changed := any(source.replaced() for source in self._sources):
                self._start_over()
            for source in self._sources:
                for chunk in source.chunks():
                    self._take(chunk, source)
                    changed = True
        except OSError as error:
            raise SparringError(f"{error.filename}: cannot be read ({error.strerror}).") from None
        return changed

    def add(self, data: bytes, source: str) -> None:
        """Takes whole lines that come from no file. `source` names them in messages."""
        self._check_size(len(data))
        if source not in self._posted:
            path = self._scratch / f"posted-{len(self._posted)}"
            self._posted[source] = Source(path, source, opening=b'{"type":')
            self._sources.append(self._posted[source])
        posted = self._posted[source]
        posted.check_opening(data)
        with posted.path.open("ab") as spool:  # kept, in case all must be read afresh
            spool.write(data if data.endswith(b"\n") else data + b"\n")
            spool.flush()
            try:
                for chunk in posted.chunks():
                    self._take(chunk, posted)
            except SparringError:
                spool.truncate(posted.offset)
                raise

    def close(self) -> None:
        self.database.close()
        self._folder.cleanup()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _check_size(self, more: int) -> None:
        if more + sum(source.size() for source in self._sources) > MAX_BYTES:
            largest = max(self._sources, key=Source.size).name if self._sources else "The journal"
            raise SparringError(
                f"{largest}: the limit is {MAX_BYTES // MEGABYTE:,} MB of journals in all. "
                "Inspect fewer, or begin a new one."
            )

    def _start_over(self) -> None:
        self.problems: list[str] = []
        self._subjects, self._left_out = Subjects(), 0
        self._things: dict[int, tuple[int, int]] = {}  # its run and its subject
        self._taken: dict[int, int] = {}  # how many records of each run are in the tables
        self._round_of: dict[int, int] = {}
        self._seq = self._rounds = 0
        self._strayed: set[str] = set()
        for source in self._sources:
            source.rewind()
        place = "seq BIGINT, run BIGINT, round INT, subject INT, thing BIGINT"
        script = [
            f"CREATE OR REPLACE TABLE things ({place})",
            "CREATE OR REPLACE TABLE subjects "
            "(subject INT, kind VARCHAR, name VARCHAR, label VARCHAR, design JSON)",
        ]
        script += [
            f"CREATE OR REPLACE TABLE {kind.table} AS SELECT things.*, {kind.columns()} "
            f"FROM things, (SELECT {kind.fields()} FROM (SELECT '{{}}' AS json))"
            for kind in KINDS.values()
        ]
        self.database.execute(";".join(script))

    def _take(self, data: bytes, source: Source) -> None:
        # Blank lines are filled, so that a row's number is its line's.
        data = _BLANK_LINE.sub(_FILLER, b"\n" + data)
        ends = np.flatnonzero(np.frombuffer(data + b"\n", np.uint8) == 10)
        self._parse(data, int(np.diff(ends).max()))
        sorted_ = self.database.execute(_SORT).fetchnumpy()
        kinds, keys = (np.array(sorted_[name], np.int64) for name in ("kind", "key"))
        present = KINDS.keys() & (_TYPES[kind] for kind in np.unique(kinds[kinds > _BLANK]))
        for damaged in self._side_by_side(map(_stage, present)):
            kinds[damaged["row"]] = _DAMAGED
        self._introduce(data, ends, kinds, keys, source)
        self._name_damage(kinds, source)
        rows = np.flatnonzero(kinds > _BLANK)
        runs, subjects = self._owners(kinds[rows], keys[rows])
        if (runs < 0).any() and source.name not in self._strayed:
            self._strayed.add(source.name)
            self._complain(
                f"{source.name}, line {source.line + rows[runs < 0][0]}: this record and others "
                "like it are left out, because the record that introduces them is missing. "
                "If the game began before the inspector, start it again."
            )
        fresh = self._fresh(kinds[rows], runs, source)
        rows, runs, subjects = rows[fresh], runs[fresh], subjects[fresh]
        seqs = self._seq + np.arange(len(rows))
        self._seq += len(rows)
        marks = rows, seqs, runs, self._number_rounds(kinds[rows], runs), subjects
        self.database.register("arrays", dict(zip(_MARKS, marks, strict=True)))
        self.database.execute("CREATE OR REPLACE TABLE marks AS FROM arrays")
        self.database.unregister("arrays")
        self._side_by_side(_insert(_TYPES[kind]) for kind in np.unique(kinds[rows]))

    def _side_by_side(self, scripts: Iterable[str]) -> list[dict[str, Any]]:
        """A chunk has too few rows for DuckDB to share one statement among threads."""

        def run(script: str) -> dict[str, Any]:
            with self.database.cursor() as cursor:
                return cursor.execute(f"{_QUIETLY}; {script}").fetchnumpy()

        with ThreadPoolExecutor() as threads:
            return list(threads.map(run, scripts))

    def _parse(self, data: bytes, longest_line: int) -> None:
        """A line that is not JSON becomes a row of NULLs."""
        path = self._scratch / "chunk"
        path.write_bytes(data)
        # DuckDB shares a file among threads in pieces of about this size.
        self.database.execute(
            f"""CREATE OR REPLACE TABLE chunk AS
            SELECT json, head.type, if(head.type IN {_OF_RUNS}, head.run, head."of") AS key FROM (
                SELECT json, from_json(json, '{_HEAD}')
                FROM read_ndjson_objects(?, ignore_errors = true, compression = 'uncompressed',
                    maximum_object_size = {longest_line + 2 * MEGABYTE})
            ) AS lines(json, head)""",
            [str(path)],
        )

    def _introduce(
        self, data: bytes, ends: Numbers, kinds: Numbers, keys: Numbers, source: Source
    ) -> None:
        """Reads the few records that begin a run or a thing, and marks those that are damaged."""
        rows = np.flatnonzero((kinds > _BLANK) & (kinds <= _RUN))
        for row in rows:
            known = len(self.subjects)
            try:
                record = orjson.loads(data[ends[row] : ends[row + 1]])
                if kinds[row] != _RUN:
                    if type(run := record.get("run")) not in (int, float) or run not in self._taken:
                        raise ValueError("its run never began")
                    self._things[int(keys[row])] = int(run), self._subjects.find(record).number
            except ValueError:
                kinds[row] = _DAMAGED
            if kinds[row] == _RUN:
                _check_version(record, f"{source.name}, line {source.line + row}")
                self._taken.setdefault(int(keys[row]), 0)
            for new in self.subjects[known:]:
                values = [new.number, new.kind, new.name, new.label, design_text(new)]
                self.database.execute("INSERT INTO subjects VALUES (?, ?, ?, ?, ?)", values)

    def _name_damage(self, kinds: Numbers, source: Source) -> None:
        """A broken line at the end, or just before a run, is a cut."""
        rows = np.flatnonzero(kinds != _BLANK)
        lines, found = source.line + rows, kinds[rows]
        if source.broken is not None:
            lines, found = np.append(source.broken, lines), np.append(_DAMAGED, found)
        source.broken = int(lines[-1]) if len(found) and found[-1] == _DAMAGED else None
        damaged = lines[:-1][(found[:-1] == _DAMAGED) & (found[1:] != _RUN)]
        for line in damaged[:_MOST_PROBLEMS]:
            self._complain(f"{source.name}, line {line}: this record is damaged, and is left out.")
        if len(damaged) > _MOST_PROBLEMS:
            self._complain("", len(damaged) - _MOST_PROBLEMS)

    def _complain(self, problem: str, count: int = 1) -> None:
        if len(self.problems) < _MOST_PROBLEMS:
            self.problems.append(problem)
        else:
            self._left_out += count
            self.problems[_MOST_PROBLEMS:] = [f"More damaged lines left out: {self._left_out:,}."]

    def _owners(self, kinds: Numbers, keys: Numbers) -> tuple[Numbers, Numbers]:
        """Each record's run and subject, or -1."""
        distinct, places = np.unique(keys, return_inverse=True)
        owners = [
            (key if key in self._taken else -1, -1, *self._things.get(key, (-1, -1)))
            for key in distinct.tolist()
        ]
        both = np.array(owners, np.int64).reshape(-1, 4)[places]
        of_run = (kinds >= _RUN) & (kinds <= _TYPES.index("end"))
        return np.where(of_run, both[:, 0], both[:, 2]), np.where(of_run, -1, both[:, 3])

    def _fresh(self, kinds: Numbers, runs: Numbers, source: Source) -> NDArray[np.bool_]:
        """Which records are new. Of two copies of a run, the longer supplies the rest."""
        fresh = np.zeros(len(runs), bool)
        for run, rows in _by_run(runs):
            for copy in np.split(rows, np.flatnonzero(kinds[rows] == _RUN)):
                if len(copy):
                    before = 0 if kinds[copy[0]] == _RUN else source.passed.get(run)
                    before = self._taken[run] if before is None else before
                    fresh[copy[max(self._taken[run] - before, 0) :]] = True
                    source.passed[run] = before + len(copy)
                    self._taken[run] = max(self._taken[run], before + len(copy))
        return fresh

    def _number_rounds(self, kinds: Numbers, runs: Numbers) -> Numbers:
        begins = kinds == _ROUND
        rounds = np.where(begins, self._rounds + np.cumsum(begins), 0)
        self._rounds += int(begins.sum())
        for run, rows in _by_run(runs):
            rounds[rows] = np.maximum.accumulate(rounds[rows].clip(self._round_of.get(run, 0)))
            self._round_of[run] = int(rounds[rows[-1]])
        return rounds


def _stage(name: str) -> str:
    """SQL that parses the records of one type, and gives the rows of those that are damaged."""
    return f"""CREATE OR REPLACE TABLE staged_{name} AS
        SELECT rowid AS "row", key, {KINDS[name].fields()} FROM chunk WHERE type = '{name}';
        SELECT "row" FROM staged_{name} WHERE NOT coalesce({KINDS[name].whole()}, false)"""


def _insert(name: str) -> str:
    table, columns = "things", ""
    staged = f"""(SELECT rowid AS "row", key FROM chunk WHERE type = '{name}')"""
    if name in KINDS:
        table, columns, staged = KINDS[name].table, KINDS[name].columns(), f"staged_{name}"
    return f"""INSERT INTO {table} SELECT {_PLACE}, {"NULL" if name in _OF_RUNS else "key"},
        {columns} FROM marks JOIN {staged} USING ("row")"""


def _by_run(runs: Numbers) -> list[tuple[int, Numbers]]:
    order = np.argsort(runs, kind="stable")
    distinct, starts = np.unique(runs[order], return_index=True)
    groups = zip(distinct.tolist(), np.split(order, starts)[1:], strict=True)
    return [(run, rows) for run, rows in groups if run >= 0]


def _check_version(record: dict[str, Any], place: str) -> None:
    if record.get("format") != FORMAT:
        raise SparringError(f"{place}: this is not a journal. Give what a game's Journal wrote.")
    if record.get("version") != VERSION:
        raise SparringError(
            f"{place}: this journal has version {shown(record.get('version'))}, and this Sparring "
            f"reads up to {VERSION}. Upgrade Sparring."
        )
