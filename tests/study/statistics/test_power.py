import pytest
from scipy.stats import binom, binomtest

from sparring.study.statistics.power import people_needed, plan_power, power


@pytest.mark.parametrize(
    ("preference", "pairs", "people"), [(0.7, 1, 49), (0.8, 1, 20), (0.7, 3, 67), (0.8, 3, 28)]
)
def test_people_needed(preference, pairs, people):
    assert people_needed(preference, pairs=pairs) == people


def test_eight_people_must_all_agree():
    assert power(8, 0.7) == pytest.approx(0.7**8)
    assert power(5, 0.99) == power(0, 0.99) == 0


@pytest.mark.parametrize("people", [7, 20, 33])
def test_power_is_the_chance_that_scipys_test_rejects(people):
    wins = [k for k in range(people // 2, people + 1) if binomtest(k, people).pvalue <= 0.05 / 3]
    assert power(people, 0.75, pairs=3) == pytest.approx(binom.pmf(wins, people, 0.75).sum())


def test_a_plan_is_shared_among_the_pairs():
    text = " ".join(plan_power(84, 3).sentences())
    assert "28 per pair for 3 pairs" in text
    assert "67 per pair (201 in all)" in text
