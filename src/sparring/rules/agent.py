"""One opponent: the game tells it what happens, and it answers with a state."""

from collections.abc import Collection, Mapping, Sequence

from .._core.errors import SparringError, require_number, shown, unknown_name
from .._core.fields import Field, JsonObject
from .decision import AgentName, Decision
from .family import excluded_names
from .hints import Hints, checked_hints
from .learner import Record
from .ledger import Ledger
from .limits import CLOCK_SLACK, Usage
from .outcomes import MAX_AMOUNT, bounded
from .problems import TIMEOUT
from .situation import Facts, Situation, read_facts
from .tap import why_barred


class Agent:
    """A member of a squad, made by `Squad.spawn`. Reporting on one that has gone never raises."""

    __slots__ = ("_entered", "_facts", "_ledger", "_members", "_record", "_state", "_usage", "name")

    def __init__(
        self, ledger: Ledger, record: Record, members: dict[AgentName, "Agent"], name: AgentName
    ) -> None:
        self.name = name
        self._ledger, self._record = ledger, record
        self._members: dict[AgentName, Agent] | None = members
        self._state, self._entered = ledger.rulebook.start, ledger.time
        self._facts: Facts = ()
        self._usage = Usage()
        ledger.limits.holding[self._state] += 1

    @property
    def state(self) -> str:
        """The state that it is in now."""
        return self._state

    @property
    def situation(self) -> dict[str, str | bool]:
        """The facts last given, which a timeout uses too. Set it to keep them fresh."""
        return dict(self._facts)

    @situation.setter
    def situation(self, facts: Situation) -> None:
        self._facts = self._ledger.facts.check(facts)

    def handle(
        self,
        event: str,
        situation: Situation | None = None,
        *,
        exclude: Collection[str] = (),
        hints: Hints | None = None,
    ) -> str:
        """Draws the next state, and returns it.

        Every call is a new draw: send an event when it happens, not on each frame that it lasts.
        The state stays as it is if it ignores this event, or if all its moves are excluded or at
        their limits.

        Args:
            event: One of the rulebook's events.
            situation: A few facts, each a name with text, true or false, for a `Tactician` to
                learn from. A fact that is left out, or None, is unknown. By default they are the
                facts last given. It also knows `last_move`, this agent's last draw in this family
                and life, unless you give a fact of that name.
            exclude: States that are not possible just now.
            hints: Your own estimate of how good each move is just now, in any unit. One that is
                left out counts as 0. A `Tactician` learns how far to believe them.
        """
        if self._members is None:
            raise SparringError(f"Agent {shown(self.name)} has despawned. Spawn a new one.")
        ledger = self._ledger
        if event not in ledger.events:
            raise unknown_name("event", event, ledger.rulebook.events)
        excluded = excluded_names(exclude, ledger.families, "state") if exclude else ()
        family = ledger.families[self._state].get(event)
        moves = family.moves if family else ()
        values = None if hints is None else checked_hints(hints, moves, ledger.families, "state")
        if situation is not None:
            self._facts = ledger.facts.check(situation)
        self._take(event, excluded, values)
        return self._state

    def dealt(self, damage: float, *, move: str | None = None) -> None:
        """Reports a hit by this agent. `damage` is in any unit, but always the same one.

        The squad works out which decision earned it. If you know, name the state as `move`.
        With a `Tactician`, a hit counts even after `died` or `despawn`.
        """
        self._credit("dealt", _damage(damage), move)

    def received(self, damage: float) -> None:
        """Reports a hit on this agent. `damage` is in the same unit as for `dealt`."""
        self._credit("received", _damage(damage), None)

    def reward(self, amount: float, *, move: str | None = None) -> None:
        """Reports another kind of success. `amount` is in units of damage, negative for failure.

        `move` is as for `dealt`.
        """
        self._credit("reward", bounded(require_number("A reward", amount)), move)

    def assist(self, caller: "Agent") -> None:
        """Lets this agent's hits also count for the latest decisions of `caller`, a squad mate.

        That lasts while those decisions are pending.
        """
        if not isinstance(caller, Agent) or caller._ledger is not self._ledger or caller is self:
            raise SparringError(
                f"Agent {shown(self.name)} cannot assist {shown(caller)}. "
                "Pass another agent of the same squad."
            )
        self._record.assist(caller._record)

    def died(self) -> None:
        """Ends this life, and returns the agent to the start state to respawn."""
        self._record.end(died=True)
        self._move_to(self._ledger.rulebook.start)
        self._facts, self._usage = (), Usage()
        self._tell("died")

    def despawn(self) -> None:
        """Leaves the squad for good, without blame. If it was killed, call `died` first."""
        if self._members is None:
            return
        self._record.end(died=False)
        self._ledger.limits.holding[self._state] -= 1
        del self._members[self.name]
        self._members = None
        self._tell("despawn")

    def __repr__(self) -> str:
        return f"<Agent {self.name!r} in {self._state}>"

    def _take(self, event: str, excluded: Collection[str], hints: list[float] | None) -> bool:
        """Returns whether there was a move to make."""
        ledger = self._ledger
        family, limits = ledger.families[self._state].get(event), ledger.limits
        if family is None:
            return False
        moves, allowed = family.moves, None
        if excluded or limits.by_move:
            at = self._usage, ledger.time, self._state
            allowed = [not (move in excluded or limits.blocks(move, *at)) for move in moves]
            if not any(allowed):
                return False
            allowed = None if all(allowed) else allowed
        decision = None
        if len(moves) > 1:
            decision = self._record.decide(family, self._facts, hints, allowed)
        move = moves[decision._move if decision else 0]
        if limits.by_move:
            limits.note(move, moves, self._usage, ledger.time)
        self._record.enter(move)
        self._move_to(move)
        if ledger.tap and decision:
            barred = why_barred(moves, allowed, excluded) if allowed else None
            ledger.tap.decision(
                decision._drawn(), moves, decision._odds, self._facts, hints, barred
            )
        elif ledger.tap:
            self._tell("event")
        return True

    def _tell(self, cause: str) -> None:
        if tap := self._ledger.tap:
            state = None if self._members is None else self._state
            tap.state(self._ledger.time, self.name, state, cause)

    def _move_to(self, state: str) -> None:
        if self._members is not None:
            holding = self._ledger.limits.holding
            holding[self._state] -= 1
            holding[state] += 1
        self._state, self._entered = state, self._ledger.time

    def _credit(self, kind: str, amount: float, move: str | None) -> None:
        if move is not None and move not in self._ledger.families:
            raise unknown_name("state", move, self._ledger.families, "move")
        if amount:
            self._record.credit(kind, amount, move)
            if tap := self._ledger.tap:
                tap.hit(self._ledger.time, self.name, kind, amount, move)

    def _time_out(self) -> bool:
        """Takes the event "timeout" if it is due. It stays due while limits leave no move."""
        ledger = self._ledger
        limit = ledger.rulebook.timers.get(self._state)
        if limit is None or ledger.time - self._entered < limit * (1 - CLOCK_SLACK):
            return False
        return self._take(TIMEOUT, (), None)

    def _describe(self, numbers: Mapping[Decision, int]) -> JsonObject:
        return {
            "name": self.name,
            "state": self._state,
            "entered": self._entered,
            "situation": self.situation,
            "usage": self._usage.describe(),
            **self._record.describe(numbers),
        }

    def _restore(self, saved: Field, decisions: Sequence[Decision | None]) -> None:
        ledger = self._ledger
        if saved["state"].value in ledger.families:
            self._move_to(saved["state"].value)
        self._entered = saved["entered"].number(0, ledger.time)
        self._facts = read_facts(saved["situation"])
        self._usage.restore(saved["usage"], ledger.time)
        self._record.restore(saved, decisions)


def _damage(amount: float) -> float:
    if (type(amount) is int or type(amount) is float) and 0 <= amount <= MAX_AMOUNT:
        return amount  # the usual case, without the cost of the full check
    return bounded(require_number("Damage", amount, 0))
