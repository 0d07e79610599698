"""What the primary question shows, as a decision and in plain words."""

import math
from collections.abc import Mapping
from typing import Literal, NamedTuple

from ..._core.fields import JsonObject
from .pairs import Pair, compare_pairs
from .tally import Tally

Outcome = Literal["interim", "winner", "partial", "bounded", "cannot_tell"]
"""Too few have finished; one version beat every other; only some pairs are decided; none is, but a
large preference is ruled out; or not even that."""

_WEAKEST_USEFUL_BOUND = 0.9  # "smaller than 95:5" tells nobody anything
_PAIRS_SPELT_OUT = 4


class Verdict(NamedTuple):
    outcome: Outcome
    headline: str
    detail: str
    winner: str | None = None
    bound: float | None = None
    """0.68 says that any undecided preference is smaller than 68:32."""

    def to_dict(self) -> JsonObject:
        return {**self._asdict(), "text": f"{self.headline} {self.detail}"}


def reach_verdict(
    tally: Tally, labels: Mapping[str, str], *, finished: int, planned: int
) -> Verdict:
    """A winner is a version that beat every other head to head, after Holm's correction."""
    if finished < planned:
        return _interim(finished, planned)
    pairs = [pair.leader_first() for pair in compare_pairs(tally)]
    decided = [pair for pair in pairs if pair.decided]
    for version in tally.versions:
        won = [pair for pair in decided if pair.version == version]
        if len(won) == len(tally.versions) - 1:
            headline = f"The winner is {labels[version]}."
            return Verdict("winner", headline, _scores(won, labels), winner=version)
    if decided:
        return _partial(pairs, labels)
    return _no_winner(pairs)


def split(share: float) -> str:
    """0.7 as "70:30"."""
    percent = round(100 * share)
    return f"{percent}:{100 - percent}"


def _interim(finished: int, planned: int) -> Verdict:
    if planned == 1:
        detail = "The one planned participant has not finished."
    else:
        detail = (
            f"{finished:,} of the {planned:,} planned participants "
            f"{'has' if finished == 1 else 'have'} finished. No winner is named before they all "
            "have, because stopping when the figures look good often crowns one by luck."
        )
    return Verdict("interim", "Interim report: the study cannot tell yet.", detail)


def _partial(pairs: list[Pair], labels: Mapping[str, str]) -> Verdict:
    decided = [pair for pair in pairs if pair.decided]
    if len(decided) == 1:
        better, worse = labels[decided[0].version], labels[decided[0].other]
        headline = f"No overall winner, but people prefer {better} to {worse}."
    else:
        headline = f"No overall winner, but {len(decided)} of the {len(pairs)} pairs are decided."
    bound = _bound([pair for pair in pairs if not pair.decided])
    detail = f"{_scores(decided, labels)} Yet no version clearly beat every other."
    if bound is not None:
        detail += f" In the undecided pairs, any preference is smaller than {split(bound)}."
    return Verdict("partial", headline, detail, bound=bound)


def _no_winner(pairs: list[Pair]) -> Verdict:
    bound = _bound(pairs)
    votes = sum(pair.score.votes for pair in pairs)
    ties = sum(pair.score.ties for pair in pairs)
    indifferent = f" In all, {ties:,} of {votes:,} saw no difference." if ties else ""
    if bound is not None and bound <= _WEAKEST_USEFUL_BOUND:
        return Verdict(
            "bounded",
            f"No winner: any preference is smaller than {split(bound)}.",
            "No pair differs by more than chance explains. With 95% confidence, people who have a "
            f"preference split more evenly than {split(bound)} on every pair. A smaller preference "
            f"may still exist.{indifferent}",
            bound=bound,
        )
    room = (
        "the answers leave room for a preference of any size"
        if bound is None
        else f"the answers show only that any preference is smaller than {split(bound)}"
    )
    return Verdict(
        "cannot_tell",
        "The study cannot tell which version people prefer.",
        "No pair differs by more than chance explains, but there are too few stated "
        f"preferences per pair to call the versions alike: {room}.{indifferent}",
        bound=bound,
    )


def _bound(pairs: list[Pair]) -> float | None:
    """The farthest end of any pair's interval, rounded up. None if that rules nothing out.

    It needs no correction: it can fail only if the interval of the most lopsided pair does.
    """
    percent = math.ceil(100 * max((pair.share.interval[1] for pair in pairs), default=1))
    return percent / 100 if percent < 100 else None


def _scores(pairs: list[Pair], labels: Mapping[str, str]) -> str:
    spelt = [
        f"{labels[pair.version]} over {labels[pair.other]} "
        f"by {pair.score.wins:,} to {pair.score.losses:,}"
        for pair in pairs[:_PAIRS_SPELT_OUT]
    ]
    if len(pairs) > len(spelt):
        spelt.append("likewise in the other decided pairs")
    listed = spelt[0] if len(spelt) == 1 else f"{', '.join(spelt[:-1])}, and {spelt[-1]}"
    return f"Participants chose {listed}. That is more than chance explains."
