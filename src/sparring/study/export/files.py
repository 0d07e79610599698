"""Writes an export's files, and the list of payments, which alone says who people are."""

import io
import tempfile
import time
import zipfile
from collections.abc import Callable
from itertools import chain
from pathlib import Path

from ..._core.files import owner_only, write_text
from ..._tables.write import write_table
from ...interest import write_log
from ..completion import completion_of
from ..folder import Study, erasure_held
from ..outputs import REPLAYS, SCRATCH, Exported
from ..replays import replay_text, rounds_of
from ..standing import standings
from ..store.database import get_fact, snapshot
from ..store.matches import matches_of, surplus_events
from ..store.visits import all_visits
from .play_log import logged_games
from .tables import CODEBOOK_COLUMNS, COLUMNS, TABLES, Omissions, Source, codebook

PAYMENT_COLUMNS = ("recruiter_id", "completion_code", "reached_the_end")
_REHEARSAL_TEXT = "A rehearsal: scripted participants made up all of these answers.\n"


def export_study(
    study: Study, out: Path, *, replays: bool = False, tell: Callable[[str], None] = lambda _: None
) -> list[Path]:
    """Returns the files written. All of them show the study at the same moment.

    `tell` hears a sentence for each kind of thing that is left out.
    """
    with snapshot(study.database) as db, owner_only():
        study.check_against(db)
        source = Source(db, study.design, standings(db, study, time.time()))
        written = [out / Exported.CODEBOOK, *(out / table.name for table in TABLES)]
        write_table(written[0], CODEBOOK_COLUMNS, codebook(study.design))
        for table in TABLES:
            write_table(out / table.name, list(table.columns), table.rows(source))
        # What an earlier export left could hold someone whose data has since been deleted.
        for stale in (out / Exported.PLAY_LOG, out / Exported.REHEARSAL_NOTE, *out.glob(REPLAYS)):
            stale.unlink(missing_ok=True)
        omissions = _omissions_from_tables(source)
        written += _write_play_log(source, out / Exported.PLAY_LOG, omissions)
        written.append(out / Exported.LEFT_OUT)
        write_table(written[-1], list(COLUMNS[Exported.LEFT_OUT]), omissions.rows())
        written += _write_replays(source, out) if replays else []
        if study.rehearsal:
            written.append(out / Exported.REHEARSAL_NOTE)
            write_text(written[-1], _REHEARSAL_TEXT)
    for sentence in omissions.sentences():
        tell(sentence)
    return written


def first_words() -> dict[Exported, str]:
    """How each file that an export replaces or removes begins, in every release."""
    columns = {**COLUMNS, Exported.CODEBOOK: CODEBOOK_COLUMNS}
    headers = {name: ",".join(list(titles)[:4]) for name, titles in columns.items()}
    return headers | {Exported.REHEARSAL_NOTE: _REHEARSAL_TEXT.strip()}


def write_payments(study: Study, path: Path) -> None:
    """Whom to pay. Sorted and without participants' numbers, so that no row leads to answers."""
    with snapshot(study.database) as db, owner_only():
        study.check_against(db)
        rows = [
            (
                visit.recruiter_id or "",
                completion_of(study.design, visit).code,
                "yes" if visit.phase == "done" else "no",
            )
            for visit in all_visits(db)
            if not visit.pilot and (visit.recruiter_id or visit.completion_code)
        ]
        write_table(path, PAYMENT_COLUMNS, sorted(rows))


def zipped_export(study: Study) -> bytes:
    packed = io.BytesIO()
    with (
        erasure_held(study.database),
        tempfile.TemporaryDirectory(prefix=SCRATCH, dir=study.folder) as scratch,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for path in export_study(study, Path(scratch)):
            archive.write(path, path.name)
    return packed.getvalue()


def _omissions_from_tables(source: Source) -> Omissions:
    omissions = Omissions()
    omissions.note("", "", "people whose data was deleted", get_fact(source.db, "deleted", 0))
    for visit, status in source.visits:
        for match in matches_of(source.db, visit.number):
            surplus = surplus_events(source.db, match)
            omissions.note(Exported.EVENTS, match.version, "events past a match's limit", surplus)
        for file in (Exported.VOTES, Exported.PLAY_LOG) if status != "finished" else ():
            omissions.note(file, "", f"people with the status '{status}'")
    return omissions


def _write_play_log(source: Source, path: Path, omissions: Omissions) -> list[Path]:
    games = logged_games(source, omissions)
    first = next(games, None)
    if first is None:
        omissions.note(Exported.PLAY_LOG, "", "the whole file, as it would hold no game")
        return []
    write_log(path, chain([first], games))
    return [path]


def _write_replays(source: Source, out: Path) -> list[Path]:
    written = []
    for visit, _ in source.visits:
        for match in matches_of(source.db, visit.number):
            for number, entries in enumerate(rounds_of(source.db, match.key), 1):
                written.append(out / REPLAYS.replace("*", "{}").format(*match.key, number))
                write_text(written[-1], replay_text(entries))
    return written
