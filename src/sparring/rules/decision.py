"""One draw from a family, and what came of it."""

from typing import Literal

from .family import Family, Odds, weights_of

AgentName = str | int
Outcome = Literal["pending", "judged", "died", "discarded"]


class Decision:
    """An entry in a squad's trace. `str(decision)` explains it in a sentence.

    `dealt`, `received` and `reward` are what fell inside its window. `outcome` is "pending" until
    it is "judged", judged early because the agent "died", or "discarded". Once judged it has an
    `effectiveness`, and its move's weight went from `weight_before` to `weight_after`.
    """

    __slots__ = (
        "_family",
        "_judgement",
        "_move",
        "_odds",
        "agent",
        "dealt",
        "outcome",
        "received",
        "reward",
        "time",
    )

    def __init__(
        self, time: float, agent: AgentName, family: Family, move: int, odds: Odds
    ) -> None:
        self.time = time
        self.agent = agent
        self._family = family
        self._move = move
        self._odds = odds
        self.dealt = self.received = self.reward = 0.0
        self.outcome: Outcome = "pending"
        # The effectiveness, and the family's odds before and after it was taken in.
        self._judgement: tuple[float, Odds, Odds] | None = None

    @property
    def state(self) -> str:
        return self._family.state

    @property
    def event(self) -> str:
        return self._family.event

    @property
    def choice(self) -> str:
        return self._family.moves[self._move]

    @property
    def odds(self) -> dict[str, float]:
        """Each move's chance in this draw, in percent. A move that was ruled out has 0."""
        return self._family.by_move(self._odds)

    @property
    def effectiveness(self) -> float | None:
        return self._judgement[0] if self._judgement else None

    @property
    def weight_before(self) -> float | None:
        return weights_of(self._judgement[1])[self._move] if self._judgement else None

    @property
    def weight_after(self) -> float | None:
        return weights_of(self._judgement[2])[self._move] if self._judgement else None

    def __str__(self) -> str:
        draw = (
            f"At {self.time:.1f}, {self.agent} in {self.state} met {self.event} "
            f"and drew {self.choice} ({self.odds[self.choice]:.0f}% chance)"
        )
        if self.effectiveness is None:
            return f"{draw}: {self.outcome}."
        reward = f", earned {self.reward:g}" if self.reward else ""
        death = ", died" if self.outcome == "died" else ""
        return (
            f"{draw}: dealt {self.dealt:g}, received {self.received:g}{reward}{death}; "
            f"weight {self.weight_before:.1f} to {self.weight_after:.1f}."
        )

    def __repr__(self) -> str:
        return f"<Decision: {self}>"
