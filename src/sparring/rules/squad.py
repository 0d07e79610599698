"""Agents that share one set of weights, and the clock that judges their decisions."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, Self

from .._core.chance import describe_random
from .._core.errors import SparringError, require_integer, require_step, shown, unknown_name
from .._core.fields import Field, JsonObject
from .._core.files import MEGABYTE, PathLike
from .._core.formats import Format
from .._core.journals import attach
from .._core.memory import open_memory, stamp_memory
from .agent import Agent
from .controls import Keep, checked_learning, checked_strength, limit_change, warn_of_drops
from .decision import AgentName, Decision, read_agent_name
from .hints import Hints, checked_hints
from .learner import Learner
from .ledger import Ledger
from .lessons import Lesson
from .migration import upgraded
from .rulebook import Rulebook
from .situation import MAX_NAME, Situation
from .tactician import Fixed, Tactician
from .tap import Tap
from .windowed import DynamicScripting, Softmax

if TYPE_CHECKING:
    from ..journal import Journal

SQUAD_FORMAT = Format("sparring.squad", 3, max_bytes=64 * MEGABYTE)
"""`decisions` has the trace, the pending ones and each agent's recent ones, oldest first. Agents
refer to them by their places in it. `spawned` is the number in the last automatic name."""
MAX_STEP = 1e9
_LEARNERS = {kind._name: kind for kind in (Fixed, Tactician, Softmax, DynamicScripting)}


class Squad:
    """Agents that learn together.

    Find them with `squad[name]`, `name in squad` and `for agent in squad`.

    Args:
        rulebook: Their states and the designer's weights.
        learner: Usually `Tactician()`. With none, the designer's weights stay fixed.
        seed: The same seed and calls give the same decisions.
        memory: What `memory()` or `to_dict()` gave in an earlier run, to start from. What no
            longer applies, after an edit or a change of learner, is dropped with a warning. A squad
            with no learner neither uses its memory nor loses it.
        trace_length: How many of the latest decisions `trace` keeps.
        journal: A `Journal` to tell what it does.
    """

    def __init__(
        self,
        rulebook: Rulebook,
        learner: Learner | None = None,
        *,
        seed: int | None = None,
        memory: Mapping[str, Any] | None = None,
        trace_length: int = 200,
        journal: "Journal | None" = None,
    ) -> None:
        if not isinstance(rulebook, Rulebook):
            raise SparringError(
                f"A squad needs a Rulebook, not {shown(rulebook)}. "
                "Pass Rulebook.load(path) or Rulebook.from_dict(data)."
            )
        if learner is not None and not isinstance(learner, Learner):
            raise SparringError(f"{shown(learner)} is not a learner. Pass Tactician(), or None.")
        self.rulebook = rulebook
        self._learner = learner or Fixed()
        self._ledger = Ledger(rulebook, seed, trace_length)
        self._judge = self._learner._judge(self._ledger)
        self._agents: dict[AgentName, Agent] = {}
        self._spawned = 0
        if memory is not None:
            saved = open_memory(memory, "squad", SQUAD_FORMAT)
            warn_of_drops(saved, "the rulebook or learner has", self._judge.restore(saved))
        attach(journal, self)

    @property
    def time(self) -> float:
        """The sum of all that `advance` was given, in game seconds or turns."""
        return self._ledger.time

    @property
    def trace(self) -> list[Decision]:
        """The latest decisions, oldest first."""
        return list(self._ledger.trace)

    @property
    def restraint(self) -> float:
        """How much `balance` holds the squad back now, from 0 to 1."""
        return self._judge.restraint

    @property
    def strength(self) -> float:
        """1 uses all that is learned, 0 the designed weights, and -1 what the player handles best.

        Learning goes on at any strength.
        """
        return self._ledger.strength

    @strength.setter
    def strength(self, strength: float) -> None:
        self._ledger.strength = checked_strength(strength)

    @property
    def learning(self) -> bool:
        """If false, it uses what it knows and learns no more. A change first calls `settle`."""
        return self._ledger.learning

    @learning.setter
    def learning(self, learning: bool) -> None:
        if checked_learning(learning) != self._ledger.learning:
            self.settle()
            self._ledger.learning = learning

    def limit(
        self,
        move: str,
        *,
        at_once: int | Keep | None = Keep.KEEP,
        cooldown: float | Keep | None = Keep.KEEP,
        in_a_row: int | Keep | None = Keep.KEEP,
    ) -> None:
        """Changes the limits on `move` that are given, as in `[limits]`. None lifts one.

        Args:
            move: A state.
            at_once: How many of the squad may be in it together. A place comes free when its holder
                leaves the state, dies or despawns.
            cooldown: How long after entering it an agent must wait to enter it again.
            in_a_row: How many times running an agent may draw it. Only drawing another move in its
                place ends a run.
        """
        change = limit_change(move, at_once=at_once, cooldown=cooldown, in_a_row=in_a_row)
        self._ledger.limits.change(change)

    def spawn(self, name: AgentName | None = None) -> Agent:
        """A new agent in the start state. `squad[name]` finds it again, also after a load.

        `name` is text or a whole number. By default it gets one that is not in use.
        """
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
        self._agents[name] = Agent(self._ledger, self._judge.record(name), self._agents, name)
        self._agents[name]._tell("spawn")
        return self._agents[name]

    def advance(self, dt: float) -> list[Agent]:
        """Moves the clock on by `dt`, in any unit, and judges the decisions now due.

        A negative step counts as 0. Returns the agents whose timers ran out, each of which has
        just drawn its next state.
        """
        if not ((type(dt) is float or type(dt) is int) and 0.0 <= dt <= MAX_STEP):
            dt = require_step(dt, MAX_STEP)
        self._ledger.time += dt
        self._judge.advance(dt)
        if self._ledger.tap:
            self._ledger.tap.step()
        if not self.rulebook.timers:
            return []
        return [agent for agent in self._agents.values() if agent._time_out()]

    def settle(self) -> None:
        """Judges every pending decision now. Call it when the clock stops, as at a level's end."""
        self._judge.settle()

    def weights(
        self,
        state: str,
        event: str,
        situation: Situation | None = None,
        *,
        hints: Hints | None = None,
    ) -> dict[str, float]:
        """The present weights, given `situation` and `hints`. Empty if `state` ignores `event`."""
        ledger, designed = self._ledger, self.rulebook.weights(state, event)
        facts = () if situation is None else ledger.facts.check(situation)
        moves = sorted(designed)
        values = None if hints is None else checked_hints(hints, moves, ledger.families, "state")
        if len(designed) < 2:
            return designed
        family = ledger.families[state][event]
        now = family.by_move(self._judge.weights(family, facts, values, ledger.sway))
        return designed | now  # in the designer's order

    def lessons(self) -> list[Lesson]:
        """What a `Tactician` has learned, strongest first. Other learners give none."""
        return self._judge.lessons()

    def memory(self) -> JsonObject:
        """Only what has been learned, as plain JSON data, for a later run's `memory=`."""
        return stamp_memory("squad", self._judge.describe(whole=False))

    def to_dict(self) -> JsonObject:
        """The whole squad as plain JSON data, from which a fight goes on exactly."""
        ledger = self._ledger
        kept = {*ledger.trace, *self._judge.pending()}
        for agent in self._agents.values():
            kept.update(agent._record.kept())
        numbers = {d: n for n, d in enumerate(sorted(kept, key=lambda d: d._number))}
        return SQUAD_FORMAT.stamp(
            {
                "rulebook": self.rulebook.to_dict(),
                "learner": {"name": self._learner._name, "settings": self._learner._settings()},
                "strength": ledger.strength,
                "learning": ledger.learning,
                "limits": {move: dict(limit) for move, limit in ledger.limits.changes.items()},
                "time": ledger.time,
                "trace_length": ledger.trace.maxlen,
                "spawned": self._spawned,
                "agents": [agent._describe(numbers) for agent in self._agents.values()],
                "decisions": [decision._describe() for decision in numbers],
                "random": describe_random(ledger.random),
                **self._judge.describe(whole=True),
            }
        )

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], rulebook: Rulebook | None = None) -> Self:
        """The squad in `data`, which `to_dict` gave.

        Given an edited `rulebook`, it keeps what still applies and warns of the rest. An agent
        whose state is gone returns to the start state.
        """
        return cls._restore(SQUAD_FORMAT.open(data, "Saved squad"), rulebook)

    def save(self, path: PathLike) -> None:
        """Writes `to_dict` to the file at `path`, whole or not at all."""
        SQUAD_FORMAT.save(path, self.to_dict())

    @classmethod
    def load(cls, path: PathLike, rulebook: Rulebook | None = None) -> Self:
        """The squad saved at `path`. `rulebook` is as for `from_dict`."""
        return cls._restore(SQUAD_FORMAT.load(path), rulebook)

    def __getitem__(self, name: AgentName) -> Agent:
        if name not in self._agents:
            raise unknown_name("agent", name, map(str, self._agents))
        return self._agents[name]

    def __contains__(self, name: object) -> bool:
        return name in self._agents

    def __iter__(self) -> Iterator[Agent]:
        return iter(list(self._agents.values()))  # a copy, so the loop can despawn

    def _attach(self, journal: "Journal", name: str | None) -> None:
        learner = {"name": self._learner._name, "settings": self._learner._settings()}
        fields = {"rulebook": self.rulebook.to_dict(), "learner": learner}
        self._ledger.tap = Tap(journal, journal._introduce("squad", name, fields), self._summary)
        self._ledger.tap.sum_up()
        for agent in self._agents.values():
            agent._tell("spawn")

    def _summary(self) -> JsonObject:
        ledger = self._ledger
        families = {(f.state * (not f.from_any), f.event): f for f in ledger.choices()}
        return {
            "time": ledger.time,
            "strength": ledger.strength,
            "learning": ledger.learning,
            "families": [
                {"state": state, "event": event, "weights": family.by_move(weights)}
                for (state, event), family in sorted(families.items())
                for weights in [self._judge.weights(family, (), None, 1.0)]
            ],
            "lessons": [lesson._asdict() for lesson in self.lessons()],
        }

    def _unused_name(self) -> str:
        while True:
            self._spawned += 1
            if (name := f"agent-{self._spawned}") not in self._agents:
                return name

    @classmethod
    def _restore(cls, save: Field, rulebook: Rulebook | None) -> Self:
        """The saved rulebook tells damage from an edit: a name that it lacks is damage."""
        save = upgraded(save)
        original = Rulebook(save["rulebook"].value, source=save["rulebook"].place)
        learner, trace_length = _read_learner(save["learner"]), save["trace_length"].integer(0)
        with save.blamed():
            squad = cls(rulebook or original, learner, trace_length=trace_length)
        squad._spawned = save["spawned"].integer(0, 2**63)
        squad._ledger.restore(save, original)
        dropped = squad._judge.restore(save)
        decisions = squad._ledger.restore_decisions(save["decisions"], original, dropped)
        for decision in decisions:
            if decision and decision.outcome == "pending":
                squad._judge.await_judgement(decision)
        for saved in save["agents"].items():
            name = read_agent_name(saved["name"])
            state = saved["state"].choice("state", original.states)
            if name in squad:
                raise saved.error(f"agent {shown(name)} appears twice. Use an undamaged copy.")
            squad.spawn(name)._restore(saved, decisions)
            if squad[name].state != state:
                dropped.append(f"the state {shown(state)} of agent {shown(name)}, who starts again")
        if dropped and rulebook is None:
            raise save.error(f"its own rulebook rules out {dropped[0]}. Use an undamaged copy.")
        warn_of_drops(save, "the rulebook has", dropped)
        return squad


def _read_learner(saved: Field) -> Learner:
    kind = _LEARNERS[saved["name"].choice("learner", _LEARNERS)]
    settings = saved["settings"].only(kind()._settings())
    with settings.blamed():
        return kind(**settings.value)
