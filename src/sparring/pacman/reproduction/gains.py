"""Where the gain of on-line evolution comes from, by paired comparison with its controls."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from .estimates import Estimate
from .results import Run, over_runs


class Gain(NamedTuple):
    label: str
    comparison: str
    of_run: Callable[[Run], float]
    depth: int
    """A gain is the sum of those after it that are one deeper."""


APPARENT = Gain(
    "Apparent gain",
    "the best look, minus the start on fresh games",
    lambda run: run.evolved.best_look - run.evolved.start.interest.value,
    depth=0,
)
LUCK = Gain(
    "Luck of the best look",
    "the best look, minus the same team on fresh games",
    lambda run: run.evolved.best_look - run.evolved.best.interest.value,
    depth=1,
)
REAL = Gain(
    "Real gain",
    "the best team minus the start, both on fresh games",
    lambda run: run.evolved.best.interest.value - run.evolved.start.interest.value,
    depth=1,
)
KEEPING = Gain(
    "Keeping the best of random changes",
    "the best team under drift, minus the start",
    lambda run: run.drift.best.interest.value - run.evolved.start.interest.value,
    depth=2,
)
SELECTION = Gain(
    "Selection",
    "the best team, minus the best under drift",
    lambda run: run.evolved.best.interest.value - run.drift.best.interest.value,
    depth=2,
)
BREEDING = Gain(
    "Breeding the fittest",
    "the best under random acceptance, minus the best under drift",
    lambda run: run.random_acceptance.best.interest.value - run.drift.best.interest.value,
    depth=3,
)
TRIAL = Gain(
    "Trying offspring first",
    "the best team, minus the best under random acceptance",
    lambda run: run.evolved.best.interest.value - run.random_acceptance.best.interest.value,
    depth=3,
)

GAINS = (APPARENT, LUCK, REAL, KEEPING, SELECTION, BREEDING, TRIAL)


def gain(runs: Sequence[Run], part: Gain) -> Estimate:
    return over_runs(runs, part.of_run)
