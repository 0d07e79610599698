"""A weighted state machine, as its designer wrote it."""

from collections.abc import Collection, Mapping
from math import fsum
from typing import TYPE_CHECKING, Any

from .._core.errors import SparringError, shown, unknown_name
from .._core.fields import Field, JsonObject
from .limits import read_limits
from .problems import TIMEOUT, Problem, problems_of
from .situation import MAX_NAME, checked_fact

if TYPE_CHECKING:
    from .._core.files import PathLike

KEYS = ("start", "states", "any", "timers", "limits", "facts")
MAX_STATES = 1000
MAX_TRANSITIONS = 20_000
MAX_WEIGHT = 1e12
_MIN_WEIGHT = 1e-12  # so that no share underflows to nothing

_Events = dict[str, dict[str, float]]
"""For each event, the next states and their weights as written."""


class Rulebook:
    """For each state and event, the states that can come next and their weights.

    `data` has the shape of a rulebook file. `source` names it in error messages.

    `families`, `events` and `weights` include the events of `[any]`, for each state that does not
    handle them itself. `timers` gives the seconds after which a state is sent "timeout".
    `limits` is the table of that name, and so is `facts`, or None if there is none.

    Weights are on any scale, and 0 switches a move off. To exempt a state from an event of `[any]`,
    have it name itself as the next state. Every transition restarts a timer, even one to the same
    state, and a timer that limits leave with no move stays due.
    """

    def __init__(self, data: Mapping[str, Any], *, source: str = "Rulebook") -> None:
        document = Field(data, source).only(KEYS)
        states = _named(document["states"])
        if not 1 <= len(states) <= MAX_STATES:
            raise document["states"].error(
                f"has {len(states):,} states. Write 1 to {MAX_STATES:,}, each as [states.NAME]."
            )
        self.start = document["start"].choice("state", states)
        self._any = _read_events(document.get("any", {}), states)
        self._own: dict[str, _Events] = {}  # as written
        self._table: dict[str, _Events] = {}  # with [any] filled in
        transitions = 0
        for state, table in states.items():
            own = self._own[state] = _read_events(table, states)
            self._table[state] = own | {e: moves for e, moves in self._any.items() if e not in own}
            transitions += sum(map(len, self._table[state].values()))
            if transitions > MAX_TRANSITIONS:
                how = ", counting those of [any] once for each state" if self._any else ""
                raise document.error(f"has over {MAX_TRANSITIONS:,} transitions{how}. Split it up.")
        self.timers = _read_timers(document.get("timers", {}), states)
        self.limits = read_limits(document.get("limits", {}), states, "state")
        self.facts = _read_facts(document["facts"]) if "facts" in document else None
        self.states = tuple(states)
        self.families = tuple((state, event) for state in states for event in self._table[state])
        events = [event for _, event in self.families] + ([TIMEOUT] if self.timers else [])
        self.events = tuple(dict.fromkeys(events))

    @classmethod
    def load(cls, path: "PathLike") -> "Rulebook":
        """Reads the file at `path`: JSON if it ends in .json or begins with `{`, and else TOML."""
        return cls(_read_file(path), source=str(path))

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Rulebook":
        """The rulebook in `data`, which has the shape of a rulebook file."""
        return cls(data)

    def to_dict(self) -> JsonObject:
        """The rulebook in the shape of its file, with the optional tables that it has."""
        states = {state: _copy(events) for state, events in self._own.items()}
        data: JsonObject = {"start": self.start, "states": states}
        if self._any:
            data["any"] = _copy(self._any)
        if self.timers:
            data["timers"] = dict(self.timers)
        if self.limits:
            data["limits"] = _copy(self.limits)
        if self.facts is not None:
            data["facts"] = {name: list(values) for name, values in self.facts.items()}
        return data

    def weights(self, state: str, event: str) -> dict[str, float]:
        """The designer's weights, summing to 100. Empty if `state` ignores `event`."""
        if state not in self._table:
            raise unknown_name("state", state, self.states)
        moves = self._table[state].get(event)
        if moves is None:
            if event not in self.events:
                raise unknown_name("event", event, self.events)
            return {}
        total = fsum(moves.values())
        return {move: 100 * weight / total for move, weight in moves.items()}

    def problems(self) -> list[Problem]:
        """What is allowed but seldom meant: states with no way in or out, and rules of no use."""
        return problems_of(self.to_dict(), self._table)


def _read_file(path: "PathLike") -> Any:
    # Imported here, to keep the package's import quick.
    from .._core.files import MEGABYTE, check_handwritten_json, parse_toml, read_text
    from .._core.formats import parse_json

    source = str(path)
    named_json = source.lower().endswith(".json")
    text = read_text(path, max_bytes=4 * MEGABYTE if named_json else MEGABYTE)  # JSON is wordier
    if not (named_json or text.lstrip().startswith("{")):  # as no TOML does
        return parse_toml(text, source)
    data = parse_json(text, source)
    if isinstance(data, dict) and "format" in data:
        raise SparringError(
            f"{source}: not a rulebook (its format is {shown(data['format'])}). "
            "Check that it is the right file."
        )
    check_handwritten_json(text, source)
    return data


def _named(table: Field) -> dict[str, Field]:
    if isinstance(table.value, Mapping):
        if len(table.value) > MAX_TRANSITIONS:
            raise table.error(f"has over {MAX_TRANSITIONS:,} entries. Split the rulebook up.")
        for name in table.value:
            if not (isinstance(name, str) and name.isprintable() and 0 < len(name) <= MAX_NAME):
                raise table.error(
                    f"{shown(name)} cannot be a name. Use 1 to {MAX_NAME} characters on one line."
                )
    return table.entries()


def _copy(events: _Events) -> _Events:
    return {event: dict(moves) for event, moves in events.items()}


def _read_timers(table: Field, states: Collection[str]) -> dict[str, float]:
    timers = {}
    for state, seconds in _named(table).items():
        if state not in states:
            raise unknown_name("state", state, states, table.place)
        timers[state] = seconds.number()
        if timers[state] <= 0:
            raise seconds.error(
                f"must be a time above 0, not {shown(seconds.value)}. For no timer, leave it out."
            )
    return timers


def _read_facts(table: Field) -> dict[str, tuple[str | bool, ...]]:
    facts = {}
    for name, listed in _named(table).items():
        values = listed.items(1, MAX_STATES)
        with listed.blamed():
            facts[name] = tuple(dict.fromkeys(checked_fact(name, v.value)[1] for v in values))
    return facts


def _read_events(table: Field, states: Collection[str]) -> _Events:
    return {event: _read_family(moves, states) for event, moves in _named(table).items()}


def _read_family(family: Field, states: Collection[str]) -> dict[str, float]:
    if isinstance(family.value, str):
        return {family.choice("state", states): 100.0}
    if not isinstance(family.value, Mapping):
        raise family.error(
            f"{shown(family.value)} is not a next state. "
            'Write one in quotes, as "patrol", or several as { attack = 60, hide = 40 }.'
        )
    moves = {}
    for move, weight in _named(family).items():
        if move not in states:
            raise unknown_name("state", move, states, family.place)
        if weight.number(0, MAX_WEIGHT) > 0:
            moves[move] = max(weight.number(), _MIN_WEIGHT)
    if not moves:
        raise family.error("no next state has a weight above 0. Give one a weight.")
    return moves
