"""Tells a journal what a squad or a choice does. docs/formats.md lists the records."""

from collections.abc import Callable, Collection, Mapping, Sequence
from math import floor
from typing import TYPE_CHECKING

from .._core.fields import JsonObject
from .situation import Facts

if TYPE_CHECKING:
    from ..journal import Journal

# What was learned is told again once the decisions have grown by this share, within these bounds.
_GROWTH, _FEWEST_BETWEEN, _MOST_BETWEEN = 10, 10, 1000


class Tap:
    """`summary` gives the fields of a "learned" record."""

    def __init__(self, journal: "Journal", number: int, summary: Callable[[], JsonObject]) -> None:
        self.journal, self._of, self._summary = journal, number, summary
        self._write = journal._write
        self._decisions = self._next_summary = self._steps = 0
        self.paid: list[list[float | None]] = []
        """Each share of the hit being reported: its decision's number, and its amount."""

    def sum_up(self) -> None:
        between = min(max(self._decisions // _GROWTH, _FEWEST_BETWEEN), _MOST_BETWEEN)
        self._next_summary = self._decisions + between
        clocks = {"at": self.journal._at(), "steps": self._steps}
        self._write({"type": "learned", "of": self._of, **clocks, **self._summary()})

    def step(self) -> None:
        self._steps += 1
        self.journal._note_active(self)
        self.journal._tick()

    def decision(
        self,
        drawn: JsonObject,
        moves: Sequence[str],
        odds: Sequence[float],
        facts: Facts,
        hints: Sequence[float] | None,
        barred: Mapping[str, str] | None,
    ) -> None:
        # To two places. The margin keeps the last bit of a float from settling a tie.
        rounded = {move: floor(100.0 * odds[at] + 0.5001) / 100 for at, move in enumerate(moves)}
        record = {"type": "decision", "of": self._of, "step": self._steps, **drawn, "odds": rounded}
        if facts:
            record["facts"] = dict(facts)
        if hints:
            record["hints"] = dict(zip(moves, hints, strict=True))
        if barred:
            record["barred"] = barred
        if self not in self.journal._active:
            self.journal._note_active(self)
        self._write(record)
        self._decisions += 1
        if self._decisions >= self._next_summary:
            self.sum_up()

    def hit(self, time: float, agent: object, kind: str, amount: float, move: str | None) -> None:
        paid, self.paid = self.paid, []
        record = {"type": "hit", "of": self._of, "time": time, "agent": agent, "kind": kind}
        record["amount"], record["credit"] = amount, paid
        if move is not None:
            record["move"] = move
        self._write(record)

    def outcome(self, number: int, amount: float) -> None:
        self._write({"type": "outcome", "of": self._of, "n": number, "amount": amount})

    def state(self, time: float, agent: object, state: str | None, cause: str) -> None:
        """A change that no draw made. `cause` is "spawn", "event", "died" or "despawn"."""
        moved = {"time": time, "agent": agent, "state": state, "cause": cause}
        self._write({"type": "state", "of": self._of, **moved})


def why_barred(
    moves: Sequence[str], allowed: Sequence[bool], excluded: Collection[str]
) -> dict[str, str]:
    barred = (move for move, free in zip(moves, allowed, strict=True) if not free)
    return {move: "excluded" if move in excluded else "limit" for move in barred}
