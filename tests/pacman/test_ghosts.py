import numpy as np
import pytest

from sparring.evolve import Network
from sparring.pacman import Session, Team
from tests.pacman import oracle
from tests.pacman.boards import ghost_odds

CROSSING = """
    %%.%%
    ..G..
    %%.%.
    %%P..
    """


def evenly(*cells):
    return pytest.approx(dict.fromkeys(cells, 1 / len(cells)), abs=0.035)


def one_neuron(hidden, output):
    return Team(np.concatenate([hidden, np.ravel(output)]), pace=1)


def test_random_ghosts_take_any_open_way():
    assert ghost_odds(CROSSING, Team("random", pace=1)) == evenly((2, 0), (2, 2), (1, 1), (3, 1))


@pytest.mark.parametrize(
    ("drawing", "cells"),
    [
        ("G...\n...P", [(1, 0)]),  # the longer offset first
        ("G..\n...\n..P", [(1, 0), (0, 1)]),
        ("G%..\n...P", [(0, 1)]),  # the best way is walled
        (".G%P\n....", [(1, 1)]),  # sideways beats backward
    ],
)
def test_follower(drawing, cells):
    assert ghost_odds(drawing, Team("follower", pace=1)) == evenly(*cells)


def test_near_optimal_ghost_is_pushed_off_by_its_neighbour():
    # For the left ghost X = (1 − 4/6)^¼ − 1 = −0.24 and Y = 0, so it backs away from the player.
    drawing = ".GG..P"
    assert ghost_odds(drawing, Team("near-optimal", pace=1), ghost=0) == evenly((2, 0))
    apart = ".GGGG....P"
    assert ghost_odds(apart, Team("near-optimal", pace=1), ghost=0) == evenly((0, 0))
    assert ghost_odds(apart, Team("near-optimal", pace=1), ghost=3) == evenly((5, 0))


def test_neural_tie_goes_to_the_first_open_direction():
    assert ghost_odds(CROSSING, Team(np.zeros(13), pace=1), draws=20) == {(2, 0): 1}
    assert ghost_odds(".G.P", Team(np.zeros(13), pace=1), draws=20) == {(0, 0): 1}


@pytest.mark.parametrize(("threshold", "cell"), [(0.8807, (2, 2)), (0.8809, (3, 1))])
def test_neural_ghost_uses_raw_offsets_and_a_sigmoid(threshold, cell):
    # py = 2, so the hidden neuron gives 1 / (1 + e^−2) = 0.880797.
    team = one_neuron([0, 1, 0, 0, 0], [[0, 0], [1, 0], [0, 0], [0, threshold]])
    assert ghost_odds(CROSSING, team, draws=2) == {cell: 1}


def test_outputs_are_compared_before_their_sigmoid_saturates():
    team = one_neuron([0] * 5, [[0, 100], [0, 101], [0, 103], [0, 102]])
    assert ghost_odds(CROSSING, team, draws=2) == {(1, 1): 1}


def assert_follows(team, stage, scores, tolerance):
    session, turns = Session(stage, team, seed=5), 0
    for _ in range(3):
        game = session.new_game()
        while not game.over:
            allowed = [oracle.best_cells(game, i, scores(game, i), tolerance) for i in range(4)]
            game.step(game.suggest("adv"))
            assert all(cell in cells for cell, cells in zip(game.ghosts, allowed, strict=True))
            turns += 1
    assert turns > 30


@pytest.mark.parametrize("strategy", ["random", "follower", "near-optimal"])
@pytest.mark.parametrize("stage", ["easy-a", "hard"])
def test_fixed_ghosts_follow_the_oracle(strategy, stage):
    team = Team(strategy, pace=1)
    assert_follows(team, stage, lambda game, i: oracle.fixed_scores(game, i, strategy), 1e-6)


@pytest.mark.parametrize(("hidden", "scale"), [(1, 5), (5, 5), (5, 0.2), (64, 1), (3, 1000)])
def test_compiled_networks_match_the_plain_ones(hidden, scale):
    network = Network(4, hidden, 4)
    genomes = np.random.default_rng(hidden).uniform(-scale, scale, (4, network.genes))

    def scores(game, index):
        return network.scores(genomes[index], oracle.ghost_inputs(game, index))

    assert_follows(Team(genomes, pace=1), "hard", scores, 2e-5 * scale)
