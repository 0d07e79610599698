"""The Bradley-Terry model, with an order effect and Davidson's ties.

When i is shown before j, the chances that i wins, that j wins and of a tie are as
θ p_i : p_j : ν √(θ p_i p_j). p is a version's strength and θ the order effect. ν is fitted only if
there are ties. Standard errors come from Fisher's information.
"""

import math
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from ..._core.errors import SparringError, listed, shown, unknown_name
from ..._core.fields import JsonObject
from .intervals import profile_interval, standard_error, wald_interval
from .likelihood import ORDER, TIE, Likelihood, Maximum
from .tally import Tally
from .voters import Voters

_MOST_VERSIONS_PROFILED = 20  # each profile interval takes about ten more fits
_WIDEST = 100.0  # in log odds: past this an interval only says that nothing is known

_PENALISED_NOTE = (
    "These votes are so one-sided or so few that plain maximum likelihood has no finite answer, "
    "so the fit is penalised (Firth's method). Its estimates are pulled toward no preference, and "
    "its intervals are rough."
)
_ONE_VOTER_NOTE = (
    "One person gave every vote, so these figures are of that person's taste, and of nobody else's."
)
_CONFOUNDED_NOTE = (
    "The order effect is left out: these votes cannot tell it from the strengths, so any "
    "advantage of going first or second is mixed into them. Show each pair in both orders."
)


class Estimate(NamedTuple):
    estimate: float
    stderr: float
    interval: tuple[float, float]

    def as_chance(self) -> "Estimate":
        """From log odds. Here and below, the standard error is by the delta method."""
        chance, low, high = (float(expit(value)) for value in (self.estimate, *self.interval))
        return Estimate(chance, self.stderr * chance * (1 - chance), (low, high))

    def as_factor(self) -> "Estimate":
        """From a logarithm."""
        factor, low, high = (math.exp(value) for value in (self.estimate, *self.interval))
        return Estimate(factor, self.stderr * factor, (low, high))

    def to_dict(self) -> JsonObject:
        return {"estimate": self.estimate, "stderr": self.stderr, "interval": list(self.interval)}


@dataclass(frozen=True, eq=False)
class Preference:
    """A fitted model. The first of `versions` is the reference, whose log strength is zero."""

    versions: list[str]
    votes: int
    order_confounded: bool
    _likelihood: Likelihood
    _top: Maximum
    _order_note: str | None
    _voters: Voters | None

    @property
    def voters(self) -> int | None:
        """How many people voted, if any is known to have voted more than once."""
        return self._voters.count if self._voters else None

    @property
    def penalised(self) -> bool:
        return self._likelihood.penalised

    @property
    def notes(self) -> list[str]:
        order_note = _CONFOUNDED_NOTE if self.order_confounded else self._order_note
        notes = [_PENALISED_NOTE] * self.penalised + [_ONE_VOTER_NOTE] * (self.voters == 1)
        return notes + ([order_note] if order_note else [])

    @cached_property
    def strengths(self) -> dict[str, Estimate]:
        return {version: self.lead(version, self.versions[0]) for version in self.versions}

    @cached_property
    def order_effect(self) -> Estimate | None:
        """The logarithm of the factor on the strength of the version shown first."""
        return self._estimate({ORDER: 1}) if self._likelihood.free[ORDER] else None

    @cached_property
    def tie(self) -> Estimate | None:
        """Davidson's ν itself, not its logarithm."""
        return self._estimate({TIE: 1}).as_factor() if self._likelihood.free[TIE] else None

    @property
    def tie_chance(self) -> float | None:
        """How often two equal versions tie, order aside."""
        return self.tie.estimate / (2 + self.tie.estimate) if self.tie else None

    def lead(self, version: str, other: str) -> Estimate:
        """The log odds that someone with a preference picks `version` over `other`."""
        if version == other:
            return Estimate(0.0, 0.0, (0.0, 0.0))
        return self._estimate({self.versions.index(version): 1, self.versions.index(other): -1})

    def to_dict(self) -> JsonObject:
        return {
            "strengths": {name: strength.to_dict() for name, strength in self.strengths.items()},
            "order_effect": self.order_effect.to_dict() if self.order_effect else None,
            "tie": self.tie.to_dict() if self.tie else None,
            "reference": self.versions[0],
            "votes": self.votes,
            "voters": self.voters,
            "penalised": self.penalised,
            "intervals": "profile" if self._profiled else "wald",
            "notes": self.notes,
        }

    @property
    def _profiled(self) -> bool:
        return len(self.versions) <= _MOST_VERSIONS_PROFILED

    def _estimate(self, weights: dict[int, int]) -> Estimate:
        contrast = np.zeros(self._likelihood.size)
        contrast[list(weights)] = list(weights.values())
        if self._profiled:
            interval = profile_interval(self._likelihood, self._top, contrast)
        else:
            interval = wald_interval(self._top, contrast)
        value = float(contrast @ self._top.parameters)
        if self._voters is None or self.voters == 1:
            return Estimate(value, standard_error(self._top, contrast), interval)
        error, widening = self._voters.error(contrast)
        below, above = (min(abs(end - value) * widening, _WIDEST) for end in interval)
        return Estimate(value, error, (value - below, value + above))


def fit_preference(
    tally: Tally, *, order_effect: bool = True, reference: str | None = None, source: str = "Votes"
) -> Preference:
    """Fits by maximum likelihood, with Firth's penalty only where that has no finite answer."""
    _require_connected(tally, source)
    versions = tally.versions
    if reference is not None:
        if reference not in versions:
            raise unknown_name("version", reference, versions, source)
        versions.sort(key=lambda version: version != reference)
    order_note = tally.order_note if order_effect else None
    order_effect = order_effect and tally.ordered
    confounded = order_effect and _order_is_confounded(tally)
    for penalised in (False, True):
        likelihood = Likelihood(
            tally, versions, order_effect=order_effect and not confounded, penalised=penalised
        )
        if top := likelihood.maximise():
            voters = None if tally.ballots is None else Voters(tally.ballots, likelihood, top)
            return Preference(
                versions, tally.votes, confounded, likelihood, top, order_note, voters
            )
    raise SparringError(f"{source}: the counts are too uneven to fit. Check the largest.")


def _require_connected(tally: Tally, source: str) -> None:
    if not tally.scores:
        raise SparringError(f"{source}: there are no votes. Add at least one.")
    groups = tally.groups()
    if len(groups) > 1:
        one, other = (listed(map(shown, group), 3) for group in groups[:2])
        raise SparringError(
            f"{source}: no comparison connects {one} with {other}, so they cannot be ranked "
            "together. Check the spelling, add votes between them, or fit each group by itself."
        )


def _order_is_confounded(tally: Tally) -> bool:
    """True if the versions fit on a ladder where whichever is shown first is one rung higher.

    Strengths that rise by the rung then predict exactly what an order effect does.
    """
    neighbours = defaultdict(list)
    for first, second in tally.scores:
        neighbours[first].append((second, -1))
        neighbours[second].append((first, 1))
    waiting = tally.versions[:1]
    rung = {waiting[0]: 0}
    while waiting:
        version = waiting.pop()
        for other, rise in neighbours[version]:
            if other not in rung:
                rung[other] = rung[version] + rise
                waiting.append(other)
            elif rung[other] != rung[version] + rise:
                return False
    return True
