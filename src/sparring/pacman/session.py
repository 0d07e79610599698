"""A run of games on one stage, against ghosts that may learn from game to game."""

import copy
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..director import Director
from ..interest import Episodes, Interest
from .game import Game
from .ghosts.adaptive import AdaptiveGhosts
from .ghosts.lineup import GhostsLike, load_ghosts
from .seeds import checked_seed
from .stages import Cell, Stage, StageLike
from .teams import Team


class Session:
    """A run of games on one stage, against ghosts that may learn from game to game.

    A function that steers the ghosts takes the `Game` and a NumPy generator, and returns four
    directions. It is called only on their turn. It may have a `pace` attribute, as a `Team` has,
    and a `reset` method, which runs before each game.

    "trained" ghosts on a stage of your own are those of "normal". The simulator is compiled on
    first use, and kept. If no folder is writable, set `NUMBA_CACHE_DIR`, or it compiles every time.

    Args:
        stage: A `Stage`, or what `Stage.load` takes.
        ghosts: A name, a team or roster, its file, `Online(...)`, `Adaptive(...)` or a function.
            `module:name` imports a function or class, from the current folder or the installed
            packages. A class is called with no arguments.
        seed: Gives the same games as the first run of `evaluate` with that seed. Without one, the
            attribute holds a new one.
        entropy: The reading of the spatial term, as for `sparring.interest.Metric`.
    """

    def __init__(
        self,
        stage: StageLike = "normal",
        ghosts: GhostsLike = "online",
        seed: int | None = None,
        *,
        entropy: str = "stage",
    ) -> None:
        self.stage = Stage.load(stage)
        self.seed = checked_seed(seed)
        self.metric = self.stage.metric(entropy)
        self._ghosts = load_ghosts(ghosts, self.stage, self.metric, self.seed)
        self._clear()

    def _clear(self) -> None:
        self._game: Game | None = None
        self._started = 0
        self._outcomes: list[tuple[int, bool, float, int, int]] = []
        self._visits = np.zeros(len(self.stage.floor), np.int64)

    def new_game(self) -> Game:
        """Starts the next game. One left unfinished is dropped, and does not count."""
        self._file_finished_game()
        if self._game is not None:
            self._game._abandoned = True
        self._game = Game(self.stage, self._ghosts, self.seed, self._started)
        self._started += 1
        return self._game

    @property
    def team(self) -> Team | None:
        """The ghosts as they are now, ready to save. None if a function steers them."""
        return self._ghosts.team

    @property
    def director(self) -> Director | None:
        """What picks adaptive ghosts and holds the player's profile. None for other ghosts."""
        return self._ghosts.director if isinstance(self._ghosts, AdaptiveGhosts) else None

    @property
    def episodes(self) -> Episodes:
        """The finished games."""
        self._file_finished_game()
        if not self._outcomes:
            return Episodes.join([])
        return Episodes(*(np.array(column) for column in zip(*self._outcomes, strict=True)))

    @property
    def heat(self) -> dict[Cell, int]:
        """The ghosts' visits to each floor cell, over the finished games and the current one."""
        current = 0 if self._game is None else self._game._state["visits"][: len(self._visits)]
        return heat_map(self.stage, self._visits + current)

    def interest(self) -> Interest | None:
        """The interest of the finished games, or None until there are two.

        For ghosts that learn, it describes this run alone: `evaluate` measures them over several.
        """
        episodes = self.episodes
        return self.metric.measure(episodes, quiet=True) if len(episodes) >= 2 else None

    def _afresh(self, seed: int) -> "Session | None":
        """Another run, whose ghosts have learned nothing. None if they cannot be made again."""
        ghosts = self._ghosts.afresh(seed)
        if ghosts is None:
            return None
        session = copy.copy(self)
        session.seed, session._ghosts = seed, ghosts
        session._clear()
        return session

    def _file_finished_game(self) -> None:
        if self._game is not None and self._game.over:
            self._outcomes.append(self._game._outcome())
            self._visits += self._game._state["visits"][: len(self._visits)]
            self._game = None


def heat_map(stage: Stage, visits: NDArray[Any]) -> dict[Cell, int]:
    return dict(zip(stage._cells, visits.tolist(), strict=True))


def warm_up(session: Session | None = None, *, scripted: bool = True) -> None:
    """Compiles what a session's games need, so that none waits half-way. By default, everything.

    It takes a moment from the cache, or some seconds the first time, which it announces.
    """
    session = session or Session(seed=0)
    game = Session(session.stage, "hunters", 0).new_game()
    game.step(game.suggest("rb") if scripted else None)
    session._ghosts.rehearse(game)
    game._outcome()
