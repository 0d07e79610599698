"""Whether the costlier version repaid its extra hours."""

from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

from ..._core.fields import JsonObject
from .preference import Estimate, Preference


class Upgrade(NamedTuple):
    """Building `costlier` instead of `cheaper`. `chance` is that `costlier` is preferred."""

    cheaper: str
    costlier: str
    extra_hours: float
    chance: Estimate

    def to_dict(self) -> JsonObject:
        return {
            **self._asdict(),
            "chance": self.chance.to_dict(),
            "gain_per_hour": {
                "estimate": self._points_per_hour(self.chance.estimate),
                "interval": [self._points_per_hour(end) for end in self.chance.interval],
            },
        }

    def _points_per_hour(self, chance: float) -> float:
        """Percentage points above an even split, for each extra hour."""
        return 100 * (chance - 0.5) / self.extra_hours


def upgrades(model: Preference, hours: Mapping[str, float]) -> list[Upgrade]:
    """Every step up in hours, cheapest first. Versions that cost the same make no step."""
    return [
        Upgrade(cheaper, costlier, extra, model.lead(costlier, cheaper).as_chance())
        for cheaper, costlier in combinations(sorted(hours, key=hours.__getitem__), 2)
        if (extra := round(hours[costlier] - hours[cheaper], 6)) > 0
    ]
