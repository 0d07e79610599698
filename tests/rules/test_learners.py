import math
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sparring.rules import DynamicScripting, Softmax, Squad
from tests.rules.books import bandit, choice_of, decide, mean_weight

SEEDS = range(100)


def pair(learner, **weights):
    squad = Squad(choice_of(**(weights or {"a": 1, "b": 1})), learner, seed=1)
    return squad, squad.spawn()


@pytest.mark.parametrize(("divisor", "expected"), [(2, 3 - 2 / 2 + 0.5), (4, 3 - 2 / 4 + 0.5)])
def test_equation_1_counts_only_what_falls_in_the_window(divisor, expected):
    squad, agent = pair(Softmax(damage_divisor=divisor))
    agent.dealt(100)
    decide(agent)
    agent.dealt(3)
    squad.advance(2.9)
    agent.received(2)
    agent.reward(0.5)
    squad.spawn().dealt(100)
    squad.advance(0.1)
    agent.dealt(100)
    assert squad.trace[0].effectiveness == expected


def test_equation_2_uses_each_moves_latest_effectiveness():
    squad, agent = pair(Softmax(), a=1, b=1, c=1)
    for move, damage in [("a", 9), ("a", 2), ("b", 1), ("c", 0)]:
        decide(agent, move, "abc")
        agent.dealt(damage)
        squad.advance(3)
    # e² = 7.389, e = 2.718 and 1 sum to 11.107.
    expected = {"a": 66.524, "b": 24.473, "c": 9.003}
    assert squad.weights("idle", "go") == pytest.approx(expected, abs=1e-3)


def test_softmax_starts_a_move_not_yet_judged_from_its_designed_weight():
    squad, agent = pair(Softmax(), a=60, b=40)
    decide(agent, "a")
    agent.dealt(1)
    squad.advance(3)
    assert squad.weights("idle", "go")["a"] == pytest.approx(100 * math.e / (math.e + 40 / 50))


def test_softmax_still_draws_a_buried_move_when_the_rest_are_excluded():
    squad, agent = pair(Softmax(), a=1, b=1)
    decide(agent, "a")
    agent.dealt(1e9)
    squad.advance(3)
    assert decide(agent, "b") == "b"


def test_a_helpers_hits_count_once_for_the_call_and_only_while_it_is_pending():
    squad, caller = pair(Softmax())
    helper = squad.spawn()
    decide(caller)
    helper.dealt(100)
    helper.assist(caller)
    helper.assist(caller)
    squad.advance(1)
    decide(helper)
    decide(caller)
    helper.dealt(2)
    helper.received(1)
    caller.dealt(1)
    squad.advance(2)
    helper.dealt(10)
    squad.advance(1)
    call, answer, later = (decision.effectiveness for decision in squad.trace)
    assert (call, answer, later) == (2 + 1, 2 + 10 - 1 / 2, 1)


def test_softmax_discards_a_decision_whose_agent_died():
    squad, agent = pair(Softmax())
    decide(agent)
    agent.dealt(4)
    agent.died()
    squad.advance(3)
    assert squad.trace[0].outcome == "discarded"
    assert squad.weights("idle", "go") == {"a": 50, "b": 50}


def test_dynamic_scripting_learns_that_a_move_is_fatal_with_no_damage_reported():
    squad, agent = pair(DynamicScripting())
    for _ in range(100):
        if decide(agent) == "a":
            agent.died()
        squad.advance(3)
    assert squad.weights("idle", "go")["a"] < 25


def test_a_despawn_is_nobodys_fault():
    squad, agent = pair(DynamicScripting())
    decide(agent)
    agent.received(5)
    agent.despawn()
    squad.advance(3)
    assert squad.weights("idle", "go") == {"a": 50, "b": 50}


def test_outcomes_that_say_nothing_leave_the_designers_weights():
    squad, agent = pair(DynamicScripting(), a=70, b=20, c=10)
    for _ in range(50):
        decide(agent)
        squad.advance(3)
    assert squad.weights("idle", "go") == pytest.approx({"a": 70, "b": 20, "c": 10})


def test_a_move_designed_under_the_floor_can_still_rise():
    squad, agent = pair(DynamicScripting(), a=98, b=2)
    for _ in range(300):
        agent.dealt(int(decide(agent) == "b"))
        squad.advance(3)
    assert squad.weights("idle", "go")["b"] > 60


def test_with_its_favourite_ruled_out_it_still_prefers_the_second_best():
    squad, agent = pair(DynamicScripting(), a=1, b=1, c=1)
    for _ in range(1500):
        agent.dealt({"a": 10, "b": 3, "c": 0}[decide(agent)])
        squad.advance(3)
    agent.handle("go", exclude={"a"})
    assert squad.weights("idle", "go")["b"] < 6
    assert squad.trace[-1].odds == pytest.approx({"a": 0, "b": 95, "c": 5}, abs=2)


@pytest.mark.parametrize("unit", [1, 100])
def test_it_finds_the_best_move_and_finds_it_again_after_a_change(unit):
    runs = [bandit(seed, [(0.8, 0.2, 0.2, 0.2), (0.2, 0.2, 0.8, 0.2)], unit) for seed in SEEDS]
    assert sum(mean_weight(run[100:150], "a") >= 60 for run in runs) >= 95
    assert sum(mean_weight(run[250:300], "c") >= 60 for run in runs) >= 95


@pytest.mark.parametrize(("unit", "chance"), [(1, 0.2), (100, 0.5), (1, 0.8)])
def test_it_seldom_favours_one_of_four_equal_moves(unit, chance):
    runs = [bandit(seed, [[chance] * 4], unit) for seed in SEEDS]
    assert sum(mean_weight(run[100:150], "a") >= 60 for run in runs) <= 5


@pytest.mark.parametrize("unit", [1e-6, 100, 1e50])
def test_the_unit_of_damage_makes_no_difference(unit):
    phases = [(0.8, 0.2, 0.4, 0.2)] * 3
    assert bandit(1, phases, unit)[-1] == pytest.approx(bandit(1, phases)[-1])


def test_updating_one_move_gives_the_same_weights_as_reweighing_all():
    never_behind = DynamicScripting(balance=0.5)  # with a balance, it reweighs every time
    squads = [
        Squad(choice_of(a=5, b=3, c=2), kind, seed=1) for kind in (DynamicScripting(), never_behind)
    ]
    for squad in squads:
        agent = squad.spawn()
        for turn in range(200):
            agent.reward("abc".index(decide(agent)) * (turn % 3))
            squad.advance(3)
    assert squads[0].weights("idle", "go") == pytest.approx(squads[1].weights("idle", "go"))


def share_of_damage(balance, player_chance):
    """Four moves hit with chances from 0.9 down to 0.1; the player hits back at a steady rate."""
    squad = Squad(choice_of(a=1, b=1, c=1, d=1), DynamicScripting(balance=balance), seed=1)
    agent, luck, dealt, received = squad.spawn(), Random(2), 0, 0
    for _ in range(3000):
        hit = int(luck.random() < {"a": 0.9, "b": 0.6, "c": 0.35, "d": 0.1}[decide(agent)])
        wound = int(luck.random() < player_chance)
        agent.dealt(7 * hit)
        agent.received(7 * wound)
        squad.advance(3)
        dealt, received = dealt + hit, received + wound
    return dealt / (dealt + received)


@pytest.mark.parametrize(("target", "player_chance"), [(0.5, 0.25), (0.5, 0.5), (0.35, 0.6)])
def test_balance_holds_the_share_of_damage_at_its_target(target, player_chance):
    assert share_of_damage(None, player_chance) > target + 0.08
    assert share_of_damage(target, player_chance) == pytest.approx(target, abs=0.02)


amounts = st.floats(0, allow_infinity=False) | st.integers(0, 10**300)


@given(
    learner=st.sampled_from([Softmax(), DynamicScripting(), DynamicScripting(balance=0.5)]),
    designed=st.lists(st.floats(1e-300, 1e12), min_size=2, max_size=30),
    turns=st.lists(st.tuples(amounts, amounts, amounts, st.booleans()), min_size=1, max_size=30),
)
def test_a_family_sums_to_100_and_keeps_its_floor_whatever_the_damage(learner, designed, turns):
    squad, agent = pair(learner, **{f"m{n}": weight for n, weight in enumerate(designed)})
    floor = 0 if isinstance(learner, Softmax) else min(5, 50 / len(designed))
    for dealt, received, penalty, dies in turns:
        decide(agent)
        agent.dealt(dealt)
        agent.received(received)
        agent.reward(-penalty)
        if dies:
            agent.died()
        squad.advance(3)
        weights = squad.weights("idle", "go").values()
        assert sum(weights) == pytest.approx(100)
        assert min(weights) >= floor
    assert Squad.from_dict(squad.to_dict()).to_dict() == squad.to_dict()
