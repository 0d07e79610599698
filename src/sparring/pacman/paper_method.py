"""Interest as the paper measures it: 100 games, then 10 samples of 50 of them (section 6.1)."""

from typing import NamedTuple

import numpy as np

from .._core.errors import SparringError
from ..interest import Episodes, Metric

PAPER_GAMES = 100
_SAMPLES = 10
_SAMPLE_SIZE = 50
_STUDENT_95 = 2.262  # for 10 samples


class PaperInterest(NamedTuple):
    interest: float
    interval: tuple[float, float]
    """95%. Random halves of the games vary about as much as fresh sets of them all would."""


def paper_interest(metric: Metric, episodes: Episodes, *, seed: int = 0) -> PaperInterest:
    """The mean interest of 10 samples, each of 50 different games out of 100."""
    if len(episodes) != PAPER_GAMES:
        raise SparringError(f"The paper's method takes {PAPER_GAMES} games, not {len(episodes):,}.")
    rng = np.random.default_rng(seed)
    samples = (rng.permutation(PAPER_GAMES)[:_SAMPLE_SIZE] for _ in range(_SAMPLES))
    scores = np.array([metric.score(episodes[sample]) for sample in samples])
    mean = float(scores.mean())
    margin = _STUDENT_95 * float(scores.std(ddof=1))
    return PaperInterest(mean, (max(0, mean - margin), min(1, mean + margin)))
