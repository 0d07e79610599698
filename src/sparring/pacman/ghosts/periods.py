"""What each ghost did in a period of on-line evolution, for a user's own fitness."""

from collections.abc import Callable
from dataclasses import dataclass

from ..._core.errors import SparringError, require_number, shown
from ..game import function_name
from ..kernels.drivers import play_steps, play_unseen, start_game
from ..kernels.records import GHOSTS, Record
from ..names import import_callable
from ..stages import Cell, Stage


@dataclass(frozen=True, kw_only=True)
class GhostPeriod:
    """What one ghost did in a period, live or in a trial. A period runs on across games.

    Attributes:
        approach: The cells of Manhattan distance that it closed on the player, on its turns. This
            is the paper's fitness.
        new_cells: Its moves to a cell that no ghost had moved to earlier in that game.
        kills: The games that it ended by catching the player.
        path: Its (x, y) after each step, whether it moved or not. It jumps where a game begins.
        player_path: The player's, likewise.
        other_paths: The other three ghosts', likewise.
    """

    approach: float
    new_cells: int
    kills: int
    path: tuple[Cell, ...]
    player_path: tuple[Cell, ...]
    other_paths: tuple[tuple[Cell, ...], ...]


Fitness = Callable[[GhostPeriod], float]


def load_fitness(fitness: Fitness | str) -> Fitness:
    function = fitness if callable(fitness) else import_callable(fitness)
    if function is None:
        raise SparringError(
            f"The fitness must be a function, or module:name for one, not {shown(fitness)}."
        )
    return function


class PeriodLog:
    """Follows a period step by step, and scores it by `fitness`.

    `state` is the game as the period begins, or None before the first game.
    """

    def __init__(self, fitness: Fitness, stage: Stage, state: Record | None = None) -> None:
        self._fitness, self._stage = fitness, stage
        self._start = _positions(stage._maze["ghost_starts"], stage._maze["player_start"])
        self._last = self._start if state is None else _positions(state["ghosts"], state["player"])
        self._steps: list[list[int]] = []
        self._new_cells, self._kills = [0] * GHOSTS, [0] * GHOSTS

    def following(self, state: Record) -> "PeriodLog":
        """An empty log, for a period that begins at `state`."""
        return PeriodLog(self._fitness, self._stage, state)

    def note_step(self, state: Record) -> None:
        *origins, left_cell = self._start if state["steps"] == 1 else self._last
        self._last = _positions(state["ghosts"], state["player"])
        self._steps.append(self._last)
        *cells, player = self._last
        visits, killed = state["visits"], state["killed"]
        for ghost, (origin, cell) in enumerate(zip(origins, cells, strict=True)):
            if cell != origin and visits[cell] == cells.count(cell):
                self._new_cells[ghost] += 1
            if killed and (cell == player or (origin, cell) == (player, left_cell)):
                self._kills[ghost] += 1

    def play_unseen(
        self, copy: Record, team: Record, player: Record, key: int, number: int, steps: int
    ) -> None:
        """Plays the very steps that the kernel of this name would, noting each."""
        maze = self._stage._maze
        play_unseen(maze, copy, team, player, key, number, 0)  # only seeds the streams
        for _ in range(steps):
            if copy["over"]:
                streams = copy["player_random"][0], copy["ghost_random"][0]
                start_game(maze, copy, team, key, number)
                copy["player_random"][0], copy["ghost_random"][0] = streams
            play_steps(maze, copy, team, player, 1)
            self.note_step(copy)

    def fitness(self, ghost: int, approach: float) -> float:
        cells = self._stage._cells
        *paths, player_path = (
            tuple(cells[cell] for cell in path) for path in zip(*self._steps, strict=True)
        )
        period = GhostPeriod(
            approach=approach,
            new_cells=self._new_cells[ghost],
            kills=self._kills[ghost],
            path=paths[ghost],
            player_path=player_path,
            other_paths=(*paths[:ghost], *paths[ghost + 1 :]),
        )
        name = f"What the fitness {function_name(self._fitness)} returns"
        return require_number(name, self._fitness(period))


def _positions(ghosts: Record, player: Record) -> list[int]:
    """The four ghosts' cells, then the player's."""
    return [*ghosts.tolist(), int(player)]
