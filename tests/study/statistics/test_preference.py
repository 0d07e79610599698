import json
import math
from itertools import permutations

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.optimize import linprog, minimize
from scipy.special import softmax
from scipy.stats import chi2

from sparring import SparringError
from sparring.study.statistics.preference import fit_preference
from sparring.study.statistics.tally import Tally
from tests.study.statistics.tallies import tally_of


def generated(seed, versions, tie):
    random = np.random.default_rng(seed)
    strengths = {f"v{i}": math.exp(random.normal(0, 0.6)) for i in range(versions)}
    tally = Tally(strengths)
    for first, second in permutations(strengths, 2):
        win, loss = 1.4 * strengths[first], strengths[second]
        weights = np.array([win, loss, tie * math.sqrt(win * loss)])
        counts = random.multinomial(random.integers(8, 40), weights / weights.sum())
        for winner, count in zip((first, second, None), counts, strict=True):
            tally.add(first, second, winner, int(count))
    return tally


def long_form(tally, order_effect):
    """Counts by pair and outcome, and each outcome's row: strengths but the first, order, tie."""
    ties = any(score.ties for score in tally.scores.values())
    rows = []
    for first, second in tally.scores:
        win = [version == first for version in tally.versions[1:]] + [1] * order_effect
        loss = [version == second for version in tally.versions[1:]] + [0] * order_effect
        draw = [(a + b) / 2 for a, b in zip(win, loss, strict=True)]
        rows.append([[*win, 0], [*loss, 0], [*draw, 1]] if ties else [win, loss])
    counts = np.array(list(tally.scores.values()))[:, : 2 + ties]
    return counts, np.array(rows, dtype=float)


def poisson_fit(counts, rows, offset=None):
    """A multinomial model is a Poisson regression with an intercept for each pair."""
    intercepts = np.repeat(np.eye(len(counts)), counts.shape[1], axis=0)
    design = np.hstack([rows.reshape(counts.size, -1), intercepts])
    return sm.GLM(counts.ravel(), design, sm.families.Poisson(), offset=offset).fit(tol=1e-12)


@pytest.mark.filterwarnings("ignore:Perfect separation", "ignore:divide by zero")  # saturated
@pytest.mark.parametrize("order_effect", [True, False])
@pytest.mark.parametrize("tie", [0, 0.7])
@pytest.mark.parametrize("versions", [2, 3, 6])
def test_agrees_with_statsmodels(versions, tie, order_effect):
    tally = generated(versions, versions, tie)
    model = fit_preference(tally, order_effect=order_effect)
    oracle = poisson_fit(*long_form(tally, order_effect))

    ours = [each[:2] for each in model.strengths.values()][1:]
    ours += [model.order_effect[:2]] if order_effect else []
    ours += [(math.log(model.tie.estimate), model.tie.stderr / model.tie.estimate)] if tie else []
    theirs = np.column_stack([oracle.params, oracle.bse])[: len(ours)]
    assert np.array(ours) == pytest.approx(theirs, abs=1e-6)
    assert (model.order_effect is not None, model.tie is not None) == (order_effect, bool(tie))
    assert not model.penalised


def test_intervals_end_where_statsmodels_likelihood_ratio_test_rejects():
    tally = generated(1, 3, tie=0.5)
    counts, rows = long_form(tally, True)
    best = poisson_fit(counts, rows).deviance
    model = fit_preference(tally)
    for column, estimate in ((1, model.strengths["v2"]), (2, model.order_effect)):
        for end in estimate.interval:
            held = poisson_fit(counts, np.delete(rows, column, 2), end * rows[..., column].ravel())
            assert held.deviance - best == pytest.approx(chi2.ppf(0.95, 1), abs=1e-3)


def test_many_versions_get_wald_intervals():
    figures = fit_preference(generated(1, 21, tie=0)).to_dict()
    strength = figures["strengths"]["v5"]
    assert figures["intervals"] == "wald"
    assert strength["interval"][1] == pytest.approx(
        strength["estimate"] + 1.96 * strength["stderr"], abs=1e-4
    )


def test_two_versions_by_hand():
    model = fit_preference(tally_of(ab=(9, 4, 3)), order_effect=False)
    assert model.strengths["b"].estimate == pytest.approx(math.log(4 / 9))
    assert model.strengths["b"].stderr == pytest.approx(math.sqrt(1 / 9 + 1 / 4))
    assert model.tie.estimate == pytest.approx(3 / math.sqrt(9 * 4))
    assert model.lead("a", "b").as_chance().estimate == pytest.approx(9 / 13)


def test_eight_to_nil_is_penalised_and_says_so():
    model = fit_preference(tally_of(ab=(4, 0), ba=(0, 4)), order_effect=False)
    assert model.lead("a", "b").estimate == pytest.approx(math.log(8.5 / 0.5))
    assert 0 < model.lead("a", "b").interval[0] < model.lead("a", "b").interval[1] < 10
    assert model.penalised
    assert "penalised" in model.notes[0]


def test_the_penalised_fit_is_the_top_of_jeffreys_posterior():
    tally = tally_of(ab=(5, 0), ba=(0, 3), bc=(2, 1, 1), cb=(1, 1, 2), ca=(0, 2))
    counts, rows = long_form(tally, True)

    def cost(parameters):
        chances = softmax(rows @ parameters, axis=1)
        information = sum(
            n * x.T @ (np.diag(p) - np.outer(p, p)) @ x
            for n, x, p in zip(counts.sum(axis=1), rows, chances, strict=True)
        )
        return -(counts * np.log(chances)).sum() - np.log(np.linalg.det(information)) / 2

    model = fit_preference(tally)
    ours = [model.strengths["b"], model.strengths["c"], model.order_effect]
    found = [each.estimate for each in ours] + [math.log(model.tie.estimate)]
    assert model.penalised
    assert found == pytest.approx(minimize(cost, np.zeros(4)).x, abs=1e-3)


def is_separated(counts, rows):
    """Whether some direction favours every outcome seen over every other: a linear programme."""
    margins = np.vstack([rows[pair, seen] - rows[pair] for pair, seen in np.argwhere(counts)])
    best = linprog(-margins.sum(axis=0), -margins, np.zeros(len(margins)), bounds=(-1, 1))
    return best.fun < -1e-7


@given(
    st.dictionaries(
        st.sampled_from([a + b for a, b in permutations("abcd", 2)]),
        st.tuples(*[st.sampled_from([0, 0, 1, 2, 30])] * 3).filter(any),
        min_size=1,
    )
)
def test_penalises_exactly_when_no_finite_maximum_exists(counts):
    tally = tally_of(**counts)
    assume(len(tally.groups()) == 1)
    model = fit_preference(tally)

    full = long_form(tally, True)[1]
    differences = (full - full[:, :1]).reshape(-1, full.shape[2])
    assert model.order_confounded == (np.linalg.matrix_rank(differences) < full.shape[2])
    assert model.penalised == is_separated(*long_form(tally, not model.order_confounded))
    json.dumps(model.to_dict(), allow_nan=False)
    for strength in model.strengths.values():
        assert strength.interval[0] <= strength.estimate <= strength.interval[1]


def test_one_loss_in_ten_million_is_still_a_finite_fit():
    model = fit_preference(tally_of(ab=(10_000_000, 1)), order_effect=False)
    assert not model.penalised
    assert model.lead("a", "b").estimate == pytest.approx(math.log(10_000_000))


def test_an_order_effect_that_cannot_be_told_from_strength_is_left_out():
    model = fit_preference(tally_of(ab=(7, 3)))
    assert model.order_effect is None
    assert "both orders" in model.notes[0]
    assert model.lead("a", "b").estimate == pytest.approx(math.log(7 / 3))


def test_the_reference_changes_no_comparison():
    tally = generated(2, 4, tie=0.3)
    one, other = (fit_preference(tally, reference=name).lead("v1", "v3") for name in ("v0", "v2"))
    assert (*one[:2], *one.interval) == pytest.approx((*other[:2], *other.interval), abs=1e-4)


def test_unconnected_versions_are_refused_by_name():
    with pytest.raises(SparringError, match="no comparison connects 'a', 'b' with 'c', 'd'"):
        fit_preference(tally_of(ab=(1, 1), cd=(1, 1), bc=(0, 0)))
