"""A maze, with the limits that the interest metric needs."""

import functools
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from .._core.errors import SparringError, require_integer
from .._core.files import PathLike, read_text
from ..interest import Metric
from .kernels.records import Record
from .layout import LONGEST_GAME, Cell, Layout, connected, neighbours, parse_layout, parse_limits
from .limits import quickest_clearance, quickest_kill
from .maze import build_maze, reading_order
from .names import STAGES, require_file


@dataclass(frozen=True, repr=False)
class Stage(Layout):
    """`floor` and `pellets` are sets of (x, y), with y growing downward."""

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
        """A built-in stage by name, or a stage file. Limits given here replace its own."""
        limits = {k: v for k, v in (("t_min", t_min), ("t_max", t_max)) if v is not None}
        if isinstance(stage, Stage):
            return stage._with(limits)
        if stage in STAGES:
            return _built_in(stage)._with(limits)
        path = require_file("stage", stage, STAGES)
        return cls._parse(read_text(path), path.stem, str(path), limits)

    @classmethod
    def parse(cls, text: str, *, name: str = "stage") -> Self:
        """A stage from the text of a stage file."""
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
    return Stage.parse(read_text(Path(__file__).parent / "stages" / f"{name}.lay"), name=name)
