import math

import pytest

from sparring import SparringError
from sparring.pacman import Session
from tests.pacman.boards import board, marching, start


def play(game, *directions):
    for direction in directions:
        game.step(direction)
    return game


def test_player_moves_and_eats():
    game = play(start("P...G"), "right")
    assert (game.player, game.pellets) == ((1, 0), {(2, 0), (3, 0), (4, 0)})


@pytest.mark.parametrize("direction", ["up", "down", "left", None])
def test_player_stays_put_at_a_wall_or_the_edge(direction):
    game = play(start("P...G\n%%%%%"), direction)
    assert (game.player, game.steps) == ((0, 0), 1)


@pytest.mark.parametrize(
    ("pace", "turns"), [(0.5, [2, 4, 6]), (1, [1, 2, 3, 4, 5, 6, 7]), (0.3, [4, 7]), (0.1, [])]
)
def test_ghosts_move_when_steps_times_pace_passes_a_whole_number(pace, turns):
    game, moved = start("P" + "." * 20 + "G", marching("left", pace)), []
    for _ in range(7):
        before = game.ghosts
        game.step(None)
        moved += [game.steps] * (game.ghosts != before)
    assert moved == turns


def test_pace_does_not_slip_on_rounding():
    game = play(start("P" + "." * 40 + "G", marching("left", 0.29), t_max=200), *[None] * 100)
    assert game.ghosts[0] == (41 - 29, 0)


def test_walking_into_a_ghost_kills_and_leaves_the_pellet():
    game = play(start("PG."), "right")
    assert (game.killed, game.over, game.won, game.steps) == (True, True, False, 1)
    assert (1, 0) in game.pellets


def test_meeting_in_one_cell_kills():
    assert play(start("P..G", marching("left")), "right", "right").killed


def test_swapping_cells_kills():
    game = play(start("P.G", marching("left")), "right", "right")
    assert (game.killed, game.player, game.ghosts[0]) == (True, (2, 0), (1, 0))


def test_following_a_ghost_into_the_cell_it_leaves_is_safe():
    assert not play(start("P.G.", marching("right")), "right", "right").killed


def test_last_pellet_wins():
    game = play(start("P.G %", marching("right")), "right", "right")
    assert (game.over, game.won, game.killed) == (True, True, False)


def test_game_ends_at_t_max_and_takes_no_more_steps():
    game = play(start("P...G", t_max=3), None, None, None)
    assert (game.over, game.won, game.killed) == (True, False, False)
    with pytest.raises(SparringError, match="new_game"):
        game.step("left")


def test_visits_count_after_each_ghost_turn():
    session = Session(board("P.....G", t_max=5), marching("left"), seed=0)
    play(session.new_game(), *[None] * 5)
    assert {cell: n for cell, n in session.heat.items() if n} == {(5, 0): 4, (4, 0): 4}
    episodes = session.episodes
    assert episodes.entropy[0] == pytest.approx(math.log(2))
    assert (episodes.visits[0], episodes.cells_visited[0]) == (8, 2)


def test_entropy_holds_for_very_many_visits_to_one_cell():
    session = Session(board("P..G.G", t_max=3000), marching(None), seed=0)
    play(session.new_game(), *[None] * 3000)
    assert session.episodes.entropy[0] == pytest.approx(math.log(2))


def test_unknown_direction_changes_nothing():
    game = start("P...G")
    with pytest.raises(SparringError, match="Did you mean 'left'"):
        game.step("lft")
    assert game.steps == 0
