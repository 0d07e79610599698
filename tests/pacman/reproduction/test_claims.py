"""Each criterion is shown evidence on both sides of its line."""

import itertools

import pytest

from sparring.pacman.names import FIXED_GHOSTS, STAGES
from sparring.pacman.reproduction import gains
from sparring.pacman.reproduction.claims import FIXED_CLAIMS, LEARNING_CLAIMS
from sparring.pacman.reproduction.estimates import Estimate
from sparring.pacman.reproduction.published import PAPER_PLAYERS, published_interest
from tests.pacman.reproduction.builders import candidate, course, learning

CLAIMS = {claim.name: claim for claim in (*FIXED_CLAIMS, *LEARNING_CLAIMS)}


def table(**shifts):
    return {
        entry: Estimate.around(published_interest(*entry) + shifts.get(entry[2], 0), 0.01)
        for entry in itertools.product(STAGES, PAPER_PLAYERS, FIXED_GHOSTS)
    }


def runs(count, arm="evolved", **figures):
    return [{arm: course(**figures)}] * count


def stages(gap, spread=0.0):
    levels = itertools.product((("normal", 0.7), ("hard", 0.7 + gap)), (-spread, 0, spread))
    return learning(*({"stage": s, "evolved": course(best=at + by)} for (s, at), by in levels))


def starts(gap, first, second):
    kinds = itertools.product(((first, 0.7), (second, 0.7 + gap)), range(3))
    return learning(
        *({"start": candidate(**k, training=n), "evolved": course(best=at)} for (k, at), n in kinds)
    )


def reaching_after(games):
    return learning(*runs(6, looks=[0.6] * (games // 100) + [0.71]))


def champions(*spatial_and_kills):
    pairs = enumerate(spatial_and_kills)
    return learning(candidates=[candidate(h, kills=k, training=n) for n, (h, k) in pairs])


CB, RB = {"spatial": 0.6, "player": "cb"}, {"spatial": 0.6, "player": "rb"}
HYBRID, AGGRESSIVE = {"spatial": 0.5}, {"spatial": 0.7}

CASES = {  # evidence that meets the criterion, and evidence that does not
    "table-1": (table(random=0.17), table(random=0.1, follower=-0.1)),
    "follower-first": (table(), table(follower=-0.06)),
    "random-last": (table(), table(random=0.15)),
    "three-classes": (
        champions((0.5, 0), (0.6, 0), (0.7, 0)),
        champions((0.6, 0), (0.6, 0), (0.7, 0)),
    ),
    "weak-hybrids": (
        champions((0.5, 0.2), (0.5, 0.21), (0.7, 0.9)),
        champions((0.5, 0.2), (0.5, 0.8), (0.7, 0.9)),
    ),
    "raises-interest": (learning(*runs(3)), learning(*runs(3, last=0.5))),
    "all-interesting": (learning(*runs(36, best=0.7)), learning(*runs(35), *runs(1, best=0.699))),
    "lifts-dull-starts": (
        learning(*runs(5), *runs(1, best=0.65)),
        learning(*runs(30, start=0.7), *runs(4), *runs(1, best=0.65)),
    ),
    "beats-follower": (
        learning(*runs(9, best=0.77), *runs(27)),
        learning(*runs(8, best=0.77), *runs(28, looks=[0.6, 0.9])),
    ),
    "any-stage": (stages(0.05), stages(0.07)),
    "any-player": (starts(0.05, CB, RB), starts(-0.07, CB, RB)),
    "any-start": (starts(0.05, HYBRID, AGGRESSIVE), starts(0.07, HYBRID, AGGRESSIVE)),
    "thousand-games": (reaching_after(400), reaching_after(300)),
    "stays-high": (
        learning(*runs(5), *runs(1, last=0.6), *runs(9, best=0.6)),
        learning(*runs(4), *runs(1, last=0.6)),
    ),
    "adapts": (
        learning(*runs(5, "switched"), *runs(1, "switched", best=0.65)),
        learning(*runs(30, "switched", start=0.7), *runs(1, "switched", best=0.65)),
    ),
    "selection-helps": (learning(*runs(3, "drift", best=0.7)), learning(*runs(3))),
    "trial-helps": (
        learning(*runs(3, "random_acceptance", best=0.7)),
        learning(*runs(3, "drift", best=0.7)),
    ),
}


@pytest.mark.parametrize("name", CLAIMS)
def test_every_claim_can_pass_and_fail(name):
    verdicts = [CLAIMS[name].judge(evidence).verdict for evidence in CASES[name]]
    assert verdicts == ["reproduced", "not reproduced"]


def test_noise_is_not_taken_for_equal_levels():
    assert CLAIMS["any-stage"].judge(stages(0, spread=0.1)).reproduced is False


def test_runs_that_never_arrive_count_against_the_median():
    evidence = learning(*runs(2, looks=[0.6] * 10 + [0.8]), *runs(3, looks=[0.6] * 11))
    assert CLAIMS["thousand-games"].judge(evidence).reproduced is False


def test_starts_that_were_already_interesting_are_counted_out_loud():
    evidence = learning(*runs(2, start=0.72), *runs(1, best=0.68, looks=[0.6, 0.73]))
    text = CLAIMS["all-interesting"].judge(evidence).evidence
    assert text.startswith("2 of 3 runs")
    assert "2 started there" in text
    assert "3 get there" in text


@pytest.mark.parametrize(
    "name", ["weak-hybrids", "lifts-dull-starts", "any-stage", "thousand-games", "adapts"]
)
def test_a_claim_without_evidence_is_not_tested(name):
    fine = course(start=0.72)
    evidence = learning({"evolved": fine, "switched": fine}, candidates=[candidate(0.7)])
    assert CLAIMS[name].judge(evidence).verdict == "not tested"


def test_table_1_is_not_held_against_other_stages():
    ours = {("mine", "rb", "random"): Estimate.around(0.5, 0.01)}
    assert CLAIMS["table-1"].judge(ours).verdict == "not tested"


def test_the_gain_splits_as_worked_by_hand():
    arms = {
        "evolved": course(start=0.5, best=0.76, looks=[0.48, 0.8]),
        "random_acceptance": course(best=0.75),
        "drift": course(best=0.6),
    }
    parts = [gains.gain(learning(arms).runs, part).value for part in gains.GAINS]
    assert parts == pytest.approx([0.3, 0.04, 0.26, 0.1, 0.16, 0.15, 0.01])
