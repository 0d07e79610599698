import pytest

from benchmarks.calibration import Crowd, coverage, false_findings


@pytest.mark.parametrize(
    "crowd",
    [Crowd(dict.fromkeys("ab", 1), 50), Crowd(dict.fromkeys("abc", 1), 84, 1.5, 0.3)],
    ids=["two versions", "three, with ties and an order effect"],
)
def test_equal_versions_rarely_get_a_winner_in_a_thousand_studies(crowd):
    _, any_finding = false_findings(crowd, seed=100)
    assert 0 < any_finding <= 0.065


def test_intervals_cover_a_planted_preference_in_five_thousand_studies():
    by_model, by_exact = coverage(versions=2, seed=100)
    assert 0.93 <= by_model <= 0.97
    assert by_exact >= 0.95
