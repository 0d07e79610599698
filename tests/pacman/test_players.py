from collections import Counter

import pytest

from sparring import SparringError
from sparring.pacman import Session
from tests.pacman import oracle
from tests.pacman.boards import player_odds, start


def about(**odds):
    total = sum(odds.values())
    return pytest.approx({way: weight / total for way, weight in odds.items()}, abs=0.025)


@pytest.mark.parametrize("player", ["cb", "rb"])
@pytest.mark.parametrize(
    ("drawing", "odds"),
    [
        ("G... P.", about(right=1)),  # 0 beats 10
        ("G....P.", about(left=1, right=1)),
        ("G.P %", about(right=1)),  # 10 beats 50
        ("GP.G", about(right=1)),  # 50 beats 100
        ("GPG", about(left=1, right=1)),
        ("%.G\n P.", about(left=1)),  # a ghost on the diagonal is next to two neighbours
    ],
)
def test_cheapest_neighbour(player, drawing, odds):
    assert player_odds(drawing, player) == odds


def test_cb_wanders_where_rb_leans_toward_the_nearest_pellet():
    drawing = "G    P ."
    assert player_odds(drawing, "cb") == about(left=1, right=1)
    assert player_odds(drawing, "rb") == about(left=1 / 4, right=1 / 2)


def test_rb_measures_distance_through_the_maze():
    drawing = """
        % %G
        %P% %
        % % %
        %   %
        """
    assert player_odds(drawing, "rb") == about(up=1 / 10, down=1 / 8)


def test_adv_weighs_each_line_by_its_nearest_ghost():
    assert player_odds("GG..P....G", "adv") == about(left=2, right=4)


def test_adv_gives_a_clear_line_the_size_of_the_stage():
    assert player_odds("G..P..", "adv") == about(left=2, right=6)


def test_adv_cornered_picks_any_way():
    assert player_odds("GPG", "adv") == about(left=1, right=1)


def test_adv_cannot_see_through_a_wall():
    assert player_odds("G% P.\n...%%", "adv") == about(right=1)


def test_mistakes_go_any_open_way():
    assert player_odds("G... P.", "cb@0.5") == about(left=1, right=3)


@pytest.mark.parametrize("player", ["cb", "rb", "adv"])
@pytest.mark.parametrize("stage", ["normal", "hard"])
def test_choices_in_real_games_follow_the_oracle(player, stage):
    session = Session(stage, "follower", seed=3)
    expected, taken = Counter(), Counter()
    for _ in range(8):
        game = session.new_game()
        while not game.over:
            weights, way = oracle.player_weights(game, player), game.suggest(player)
            assert weights.get(way, 0) > 0
            favourite = max(weights, key=weights.get)
            expected[favourite] += weights[favourite] / sum(weights.values())
            taken[favourite] += way == favourite
            game.step(way)
    for way, count in expected.items():
        assert taken[way] == pytest.approx(count, abs=3 * count**0.5)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("avd", "Did you mean 'adv'"),
        ("rb@lots", "rb@0.2"),
        ("rb@2", "0 to 1"),
        ("no:where", "import"),
    ],
)
def test_bad_player_names(name, message):
    with pytest.raises(SparringError, match=message):
        start("P..G").suggest(name)
