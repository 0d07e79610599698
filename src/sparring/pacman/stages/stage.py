"""A maze, with its tables for the kernels and the limits that the interest metric needs."""

import functools
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from ..._core.errors import SparringError, require_integer
from ..._core.files import PathLike, read_text
from ..._encodings import likely_encoding
from ...interest import Metric
from ..kernels.drivers import play_steps, start_game
from ..kernels.geometry import measure_distances
from ..kernels.records import (
    EATEN,
    GAME,
    GHOSTS,
    MAZE,
    NEAR_OPTIMAL,
    NOWHERE,
    PAPER_PACE,
    PLAYER,
    RB,
    TEAM,
    Record,
    new_record,
)
from ..kernels.scan import SCAN_WIDTH
from ..names import STAGES, require_file
from .layout import (
    DIRECTIONS,
    LONGEST_GAME,
    Cell,
    Layout,
    connected,
    neighbours,
    parse_layout,
    parse_limits,
)

_LIMIT_GAMES = 1000
_STEP_BUDGET = 5_000_000  # a huge maze gets fewer games, so that it still loads in seconds

_FAR_AWAY = -10_000


@dataclass(frozen=True, repr=False)
class Stage(Layout):
    """A maze. Make one with `load` or `parse`. A cell is (x, y), with y growing downward.

    Attributes:
        width: In cells, walls included.
        height: Likewise.
        floor: The cells that can be walked on.
        pellets: The cells that begin with a pellet.
        player_start: The player's first cell.
        ghost_starts: The four ghosts' first cells.
        name: What results and errors call it.
        t_min: The quickest kill, in steps.
        t_max: The steps after which a game ends.
    """

    name: str
    t_min: int
    t_max: int

    def __post_init__(self) -> None:
        require_integer(f"{self.name}: t_max", self.t_max, 1, LONGEST_GAME)
        if require_integer(f"{self.name}: t_min", self.t_min, 0) >= self.t_max:
            raise SparringError(
                f"{self.name}: t_min ({self.t_min}) must be less than t_max ({self.t_max}). "
                "Set one or both."
            )

    def __repr__(self) -> str:
        return f"<Stage {self.name!r}: {self.width} × {self.height}, {len(self.floor)} floor cells>"

    @classmethod
    def load(
        cls, stage: "StageLike", *, t_min: int | None = None, t_max: int | None = None
    ) -> "Stage":
        """`stage` is "easy-a", "easy-b", "normal", "hard", the path of a stage file, or a `Stage`.

        `t_min` and `t_max`, in steps, replace its own.
        """
        limits = {k: v for k, v in (("t_min", t_min), ("t_max", t_max)) if v is not None}
        if isinstance(stage, Stage):
            return stage._with(limits)
        if stage in STAGES:
            return _built_in(stage)._with(limits)
        path = require_file("stage", stage, STAGES)
        return cls._parse(
            read_text(path, encoding_of=likely_encoding), path.stem, str(path), limits
        )

    @classmethod
    def parse(cls, text: str, *, name: str = "stage") -> Self:
        """A stage called `name`, from the `text` of a stage file.

        `%` or `#` is a wall, `.` or `o` a pellet, and a space bare floor. Beyond the end of a line
        is wall too. One `P` marks the player's start. `G`, or `1` to `4` for an order, marks a
        ghost's start and a pellet. With fewer than four marks, the ghosts share them in turn.

        `;` begins a comment line, and `; t_min = N` and `; t_max = N` state the limits. Otherwise
        t_max is the quickest that "rb" clears the maze with no ghosts, and t_min the quickest that
        near-optimal ghosts kill it, in up to 1,000 games each.

        A stage has at most 4,096 floor cells, 512 cells a side, and a t_max of 100,000.
        """
        return cls._parse(text, name, name, {})

    @classmethod
    def _parse(cls, text: str, name: str, source: str, given: dict[str, int]) -> Self:
        layout = parse_layout(text, source)
        limits = parse_limits(text, source) | given
        if "t_max" not in limits:
            limits["t_max"] = quickest_clearance(layout, source)
        require_integer(f"{source}: t_max", limits["t_max"], 1, LONGEST_GAME)
        if "t_min" not in limits:
            limits["t_min"] = quickest_kill(layout, limits["t_max"])
        return cls(**vars(layout), name=name, t_min=limits["t_min"], t_max=limits["t_max"])

    def _with(self, limits: dict[str, int]) -> Self:
        if not limits:
            return self
        t_min, t_max = limits.get("t_min", self.t_min), limits.get("t_max", self.t_max)
        return replace(self, t_min=t_min, t_max=t_max)

    @property
    def text(self) -> str:
        """The stage as a stage file would hold it."""
        marks = dict.fromkeys(self.floor, " ") | dict.fromkeys(self.pellets, ".")
        marks |= {self.player_start: "P", **dict.fromkeys(self.ghost_starts, "G")}
        rows = [[marks.get((x, y), "%") for x in range(self.width)] for y in range(self.height)]
        limits = [f"; t_min = {self.t_min}", f"; t_max = {self.t_max}"]
        return "\n".join([*limits, *map("".join, rows), ""])

    def metric(self, entropy: str = "stage") -> Metric:
        """The interest metric for this stage, with `entropy` as the reading of the spatial term."""
        return Metric(self.t_min, self.t_max, len(self.floor), entropy=entropy)

    @property
    def complexity(self) -> float | None:
        """1 / the mean corridor length (equation 1), or None for a maze with no corridor."""
        sides = {cell: list(neighbours(cell, self.floor)) for cell in self.floor}
        passages = frozenset(cell for cell in sides if len(sides[cell]) == 2)
        straight = sum(a[0] == b[0] or a[1] == b[1] for a, b in map(sides.__getitem__, passages))
        corridors = 0
        while passages:
            passages -= connected(next(iter(passages)), passages)
            corridors += 1
        return corridors / straight if straight else None

    @functools.cached_property
    def _cells(self) -> tuple[Cell, ...]:
        return reading_order(self)

    @functools.cached_property
    def _maze(self) -> Record:
        return build_maze(self, self.t_max)

    def __getstate__(self) -> dict[str, object]:
        """Leaves out the large tables, which a worker rebuilds."""
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}


StageLike = Stage | PathLike


@functools.cache
def _built_in(name: str) -> Stage:
    return Stage.parse(read_text(Path(__file__).parent / f"{name}.lay"), name=name)


def quickest_clearance(layout: Layout, source: str) -> int:
    """The fewest steps in which `rb` eats every pellet, with no ghosts."""
    maze = build_maze(layout, LONGEST_GAME + 1)
    maze["ghost_starts"] = NOWHERE
    steps = _quickest(maze, pace=0.0, limit=LONGEST_GAME, by_kill=False)
    if steps is None:
        raise SparringError(
            f"{source}: the rb player cannot clear this maze in {LONGEST_GAME:,} steps, so t_max "
            "cannot be found. State it in a line such as '; t_max = 2000'."
        )
    return steps


def quickest_kill(layout: Layout, t_max: int) -> int:
    """The fewest steps in which near-optimal ghosts kill `rb`, or 0 if they never do."""
    maze = build_maze(layout, t_max)
    return _quickest(maze, pace=PAPER_PACE, limit=t_max - 1, by_kill=True) or 0


def _quickest(maze: Record, *, pace: float, limit: int, by_kill: bool) -> int | None:
    game, team, player = new_record(GAME), new_record(TEAM), new_record(PLAYER)
    team["strategy"], team["pace"], player["strategy"] = NEAR_OPTIMAL, pace, RB
    best, spent = None, 0
    for number in range(_LIMIT_GAMES):
        start_game(maze, game, team, 0, number)
        spent += play_steps(maze, game, team, player, best or limit)
        if game["killed"] if by_kill else game["over"]:
            best = int(game["steps"])
        if spent > _STEP_BUDGET:
            break
    return best


def reading_order(layout: Layout) -> tuple[Cell, ...]:
    """The floor cells, in the order that numbers them in the kernels."""
    return tuple(sorted(layout.floor, key=lambda cell: cell[::-1]))


def build_maze(layout: Layout, t_max: int) -> Record:
    cells = reading_order(layout)
    number = {cell: index for index, cell in enumerate(cells)}
    maze = new_record(MAZE)
    maze["cells"] = len(cells)
    maze["stride"] = -(-len(cells) // SCAN_WIDTH) * SCAN_WIDTH
    maze["width"], maze["height"], maze["t_max"] = layout.width, layout.height, t_max
    maze["player_start"] = number[layout.player_start]
    maze["ghost_starts"] = [number[cell] for cell in layout.ghost_starts]
    maze["pellets"] = len(layout.pellets)
    maze["eaten_at_start"] = EATEN
    maze["eaten_at_start"][[number[cell] for cell in layout.pellets]] = 0
    maze["x"][: len(cells)], maze["y"][: len(cells)] = np.transpose(cells)
    maze["x"][NOWHERE] = maze["y"][NOWHERE] = _FAR_AWAY
    maze["next"] = np.arange(NOWHERE + 1)[:, None]
    for way, (dx, dy) in enumerate(DIRECTIONS.values()):
        # Each cell comes after the neighbour whose line of sight it extends.
        for x, y in cells if dx + dy < 0 else reversed(cells):
            here, there = number[x, y], number.get((x + dx, y + dy))
            if there is not None:
                maze["next"][here, way] = there
                maze["exits"][here] |= 1 << way
                maze["sight"][here, way] = maze["sight"][there, way] + 1
    measure_distances(maze, np.empty(len(cells), np.uint16))
    maze["posts"] = _posts(maze)
    return maze


def _posts(maze: Record) -> list[int]:
    """A cell for each ghost, each as far as can be from the others and from all the starts."""
    cells, stride = int(maze["cells"]), int(maze["stride"])
    distance = maze["distance"][: cells * stride].reshape(cells, stride)[:, :cells]
    taken = [maze["player_start"], maze["ghost_starts"][0]]
    for _ in range(GHOSTS):
        taken.append(distance[taken].min(axis=0).argmax())
    return taken[-GHOSTS:]
