"""How many people the exact binomial test needs, and what a planned number can find."""

import math
from functools import cache
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy.special import bdtr, bdtrc

from ..._core.fields import JsonObject
from .exact import ALPHA
from .verdict import split

TARGET_POWER = 0.8
_PREFERENCES = (0.6, 0.7, 0.8)


def power(people: int, preference: float, *, pairs: int = 1) -> float:
    """The chance that `people` on one pair show a true `preference` for the right version.

    The level is ALPHA / `pairs`, the strictest that Holm's correction can ask.
    """
    losses = np.arange(people // 2 + 1)
    significant = int(np.count_nonzero(2 * bdtr(losses, people, 0.5) <= ALPHA / pairs))
    return float(bdtrc(people - significant, people, preference)) if significant else 0.0


@cache
def people_needed(preference: float, *, pairs: int = 1) -> int:
    """The fewest people on a pair that reach the target power.

    Power rises in a sawtooth, so a slightly larger number can fall just short.
    """
    return next(n for n in count(1) if power(n, preference, pairs=pairs) >= TARGET_POWER)


class Prospect(NamedTuple):
    """What a study can expect if the true preference is `preference`."""

    preference: float
    power: float
    needed_per_pair: int
    needed: int


class Power(NamedTuple):
    participants: int
    pairs: int
    per_pair: int
    prospects: list[Prospect]

    def sentences(self) -> list[str]:
        pairs = "1 pair" if self.pairs == 1 else f"{self.pairs} pairs"
        return [
            f"Planned participants: {self.participants:,}, which is {self.per_pair:,} per pair "
            f"for {pairs} of versions.",
            *(
                f"A true preference of {split(each.preference)} in a pair is found "
                f"{min(each.power, 0.99):.0%} of the time; {TARGET_POWER:.0%} takes "
                f"{each.needed_per_pair:,} per pair ({each.needed:,} in all)."
                for each in self.prospects
            ),
            'People who answer "no difference" do not count toward these numbers.',
        ]

    def to_dict(self) -> JsonObject:
        prospects = [{**each._asdict(), "split": split(each.preference)} for each in self.prospects]
        return {**self._asdict(), "prospects": prospects}


def plan_power(participants: int, versions: int) -> Power:
    """The prospects of a study that spreads `participants` evenly over every pair."""
    pairs = math.comb(versions, 2)
    per_pair = participants // pairs
    prospects = []
    for preference in _PREFERENCES:
        needed = people_needed(preference, pairs=pairs)
        found = power(per_pair, preference, pairs=pairs)
        prospects.append(Prospect(preference, found, needed, needed * pairs))
    return Power(participants, pairs, per_pair, prospects)
