"""Levels: text files with one character for each square yard."""

import re
from functools import cache
from pathlib import Path
from textwrap import dedent

from .._core.errors import SparringError, require_integer, shown, unknown_name
from .._core.files import PathLike, read_text
from .._encodings import likely_encoding
from .navigation import Cell, Graph
from .walls import Walls

BUILT_IN = ("main", "practice")
MAX_SIDE = 64
MAX_ENEMIES = 4
MAX_PICKUPS = 32

_MIN_FLOOR = 16
_LEGEND = "# (wall), . (floor), P (player), E (enemy spawn point), S (soap) and B (bubble)"
_PICKUPS = {"S": "soap", "B": "bubble"}
_SETTING = re.compile(r";?\s*enemies\s*=([^;]*)", re.IGNORECASE)
_MOVING_AI = re.compile(r"\s*type\s+octile", re.IGNORECASE)


class Level:
    """Walls, spawn points and pick-ups, parsed from `text`. `source` names it in errors.

    `#` is a wall, `.` or a space floor, `P` the player's start, `E` an enemy spawn point, `S` soap
    and `B` a bubble. `;` begins a comment, and `; enemies = N` fields fewer than four. Rows must be
    equally long. A level needs one `P`, an `E` and 16 cells of floor, and has at most 64 by 64
    cells and 32 pick-ups.

    Positions are (x, y) in cells, each a yard wide, with y growing downward.
    """

    def __init__(self, text: str, *, source: str = "Level") -> None:
        self._source = source
        self.enemies = MAX_ENEMIES
        self._line_numbers, rows = self._read_rows(text)
        self.width, self.height = len(rows[0]), len(rows)
        marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
        self._check_marks(marks)
        self.start = next(cell for cell, mark in marks.items() if mark == "P")
        self.spawn_points = [cell for cell, mark in marks.items() if mark == "E"]
        self.pickups = [(_PICKUPS[mark], cell) for cell, mark in marks.items() if mark in _PICKUPS]
        self.graph = Graph({cell for cell, mark in marks.items() if mark != "#"}, self.start)
        self._check_reach()
        self.walls = Walls(self.graph.neighbours, self.width, self.height)
        self.corners = [
            min(self.graph.nodes, key=lambda cell: abs(cell[0] - x) + abs(cell[1] - y))
            for x in (0, self.width)
            for y in (0, self.height)
        ]

    @classmethod
    def load(cls, level: PathLike, folder: PathLike = ".") -> "Level":
        """`level` is "main", "practice", or the path of a file, relative to `folder`."""
        if level in BUILT_IN:
            return _built_in(str(level))
        path = Path(folder, level)
        if re.fullmatch(r"\w{1,100}", str(level)) and not path.exists():
            raise SparringError(f"{unknown_name('level', str(level), BUILT_IN)} Or name a file.")
        return cls(read_text(path, encoding_of=likely_encoding), source=str(path))

    def rows(self) -> list[str]:
        """The walls as text. Floor that cannot be reached is wall too."""
        floor = self.graph.neighbours
        return [
            "".join("." if (x, y) in floor else "#" for x in range(self.width))
            for y in range(self.height)
        ]

    def _read_rows(self, text: str) -> tuple[list[int], list[str]]:
        """The map's rows in upper case, and the line that each is on."""
        if _MOVING_AI.match(text):
            raise SparringError(
                f"{self._source}: this is a Moving AI pathfinding map, not a level. Delete its "
                "four header lines, write # for @, O, T and W and . for G and S, and add one P "
                f"(player) and at least one E (enemy spawn point), within {MAX_SIDE} by {MAX_SIDE}."
            )
        lines: list[str] = []
        for line in text.split("\n"):
            if setting := _SETTING.match(line.strip()):
                value = setting[1].strip()
                count = int(value) if re.fullmatch("[0-9]{1,9}", value) else value
                place = f"{self._source}, line {len(lines) + 1}: enemies"
                self.enemies = require_integer(place, count, 1, MAX_ENEMIES)
            lines.append("" if setting else line.partition(";")[0].rstrip())
        numbers = [number for number, line in enumerate(lines, 1) if line]
        if not numbers:
            raise SparringError(f"{self._source}: there is no map. Draw one with {_LEGEND}.")
        rows = dedent("\n".join(filter(None, lines))).upper().split("\n")
        if max(len(rows), len(rows[0])) > MAX_SIDE:
            raise SparringError(
                f"{self._source}: the map is {len(rows[0]):,} by {len(rows):,}. "
                f"Keep it within {MAX_SIDE} by {MAX_SIDE}."
            )
        for line_number, row in zip(numbers, rows, strict=True):
            if len(row) != len(rows[0]):
                raise SparringError(
                    f"{self._source}, line {line_number}: this row is {len(row):,} long, and the "
                    f"first is {len(rows[0])}. Make them equal, and start comments with ;."
                )
        return numbers, rows

    def _check_marks(self, marks: dict[Cell, str]) -> None:
        for cell, mark in marks.items():
            if mark not in "#. \xa0PESB":
                raise self._error(cell, f"{shown(mark)} has no meaning. Use {_LEGEND}.")
        starts = [cell for cell, mark in marks.items() if mark == "P"]
        if len(starts) > 1:
            raise self._error(starts[1], "a second P. Keep one start for the player.")
        for mark, meaning in (("P", "the player starts"), ("E", "enemies appear")):
            if mark not in marks.values():
                raise SparringError(f"{self._source}: there is no {mark}. Put one where {meaning}.")

    def _check_reach(self) -> None:
        for cell in self.spawn_points + [cell for _, cell in self.pickups]:
            if cell not in self.graph.neighbours:
                raise self._error(cell, "this is walled off from P. Open a way, or move it.")
        if len(self.graph.nodes) < _MIN_FLOOR:
            raise self._error(self.start, f"too little room. Open {_MIN_FLOOR} squares or more.")
        if len(self.pickups) > MAX_PICKUPS:
            raise self._error(self.pickups[-1][1], f"over {MAX_PICKUPS} pick-ups. Remove some.")

    def _error(self, cell: Cell, message: str) -> SparringError:
        place = f"{self._source}, line {self._line_numbers[cell[1]]}, column {cell[0] + 1}"
        return SparringError(f"{place}: {message}")


@cache
def _built_in(name: str) -> Level:
    return Level(read_text(Path(__file__).parent / "levels" / f"{name}.txt"), source=name)
