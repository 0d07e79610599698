"""Finds the roster for a stage: a shipped one, a user's, or one borrowed from another maze.

Each opponent's `data` is a team. A roster's `notes` hold `stage`, `maze` (its text) and `seed`.
"""

import functools
import os
from pathlib import Path
from typing import NamedTuple, TypeGuard

from ..._core.errors import SparringError, shown, warn
from ..._core.files import PathLike, read_text
from ..._core.formats import parse_json
from ...director import Roster
from ..batch import thread_count
from ..names import GHOSTS, STAGES
from ..stages import Stage
from ..teams import TEAM_FORMAT, Team
from .building import measure_roster

_SHIPPED = Path(__file__).parent
_BORROWING_GAMES = 30
_LONGEST_BORROWING = 1000  # a t_max: borrowing is meant to take seconds


class Bench(NamedTuple):
    """A roster, with its teams ready to play."""

    roster: Roster
    teams: dict[str, Team]


def is_roster_file(ghosts: object) -> TypeGuard[PathLike]:
    """Whether `ghosts` names a roster, as opposed to a team file or built-in ghosts."""
    if not isinstance(ghosts, str | os.PathLike) or ghosts in GHOSTS or not os.path.isfile(ghosts):  # noqa: PTH113
        return False
    saved = parse_json(read_text(ghosts, max_bytes=TEAM_FORMAT.max_bytes), str(ghosts))
    return isinstance(saved, dict) and saved.get("format") == "sparring.roster"


def load_bench(roster: Roster | PathLike | None, stage: Stage) -> Bench:
    if roster is None:
        return _default_bench(stage)
    source = "The roster" if isinstance(roster, Roster) else str(roster)
    bench = _bench(roster if isinstance(roster, Roster) else Roster.load(roster), source)
    if bench.roster.notes.get("maze", stage.text) == stage.text:
        return bench
    built_for = shown(bench.roster.notes.get("stage"))
    return _borrow(bench, stage, f"{source} was built for another maze or limits ({built_for})")


def _bench(roster: Roster, source: str) -> Bench:
    if len(roster.data) < len(roster.opponents):
        raise SparringError(
            f"{source}: not a Pac-Man roster, as an opponent has no team for its data. "
            "Build one with 'sparring pacman roster'."
        )
    teams = {
        name: Team.from_dict(roster.data[name], source=f"{source}, opponent {shown(name)}")
        for name in roster.opponents
    }
    return Bench(roster, teams)


@functools.cache
def _shipped_bench(stage_name: str) -> Bench:
    path = _SHIPPED / f"{stage_name}.json"
    return _bench(Roster.load(path), str(path))


@functools.lru_cache(maxsize=16)
def _default_bench(stage: Stage) -> Bench:
    nearest = min(map(Stage.load, STAGES), key=lambda other: len(other.floor ^ stage.floor))
    bench = _shipped_bench(nearest.name)
    if nearest.text == stage.text:
        return bench
    return _borrow(bench, stage, f"No roster is built for {stage.name} with these limits")


def _borrow(bench: Bench, stage: Stage, cause: str) -> Bench:
    """Measures another maze's teams on this one."""
    mend = "build a roster with 'sparring pacman roster', and give that file as the ghosts"
    if stage.t_max > _LONGEST_BORROWING:
        raise SparringError(f"{cause}, and games this long cannot borrow one: {mend}.")
    warn(f"{cause}, so teams are borrowed. For better games, {mend}.")
    teams = list(bench.teams.values())
    roster = measure_roster(
        stage, teams, games=_BORROWING_GAMES, seed=0, threads=thread_count(None)
    )
    return _bench(roster, stage.name)
