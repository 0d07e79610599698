"""The recent outcomes of one set of moves, on a scale that does not depend on the game's unit."""

from math import sqrt

from .._core.fields import Field, JsonObject

MAX_AMOUNT = 1e100  # larger amounts count as this, so that sums and squares stay finite
MAX_SUM = 1e120  # above any sum of amounts, and still finite when squared
MAX_COUNT = 2**53
MAX_EFFECT = 1e30  # only bounds what a save may hold

AVERAGED = 50  # how many outcomes a running mean covers
_LARGEST_STEP = 3.0  # a hit counts for at most this many times the largest before it
_PEAK_FADING = 0.995
_LEAST_DEVIATION = 0.03  # in typical hits: smaller differences are not worth learning
_FIRST_VARIANCE = 0.25
_LARGEST_HIT = 1e12  # in units of the first
_LEAST = 1e-100


def bounded(amount: float) -> float:
    return MAX_AMOUNT if amount > MAX_AMOUNT else -MAX_AMOUNT if amount < -MAX_AMOUNT else amount


class Outcomes:
    """A *hit* is an outcome that is not 0. The first sets the `unit` of the other figures.

    Only `peak`, the largest recent size, stays in the game's own unit.
    """

    __slots__ = ("deviation", "hits", "judged", "mean", "peak", "typical_hit", "unit", "variance")

    def __init__(self) -> None:
        self.judged = self.hits = 0
        self.unit = self.peak = self.mean = 0.0
        self.typical_hit, self.variance = 1.0, _FIRST_VARIANCE
        self._take_stock()

    def surprise(self, outcome: float, penalty: float, usual: float) -> float:
        """Counts an outcome less `penalty` typical hits, and returns its lead over the mean.

        The mean leaves out the `usual` lead, which drawing better moves accounts for.
        """
        error = self._in_units(outcome) if outcome else 0.0
        error -= penalty * self.typical_hit + self.mean
        self.judged += 1
        span = self.judged + 1 if self.judged < AVERAGED else AVERAGED
        self.mean += (error - usual) / span
        self.variance += (error * error - self.variance) / span
        self._take_stock()
        return error

    def _take_stock(self) -> None:
        self.deviation = sqrt(self.variance) + _LEAST_DEVIATION * self.typical_hit

    def _in_units(self, outcome: float) -> float:
        """One huge hit is capped, or it would numb the scale. A second like it counts in full."""
        size = max(abs(outcome), _LEAST)
        if self.hits == 0:
            self.unit = self.peak = size
        elif self.hits == 1:  # the first may have been the huge one
            self.unit = min(self.unit, _LARGEST_STEP * size)
        capped = min(min(size, _LARGEST_STEP * self.peak) / self.unit, _LARGEST_HIT)
        capped = max(capped, 2 / _LARGEST_HIT)
        self.peak = max(size, self.peak * _PEAK_FADING)
        self.hits += 1
        self.typical_hit += (capped - self.typical_hit) / min(self.hits, AVERAGED)
        return capped if outcome > 0 else -capped

    def describe(self) -> JsonObject:
        keys = "judged", "hits", "unit", "peak", "typical_hit", "mean", "variance"
        return {key: getattr(self, key) for key in keys}

    def restore(self, saved: Field) -> None:
        self.judged = saved["judged"].integer(0, MAX_COUNT)
        self.hits = saved["hits"].integer(0, MAX_COUNT)
        least = _LEAST if self.hits else 0
        self.unit, self.peak = saved["unit"].number(least), saved["peak"].number(least)
        self.typical_hit = saved["typical_hit"].number(1 / _LARGEST_HIT, MAX_EFFECT)
        self.mean = saved["mean"].number(-MAX_EFFECT, MAX_EFFECT)
        self.variance = saved["variance"].number(0, MAX_EFFECT**2)
        self._take_stock()
