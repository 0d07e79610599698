"""With default settings, the tactician favours the move that really pays, and waits for proof."""

from random import Random
from statistics import fmean

import pytest

from benchmarks.fights import ORDINARY, Bout, Fight, Move
from benchmarks.timing import gain, swings
from sparring.rules import Rulebook, Squad, Tactician
from tests.rules.books import choice_of, decide

SEEDS = range(4)
JAB = Move(50, 1, [(0.3, 0.8, 2)])


def final_weights(fight, **options):
    ends = []
    for seed in SEEDS:
        squad = Squad(fight.rulebook(), Tactician(), seed=seed)
        Bout(squad, fight, seed, **options).play()
        ends.append(squad.weights("idle", "go"))
    return {move: fmean(end[move] for end in ends) for move in fight.moves}


@pytest.mark.parametrize("unit", [1, 1000])
@pytest.mark.parametrize(
    ("name", "best"),
    [
        ("late bomb", "bomb"),
        ("long wind-up", "slam"),
        ("slow and showy", "jab"),
        ("poison", "sting"),
    ],
)
def test_the_move_with_most_damage_a_second_wins_whenever_its_hits_land(name, best, unit):
    assert final_weights(ORDINARY[name], unit=unit)[best] > 70


def test_rapid_fire_is_told_apart():
    assert gain(ORDINARY["rapid fire"], SEEDS) > 1.2


def test_time_is_free_when_there_is_no_next_decision():
    moves = {"quick": Move(50, 0.2, [(0.1, 1, 2)]), "slow": Move(50, 5, [(4.9, 1, 6)])}
    assert final_weights(Fight(moves, life=0))["slow"] > 85


def test_a_lull_is_not_blamed_on_the_long_move_that_it_tends_to_follow():
    moves = {"jab": JAB, "slam": Move(50, 4, [(3.5, 0.8, 16)])}
    assert final_weights(Fight(moves, present=12))["slam"] > 75


@pytest.mark.parametrize(("boost", "low", "high"), [(3, 20, 55), (1, 5, 12)])
def test_a_harmless_move_keeps_its_place_only_if_it_sets_up_the_next(boost, low, high):
    moves = {"jab": JAB._replace(weight=70), "prepare": Move(30, 1, [], boost, lasts=2)}
    assert low <= final_weights(Fight(moves))["prepare"] <= high


def test_a_move_that_never_hits_and_plainly_sets_up_nothing_soon_fades():
    for seed in range(10):
        squad = Squad(choice_of(a=70, b=30), Tactician(), seed=seed)
        duel(squad, lambda move, last: move == "b", 40, seed)
        assert squad.weights("idle", "go")["b"] > 80


def test_a_move_that_makes_a_better_one_possible_keeps_its_place():
    squad = Squad(choice_of(reload=30, shoot=40, kick=30), Tactician(), seed=1)
    orc, loaded = squad.spawn(), False
    for _ in range(400):
        move = orc.handle("go", exclude=() if loaded else "shoot")
        orc.dealt({"reload": 0, "shoot": 20, "kick": 2}[move])
        loaded = move == "reload" or (loaded and move != "shoot")
        orc.handle("back")
        squad.advance(1)
    assert sum(decision.choice == "shoot" for decision in squad.trace) > 40


def test_a_hit_counts_once_in_each_family():
    states = {
        "idle": {"see": {"flank": 1, "wait": 1}},
        "wait": {"done": "idle"},
        "flank": {"arrive": {"stab": 1, "kick": 1}},
        **{blow: {"done": "idle"} for blow in ("stab", "kick")},
    }
    squad = Squad(
        Rulebook({"start": "idle", "states": states}), Tactician(), seed=1, trace_length=999
    )
    orc, total = squad.spawn(), 0
    for _ in range(200):
        orc.handle("see")
        squad.advance(4)
        damage = {"stab": 5, "kick": 1, "wait": 0}[orc.handle("arrive")]
        orc.dealt(damage)
        total += damage
        squad.advance(1)
        orc.handle("done")
    for event in "see", "arrive":
        assert sum(d.dealt for d in squad.trace if d.event == event) == pytest.approx(total)
    assert squad.weights("idle", "see")["flank"] > 80
    assert squad.weights("flank", "arrive")["stab"] > 80


def test_a_hit_after_the_window_counts_for_nothing():
    squad = Squad(choice_of(a=1, b=1), Tactician(window=2))
    orc = squad.spawn()
    move = decide(orc)
    for dt in 1.5, 1:
        squad.advance(dt)
        orc.dealt(1)
        orc.dealt(10, move=move)
    assert squad.trace[0].dealt == 11


def test_equal_moves_seldom_swing():
    runs = [swings(0.3, 0.4, seed) for seed in range(60)]
    assert fmean(swung for run in runs for swung in run) <= 0.06


def duel(squad, pays, turns, seed=0):
    orc, luck, last = squad.spawn(), Random(f"luck {seed}"), None
    for _ in range(turns):
        move = decide(orc)
        orc.dealt(int(luck.random() < pays(move, last)))
        squad.advance(1)
        last = move


def test_the_weights_return_to_the_design_when_the_moves_become_alike():
    def after_turning(seed):
        squad = Squad(choice_of(a=1, b=1), Tactician(), seed=seed)
        duel(squad, lambda move, last: 0.8 if move == "a" else 0.2, 100, seed)
        before = squad.weights("idle", "go")["a"] - 50
        duel(squad, lambda move, last: 0.5, 1500, seed)
        return before, abs(squad.weights("idle", "go")["a"] - 50)

    before, after = map(fmean, zip(*map(after_turning, range(6)), strict=True))
    assert before > 35
    assert after < 22


def test_a_player_who_answers_the_last_move_is_found_out():
    squad = Squad(choice_of(a=1, b=1), Tactician(), seed=1)
    duel(squad, lambda move, last: 0.2 if move == last else 0.9, 150)
    lessons = {(lesson.situation.get("last_move"), lesson.move) for lesson in squad.lessons()}
    assert lessons >= {("a", "b"), ("b", "a")}


def test_a_late_move_keeps_its_hits_after_a_long_spell_of_disuse():
    squad = Squad(choice_of(jab=1, bomb=1), Tactician(), seed=1)
    squad.strength = 0  # so that both moves are tried
    agent, landing = squad.spawn(), set()
    moves = [None] * 100 + ["jab"] * 400 + ["bomb"] + ["jab"] * 3
    for second, only in enumerate(moves):
        move = decide(agent, only, ("jab", "bomb"))
        landing.add(second + (0.25 if move == "jab" else 2.75))
        for time in (0.25, 0.5, 0.75, 1):
            squad.advance(0.25)
            agent.dealt(int(second + time in landing))
    assert squad.trace[-4].dealt > 0.5
