"""Measures a Python game while it runs, and writes its play log."""

import os
from array import array
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from .._core.errors import SparringError, require_integer, require_number, shown, warn
from .._core.files import PathLike
from .._tables.write import has_header
from .cell_size import find_cell_size
from .episodes import Episodes
from .limits import Limits
from .log_format import (
    HEADER,
    LARGEST_VALUE,
    VERSIONED_HEADER,
    LoggedGame,
    cell_of,
    game_rows,
    require_cell_size,
    write_log,
)
from .metric import Interest, Metric
from .stalls import stalled_share

_NO_VERSION = "unnamed"
_SAMPLED_VISITS = 50_000


@dataclass
class _Game:
    """Kept in arrays, at 32 bytes a visit, because a game may call `visit` on every frame."""

    opponents: list[str] = field(default_factory=list)
    moves: "array[float]" = field(default_factory=lambda: array("d"))
    """The step, x and y of each visit in turn."""
    cell_size: float = 0
    """That of `counts` and `stalled`."""
    counts: Counter[tuple[int, int]] = field(default_factory=Counter)
    counted: int = 0
    steps: float = 0
    killed: bool = False
    appended: bool = False
    stalled: float | None = None
    """Worked out when first asked for, so that ending a game stays quick."""

    def count(self, cell_size: float) -> Counter[tuple[int, int]]:
        """Visits by cell. Only new ones are counted, unless the size has changed."""
        if cell_size != self.cell_size:
            self.cell_size, self.counts, self.counted, self.stalled = cell_size, Counter(), 0, None
        xs, ys = (self.moves[3 * self.counted + axis :: 3] for axis in (1, 2))
        places = zip(xs, ys, strict=True)
        self.counts.update((cell_of(x, cell_size), cell_of(y, cell_size)) for x, y in places)
        self.counted = len(self.opponents)
        return self.counts

    def logged(self, version: str | None) -> LoggedGame:
        steps, xs, ys = (self.moves[start::3] for start in range(3))
        visits = zip(steps, self.opponents, xs, ys, strict=True)
        return LoggedGame(visits, self.steps, self.killed, version)


class Recorder:
    """Call `visit` after each opponent's turn and `end` when a game is over.

    Limits and a cell size that are left out are inferred, as `sparring interest` infers them.

    Args:
        cell_size: The width of a cell, in the unit of x and y.
        t_min: The quickest possible kill, in the unit of the steps: turns or seconds.
        t_max: The length of a game that the player survives, in the same unit.
        cells: How many cells opponents can reach.
        entropy: The reading of the spatial term, as for `Metric`.
        version: The name of this version of the game, for the log.
        keep: How many of the latest games are held, measured and written. By default, all,
            at 32 bytes a visit.
    """

    def __init__(
        self,
        *,
        cell_size: float | None = None,
        t_min: float | None = None,
        t_max: float | None = None,
        cells: int | None = None,
        entropy: str = "stage",
        version: str | None = None,
        keep: int | None = None,
    ) -> None:
        self._given_size = None if cell_size is None else require_cell_size(cell_size)
        self._found_size: float | None = None
        self._limits = Limits(t_min, t_max, cells, entropy)
        if version is not None and not str(version).strip():
            raise SparringError("version is empty. Give it a name, or leave it out.")
        self._version = version
        most = None if keep is None else require_integer("keep", keep, 2, 2**31)
        self._games: deque[_Game] = deque(maxlen=most)
        self._current = _Game()
        self._names: dict[str, str] = {}
        self._interest: Interest | None = None

    def visit(self, step: float, opponent: object, x: float, y: float) -> None:
        """Notes that `opponent`, a name or a number, is at (`x`, `y`) in the game's own units.

        `step` counts turns or seconds from the start of this game.
        """
        step = require_number("step", step, 0, LARGEST_VALUE)
        x = require_number("x", x, -LARGEST_VALUE, LARGEST_VALUE)
        y = require_number("y", y, -LARGEST_VALUE, LARGEST_VALUE)
        game, name = self._current, str(opponent)
        game.opponents.append(self._names.setdefault(name, name))
        game.moves.extend((step, x, y))
        if size := self._given_size:  # now, so that the first measurement holds up no frame
            game.counts[cell_of(x, size), cell_of(y, size)] += 1
            game.cell_size, game.counted = size, game.counted + 1
        game.steps = max(game.steps, step)

    def end(self, step: float, *, killed: bool) -> None:
        """Finishes the game at `step`, on the clock of `visit`.

        `killed` is whether the player lost it to the opponents.
        """
        game = self._current
        if require_number("step", step, 0, LARGEST_VALUE) < game.steps:
            raise SparringError(
                f"The game cannot end at step {step:g}, before its visit at step {game.steps:g}. "
                "Give end and visit the same clock, and restart it with each game."
            )
        if killed not in (True, False):
            raise SparringError(f"killed must be True or False, not {shown(killed)}.")
        game.steps, game.killed = float(step), bool(killed)
        self._games.append(game)
        self._interest = self._found_size = None
        self.discard()

    def discard(self) -> None:
        """Forgets the game in progress, as when the player quits to the menu."""
        self._current = _Game()
        self._names.clear()

    @property
    def games(self) -> int:
        """How many finished games are held."""
        return len(self._games)

    @property
    def cell_size(self) -> float:
        """As given, or else worked out from the finished games."""
        return self._given_size or self._found_size or self._find_size(self._games)

    @property
    def episodes(self) -> Episodes:
        """The finished games that are held."""
        size = self.cell_size
        for game in self._games:
            game.count(size)
            if game.stalled is None:
                game.stalled = stalled_share(game.logged(None).visits, size)
        episodes = Episodes.from_visits(
            [game.steps for game in self._games],
            [game.killed for game in self._games],
            (list(game.counts.values()) for game in self._games),
        )
        return replace(episodes, stalled=np.array([g.stalled for g in self._games], dtype=float))

    @property
    def metric(self) -> Metric:
        """With the limits that were given, and those inferred so far."""
        return self._limits.metric(self.episodes, len(self._cells_visited(self.cell_size)))

    def interest(self, *, quiet: bool = False) -> Interest:
        """Of the finished games, which must be 2 or more. Cheap enough to ask on every frame.

        Unless `quiet`, it warns of too few games and gives the result's cautions as warnings.
        """
        if self.games < 2:
            raise SparringError(
                f"Interest needs at least 2 games, not {self.games}. Check recorder.games first."
            )
        if self._interest is None:
            self._interest = self.metric.measure(self.episodes, quiet=quiet)
            for caution in () if quiet else self._interest.cautions:
                warn(caution)
        return self._interest

    def spatial_diversity(self) -> float:
        """Of the game in progress, as on-line evolution asks for it."""
        size = self._given_size or self._found_size
        size = size or self._find_size([*self._games, self._current], so_far=True)
        counts = self._current.count(size)
        cells = self._limits.cells or len(self._cells_visited(size) | counts.keys())
        metric = Metric(0, 1, cells, entropy=self._limits.entropy)  # lengths play no part in it
        so_far = Episodes.from_visits([0], [False], [list(counts.values())])
        return float(metric.spatial_terms(so_far)[0])

    def write(self, path: PathLike) -> None:
        """Writes the finished games as a play log, in place of any file at `path`."""
        write_log(path, (game.logged(self._version) for game in self._games))

    def append(self, path: PathLike) -> None:
        """Adds the games not yet appended to the log at `path`, which grows from run to run.

        Processes may share the log. A call that fails changes nothing, and can be tried again.
        If a process is killed in mid-append, the log is refused until the next append repairs it.
        """
        from .._tables.append import locked_table  # its lock is slow to import

        with locked_table(path) as log:
            plain = self._version is None and has_header(log.file, HEADER)
            version = None if plain else str(self._version or _NO_VERSION)
            fresh = [game for game in self._games if not game.appended]
            # Random names, so that logs from many runs and machines can be joined.
            rows = (
                row
                for game in fresh
                for row in game_rows(f"g{os.urandom(6).hex()}", game.logged(version))
            )
            try:
                log.add(HEADER if plain else VERSIONED_HEADER, rows)
                for game in fresh:
                    game.appended = True
            except BaseException:  # Ctrl-C too, wherever it falls
                for game in fresh:
                    game.appended = False
                log.undo()
                raise

    def _cells_visited(self, cell_size: float) -> set[tuple[int, int]]:
        return {cell for game in self._games for cell in game.count(cell_size)}

    def _find_size(self, games: Sequence[_Game], *, so_far: bool = False) -> float:
        stride = 1 + sum(len(game.opponents) for game in games) // _SAMPLED_VISITS
        turns, tracks = [np.empty((0, 4))], 0
        for game in list(games)[::stride]:
            names, numbers = np.unique(game.opponents, return_inverse=True)
            turns.append(np.column_stack([tracks + numbers, np.array(game.moves).reshape(-1, 3)]))
            tracks += len(names)
        cells_given = self._limits.cells is not None
        size = find_cell_size(np.concatenate(turns), cells_given=cells_given, so_far=so_far)
        if not so_far:
            self._found_size = size
        return size
