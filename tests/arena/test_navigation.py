import math
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import dok_array
from scipy.sparse.csgraph import dijkstra

from sparring.arena.navigation import Graph
from sparring.arena.walls import Walls

CELLS = [(x, y) for x in range(8) for y in range(8)]
floors = st.sets(st.sampled_from(CELLS[1:]), max_size=24).map(lambda walls: set(CELLS) - walls)


def floor_of(rows):
    return {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "."}


def length(graph, start, goal):
    return sum(math.dist(*step) for step in pairwise([start, *graph.path(start, goal)]))


def test_every_published_scenario_has_its_optimal_length(reference_data):
    checked = 0
    for scenarios in sorted(reference_data.glob("*.map.scen")):
        floor = floor_of(scenarios.with_suffix("").read_text().splitlines()[4:])
        graph = None
        for row in filter(None, map(str.split, scenarios.read_text().splitlines()[1:])):
            start, goal = (int(row[4]), int(row[5])), (int(row[6]), int(row[7]))
            if graph is None or start not in graph.neighbours:
                graph = Graph(floor, start)
            assert length(graph, start, goal) == pytest.approx(float(row[8]), abs=1e-3)
            checked += 1
    assert checked == 610


def test_the_flood_fill_does_not_squeeze_between_corners():
    assert Graph(floor_of(["..#.", "##..", "...."]), (0, 0)).nodes == [(0, 0), (1, 0)]


def test_a_path_goes_round_a_corner_and_not_across_it():
    assert Graph(floor_of(["..", "#."]), (0, 0)).path((0, 0), (1, 1)) == ((1, 0), (1, 1))


@given(floors)
def test_lengths_agree_with_scipys_dijkstra(floor):
    costs = dok_array((64, 64))
    for x, y in floor:
        for u, v in floor:
            if max(abs(u - x), abs(v - y)) == 1 and {(u, y), (x, v)} <= floor:
                costs[8 * x + y, 8 * u + v] = math.hypot(u - x, v - y)
    shortest = dijkstra(costs.tocsr(), indices=0)
    expected = {cell: shortest[n] for n, cell in enumerate(CELLS) if shortest[n] < math.inf}
    graph = Graph(floor, (0, 0))
    assert {cell: length(graph, (0, 0), cell) for cell in graph.nodes} == pytest.approx(expected)


@given(floors, st.floats(0.01, 0.99), st.floats(0.01, 0.99), st.floats(-7, 7))
def test_a_ray_ends_at_the_first_wall(floor, x, y, angle):
    dx, dy = math.cos(angle), math.sin(angle)
    reach = Walls(floor, 8, 8).reach(x, y, dx, dy, 20)

    def cell_at(distance, nudge_x=0, nudge_y=0):
        return math.floor(x + dx * distance + nudge_x), math.floor(y + dy * distance + nudge_y)

    nudges = [(i * 1e-6, j * 1e-6) for i in (-1, 1) for j in (-1, 1)]
    assert all(any(cell_at(reach * n / 50, *nudge) in floor for nudge in nudges) for n in range(50))
    assert any(cell_at(reach, *nudge) not in floor for nudge in nudges)
