"""The learner to use, and the stand-in for having none."""

from .._core.errors import require_number, unknown_name
from .._core.fields import JsonObject
from .judge import CauseJudge
from .learner import Learner
from .ledger import Ledger
from .tactics import Goal, Settings

_GOALS = ("threaten", "trade", "survive")
_DEATH_IN_HITS = 2.0


class Tactician(Learner):
    """The learner to use: it finds which move pays off, in which situation, against this player.

    The weights stay as designed until its forecasts come true more often than luck allows, and go
    back when they fail, so it follows a player who changes. Among three or more moves, they lean a
    little without proof. The unit of damage does not matter, and one freak hit does not upset it.

    A hit counts once in each family, shared among the agent's last 24 decisions there. A slow move
    pays for the time by which it holds up the next decision, but not for a lull of over three times
    its usual length. A move that never earns anything keeps its weight until it proves not to set
    up the next ones. Where hits are rare, that takes a hundred tries or more.

    Args:
        goal: "threaten" counts damage dealt, "trade" counts that less damage received, and
            "survive" counts damage received, and two typical hits for a death. Rewards count
            toward each.
        window: The longest that a move may take to pay off, in the unit of `Squad.advance`.
            By default it finds that out.
        floor: No move falls below this many points of 100, or below half its designed share.
        damage_divisor: For "trade", damage received is divided by this.
    """

    _name = "tactician"

    def __init__(
        self,
        goal: str = "threaten",
        *,
        window: float | None = None,
        floor: float = 5.0,
        damage_divisor: float = 2.0,
    ) -> None:
        if goal not in _GOALS:
            raise unknown_name("goal", goal, _GOALS)
        self.goal = goal
        self.window = None if window is None else require_number("window", window, 0, 1e9)
        self.floor = require_number("floor", floor, 0, 25)
        self.damage_divisor = require_number("damage_divisor", damage_divisor, 0.001, 1e9)

    def _settings(self) -> JsonObject:
        return {key: getattr(self, key) for key in ("goal", "window", "damage_divisor", "floor")}

    def _goal(self) -> Goal:
        if self.goal == "survive":
            return Goal(dealt=0.0, received=-1.0, death=_DEATH_IN_HITS)
        return Goal(1.0, -1.0 / self.damage_divisor if self.goal == "trade" else 0.0, 0.0)

    def _judge(self, ledger: Ledger) -> CauseJudge:
        return CauseJudge(ledger, Settings(self._goal(), self.window, self.floor, adapts=True))


class Fixed(Learner):
    """Keeps the designer's weights, and any memory as it is. Decisions are judged for the trace."""

    _name = "fixed"

    def _settings(self) -> JsonObject:
        return {}

    def _judge(self, ledger: Ledger) -> CauseJudge:
        return CauseJudge(ledger, Settings(Tactician("trade")._goal(), None, 0.0, adapts=False))
