"""The opponents' moves in finishers' matches, as games that `sparring interest` reads."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from ..._core.errors import SparringError
from ..._core.fields import Field
from ...interest import LoggedGame
from ..store.database import Database
from ..store.matches import MatchKey, matches_of, recorded
from .tables import Source


def logged_games(source: Source) -> Iterator[LoggedGame]:
    """A version with only one game is left out: it cannot be measured, and would stop the rest."""
    firsts: dict[str | None, LoggedGame | None] = {}
    for game in _all_games(source):
        if game.version not in firsts:
            firsts[game.version] = game
            continue
        if first := firsts[game.version]:
            firsts[game.version] = None
            yield first
        yield game


def _all_games(source: Source) -> Iterator[LoggedGame]:
    for visit, status in source.visits:
        for match in matches_of(source.db, visit.number) if status == "finished" else ():
            if match.position:
                built_in = source.design.version(match.version).kind == "game"
                key = match.key
                rows = recorded(source.db, key, "play_log") if built_in else _sent(source.db, key)
                yield from _games(rows, match.version)


def _games(rows: Iterable[Any], version: str) -> Iterator[LoggedGame]:
    """The game that the clock cut off has no end, and is left out."""
    visits: list[tuple[Any, ...]] = []
    for step, opponent, x, y, killed in rows:
        if visits and step < visits[-1][0]:  # an outside game was reloaded, and began again
            visits = []
        if opponent:
            visits.append((step, opponent, x, y))
        else:
            yield LoggedGame(visits=visits, steps=step, killed=killed, version=version)
            visits = []


def _sent(db: Database, key: MatchKey) -> Iterator[tuple[Any, ...]]:
    """An outside game's "visit" and "end" events. Others of those names stay in events.csv."""
    query = (
        "SELECT type, details FROM events "
        "WHERE visit = ? AND position = ? AND type IN ('visit', 'end') ORDER BY id"
    )
    for kind, details in db.execute(query, key):
        event = Field(json.loads(details), "event")
        with suppress(SparringError):
            step = event["step"].number(0)
            if kind == "end":
                yield step, "", None, None, event["killed"].flag()
            else:
                opponent = str(event["opponent"].value) or "opponent"
                yield step, opponent, event["x"].number(), event["y"].number(), False
