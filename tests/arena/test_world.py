import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sparring.arena.pieces import LONG, SHORT, ticks
from tests.arena.scenes import OPEN, logged, put, run, world_of

AT_ENEMY = (20.0, 2.5)


def fire_once(world, weapon):
    run(world, 1, aim=AT_ENEMY, fire=weapon)
    run(world, 29)


@pytest.mark.parametrize(
    ("weapon", "column", "paint"), [(LONG, 10, 1), (LONG, 20, 0), (SHORT, 6, 2), (SHORT, 10, 0)]
)
def test_the_long_weapon_reaches_further_and_the_short_one_hits_harder(weapon, column, paint):
    world = world_of()
    put(world.enemies[0], (column, 2))
    fire_once(world, weapon)
    assert (world.enemies[0].paint, world.splat_count) == (paint, 1)


def test_a_wall_stops_sight_and_paint():
    world = world_of(OPEN.replace("P...", "P..#"))
    fire_once(world, LONG)
    assert (world.enemies[0].paint, world.enemies[0].sees_player) == (0, False)
    assert world.splats[0].x == pytest.approx(5)


def test_a_wide_shot_does_not_hit_through_a_wall():
    world = world_of(OPEN.replace("P...", "P..#"))
    put(world.enemies[0], (6, 2))
    fire_once(world, SHORT)
    assert world.enemies[0].paint == 0


def test_five_hits_put_an_enemy_out_and_it_returns_clean():
    world = world_of()
    enemy = world.enemies[0]
    put(enemy, (8, 2))
    for _ in range(5):
        assert enemy.standing
        fire_once(world, LONG)
    assert not enemy.standing
    assert world.totals == {
        "score": 150,
        "kills": 1,
        "deaths": 0,
        "shields": 0,
        "long_shots": 5,
        "short_shots": 0,
    }
    assert [event["time"] for event in logged(world, "long_shot")] == [0.03, 1.03, 2.03, 3.03, 4.03]
    run(world, ticks(3))
    assert (enemy.standing, enemy.paint, enemy.cell()) == (True, 0, (10, 2))


def test_the_player_returns_to_the_start_in_a_bubble_and_overkill_is_not_counted():
    world = world_of()
    run(world, 20, move_x=1)
    for _ in range(3):
        world.strike(world.enemies[0], world.player, 2)
    assert (world.dealt, world.totals["deaths"]) == (5, 1)
    run(world, ticks(2))
    world.strike(world.enemies[0], world.player, 2)
    assert (world.player.cell(), world.player.paint) == ((2, 2), 0)


def test_soap_cleans_and_is_left_alone_by_a_clean_player():
    world = world_of(OPEN.replace("P.", "PS"))
    run(world, 3, move_x=1)
    assert not logged(world, "soap")
    world.strike(world.enemies[0], world.player, 2)
    run(world, 1)
    assert world.player.paint == 0
    world.strike(world.enemies[0], world.player, 2)
    run(world, 30)
    assert world.player.paint == 2


def test_a_bubble_is_carried_and_then_shields_for_four_seconds():
    world = world_of(OPEN.replace("P.", "PB"))
    run(world, 1, shield=True)
    assert world.totals["shields"] == 0
    run(world, 10, move_x=1)
    run(world, ticks(4), shield=True)
    world.strike(world.enemies[0], world.player, 1)
    assert (world.totals["shields"], world.player.paint) == (1, 0)
    run(world, 1)
    world.strike(world.enemies[0], world.player, 1)
    assert world.player.paint == 1


def test_an_enemy_left_alone_heals():
    world = world_of()
    world.strike(world.player, world.enemies[0], 2)
    paint = []
    for _ in range(3):
        run(world, ticks(7))
        paint.append(world.enemies[0].paint)
    assert paint == [2, 1, 0]


@given(st.lists(st.tuples(st.floats(0, math.tau), st.integers(1, 40)), max_size=20))
def test_the_player_never_enters_a_wall(moves):
    world = world_of("..#...#.\n.#..#...\n..P..#..\n#..#....\n.#...#.E")
    floor = world.level.graph.neighbours
    for angle, duration in moves:
        for _ in range(duration):
            run(world, 1, move_x=math.cos(angle), move_y=math.sin(angle))
            x, y = world.player.x, world.player.y
            rim = [(x + 0.4 * math.cos(n), y + 0.4 * math.sin(n)) for n in range(13)]
            assert all((math.floor(u), math.floor(v)) in floor for u, v in rim)
