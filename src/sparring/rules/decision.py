"""One draw from a family, and what came of it."""

from typing import Literal, Self, cast, get_args

from .._core.fields import Field, JsonObject
from .family import Family
from .outcomes import MAX_AMOUNT, MAX_SUM
from .situation import MAX_NAME, Facts, read_facts

AgentName = str | int
Outcome = Literal["pending", "judged", "died", "discarded"]

MAX_TIME = 1e30  # only bounds what a save may hold


def read_agent_name(name: Field) -> AgentName:
    return name.text(MAX_NAME) if isinstance(name.value, str) else name.integer(-(2**63), 2**64)


class Decision:
    """An entry in a squad's trace. `str(decision)` explains it in a sentence.

    `dealt`, `received` and `reward` are what it has been given the credit for. `outcome` is
    "pending" until it is "judged", judged after the agent "died", or "discarded". Once judged it
    has an `effectiveness`, and its move's weight went from `weight_before` to `weight_after`.
    """

    __slots__ = (
        "_assisted",
        "_band",
        "_earlier",
        "_facts",
        "_family",
        "_fatal",
        "_followed",
        "_hints",
        "_led_to",
        "_move",
        "_number",
        "_odds",
        "_span",
        "agent",
        "dealt",
        "effectiveness",
        "outcome",
        "received",
        "reward",
        "time",
        "weight_after",
        "weight_before",
    )

    def __init__(
        self,
        number: int,
        time: float,
        agent: AgentName,
        family: Family,
        move: int,
        odds: list[float],
        facts: Facts,
    ) -> None:
        self.time = time
        self.agent = agent
        self.dealt = self.received = self.reward = 0.0
        self.outcome: Outcome = "pending"
        self.effectiveness: float | None = None
        self.weight_before: float | None = None
        self.weight_after: float | None = None
        self._number, self._family, self._move = number, family, move
        self._odds, self._facts = odds, facts
        self._hints: list[float] | None = None
        self._earlier: tuple[int, ...] = ()  # the agent's last moves in this family, latest first
        self._led_to: tuple[str, ...] = ()  # the states that the agent entered within its span
        self._band: int | None = None  # the band of lag in which a hit last found it
        self._span: float | None = None  # None while it is the agent's latest in this family
        self._followed = self._fatal = self._assisted = False

    @property
    def state(self) -> str:
        """The state that the agent was in."""
        return self._family.state

    @property
    def event(self) -> str:
        """What prompted the decision."""
        return self._family.event

    @property
    def choice(self) -> str:
        """The state that was drawn."""
        return self._family.moves[self._move]

    @property
    def situation(self) -> dict[str, str | bool]:
        """The facts that the game gave."""
        return dict(self._facts)

    @property
    def last_move(self) -> str | None:
        """What a tactician knew the agent to have drawn last in this family, in this life."""
        return self._family.moves[self._earlier[0]] if self._earlier else None

    @property
    def odds(self) -> dict[str, float]:
        """Each move's chance in this draw, in percent. A move that was ruled out has 0."""
        return self._family.by_move(self._odds)

    def __str__(self) -> str:
        facts = ", ".join(f"{name}: {value}" for name, value in self._facts)
        draw = (
            f"At {self.time:.1f}, {self.agent} in {self.state} met {self.event} "
            f"{f'({facts}) ' if facts else ''}"
            f"and drew {self.choice} ({self.odds[self.choice]:.0f}% chance)"
        )
        if self.effectiveness is None:
            return f"{draw}: {self.outcome}."
        reward = f", earned {_rounded(self.reward)}" if self.reward else ""
        death = ", died" if self.outcome == "died" else ""
        return (
            f"{draw}: dealt {_rounded(self.dealt)}, received {_rounded(self.received)}{reward}"
            f"{death}; weight {self.weight_before:.1f} to {self.weight_after:.1f}."
        )

    def __repr__(self) -> str:
        return f"<Decision: {self}>"

    def _close(self, effectiveness: float, before: float, after: float) -> None:
        self.effectiveness, self.weight_before, self.weight_after = effectiveness, before, after
        self.outcome = "died" if self._fatal else "judged"

    def _drawn(self) -> JsonObject:
        family = self._family
        return {
            "n": self._number,
            "time": self.time,
            "agent": self.agent,
            "state": family.state,
            "event": family.event,
            "move": family.moves[self._move],
        }

    def _describe(self) -> JsonObject:
        keys = ["time", "agent", "state", "event", "situation", "choice", "odds"]
        keys += ["dealt", "received", "reward", "outcome"]
        if self.effectiveness is not None:
            keys += ["effectiveness", "weight_before", "weight_after"]
        return {key: getattr(self, key) for key in keys} | {
            "hints": self._hints and self._family.by_move(self._hints),
            "earlier": [self._family.moves[move] for move in self._earlier],
            "led_to": list(self._led_to),
            "band": self._band,
            "span": self._span,
            "followed": self._followed,
            "fatal": self._fatal,
            "assisted": self._assisted,
        }

    @classmethod
    def _restore(cls, saved: Field, number: int, family: Family, now: float) -> Self:
        """The keys that version 2 lacked have defaults. The family's moves may have changed."""
        moves = family.moves
        move = moves.index(saved["choice"].text())
        odds = [saved["odds"].get(name, 0).number(0, 101) for name in moves]
        if not odds[move]:
            raise saved.error("its move had no chance. Use an undamaged copy.")
        time, agent = saved["time"].number(0, now), read_agent_name(saved["agent"])
        decision = cls(number, time, agent, family, move, odds, read_facts(saved["situation"]))
        if "hints" in saved:
            hints = saved["hints"]
            decision._hints = [hints.get(name, 0).number(-MAX_AMOUNT, MAX_AMOUNT) for name in moves]
        earlier = [name.text() for name in saved.get("earlier", []).items()]
        if set(earlier) <= set(moves):
            decision._earlier = tuple(map(moves.index, earlier))
        decision._led_to = tuple(name.text() for name in saved.get("led_to", []).items())
        decision._band = saved["band"].integer(-2000, 2000) if "band" in saved else None
        decision._span = saved["span"].number(0, now) if "span" in saved else None
        decision._followed = saved.get("followed", False).flag()
        decision._assisted = saved.get("assisted", False).flag()
        decision._fatal = saved["fatal"].flag()
        decision.dealt = saved["dealt"].number(0, MAX_SUM)
        decision.received = saved["received"].number(0, MAX_SUM)
        decision.reward = saved["reward"].number(-MAX_SUM, MAX_SUM)
        decision.outcome = cast(Outcome, saved["outcome"].choice("outcome", get_args(Outcome)))
        if decision.outcome in ("judged", "died"):
            decision.effectiveness = saved["effectiveness"].number()
            decision.weight_before = saved["weight_before"].number(0, 101)
            decision.weight_after = saved["weight_after"].number(0, 101)
        return decision


def _rounded(amount: float) -> str:
    """A share of a hit has more digits than meaning."""
    return f"{amount:.0f}" if 100 <= abs(amount) < 1e6 else f"{amount:.3g}"
