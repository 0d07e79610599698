import pytest

from sparring.study.statistics.verdict import reach_verdict
from tests.study.statistics.tallies import tally_of

LABELS = {"a": "Ants", "b": "Bees", "c": "Crows"}


def verdict(versions, planned=0, **counts):
    tally = tally_of(versions, **counts)
    return reach_verdict(tally, LABELS, finished=tally.votes, planned=planned or tally.votes)


def test_a_winner_is_counted_over_both_orders():
    found = verdict("ab", ab=(2, 8), ba=(7, 3))  # 15 to 5: p = 0.041
    assert (found.outcome, found.winner, found.headline) == ("winner", "b", "The winner is Bees.")
    assert "Bees over Ants by 15 to 5" in found.detail


def test_one_vote_fewer_gives_a_bound_instead():
    found = verdict("ab", ab=(3, 7), ba=(7, 3))  # 14 to 6: the interval ends at 88.1%
    assert (found.outcome, found.winner, found.bound) == ("bounded", None, 0.89)
    assert found.headline == "No winner: any preference is smaller than 89:11."


def test_a_liking_for_the_first_version_crowns_nobody():
    assert verdict("ab", ab=(50, 0), ba=(50, 0)).outcome == "bounded"


def test_holms_correction_raises_the_bar():
    assert verdict("abc", ab=(15, 5), ac=(15, 5), bc=(10, 10)).outcome == "cannot_tell"


def test_holm_steps_down_where_bonferroni_would_not():
    assert verdict("abc", ab=(19, 1), ac=(15, 5), bc=(18, 2)).winner == "a"


def test_a_winner_must_beat_every_other_version():
    found = verdict("abc", ab=(19, 1), ac=(10, 10), bc=(10, 10))
    assert (found.outcome, found.winner, found.bound) == ("partial", None, 0.73)
    assert "prefer Ants to Bees" in found.headline


def test_a_circle_of_preferences_has_no_winner():
    found = verdict("abc", ab=(20, 0), bc=(20, 0), ca=(20, 0))
    assert (found.outcome, found.winner, found.bound) == ("partial", None, None)


def test_an_interim_report_names_nobody_however_clear():
    found = verdict("ab", planned=100, ab=(50, 0), ba=(0, 49))
    assert (found.outcome, found.winner) == ("interim", None)
    assert "Ants" not in found.to_dict()["text"]


@pytest.mark.parametrize("wins", range(6))
def test_five_people_can_never_tell(wins):
    assert verdict("ab", ab=(wins, 5 - wins)).outcome == "cannot_tell"


def test_a_pair_without_votes_leaves_no_bound():
    found = verdict("abc", ab=(100, 100), bc=(100, 100))
    assert (found.outcome, found.bound) == ("cannot_tell", None)


def test_ties_are_mentioned_but_not_tested():
    assert verdict("ab", ab=(9, 0, 40)).winner == "a"
    assert "40 of 40 saw no difference" in verdict("ab", ab=(0, 0, 40)).detail
