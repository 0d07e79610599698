"""Agents that share one set of weights, and the clock that judges their decisions."""

from collections import deque
from collections.abc import Iterator, Mapping
from random import Random
from typing import TYPE_CHECKING, Any

from .._core.errors import (
    SparringError,
    require_integer,
    require_number,
    shown,
    unknown_name,
    warn,
)
from .._core.fields import JsonObject
from .agent import Agent
from .balance import Balance
from .decision import AgentName, Decision, Outcome
from .family import Family, Odds
from .learners import Learner
from .rulebook import MAX_NAME, Rulebook

if TYPE_CHECKING:
    from .._core.files import PathLike

MAX_PENDING = 100_000
MAX_STEP = 1e9
_CLOCK_SLACK = 1e-6  # ninety steps of 1/30 must close a window of 3, whichever way they round


class Squad:
    """Agents with a collective memory. With no `learner`, the designer's weights stay fixed.

    The same `seed` and calls give the same decisions. The trace keeps the last `trace_length`.
    """

    def __init__(
        self,
        rulebook: Rulebook,
        learner: Learner | None = None,
        *,
        seed: int | None = None,
        trace_length: int = 200,
    ) -> None:
        if not isinstance(rulebook, Rulebook):
            raise SparringError(
                f"A squad needs a Rulebook, not {shown(rulebook)}. "
                "Pass Rulebook.load(path) or Rulebook.from_dict(data)."
            )
        if learner is not None and not isinstance(learner, Learner):
            raise SparringError(
                f"{shown(learner)} is not a learner. Pass DynamicScripting(), Softmax() or None."
            )
        self.rulebook = rulebook
        self._learner = learner or Learner()
        self._balance = Balance(self._learner.balance) if self._learner.balance else None
        self._random = Random(None if seed is None else require_integer("seed", seed))
        self._time = 0.0
        self._window = self._learner.window * (1 - _CLOCK_SLACK)
        self._spawned = 0
        self._agents: dict[AgentName, Agent] = {}
        self._events = frozenset(rulebook.events)
        self._families: dict[str, dict[str, Family]] = {state: {} for state in rulebook.states}
        for state, event in rulebook.families:
            self._families[state][event] = Family(state, event, rulebook.weights(state, event))
        self._queue: deque[Decision] = deque()
        self._trace: deque[Decision] = deque(
            maxlen=require_integer("trace_length", trace_length, 0, MAX_PENDING)
        )

    @property
    def time(self) -> float:
        return self._time

    @property
    def trace(self) -> list[Decision]:
        """The latest decisions, oldest first."""
        return list(self._trace)

    @property
    def restraint(self) -> float:
        """How much `balance` holds the squad back now, from 0 to 1."""
        return self._balance.restraint if self._balance else 0.0

    def spawn(self, name: AgentName | None = None) -> Agent:
        """A new agent in the start state. `squad[name]` finds it again, also after a load."""
        if name is None:
            name = self._unused_name()
        elif not isinstance(name, str):
            name = require_integer("An agent's name, unless it is text,", name, -(2**63), 2**64)
        elif len(name) > MAX_NAME:
            raise SparringError(f"Agent name {shown(name)} is over {MAX_NAME} characters long.")
        if name in self._agents:
            raise SparringError(
                f"Agent {shown(name)} is already in the squad. Fetch it with squad[name], "
                "or despawn it first."
            )
        agent = self._agents[name] = Agent(self, name, self.rulebook.start)
        return agent

    def advance(self, dt: float) -> None:
        """Moves the clock on by `dt` game seconds or turns, and judges the decisions now due."""
        if not ((type(dt) is float or type(dt) is int) and 0.0 <= dt <= MAX_STEP):
            dt = require_number("dt", dt, 0, MAX_STEP)
        self._time += dt
        cutoff = self._time - self._window
        queue = self._queue
        while queue and queue[0].time <= cutoff:
            self._judge(queue.popleft(), "judged")

    def weights(self, state: str, event: str) -> dict[str, float]:
        """The present weights, summing to 100. Empty if `state` ignores `event`."""
        designed = self.rulebook.weights(state, event)
        if not designed:
            return {}
        family = self._families[state][event]
        return designed | family.by_move(family.odds)  # in the designer's order

    def to_dict(self) -> JsonObject:
        """The whole squad as plain JSON data, to go inside a game's own save."""
        from . import saves  # here, to keep `import sparring.rules` quick

        return saves.FORMAT.stamp(saves.describe(self))

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], rulebook: Rulebook | None = None) -> "Squad":
        """The squad of `to_dict`. Given an edited `rulebook`, warns of what no longer applies."""
        from . import saves

        return saves.restore(cls, saves.FORMAT.open(data, "Saved squad"), rulebook)

    def save(self, path: "PathLike") -> None:
        from . import saves

        saves.FORMAT.save(path, saves.describe(self))

    @classmethod
    def load(cls, path: "PathLike", rulebook: Rulebook | None = None) -> "Squad":
        """The squad of `save`. Given an edited `rulebook`, warns of what no longer applies."""
        from . import saves

        return saves.restore(cls, saves.FORMAT.load(path), rulebook)

    def __getitem__(self, name: AgentName) -> Agent:
        if name not in self._agents:
            raise unknown_name("agent", name, map(str, self._agents))
        return self._agents[name]

    def __contains__(self, name: object) -> bool:
        return name in self._agents

    def __iter__(self) -> Iterator[Agent]:
        return iter(list(self._agents.values()))  # a copy, so the loop can despawn

    def _unused_name(self) -> str:
        while True:
            self._spawned += 1
            if (name := f"agent-{self._spawned}") not in self._agents:
                return name

    def _decide(self, agent: Agent, family: Family, odds: Odds) -> int:
        floor, scale, appeal = odds
        point = self._random.random() * 100.0
        move = 0
        for part in appeal:
            point -= floor + scale * part
            if point < 0.0:
                break
            move += 1
        else:
            move = appeal.index(max(appeal))  # rounding left the odds a hair short of 100
        decision = Decision(self._time, agent.name, family, move, odds)
        agent._pending.append(decision)
        self._trace.append(decision)
        self._queue.append(decision)
        if len(self._queue) > MAX_PENDING:
            warn(
                f"Over {MAX_PENDING:,} decisions await judgement, so the oldest are judged early. "
                "Call squad.advance(dt) as the game runs."
            )
            self._judge(self._queue.popleft(), "judged")
        return move

    def _judge(self, decision: Decision, outcome: Outcome) -> None:
        """Closes its agent's oldest pending decision."""
        if decision.outcome != "pending":
            return
        self._agents[decision.agent]._pending.popleft()
        learner, family, died = self._learner, decision._family, outcome == "died"
        if died and not learner._judges_deaths:
            decision.outcome = "discarded"
            return
        effectiveness = (
            decision.dealt - decision.received / learner.damage_divisor + decision.reward
        )
        restraint = self._balance.restraint if self._balance else 0.0
        before = family.odds
        family.odds = after = learner._learn(family, decision._move, effectiveness, died, restraint)
        family.judged += 1
        decision.outcome = outcome
        decision._judgement = effectiveness, before, after
