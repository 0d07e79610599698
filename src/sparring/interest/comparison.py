"""Sets versions against each other at equal numbers of games.

The longest of many games is longer than the longest of a few, so challenge grows with the count.
Of each pair, the version with more games is therefore scored on draws of as many as the other has.
A difference's interval is Student's t times a bootstrap error, widened by Bonferroni's correction.
"""

from collections.abc import Mapping
from functools import cache
from itertools import combinations
from math import comb

import numpy as np

from .._arrays import Floats
from .episodes import Episodes
from .log_findings import Difference
from .metric import FIGURES, Metric

_FALSE_ALARMS = 0.05  # over all the pairs together


def compare(versions: Mapping[str, Episodes], metric: Metric) -> list[Difference]:
    """The difference of each pair of versions, the later minus the earlier."""
    if len(versions) < 2:
        return []
    from scipy.special import stdtrit  # slow to import

    @cache
    def at_count(name: str, games: int) -> tuple[Floats, Floats]:
        """The figures that so many games give on average, and their variances."""
        episodes = versions[name]
        replicates = metric.resample(episodes, games=games)
        return metric.expected(episodes, games=games), replicates.var(axis=1)

    tail = _FALSE_ALARMS / 2 / comb(len(versions), 2)
    differences = []
    for baseline, version in combinations(versions, 2):
        counts = np.array([len(versions[baseline]), len(versions[version])])
        games = int(counts.min())
        (old, old_variance), (new, new_variance) = (at_count(n, games) for n in (baseline, version))
        shares = games / counts
        apart = shares[0] * old_variance + shares[1] * new_variance
        # A few games may miss the rare ones and look too steady, so both versions' games
        # together set a floor under the variance.
        both = Episodes.join([versions[baseline], versions[version]])
        together = shares.sum() * metric.resample(both, games=games).var(axis=1)
        error = np.sqrt(np.maximum(apart, together))
        gap, margin = new - old, stdtrit(games - 1, 1 - tail) * error
        spans = np.clip([gap - margin, gap + margin], -1, 1)
        figures = dict(zip(FIGURES, gap.tolist(), strict=True))
        intervals = dict(zip(FIGURES, map(tuple, spans.T.tolist()), strict=True))
        differences.append(Difference(version, baseline, figures, intervals, games))
    return differences
