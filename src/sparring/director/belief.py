"""What the director believes of one player, by Bayes' rule."""

import numpy as np

from .._arrays import Floats
from .._core.fields import Field, JsonObject
from .forecast import SHIFTS, Forecast
from .roster import MOST_GAMES, Roster

_TRUST_IN_MODELS = 4.0  # the models' forecast counts as this many games against an opponent
_MOST_CHANCES = 10**15
_HABITS_FADE = 8  # times as fast as results, since one game shows so many
_MODEL_ERROR = 0.2  # the deviation of a true kill rate from even the nearest model's


class Belief:
    """A weight for each hypothesis, and a tally for each opponent of how the forecasts erred."""

    def __init__(self, roster: Roster, forecast: Forecast) -> None:
        self._roster = roster
        self._forecast = forecast
        self._by_results = forecast.prior.copy()
        self._habits = np.zeros((len(roster.habit_names), 2))
        self.weights = self._by_results
        self._played = np.zeros(len(roster.opponents))
        self._surprises = np.zeros(len(roster.opponents))
        """Kills less the kills that the models forecast."""

    def update(self, opponent: int, period: int | None, habits: Floats, forgetting: float) -> None:
        """Takes in a kill in `period`, or for None a survival, and the game's `habits`."""
        surprise = (period is not None) - self._mean(self._forecast.kill_rates[opponent])
        # Any game may be somebody else's first, so no hypothesis is ever ruled out.
        weights = (1 - forgetting) * self._by_results + forgetting * self._forecast.open_mind
        weights *= self._forecast.likelihood(opponent, period)
        self._by_results = weights / weights.sum()
        self._habits = self._habits * (1 - forgetting) ** _HABITS_FADE + habits
        self._weigh()
        self._played *= 1 - forgetting
        self._surprises *= 1 - forgetting
        self._played[opponent] += 1
        self._surprises[opponent] += surprise

    def _weigh(self) -> None:
        """Habits count once, however many games show them, so that results can overrule them."""
        weights = self._by_results * self._forecast.resemblance(self._habits)[:, None]
        self.weights = weights / weights.sum()

    def kill_rates(self) -> Floats:
        """Each opponent's expected kill rate against this player."""
        forecast = self._mean(self._forecast.kill_rates)
        return np.clip(forecast + self._surprises / (_TRUST_IN_MODELS + self._played), 0, 1)

    def doubts(self) -> Floats:
        """The variance of each opponent's kill rate. It shrinks as that opponent is played."""
        rates = self._forecast.kill_rates
        variance = self._mean(rates**2) - self._mean(rates) ** 2 + _MODEL_ERROR**2
        return variance * _TRUST_IN_MODELS / (_TRUST_IN_MODELS + self._played)

    def skill(self) -> float:
        return 1 - float(self._mean(self._forecast.kill_rates).mean())

    def _mean(self, by_hypothesis: Floats) -> Floats:
        mean: Floats = (by_hypothesis * self.weights).sum(axis=(-2, -1))
        return mean

    def to_dict(self) -> JsonObject:
        """By name: a model's weight at each shift, an opponent's games and surprises, and a habit's
        chances taken and had. Old games count for less in each.
        """
        tallies = zip(self._roster.opponents, self._played, self._surprises, strict=True)
        habits = dict(zip(self._roster.habit_names, self._habits.tolist(), strict=True))
        return {
            "models": dict(zip(self._roster.models, self._by_results.tolist(), strict=True)),
            "opponents": {name: [float(n), float(off)] for name, n, off in tallies if n},
        } | ({"habits": habits} if habits else {})

    def restore(self, saved: Field) -> None:
        """Matches by name, so a profile carries over to any roster with models of those names."""
        models, opponents = saved["models"].entries(), saved["opponents"].entries()
        for row, name in enumerate(self._roster.models):
            if name in models:
                weights = models[name].items(len(SHIFTS), len(SHIFTS))
                self._by_results[row] = [max(weight.number(0, 1), 1e-300) for weight in weights]
        if not np.isclose(self._by_results.sum(), 1, rtol=1e-12):
            self._by_results /= self._by_results.sum()
        habits = saved.get("habits", {}).entries()
        for row, name in enumerate(self._roster.habit_names):
            if name in habits:
                self._habits[row] = read_count(habits[name])
        self._weigh()
        for row, name in enumerate(self._roster.opponents):
            if name in opponents:
                played, surprises = opponents[name].items(2, 2)
                self._played[row] = played.number(0, MOST_GAMES)
                self._surprises[row] = surprises.number(-MOST_GAMES, MOST_GAMES)


def read_count(count: Field) -> tuple[float, float]:
    """The chances taken, and the chances had."""
    taken, chances = count.items(2, 2)
    had = chances.number(0, _MOST_CHANCES)
    return taken.number(0, had), had
