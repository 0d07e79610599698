"""One opponent: the game tells it what happens, and it answers with a state."""

from collections import deque
from collections.abc import Collection
from typing import TYPE_CHECKING

from .._core.errors import SparringError, require_number, shown, unknown_name
from .decision import AgentName, Decision
from .family import Family, Odds

if TYPE_CHECKING:
    from .squad import Squad

MAX_AMOUNT = 1e100  # larger amounts count as this, so that sums and squares stay finite


class Agent:
    """A member of a squad, made by `Squad.spawn`."""

    __slots__ = ("_assisted", "_pending", "_squad", "_state", "name")

    def __init__(self, squad: "Squad", name: AgentName, state: str) -> None:
        self.name = name
        self._state = state
        self._squad: Squad | None = squad
        self._pending: deque[Decision] = deque()
        self._assisted: list[Decision] = []

    @property
    def state(self) -> str:
        return self._state

    def handle(self, event: str, *, exclude: Collection[str] = ()) -> str:
        """Draws the next state from those not in `exclude`, and returns it.

        Every call is a new draw: send an event when it happens, not on each frame that it lasts.
        The state stays as it is if it ignores this event, or if all its moves are excluded.
        """
        squad = self._squad
        if squad is None:
            raise self._despawned()
        family = squad._families[self._state].get(event)
        if exclude:
            exclude = _known_states(exclude, squad._families)
        if family is None:
            if event not in squad._events:
                raise unknown_name("event", event, squad.rulebook.events)
            return self._state
        odds = _odds_without(family, exclude) if exclude else family.odds
        if odds is not None:
            moves = family.moves
            self._state = moves[squad._decide(self, family, odds) if len(moves) > 1 else 0]
        return self._state

    def dealt(self, damage: float) -> None:
        """Reports a hit by this agent."""
        squad = self._member_of()
        damage = _damage(damage)
        for decision in self._pending:
            decision.dealt += damage
        if self._assisted:
            self._assisted = self._open_assists()
            for decision in self._assisted:
                decision.dealt += damage
        if squad._balance:
            squad._balance.count(damage, 0.0)

    def received(self, damage: float) -> None:
        """Reports a hit on this agent."""
        squad = self._member_of()
        damage = _damage(damage)
        for decision in self._pending:
            decision.received += damage
        if squad._balance:
            squad._balance.count(0.0, damage)

    def reward(self, amount: float) -> None:
        """Reports another kind of success, in units of damage. A negative amount is a failure."""
        self._member_of()
        amount = min(max(require_number("A reward", amount), -MAX_AMOUNT), MAX_AMOUNT)
        for decision in self._pending:
            decision.reward += amount

    def assist(self, caller: "Agent") -> None:
        """Answers a call: this agent's hits now also count for the caller's pending decisions."""
        squad = self._member_of()
        if not isinstance(caller, Agent) or caller._squad not in (squad, None) or caller is self:
            raise SparringError(
                f"Agent {shown(self.name)} cannot assist {shown(caller)}. "
                "Pass another agent of the same squad."
            )
        self._assisted = list(dict.fromkeys([*self._open_assists(), *caller._pending]))

    def died(self) -> None:
        """Closes its pending decisions as fatal, and returns it to the start state to respawn."""
        squad = self._member_of()
        while self._pending:
            squad._judge(self._pending[0], "died")
        self._assisted = []
        self._state = squad.rulebook.start

    def despawn(self) -> None:
        """Leaves the squad for good. Its pending decisions are discarded, without blame."""
        if self._squad is None:
            return
        while self._pending:
            self._pending.popleft().outcome = "discarded"
        del self._squad._agents[self.name]
        self._squad = None

    def __repr__(self) -> str:
        return f"<Agent {self.name!r} in {self._state}>"

    def _open_assists(self) -> list[Decision]:
        return [decision for decision in self._assisted if decision.outcome == "pending"]

    def _member_of(self) -> "Squad":
        if self._squad is None:
            raise self._despawned()
        return self._squad

    def _despawned(self) -> SparringError:
        return SparringError(f"Agent {shown(self.name)} has despawned. Spawn a new one.")


def _damage(amount: float) -> float:
    if (type(amount) is int or type(amount) is float) and 0 <= amount <= MAX_AMOUNT:
        return amount  # the usual case, without the cost of the full check
    return min(require_number("Damage", amount, 0), MAX_AMOUNT)


def _known_states(exclude: Collection[str], states: Collection[str]) -> Collection[str]:
    names = (exclude,) if isinstance(exclude, str) else tuple(exclude)
    for name in names:
        if name not in states:
            raise unknown_name("state", name, states, "exclude")
    return names


def _odds_without(family: Family, exclude: Collection[str]) -> Odds | None:
    """The odds for one draw, or None if every move is excluded.

    The floor stays as it is and the rest is shared out anew. Scaling the floor up too would make
    the draw nearly even whenever the favourite move is ruled out.
    """
    floor, _, appeal = family.odds
    kept = {i: appeal[i] for i, move in enumerate(family.moves) if move not in exclude}
    if not kept:
        return None
    if not any(kept.values()):  # all that are left have been culled
        kept = dict.fromkeys(kept, 1.0)
    total, spare = sum(kept.values()), 100 - floor * len(kept)
    return (
        0.0,
        1.0,
        [floor + spare * (kept[i] / total) if i in kept else 0.0 for i in range(len(appeal))],
    )
