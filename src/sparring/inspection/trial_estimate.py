"""Compares two rates, each from rounds of any length.

The 95% interval is Fieller's, from jackknife errors over rounds.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri, stdtr, stdtrit

from .._arrays import Floats

FEWEST_ROUNDS = 5  # in each arm
WORTH_SEEING = 0.2

_ALPHA = 0.05
_POWER_Z = 2.8  # standard errors at which a gain shows four times in five
_WATCHED_ROUNDS = 30  # the bound for a watched trial is tightest at several times this
_ROUNDING = 1e-9


class Rate(NamedTuple):
    value: float
    variance: float
    freedom: float


class Estimate(NamedTuple):
    """`gain` and `interval` are shares of the designed rate's size, so more is always better."""

    designed: float
    learned: float
    gain: float | None = None
    interval: tuple[float, float] | None = None
    error: float | None = None
    """The standard error of the difference. None if there are too few rounds."""
    p_value: float = 1.0
    settled: bool = False
    """Whether the difference is too clear for chance, even if it was looked at after each round."""
    more_rounds: int | None = None

    @property
    def outcome(self) -> str:
        if self.p_value >= _ALPHA:
            return "unclear"
        return "gain" if self.learned > self.designed else "harm"


def estimate(amounts: Floats, lengths: Floats, learned: Floats) -> Estimate | None:
    """`learned` is 1 for a learned round. None unless both arms have some length."""
    arms = [learned == 0, learned == 1]
    if not all(lengths[arm].sum() > 1e-30 for arm in arms):
        return None
    old, new = (_rate(amounts[arm], lengths[arm]) for arm in arms)
    size = max(abs(old.value), abs(new.value))
    one_sign = bool((amounts >= 0).all() or (amounts <= 0).all())
    comparable = abs(old.value) > _ROUNDING * size
    gain = (new.value - old.value) / abs(old.value) if comparable else None
    if size < 1e-100 or min(np.count_nonzero(lengths[arm]) for arm in arms) < FEWEST_ROUNDS:
        return Estimate(old.value, new.value, gain if one_sign else None)

    # In units of the larger rate, nothing overflows.
    a, b = (_rate(amounts[arm] / size, lengths[arm], spread=True) for arm in arms)
    error = math.sqrt(a.variance + b.variance)
    freedom = min(a.freedom, b.freedom)  # more cautious than Welch's, as damage is skewed
    p_value = float(2 * stdtr(freedom, -abs(b.value - a.value) / error))
    interval = _fieller(a, b, float(stdtrit(freedom, 1 - _ALPHA / 2)), one_sign)
    more = None
    if comparable and (one_sign or interval):
        needed = len(amounts) * (_POWER_Z * error / (WORTH_SEEING * abs(a.value))) ** 2
        more = math.ceil(min(max(needed - len(amounts), 0), 1e9))
    else:
        gain = interval = None
    settled = bool(-ndtri(p_value / 2) > _watched_bound(len(amounts)))
    return Estimate(old.value, new.value, gain, interval, error * size, p_value, settled, more)


def _rate(amounts: Floats, lengths: Floats, *, spread: bool = False) -> Rate:
    """The spread is the jackknife's, and a few long rounds count as few."""
    total = lengths.sum()
    value = float(amounts.sum() / total)
    if not spread:
        return Rate(value, 0.0, 0.0)
    shares = lengths / total
    shifts = (amounts / total - value * shares) / np.maximum(1 - shares, _ROUNDING)
    variance = float((shifts.clip(-1e30, 1e30) ** 2).sum())
    return Rate(value, variance + _ROUNDING**2, max(float(1 / (shares**2).sum()) - 1, 1.0))


def _fieller(old: Rate, new: Rate, t: float, one_sign: bool) -> tuple[float, float] | None:
    """None if the designed rate may be 0, since the gain then has no bound."""
    room = old.value**2 - t**2 * old.variance
    if room <= _ROUNDING**2:
        return None
    reach = t * math.sqrt(new.value**2 * old.variance + room * new.variance)
    ratios = [(old.value * new.value + side * reach) / room for side in (-1, 1)]
    sign = math.copysign(1, old.value)
    low, high = sorted(sign * ((max(ratio, 0) if one_sign else ratio) - 1) for ratio in ratios)
    return low, high


def _watched_bound(rounds: int) -> float:
    """Robbins's normal mixture: chance ever passes this z in only one trial in twenty."""
    grown = 1 + rounds / _WATCHED_ROUNDS
    return math.sqrt(grown / (grown - 1) * math.log(grown / _ALPHA**2))
