"""Ghosts that a director fits to the player."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..._core.errors import require_number, unknown_name
from ..._core.files import PathLike
from ...director import Director, Roster
from ..game import Game
from ..kernels.records import HABITS
from ..names import DIFFICULTIES
from ..rosters.bench import Bench
from ..seeds import derive_seed
from .fixed import Ghosts

_LEAST_STRIDES = 0.2  # of the steps. Keys pressed at random give more


@dataclass(frozen=True, kw_only=True)
class Adaptive:
    """Ghosts picked before each game from `roster`: by default the stage's own.

    `difficulty` is the share of games in which they aim to catch the player: "gentle" (0.3), "even"
    (0.5), "tough" (0.7) or a number. `memory` is the player's profile from an earlier session, on
    any stage: `session.director.to_dict()`, or the file that it saved.

    The team never changes during a game, so playing better always pays. The director ignores a
    game in which the player never moves, or that they survive mostly by standing or pacing.

    A stage with no roster borrows the built-in teams and measures them again, which takes some
    seconds. One with a t_max over 1,000 cannot borrow: use `build_roster`.
    """

    roster: Roster | PathLike | None = None
    difficulty: str | float = "even"
    memory: Mapping[str, Any] | PathLike | None = None


class AdaptiveGhosts(Ghosts):
    watches = True

    def __init__(self, bench: Bench, settings: Adaptive, seed: int) -> None:
        self._origin = bench, settings
        kill_rate = _kill_rate(settings.difficulty)
        roster, self._teams = bench
        self.director = _director(roster, settings.memory, derive_seed(seed, "director"))
        self.director.kill_rate = kill_rate
        self._fielded = self.director.pick()
        self._known_habits = roster.habit_names
        super().__init__(self._teams[self._fielded])

    def afresh(self, seed: int) -> Ghosts:
        return AdaptiveGhosts(*self._origin, seed)

    def begin_game(self) -> None:
        self._fielded = self.director.pick()
        self._team = self._teams[self._fielded]

    def rehearse(self, game: Game) -> None:
        for team in self._teams.values():
            Ghosts(team).rehearse(game)

    def observe(self, game: Game, steps: int) -> None:
        if game.over and _was_played(game):
            counts = zip(HABITS, game._state["habits"].tolist(), strict=True)
            habits = {habit: count for habit, count in counts if habit in self._known_habits}
            self.director.report(game.steps, game.killed, opponent=self._fielded, habits=habits)


def _was_played(game: Game) -> bool:
    """A person who never moved was away from the keys, and outlasting by standing is no skill."""
    fewest = 1 if game.killed else _LEAST_STRIDES * game.steps
    return bool(game._state["strides"] >= fewest)


def _kill_rate(difficulty: str | float) -> float:
    if not isinstance(difficulty, str):
        return require_number("difficulty", difficulty, 0, 1)
    if difficulty not in DIFFICULTIES:
        raise unknown_name("difficulty", difficulty, DIFFICULTIES)
    return DIFFICULTIES[difficulty]


def _director(roster: Roster, memory: object, seed: int) -> Director:
    if memory is None:
        return Director(roster, seed=seed)
    if isinstance(memory, str | os.PathLike):
        return Director.load(memory, roster, seed=seed)
    return Director.from_dict(memory, roster, seed=seed)
