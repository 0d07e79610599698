"""How the outcome of a decision changes its family's weights."""

from math import exp, log, sqrt

from ..._core.errors import require_number
from ..._core.fields import JsonObject
from .judge import WindowedLearner
from .scores import Odds, Scores, odds_from

# Scores are in standard deviations of a family's recent outcomes, so damage has no unit.
_SCORE_RATE = 0.04  # a move's score averages about its last 25 outcomes
_BASELINE_OUTCOMES = 40  # how many outcomes a family's mean and variance average
_GAIN = 7.0  # a move 0.1 deviations above another is drawn twice as often
_DEATH_COST = 0.5
_MAX_SCORE = 10.0  # above any score: one outcome in 40 lies under 6.4 deviations from their mean
_REWEIGH_EVERY = 256  # judgements in between update one move only, which gives the same odds
_LOWEST_EXPONENT = -700.0  # exp() of less would round to 0


class Softmax(WindowedLearner):
    """Van der Putten and Kamphuis's learner: a softmax over each move's latest effectiveness.

    A decision is judged `window` after it was made, in the unit of `Squad.advance`. It scores dealt
    − received / `damage_divisor` + reward. One whose agent dies first is discarded.

    It is for rerunning their paper. It depends on the unit of damage, and one large hit can bury
    the other moves for good. It ignores what `DynamicScripting` ignores.
    """

    _name = "softmax"

    def _learn(
        self, scores: Scores, move: int, effectiveness: float, died: bool, restraint: float
    ) -> Odds | None:
        if died:
            return None
        scores.by_move[move] = effectiveness
        return self._weigh(scores, restraint)

    def _weigh(self, scores: Scores, restraint: float) -> Odds:
        mean_weight = 100 / len(scores.by_move)
        latest = [
            log(weight / mean_weight) if score is None else score
            for score, weight in zip(scores.by_move, scores.family.designed, strict=True)
        ]
        best = max(latest)
        return odds_from([exp(max(score - best, _LOWEST_EXPONENT)) for score in latest])


class DynamicScripting(WindowedLearner):
    """Averages recent trades of damage, at any scale. For enemies that are a match for the player.

    Weaker ones lose most trades, so it teaches them to hide: give those a `Tactician`. A death
    counts against the decisions before it.

    Each hit counts in full for every decision of the last `window`. It ignores facts, hints, a
    hit's `move`, hits after a death, and the pending decisions of an agent that despawns.

    Args:
        window: How long after a decision its results count, in the unit of `Squad.advance`.
        damage_divisor: Damage received is divided by this.
        floor: No move falls below this many points of 100, or half an equal share if that is less.
        balance: A share of all damage, from 0.05 to 0.95. While the squad deals more, its
            `restraint` rises and its best moves drop to the floor, so give each family a weak move.
            It never makes a squad stronger.
    """

    _name = "dynamic"
    _score_limit = _MAX_SCORE

    def __init__(
        self,
        *,
        window: float = 3.0,
        damage_divisor: float = 2.0,
        floor: float = 5.0,
        balance: float | None = None,
    ) -> None:
        super().__init__(window=window, damage_divisor=damage_divisor)
        self.floor = require_number("floor", floor, 0, 25)
        self.balance = None if balance is None else require_number("balance", balance, 0.05, 0.95)

    def _settings(self) -> JsonObject:
        return {**super()._settings(), "floor": self.floor, "balance": self.balance}

    def _learn(
        self, scores: Scores, move: int, effectiveness: float, died: bool, restraint: float
    ) -> Odds:
        # The baseline starts from one imagined outcome of 0, so the first real one already counts.
        span = scores.judged + 2.0 if scores.judged < _BASELINE_OUTCOMES else _BASELINE_OUTCOMES
        surprise = effectiveness - scores.mean
        scores.mean = mean = scores.mean + surprise / span
        lead = effectiveness - mean
        scores.variance = variance = scores.variance + (surprise * lead - scores.variance) / span
        spread = sqrt(variance + 1e-12 * mean * mean)  # rounding error is not a difference
        advantage = lead / spread if spread else 0.0
        if died:
            advantage -= _DEATH_COST
        score = scores.by_move[move] or 0.0
        step = _SCORE_RATE * (advantage - score)
        scores.by_move[move] = score + step
        if self.balance or scores.judged % _REWEIGH_EVERY == 0:
            return self._weigh(scores, restraint)
        floor, _, appeal = scores.odds
        appeal = appeal.copy()
        appeal[move] *= exp(_GAIN * step)
        return floor, (100.0 - floor * len(appeal)) / sum(appeal), appeal

    def _weigh(self, scores: Scores, restraint: float) -> Odds:
        count = len(scores.by_move)
        floor = self.floor if self.floor * count <= 50 else 50 / count
        # Only the weight above the floor is shared out anew. A move designed at or under the floor
        # still gets a stake, or it could never rise.
        appeal = [
            max(weight - floor, weight / 5) * exp(_GAIN * (score or 0.0))
            for weight, score in zip(scores.family.designed, scores.by_move, strict=True)
        ]
        if restraint:
            _cull_strongest(appeal, scores, restraint)
        return odds_from(appeal, floor)


def _cull_strongest(appeal: list[float], scores: Scores, restraint: float) -> None:
    """Top culling. At a restraint of 1 only the weakest move is left above the floor."""
    moves = sorted(range(len(appeal)), key=lambda move: -(scores.by_move[move] or 0.0))
    culled = restraint * (len(moves) - 1)
    for rank, move in enumerate(moves[:-1]):
        # Cubed, because the strongest move's appeal dwarfs the others' until most of it is gone.
        appeal[move] *= min(max(rank + 1 - culled, 0.0), 1.0) ** 3
