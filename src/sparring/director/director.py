"""A pick before each game, and a report after it."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Self

import numpy as np

from .._core.errors import SparringError, require_integer, require_number, shown, unknown_name
from .._core.fields import Field, JsonObject
from .._core.files import PathLike
from .._core.formats import Format
from .belief import Belief, read_count
from .forecast import Forecast
from .roster import MOST_GAMES, Roster, period_of

PROFILE_FORMAT = Format("sparring.profile", 1)
"""`picked` awaits a report, and `correction` is how far the aim has shifted from the target."""

_FAIR_MARGIN = 0.17  # how far from the target an opponent's expected kill rate may be
_MISS_COST = 1.5  # in interest, for each unit of squared distance from the target
_LEAST_LEEWAY = 0.2
_DOUBT_COST = 1.0  # likewise, for the variance of the expected kill rate
# Forecasts err, and the target may lie between two opponents. So the aim follows the results.
_CORRECTION_RATE, _MOST_CORRECTION = 0.04, 0.3
_VARIETY = 0.01  # opponents within about this much interest of the best take turns
_SEEDS = 2**48  # small enough to pass through a JSON parser that uses floats
_LEVELS = ("a newcomer", "a beginner", "a capable player", "a strong player", "an expert")
_GAMES_TO_SETTLE = 10


class Director:
    """Fields the most interesting opponents among those that kill this player often enough.

    Call `pick` before each game and `report` after it. From about the fourth game it knows which of
    the roster's player models this player resembles. Opponents that are about as good take turns,
    and it never makes up for one result with a one-sided next game. For a player unlike every
    model, an opponent may prove one-sided, and is played until its results show that.

    If nearly every game in the roster ends in a kill, it warns, and counts a run that is longer
    than the roster's usual one as a survival. A `Dial` suits such endless games better.

    Args:
        roster: The opponents to pick from, and their records.
        kill_rate: The share of games, from 0 to 1, that should end in a kill.
        forgetting: The share of the evidence, from 0 to 1, that fades with each game, so that it
            follows a player who changes.
        seed: The same seed and reports give the same picks.
    """

    def __init__(
        self,
        roster: Roster,
        *,
        kill_rate: float = 0.5,
        forgetting: float = 0.025,
        seed: int | None = None,
    ) -> None:
        if not isinstance(roster, Roster):
            raise SparringError(f"A director needs a Roster, not {shown(roster)}. Use Roster.load.")
        self.roster = roster
        self._forecast = Forecast(roster)
        self._forgetting = require_number("forgetting", forgetting, 0, 1)
        self._seed = secrets.randbelow(_SEEDS) if seed is None else require_integer("seed", seed, 0)
        self._seed %= _SEEDS
        self._kill_rate = -1.0
        self.kill_rate = kill_rate
        self.reset()

    def reset(self) -> None:
        """Forgets the player."""
        self._belief = Belief(self.roster, self._forecast)
        self._games = 0
        self._correction = 0.0
        self._picked: str | None = None

    @property
    def kill_rate(self) -> float:
        """The target. It may be changed at any time."""
        return self._kill_rate

    @kill_rate.setter
    def kill_rate(self, target: float) -> None:
        target = require_number("kill_rate", target, 0, 1)
        if target != self._kill_rate:
            self._kill_rate, self._correction = target, 0.0
        self._interest = self._forecast.interest(self._kill_rate)

    def pick(self) -> str:
        """The name of the next opponent. Until a report, asking again gives the same one."""
        misses = np.abs(self._belief.kill_rates() - self._kill_rate - self._correction)
        scores = self._interest @ self._belief.weights.sum(axis=1)
        # Near an end, a small miss is a large share of the target.
        leeway = max(4 * self._kill_rate * (1 - self._kill_rate), _LEAST_LEEWAY)
        scores -= _MISS_COST * (misses / leeway) ** 2 + _DOUBT_COST * self._belief.doubts()
        scores += np.random.default_rng([self._seed, self._games]).gumbel(0, _VARIETY, len(scores))
        scores[misses > max(_FAIR_MARGIN, misses.min() + _FAIR_MARGIN / 4)] = -np.inf
        self._picked = self.roster.opponents[int(scores.argmax())]
        return self._picked

    def report(
        self,
        steps: float,
        killed: bool,
        *,
        opponent: str | None = None,
        habits: Mapping[str, Sequence[float]] | None = None,
    ) -> None:
        """Takes in one game. Leave out one that the player abandoned or did not really play.

        Args:
            steps: How long the player lasted, in the units of the roster's t_max.
            killed: Whether the game ended in a kill.
            opponent: Who was played. By default, the last pick.
            habits: For any of the roster's habits, the chances that the player took in this game
                and the chances that they had, such as `{"dodges": (7, 9)}`.
        """
        opponent = self._picked if opponent is None else opponent
        if opponent is None:
            raise SparringError("There is no game to report. Call pick() before each game.")
        if opponent not in self.roster.opponents:
            raise unknown_name("opponent", opponent, self.roster.opponents)
        if killed not in (True, False):
            raise SparringError(f"killed must be True or False, not {shown(killed)}.")
        period = int(period_of(require_number("steps", steps, 0), self.roster.metric))
        row = self.roster.opponents.index(opponent)
        names = self.roster.habit_names
        given = Field({} if habits is None else habits, "habits").only(names)
        counts = np.array([read_count(given.get(name, (0, 0))) for name in names]).reshape(-1, 2)
        killed = killed and period < self._forecast.survival_period
        self._belief.update(row, period if killed else None, counts, self._forgetting)
        self._correct(killed)
        self._games += 1
        self._picked = None

    def _correct(self, killed: bool) -> None:
        """The aim stays within the roster's reach, so that nothing builds up to be paid back."""
        rates, target = self._belief.kill_rates(), self._kill_rate
        low = min(max(float(rates.min()) - target, -_MOST_CORRECTION), 0)
        high = max(min(float(rates.max()) - target, _MOST_CORRECTION), 0)
        self._correction = min(
            max(self._correction + _CORRECTION_RATE * (target - bool(killed)), low), high
        )

    @property
    def games(self) -> int:
        """How many have been reported."""
        return self._games

    @property
    def belief(self) -> dict[str, float]:
        """The probability that each player model is the nearest to this player."""
        return dict(zip(self.roster.models, self._belief.weights.sum(axis=1).tolist(), strict=True))

    @property
    def expected_kill_rates(self) -> dict[str, float]:
        """For each opponent, against this player."""
        return dict(zip(self.roster.opponents, self._belief.kill_rates().tolist(), strict=True))

    @property
    def skill(self) -> float:
        """The share of games that this player would survive, over the whole roster."""
        return self._belief.skill()

    def describe(self) -> str:
        """The belief in a sentence, addressed to the player."""
        if not self._games:
            return "No games yet, so the first is a guess."
        level = _LEVELS[int(self.skill * len(_LEVELS))]
        if self._games < _GAMES_TO_SETTLE:
            return f"Still getting to know you. So far you play like {level}."
        return f"You play like {level}."

    def to_dict(self) -> JsonObject:
        """The player's profile and these settings. The roster is not part of it."""
        return PROFILE_FORMAT.stamp(
            {
                "kill_rate": self._kill_rate,
                "forgetting": self._forgetting,
                "seed": self._seed,
                "games": self._games,
                "picked": self._picked,
                **self._belief.to_dict(),
                **({"correction": self._correction} if self._correction else {}),
            }
        )

    def save(self, path: PathLike) -> None:
        """Writes `to_dict` to the file at `path`, whole or not at all."""
        PROFILE_FORMAT.save(path, self.to_dict())

    @classmethod
    def from_dict(
        cls, data: object, roster: Roster, *, seed: int | None = None, source: str = "Saved profile"
    ) -> Self:
        """The director in `data`, which `to_dict` gave. `source` names it in errors.

        `roster` may differ from the one played, as on a new level: what is known of the player
        carries over to models of the same names. `seed` replaces the saved one.
        """
        saved = PROFILE_FORMAT.open(data, source)
        director = cls(
            roster,
            kill_rate=saved["kill_rate"].number(0, 1),
            forgetting=saved["forgetting"].number(0, 1),
            seed=saved["seed"].integer(0) if seed is None else seed,
        )
        director._belief.restore(saved)
        director._games = saved["games"].integer(0, MOST_GAMES)
        director._correction = saved.get("correction", 0).number(-1, 1)
        if "picked" in saved and saved["picked"].text() in roster.matchups:
            director._picked = saved["picked"].text()
        return director

    @classmethod
    def load(cls, path: PathLike, roster: Roster, *, seed: int | None = None) -> Self:
        """The director saved at `path`. `roster` and `seed` are as for `from_dict`."""
        return cls.from_dict(PROFILE_FORMAT.load(path).value, roster, seed=seed, source=str(path))
