"""What a roster predicts for each kind of player that the director considers.

Nobody plays just like a model, so each model also stands for stronger and weaker players
of its style. A *hypothesis* is a model with one of these shifts.
"""

import numpy as np

from .._arrays import Floats
from .._core.errors import warn
from .roster import PERIODS, Roster, period_edges

SHIFTS = np.array([-3.0, -1.4, 0.0, 1.4, 3.0])
"""Added to the log-odds of a kill, strongest first. A profile has a weight for each."""
_SHIFT_PRIOR = np.array([0.12, 0.22, 0.32, 0.22, 0.12])
_SURPRISE = 0.04  # no outcome is held to be less likely than this
_HABIT_ERROR = 0.12  # how far a player is from even the nearest model, on the arcsine scale
_HABIT_DOUBT = 0.03  # habits may mislead, so they never rule a model out
_TAILS = 6
_ENDLESS = 0.05  # a game is endless if no model survives any opponent more often than this
_TIMING_DOUBT = 0.3  # the share of kills taken to come at any time, whatever the model


class Forecast:
    """Arrays are indexed by opponent, model and shift, as far as each applies."""

    def __init__(self, roster: Roster) -> None:
        self._metric = roster.metric
        table = [[row[model] for model in roster.models] for row in roster.matchups.values()]
        kills = np.array([[matchup.kills for matchup in row] for row in table], float)
        survivals = np.array([[matchup.survivals for matchup in row] for row in table])
        self.survival_period = _survival_period(kills, survivals)
        """A kill from this period on counts as a survival."""
        survivals = survivals + kills[..., self.survival_period :].sum(axis=-1)
        kills[..., self.survival_period :] = 0
        self._spatial = np.array([[matchup.spatial_diversity for matchup in row] for row in table])
        self._timing = (kills + 1 / PERIODS) / (kills.sum(axis=-1, keepdims=True) + 1)

        # Half a game each way keeps the odds finite, and opponents at the ends in their order.
        killed = kills.sum(axis=-1)
        rates = ((killed + 0.5) / (killed + survivals + 1))[..., None]
        self.kill_rates: Floats = rates / (rates + (1 - rates) * np.exp(-SHIFTS))
        prior = np.outer(list(roster.prior.values()), _SHIFT_PRIOR)
        self.prior: Floats = prior / prior.sum()
        self.open_mind: Floats = np.tile(_SHIFT_PRIOR, (len(prior), 1)) / len(prior)
        """What a belief fades to. The prior is for newcomers, and would hold back the rest."""
        self._habits = np.array(
            [[roster.habits[model][name] for name in roster.habit_names] for model in roster.models]
        )

    def resemblance(self, habits: Floats) -> Floats:
        """For each model, how likely it is to be nearest to a player with these counts.

        `habits` has a row for each habit: the chances taken, and the chances had.
        """
        taken, chances = habits.T
        # The arcsine of the root gives a share the same variance, whatever its size.
        gaps = np.arcsin(np.sqrt(self._habits)) - np.arcsin(
            np.sqrt((taken + 0.25) / (chances + 0.5))
        )
        precision = chances / (0.25 + chances * _HABIT_ERROR**2)
        # Student's tails, so that one odd habit does not outweigh the rest.
        likelihoods: Floats = ((1 + gaps**2 * precision / _TAILS) ** (-(_TAILS + 1) / 2)).prod(
            axis=1
        )
        return np.maximum(likelihoods / float(likelihoods.max()), _HABIT_DOUBT)

    def likelihood(self, opponent: int, period: int | None) -> Floats:
        """For each hypothesis, the chance of a kill in `period`, or for None of survival."""
        kill_rates = np.clip(self.kill_rates[opponent], _SURPRISE, 1 - _SURPRISE)
        if period is None:
            return np.asarray(1 - kill_rates)
        timing = (1 - _TIMING_DOUBT) * self._timing[opponent, :, period] + _TIMING_DOUBT / PERIODS
        chances: Floats = kill_rates * timing[:, None]
        return chances

    def interest(self, kill_rate: float) -> Floats:
        """Of a long run of one opponent against one model, if it killed at `kill_rate`.

        Holding the rate keeps a deadlier or a milder opponent from scoring by that alone.
        """
        metric, edges = self._metric, period_edges(self._metric)
        time_saved = 1 - (edges[:-1] + edges[1:]) / 2 / metric.t_max
        mean = kill_rate * self._timing @ time_saved
        variance = np.maximum(kill_rate * self._timing @ time_saved**2 - mean**2, 0)
        widest = (1 - metric.t_min / metric.t_max) / 2
        challenge = np.maximum(mean, 0) ** metric.challenge_exponent
        behaviour = np.minimum(1, np.sqrt(variance) / widest) ** metric.behaviour_exponent
        terms = [challenge, behaviour, self._spatial]
        interest: Floats = np.average(terms, axis=0, weights=metric.weights)
        return interest


def _survival_period(kills: Floats, survivals: Floats) -> int:
    """Past the last, unless every run ends in death. Then it halves the roster's runs by length."""
    games = kills.sum(axis=-1) + survivals
    if survivals.size == 1 or (survivals / games).max() > _ENDLESS:
        return PERIODS
    warn(
        "Nearly every game in this roster ends in a kill, so the director counts only those that "
        "come sooner than usual. For an endless game, sparring.difficulty.Dial is a better fit."
    )
    killed_by = (kills.cumsum(axis=-1) / games[..., None]).mean(axis=(0, 1))
    return int(np.abs(killed_by - 0.5).argmin()) + 1
