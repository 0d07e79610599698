"""Whether people choose the version that the interest metric rates higher."""

from collections.abc import Mapping
from itertools import combinations

from ..._core.fields import JsonObject
from .exact import ALPHA, Share
from .tally import Tally


def metric_agreement(tally: Tally, interest: Mapping[str, float]) -> JsonObject:
    """Counts each comparison once. Ties, by the person or by the metric, take no side."""
    ranked = sorted(interest, key=interest.__getitem__, reverse=True)
    scores = {
        (higher, lower): tally.between(higher, lower)
        for higher, lower in combinations(ranked, 2)
        if interest[higher] > interest[lower]
    }
    agreed = sum(score.wins for score in scores.values())
    overall = Share(agreed, sum(score.decisive for score in scores.values()))
    return {
        **overall.to_dict(),
        "decided": overall.p_value <= ALPHA,
        "ties": sum(score.ties for score in scores.values()),
        "pairs": [
            {
                "higher": higher,
                "lower": lower,
                "gap": interest[higher] - interest[lower],
                "ties": score.ties,
                **Share(score.wins, score.decisive).to_dict(),
            }
            for (higher, lower), score in scores.items()
        ],
    }
