from itertools import combinations

import pytest

from sparring.arena import simulate
from sparring.rules import Squad


@pytest.mark.parametrize("enemies", ["reactive", "weighted", "learning"])
def test_a_seed_fixes_the_result(enemies):
    first, again, other = (simulate(enemies=enemies, minutes=1, seed=n).matches for n in (1, 1, 2))
    assert first == again != other


def test_learning_enemies_do_better_and_learn_something_else_for_each_habit():
    learned = {}
    for player in ("rusher", "sniper", "camper"):
        fixed, learning = (
            simulate(enemies=enemies, player=player, matches=4)
            for enemies in ("weighted", "learning")
        )
        assert learning.ratio > 1.05 * fixed.ratio
        learned[player] = learning.squad.weights("patrol", "player_far")
    for one, other in combinations(learned.values(), 2):
        assert max(abs(one[move] - other[move]) for move in one) > 5


@pytest.mark.parametrize(("player", "gain"), [("rusher", 1), ("sniper", 1.1), ("camper", 1.1)])
def test_a_fresh_tactician_deals_more_damage_than_fixed_weights_and_hides_less(player, gain):
    fixed = simulate(enemies="weighted", player=player, matches=6)
    learning = simulate(learner="tactician", player=player, matches=6, forget=True)
    assert learning.dealt > gain * fixed.dealt
    assert learning.states["hide"] < fixed.states["hide"]


def test_a_tactician_does_not_take_to_shouting():
    states = simulate(learner="tactician", player="sniper", matches=3, forget=True).states
    assert states["call_help"] < states["attack_long"] / 2


def test_the_command_tells_a_tacticians_lessons_and_saves_them(cli, tmp_path):
    words = ["arena", "simulate", "--learner", "tactician", "--matches", 1, "--save", "squad.json"]
    assert ", they now " in cli(*words).stdout
    squad = Squad.load(tmp_path / "squad.json")
    assert squad.lessons()
    told = {name for decision in squad.trace for name in decision.situation}
    assert told == {"range", "footwork", "bubble"}


def test_balance_evens_a_novices_match():
    free, balanced = (simulate(player="novice", matches=3, balance=b).share for b in (None, 0.5))
    assert 0.45 < balanced < 0.55 < 0.6 < free


def test_enemies_remember_between_matches_unless_told_to_forget():
    kept, forgot = (simulate(matches=2, minutes=1, forget=forget) for forget in (False, True))
    assert (kept.squad.time, forgot.squad.time) == pytest.approx((120, 60))


def test_the_command_reports_what_the_library_gives_and_saves_the_squad(cli, tmp_path):
    words = [
        "arena",
        "simulate",
        "--player",
        "camper",
        "--matches",
        2,
        "--minutes",
        0.5,
        "--seed",
        3,
    ]
    result = cli.json(*words, "--learner", "softmax", "--save", "squad.json")
    expected = simulate(player="camper", matches=2, minutes=0.5, seed=3, learner="softmax")
    assert (result["dealt"], result["received"]) == (expected.dealt, expected.received)
    assert result["seconds"] > 0
    saved = Squad.load(tmp_path / "squad.json").weights("patrol", "player_far")
    assert saved == result["weights"]["patrol"]["player_far"]
    assert "share of all damage" in cli(*words).stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--player", "snipper"], "Did you mean 'sniper'?"),
        (["--enemies", "weighted", "--balance", 0.5], "balance needs learning enemies"),
        (["--enemies", "weighted", "--learner", "softmax"], "needs learning enemies"),
        (["--learner", "tactician", "--balance", 0.5], "with the dynamic learner"),
        (["--trial"], "Add --journal FILE"),
        (["--journal", "same", "--save", "same"], "Name two files"),
        (["--minutes", "nan"], "minutes must be a number"),
        (["--level", "nowhere.txt"], "nowhere.txt: no such file"),
    ],
)
def test_the_command_explains_bad_input(cli, words, message):
    assert message in cli.error("arena", "simulate", *words)
