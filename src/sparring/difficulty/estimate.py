"""Where one player stands on the dial: a Kalman filter on a logistic curve of strain."""

from dataclasses import asdict, dataclass
from math import exp, log
from typing import NamedTuple, Self

from .._core.fields import Field, JsonObject

SLOPE = 8.0
"""Log-odds of strain for the whole range of levels. A game's own slope may be far from this."""
_RUN_DOUBT = 0.013 / 0.11  # of the first doubt, for a run of surprises beyond what luck gives
_RUN_MEMORY, _LUCKY_RUN = 0.55, 0.15
_LEAST_NOISE = 0.55
_NOISE_ROUNDS = 10
_LEAST_STEEPNESS = 0.05
_SURE = 700.0  # log-odds beyond which `exp` would overflow
MOST_OFFSET = 3.0
_MOST_SKILL = 11.0  # a flat slope and an extreme target put it this far from the dial
TARGETS = (0.01, 0.99)


class Curve(NamedTuple):
    """What a dial takes the game and its players to be like. The defaults are for any game.

    So they allow for players who differ several times as much as those of real logs do.
    """

    slope: float = SLOPE
    first_doubt: float = 0.11
    """A variance, in levels squared, as is the next."""
    drift: float = 0.00035
    """Added each round, since players improve."""

    def lift(self, target: float) -> float:
        """How far above a player's skill the level lies that gives this strain."""
        return log(target / (1 - target)) / self.slope


@dataclass
class Estimate:
    skill: float
    """The level at which an ordinary place would give a strain of a half."""
    doubt: float
    run: float = 0.0
    """A fading mean of recent surprises. It is near 0 unless the player has changed."""
    gradation: float = 0.0
    """The recent mean of strain × (1 − strain), which is 0 if strain is only yes or no."""
    rounds: int = 0

    def update(
        self,
        curve: Curve,
        strain: float,
        level: float,
        target: float,
        place_doubt: float = 0.0,
        *,
        apart: bool = False,
    ) -> tuple[float, float]:
        """`level` includes the place's offset. Returns that offset's shift and new doubt.

        A round that is `apart` is taken to say nothing of the player's skill.
        """
        self.rounds += 1
        slope = curve.slope
        expected = 1 / (1 + exp(min(slope * (self.skill - level), _SURE)))
        surprise, doubt = strain - expected, 0.0 if apart else self.doubt
        self.gradation += (strain * (1 - strain) - self.gradation) / min(self.rounds, _NOISE_ROUNDS)
        # A strain from 0 to 1 with mean p has the variance p(1 − p), less its gradation.
        noise = max(1 - self.gradation / (target * (1 - target)), _LEAST_NOISE)
        steepness = max(expected * (1 - expected), _LEAST_STEEPNESS)
        spread = noise + slope * slope * steepness * (doubt + place_doubt)
        pull, settling = slope * surprise / spread, slope * slope * steepness / spread
        if not apart:
            share = doubt / (doubt + place_doubt)
            self.run = _RUN_MEMORY * self.run + (1 - _RUN_MEMORY) * share * surprise
            unlikely = max(self.run * self.run / (steepness * noise) - _LUCKY_RUN, 0.0)
            # Graded strain is less noisy, so it can afford to follow the player more closely.
            drift = curve.drift / (noise * noise) + _RUN_DOUBT * curve.first_doubt * unlikely
            self.skill -= doubt * pull
            self.doubt = min(doubt * (1 - doubt * settling) + drift, curve.first_doubt)
        return place_doubt * pull, place_doubt * (1 - place_doubt * settling)

    def describe(self) -> JsonObject:
        return asdict(self)

    @classmethod
    def restore(cls, saved: Field) -> Self:
        return cls(
            saved["skill"].number(-_MOST_SKILL, _MOST_SKILL),
            saved["doubt"].number(1e-9, 1),
            saved["run"].number(-1, 1),
            saved["gradation"].number(0, 1),
            saved["rounds"].integer(0, 2**53),
        )
