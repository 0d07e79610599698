"""Draws a replay's snapshots with Pillow, in the look of the page, for GIFs."""

import math
import random
from collections.abc import Callable

from PIL import Image, ImageDraw, ImageFont

from ..._core.fields import Field

Point = tuple[float, float]

NIGHT, HEDGE, HEDGE_RIM, HEDGE_SHADOW = "#0a1022", "#17405a", "#2f8193", "#050814"
SEED, FIREFLY, WING, INK, TEXT = "#ffe9b0", "#ffc94d", "#dff4ff", "#1a1430", "#edf0fa"
LEAVES = ("#1d5068", "#216074", "#133650")
GHOST_COLOURS = ("#ff7a8a", "#b18cff", "#5fe0b7", "#6cc4ff")

_LONGEST_SIDE = 512
_PICTURE_SIDE = 560
_OVERSAMPLE = 2
_BAR_PIXELS = 32


def painter(scene: Field) -> Callable[[Field], Image.Image]:
    return _Painter(scene).paint


class _Painter:
    def __init__(self, scene: Field) -> None:
        rows = [row.text(_LONGEST_SIDE) for row in scene["rows"].items(1, _LONGEST_SIDE)]
        self._width, self._height = len(rows[0]), len(rows)
        if not self._width or any(len(row) != self._width for row in rows):
            raise scene["rows"].error("must all have the same length. Use an undamaged copy.")
        self._t_max = scene["t_max"].integer(1, 10**9)
        cells = [(x, y, mark) for y, row in enumerate(rows) for x, mark in enumerate(row)]
        self._pellets = [(x, y) for x, y, mark in cells if mark == "."]
        self._cell = max(2, _PICTURE_SIDE // max(self._width, self._height)) * _OVERSAMPLE
        self._top = _BAR_PIXELS * _OVERSAMPLE
        self._font = ImageFont.load_default(15 * _OVERSAMPLE)
        self._maze = self._paint_maze({(x, y) for x, y, mark in cells if mark == "#"})

    def paint(self, snapshot: Field) -> Image.Image:
        picture = self._maze.copy()
        pen = ImageDraw.Draw(picture)
        for pellet, mark in zip(self._pellets, snapshot["pellets"].text(), strict=False):
            if mark == "1":
                self._disc(pen, pellet, 0.12, SEED)
        still = {"before": snapshot.value, "after": snapshot.value, "share": 0}
        between = snapshot.get("between", still)
        share = between["share"].number(0, 1)
        before, now, after = map(self._walkers, (between["before"], snapshot, between["after"]))
        player = _mix(now[0], after[0], share)
        moved = (before[0], now[0]) if now[0] == after[0] else (now[0], after[0])
        self._paint_firefly(pen, player, _towards(*moved))
        for ghost, colour in enumerate(GHOST_COLOURS, 1):
            # Ghosts move on only some steps. Averaging over two gives them an even speed.
            behind, ahead = _mix(before[ghost], now[ghost]), _mix(now[ghost], after[ghost])
            self._paint_ghost(pen, _mix(behind, ahead, share), colour, player)
        if snapshot.get("ending", None).value == "caught":
            pen.circle(self._pixel(player), self._cell * 1.2, outline=FIREFLY, width=4)
        score = snapshot["score"].integer(0, 10**9)
        left = self._t_max - snapshot["step"].integer(0, self._t_max)
        middle, margin = self._top * 0.6, self._top / 4
        pen.text((margin, middle), f"Score {score:,}", FIREFLY, self._font, "lm")
        pen.text((picture.width - margin, middle), f"{left:,} steps left", TEXT, self._font, "rm")
        return picture.reduce(_OVERSAMPLE)

    def _walkers(self, snapshot: Field) -> list[Point]:
        return list(map(self._position, [snapshot["player"], *snapshot["ghosts"].items(4, 4)]))

    def _position(self, field: Field) -> Point:
        x, y = field.items(2, 2)
        return x.integer(0, self._width - 1), y.integer(0, self._height - 1)

    def _pixel(self, point: Point) -> Point:
        return round((point[0] + 0.5) * self._cell), round(
            (point[1] + 0.5) * self._cell + self._top
        )

    def _disc(self, pen: ImageDraw.ImageDraw, centre: Point, radius: float, colour: str) -> None:
        pen.circle(self._pixel(centre), radius * self._cell, colour)

    def _paint_maze(self, walls: set[tuple[int, int]]) -> Image.Image:
        size = (self._width * self._cell, self._height * self._cell + self._top)
        picture = Image.new("RGB", size, NIGHT)
        pen = ImageDraw.Draw(picture)
        layers = ((HEDGE_SHADOW, 0.3, 0.14), (HEDGE_RIM, 0.3, 0), (HEDGE, 0.22, 0.02))
        for colour, radius, drop in layers:
            for x, y in walls:
                # Each hedge is the union of the blocks of one, two or four wall cells in it.
                for across, down in ((1, 0), (0, 1), (1, 1), (0, 0)):
                    if {(x + across, y), (x, y + down), (x + across, y + down)} <= walls:
                        corner = self._pixel((x - radius, y - radius + drop))
                        far = self._pixel((x + across + radius, y + down + radius + drop))
                        pen.rounded_rectangle(
                            (corner, far), max(0, int(radius * self._cell) - 1), colour
                        )
        self._paint_leaves(pen, walls)
        return picture

    def _paint_leaves(self, pen: ImageDraw.ImageDraw, walls: set[tuple[int, int]]) -> None:
        scatter = random.Random(0).random
        for x, y in sorted(walls):
            if {(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= walls:
                for colour in LEAVES:
                    centre = self._pixel((x + scatter(), y + scatter()))
                    leaf = (*centre, self._cell * 0.14)
                    pen.regular_polygon(leaf, 3, round(scatter() * 120), colour)

    def _paint_firefly(self, pen: ImageDraw.ImageDraw, player: Point, facing: Point) -> None:
        x, y = player
        dx, dy = facing

        def at(ahead: float, aside: float) -> Point:
            return x + ahead * dx - aside * dy, y + ahead * dy + aside * dx

        self._disc(pen, at(-0.2, 0), 0.42, FIREFLY)
        for side in (-1, 1):
            self._disc(pen, at(-0.06, 0.42 * side), 0.22, WING)
        self._disc(pen, at(0.24, 0), 0.33, "#ff9b3d")
        for side in (-1, 1):
            self._disc(pen, at(0.32, 0.15 * side), 0.13, TEXT)
            self._disc(pen, at(0.36, 0.15 * side), 0.07, INK)

    def _paint_ghost(
        self, pen: ImageDraw.ImageDraw, ghost: Point, colour: str, prey: Point
    ) -> None:
        x, y = ghost
        flame = ((-0.45, -0.1), (-0.38, -0.6), (-0.18, -0.4), (0.05, -0.85), (0.45, -0.1))
        pen.polygon([self._pixel((x + dx, y + dy)) for dx, dy in flame], colour)
        self._disc(pen, (x, y + 0.05), 0.48, colour)
        self._disc(pen, (x, y + 0.05), 0.27, TEXT)
        dx, dy = _towards(ghost, prey)
        self._disc(pen, (x + 0.11 * dx, y + 0.05 + 0.11 * dy), 0.14, INK)


def _mix(start: Point, end: Point, share: float = 0.5) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _towards(start: Point, end: Point) -> Point:
    """A unit vector. Where there is no direction, it points up."""
    distance = math.dist(start, end)
    if not distance:
        return 0, -1
    return (end[0] - start[0]) / distance, (end[1] - start[1]) / distance
