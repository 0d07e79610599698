"""What a log of real attempts showed about one game, as `sparring levels --out` writes it."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from .._core.fields import Field, JsonObject
from .._core.files import PathLike
from .._core.formats import Format
from .estimate import MOST_OFFSET, SLOPE, Curve
from .scale import MAX_NAME

CALIBRATION_FORMAT = Format("sparring.calibration", 1)
MAX_PLACES = 10_000
SLOPES = (0.5, 100.0)
MOST_LOG_ODDS = 100.0

# In log-odds. No log pins a player down, and any player may improve.
_LEAST_DEVIATION, _LEAST_DRIFT = 0.3, 0.03


class Calibration(NamedTuple):
    """All is in log-odds of failing. With no `slope`, the log was played at the dial's `start`."""

    slope: float | None
    """The rise from level 0 to level 1. None if the log had no knob."""
    difficulty: float
    """Of an ordinary place for a median player, at level 0 if there is a slope."""
    skill_deviation: float
    drift: float
    """How much one player changes in a round."""
    places: dict[str, float]
    """How much harder than an ordinary place each is."""

    @classmethod
    def given(cls, source: PathLike | Mapping[str, Any]) -> Self:
        if isinstance(source, Mapping):
            return cls.read(CALIBRATION_FORMAT.open(source, "Calibration"))
        return cls.read(CALIBRATION_FORMAT.load(source))

    @classmethod
    def read(cls, saved: Field) -> Self:
        entries = saved["places"].items(0, MAX_PLACES)
        places = {
            entry["name"].text(MAX_NAME): entry["offset"].number(-MOST_LOG_ODDS, MOST_LOG_ODDS)
            for entry in entries
        }
        if len(places) < len(entries):
            raise saved["places"].error("a place appears twice. Use an undamaged copy.")
        return cls(
            saved["slope"].number(*SLOPES) if "slope" in saved else None,
            saved["difficulty"].number(-MOST_LOG_ODDS, MOST_LOG_ODDS),
            saved["skill_deviation"].number(0, MOST_LOG_ODDS),
            saved["drift"].number(0, MOST_LOG_ODDS),
            places,
        )

    def describe(self) -> JsonObject:
        places = [{"name": name, "offset": offset} for name, offset in self.places.items()]
        return self._asdict() | {"places": places}

    def curve(self) -> Curve:
        slope = self.slope or SLOPE
        deviation = min(max(self.skill_deviation, _LEAST_DEVIATION) / slope, 1.0)
        drift = min(max(self.drift, _LEAST_DRIFT) / slope, 1.0)
        return Curve(slope, deviation * deviation, drift * drift)

    def first_skill(self, start: float) -> float:
        return _bounded((0.0 if self.slope else start) - self.difficulty / (self.slope or SLOPE))

    def offset(self, place: str | None) -> float | None:
        """In levels, or None for a place that the log did not have."""
        if place is None or place not in self.places:
            return None
        return _bounded(self.places[place] / (self.slope or SLOPE))


def _bounded(levels: float) -> float:
    return min(max(levels, -MOST_OFFSET), MOST_OFFSET)
