"""Turns a layout into the tables that the kernels read."""

import numpy as np

from .kernels.geometry import measure_distances
from .kernels.records import EATEN, MAZE, NOWHERE, Record, new_record
from .kernels.scan import SCAN_WIDTH
from .layout import DIRECTIONS, Cell, Layout

_FAR_AWAY = -10_000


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
    return maze
