"""What walls do to sight, paint and bodies. Cell (x, y) covers x to x + 1 and y to y + 1 yards."""

from collections.abc import Collection
from math import hypot, inf

from .navigation import Cell


class Walls:
    """Every cell outside `floor` is solid."""

    def __init__(self, floor: Collection[Cell], width: int, height: int) -> None:
        # One solid column and row more, which index -1 also reaches, so that no ray can leave.
        self._open = [[(x, y) in floor for x in range(width + 1)] for y in range(height + 1)]
        around = [(0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)]
        self._beside = {
            (x, y): [(x + dx, y + dy) for dx, dy in around if (x + dx, y + dy) not in floor]
            for x, y in floor
        }

    def reach(self, x: float, y: float, dx: float, dy: float, limit: float) -> float:
        """How far a ray along the unit vector (dx, dy) goes before a wall, up to `limit`."""
        column, row = int(x), int(y)
        step_x, step_y = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
        stride_x, stride_y = (abs(1 / dx) if dx else inf), (abs(1 / dy) if dy else inf)
        next_x = (column + (dx > 0) - x) / dx if dx else inf
        next_y = (row + (dy > 0) - y) / dy if dy else inf
        is_open = self._open
        while True:
            if next_x < next_y:
                distance = next_x
                next_x += stride_x
                column += step_x
            else:
                distance = next_y
                next_y += stride_y
                row += step_y
            if distance >= limit:
                return limit
            if not is_open[row][column]:
                return distance

    def in_sight(self, x: float, y: float, other_x: float, other_y: float) -> bool:
        distance = hypot(other_x - x, other_y - y)
        if not distance:
            return True
        dx, dy = (other_x - x) / distance, (other_y - y) / distance
        return self.reach(x, y, dx, dy, distance) == distance

    def slide(self, x: float, y: float, radius: float) -> tuple[float, float]:
        """Pushes a circle, whose centre is on the floor, out of any wall it overlaps."""
        for left, top in self._beside[int(x), int(y)]:
            away_x = x - left if x < left else x - left - 1 if x > left + 1 else 0.0
            away_y = y - top if y < top else y - top - 1 if y > top + 1 else 0.0
            gap = hypot(away_x, away_y)
            if 0 < gap < radius:
                x += away_x * (radius / gap - 1)
                y += away_y * (radius / gap - 1)
        return x, y
