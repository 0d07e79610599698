"""The graph that enemies walk on, found by flood fill, and shortest paths over it."""

from collections.abc import Collection
from functools import lru_cache
from heapq import heappop, heappush
from math import inf, sqrt

Cell = tuple[int, int]

_DIAGONAL = sqrt(2)
_STEPS = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]
_PATHS_KEPT = 20_000


class Graph:
    """The cells of `floor` that can be reached from `start`, in eight directions.

    A diagonal step needs both cells beside it, so a body never clips a corner.
    """

    def __init__(self, floor: Collection[Cell], start: Cell) -> None:
        self.neighbours: dict[Cell, list[Cell]] = {}
        frontier = [start]
        while frontier:
            x, y = cell = frontier.pop()
            if cell not in self.neighbours:
                self.neighbours[cell] = [
                    (x + dx, y + dy)
                    for dx, dy in _STEPS
                    if (x + dx, y + dy) in floor and (x + dx, y) in floor and (x, y + dy) in floor
                ]
                frontier += self.neighbours[cell]
        self.nodes = sorted(self.neighbours)
        # The search runs on node numbers, which are several times quicker than cells as keys.
        self._numbers = {cell: number for number, cell in enumerate(self.nodes)}
        self._edges = [
            [
                (self._numbers[nx, ny], nx, ny, _DIAGONAL if nx != x and ny != y else 1.0)
                for nx, ny in self.neighbours[x, y]
            ]
            for x, y in self.nodes
        ]
        self.path = lru_cache(_PATHS_KEPT)(self._search)

    def _search(self, start: Cell, goal: Cell) -> tuple[Cell, ...]:
        """A*: the cells of a shortest path, from the one after `start` to `goal`."""
        first, last = self._numbers[start], self._numbers[goal]
        goal_x, goal_y = goal
        lengths = [inf] * len(self.nodes)
        lengths[first] = 0.0
        came_from = {}
        # Among equal estimates the longest path goes first, as it is nearest to the goal.
        heap = [(0.0, 0.0, first)]
        while True:
            _, negated_length, node = heappop(heap)
            if node == last:
                break
            if -negated_length > lengths[node]:
                continue
            for neighbour, x, y, cost in self._edges[node]:
                length = cost - negated_length
                if length < lengths[neighbour] - 1e-9:
                    lengths[neighbour] = length
                    came_from[neighbour] = node
                    dx, dy = abs(x - goal_x), abs(y - goal_y)
                    octile = dx + dy + (_DIAGONAL - 2) * (dx if dx < dy else dy)
                    heappush(heap, (length + octile * (1 + 1e-9), -length, neighbour))
        path = []
        while node != first:
            path.append(self.nodes[node])
            node = came_from[node]
        return tuple(reversed(path))
