"""Which of an agent's recent decisions caused a hit.

Each move tends to hit after its own *lag*, with its own size. A hit is shared in proportion to a
table of each, and the tables then move toward those shares: online expectation-maximisation.
Lags and sizes are on log scales, so no unit matters.
"""

from collections.abc import Sequence
from math import exp, floor, log, sqrt

from .._core.fields import Field, JsonObject
from .decision import MAX_TIME, Decision
from .outcomes import MAX_COUNT

_SIZES_PER_E, _BANDS_PER_E = 2, 4
_MOST_KEPT, _FARTHEST = 64, 2000  # sizes, and bands: how many, and how far from 0 they are numbered
_YOUNG, _STUDIED_EVERY = 100, 16  # each of the first hits of a size is studied, and then a sample
_LEAST_STEP = 1 / 300

# Until the tables say otherwise, the latest decision is much the likeliest cause.
_FIRST_GUESS, _LEAST_GUESS = 0.3, 0.0003
_PARSIMONY = 0.3  # and an older one must always fit a little better, or noise would breed causes
_SIZE_GUESS = 0.05
_CHANCE = 2.3  # standard errors. Each one beyond these multiplies a rate by e^_BOOST
_BOOST, _MOST_BOOST = 1.2, 3.0
_REACH_MARGIN, _LEAST_REACH_STEP, _FAR_END = 1.3, 0.002, 0.1
_NEGLIGIBLE, _MEMORABLE = 1e-4, 0.01


class _Band:
    """For each move at about one lag: its `credit`, and how often it was there beyond chance.

    When decisions come at a steady beat, many lags fit a hit equally well. But draws are a
    randomised trial: `surplus` sums (1 if drawn) − (its chance), and `noise` is its variance.
    """

    __slots__ = ("credit", "noise", "surplus")

    def __init__(self, moves: int) -> None:
        self.credit, self.surplus, self.noise = [0.0] * moves, [0.0] * moves, [0.0] * moves


class Size:
    """Hits of about one size: each move's `credit` for them, and how late they may still come."""

    __slots__ = ("credit", "hits", "reach", "studied")

    def __init__(self, moves: int) -> None:
        self.credit = [0.0] * moves
        self.hits = self.studied = 0
        self.reach = 0.0

    def count(self) -> bool:
        """Counts a hit, and says whether to study it."""
        self.hits += 1
        return self.hits <= _YOUNG or self.hits % _STUDIED_EVERY == 0


class Credit:
    """The causes of one kind of hit in one family. Decisions are always given latest first."""

    __slots__ = ("_bands", "_chances", "_guess", "_sizes", "_totals", "reach", "studied")

    def __init__(self, moves: int) -> None:
        self.reach, self.studied = 0.0, 0
        self._guess = _FIRST_GUESS
        self._chances = [1.0 / moves] * moves  # each move's recent chance of being drawn
        self._totals = [0.0] * moves
        self._bands: dict[int, _Band] = {}
        self._sizes: dict[int, Size] = {}

    @property
    def has_begun(self) -> bool:
        return bool(self._sizes)

    def size_of(self, amount: float, *, keep: bool) -> Size:
        """One that is new is added to the table only if `keep`."""
        number = floor(_SIZES_PER_E * log(amount) + 0.5)
        size = self._sizes.get(number) or Size(len(self._totals))
        if keep and not size.hits:
            if len(self._sizes) == _MOST_KEPT:
                del self._sizes[min(self._sizes, key=lambda n: (self._sizes[n].hits, n))]
            self._sizes[number] = size
        return size

    def likelihoods(
        self, size: Size, decisions: Sequence[Decision], lags: Sequence[float]
    ) -> list[float]:
        total = sum(self._totals)
        usual = sum(size.credit) / max(total, _NEGLIGIBLE) + 0.001
        prior = _SIZE_GUESS * max(total + self._guess, _NEGLIGIBLE)
        likelihoods = []
        for rank, (decision, lag) in enumerate(zip(decisions, lags, strict=True), 1):
            move, nearness = decision._move, lags[0] / lag
            rate = self._guess * nearness * nearness + _LEAST_GUESS
            if band := self._bands.get(_band_of(lag)):
                rate += band.credit[move] / self._chances[move]
                proof = band.surplus[move] / sqrt(band.noise[move] + 1.0)
                if proof > _CHANCE:
                    rate *= exp(min(_BOOST * (proof - _CHANCE), _MOST_BOOST))
            fit = (size.credit[move] + prior * usual) / (self._totals[move] + prior)
            likelihoods.append(rate * fit * nearness * rank**-_PARSIMONY)  # a later band is wider
        return likelihoods

    def study(
        self,
        size: Size,
        decisions: Sequence[Decision],
        lags: Sequence[float],
        shares: Sequence[float],
        now: float,
    ) -> None:
        self.studied += 1
        step = max(3 / (self.studied + 10), _LEAST_STEP)
        self._fade(1.0 - step)
        for move, chance in enumerate(decisions[0]._odds):
            self._chances[move] += step * (max(chance / 100, _NEGLIGIBLE) - self._chances[move])
        for decision, lag, share in zip(decisions, lags, shares, strict=True):
            move, number = decision._move, _band_of(lag)
            size.credit[move] += step * share
            self._totals[move] += step * share
            if number not in self._bands:
                if len(self._bands) == _MOST_KEPT:
                    continue
                self._bands[number] = _Band(len(self._totals))
            band = self._bands[number]
            band.credit[move] += step * share
            if decision._band != number:  # a burst of hits is one trial, and not many
                decision._band = number
                surplus, noise = band.surplus, band.noise
                surplus[move] += 1.0
                for other, chance in enumerate(decision._odds):
                    surplus[other] -= chance / 100
                    noise[other] += chance * (100 - chance) / 10_000
        self._extend(size, now - decisions[_far_end(shares)].time)

    def _extend(self, size: Size, lag: float) -> None:
        """A reach rises at once and falls slowly: a decision judged too soon misses its hit.

        It must outlast a late move's spells of disuse, or the move could never win its hits back.
        """
        size.studied += 1
        step, far = max(0.5 / (size.studied + 2), _LEAST_REACH_STEP), _REACH_MARGIN * lag
        size.reach = max(far, size.reach + step * (far - size.reach))
        self.reach = max(each.reach for each in self._sizes.values())

    def _fade(self, kept: float) -> None:
        lasting = 1.0 - _LEAST_STEP
        self._guess *= kept
        self._totals = [credit * kept for credit in self._totals]
        for size in self._sizes.values():
            size.credit = [credit * kept for credit in size.credit]
        for number, band in list(self._bands.items()):
            credit, surplus, noise, left = band.credit, band.surplus, band.noise, 0.0
            for move in range(len(credit)):
                credit[move] *= kept
                surplus[move] *= lasting
                noise[move] *= lasting * lasting
                left += credit[move] + noise[move]
            if left < _NEGLIGIBLE:
                del self._bands[number]

    def describe(self, *, whole: bool) -> JsonObject:
        """A memory leaves out the bands that have earned next to nothing, and the trials."""
        bands = [
            {"lag": number, "credit": band.credit.copy()}
            | ({"surplus": band.surplus.copy(), "noise": band.noise.copy()} if whole else {})
            for number, band in sorted(self._bands.items())
            if whole or sum(band.credit) >= _MEMORABLE
        ]
        sizes = [
            {"size": number, "credit": size.credit.copy()}
            | {"hits": size.hits, "studied": size.studied, "reach": size.reach}
            for number, size in sorted(self._sizes.items())
        ]
        return {
            "studied": self.studied,
            "guess": self._guess,
            "chances": self._chances.copy(),
            "totals": self._totals.copy(),
            "bands": bands,
            "sizes": sizes,
        }

    def restore(self, saved: Field) -> None:
        moves = len(self._totals)
        self.studied = saved["studied"].integer(0, MAX_COUNT)
        self._guess = saved["guess"].number(0, 1)
        self._chances = saved["chances"].numbers(moves, _NEGLIGIBLE / 2, 2)
        self._totals = saved["totals"].numbers(moves, 0, 2)
        for entry in saved["bands"].items(0, _MOST_KEPT):
            band = self._bands[entry["lag"].integer(-_FARTHEST, _FARTHEST)] = _Band(moves)
            band.credit = entry["credit"].numbers(moves, 0, 2)
            if "noise" in entry:
                band.surplus = entry["surplus"].numbers(moves, -1e9, 1e9)
                band.noise = entry["noise"].numbers(moves, -0.5, 1e9)  # 0, but for rounding
        for entry in saved["sizes"].items(0, _MOST_KEPT):
            size = self._sizes[entry["size"].integer(-_FARTHEST, _FARTHEST)] = Size(moves)
            size.credit = entry["credit"].numbers(moves, 0, 2)
            size.hits = entry["hits"].integer(1, MAX_COUNT)
            size.studied = entry["studied"].integer(0, MAX_COUNT)
            size.reach = entry["reach"].number(0, 2 * MAX_TIME)
        self.reach = max((size.reach for size in self._sizes.values()), default=0.0)


def _band_of(lag: float) -> int:
    return floor(_BANDS_PER_E * log(lag) + 0.5)


def _far_end(shares: Sequence[float]) -> int:
    """The place of the oldest decision that has a real part in a hit."""
    place, beyond = len(shares) - 1, shares[-1]
    while beyond < _FAR_END:
        place -= 1
        beyond += shares[place]
    return place
