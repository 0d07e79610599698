"""What the panel shows: each enemy's state and path, and what a journal tells of the squad."""

from collections import deque
from itertools import product
from math import ceil

from .._core.fields import JsonObject
from ..rules import Squad
from .adaptive import AdaptiveTactics
from .lessons import YOU, Subject, gains
from .world import World

_DECISIONS_KEPT = 64
_DECISIONS_SHOWN = 3
_LESSONS_SHOWN = 3
_POINTS_DRAWN = 150


class Insight:
    """`hear` is a journal's target. docs/formats.md lists the records."""

    def __init__(self, squad: Squad | None, learner: str, who: Subject = YOU) -> None:
        self._squad, self._learner, self._who = squad, learner, who
        self._decisions: deque[JsonObject] = deque(maxlen=_DECISIONS_KEPT)
        self._learned: JsonObject = {"families": [], "lessons": None}
        self._level = 0.0
        self._paces: list[tuple[JsonObject, float]] = []

    def hear(self, record: JsonObject) -> None:
        match record["type"]:
            case "decision":
                self._decisions.append({**record, "dealt": 0, "received": 0})
            case "hit":
                for decision, (number, share) in product(self._decisions, record["credit"]):
                    if decision["n"] == number:
                        decision[record["kind"]] += share
            case "learned":
                self.catch_up()
            case "dial" | "pick":
                self._level = record["level"]
            case "pacer":
                self._paces = []
            case "pace":
                self._paces.append((record, self._level))

    def catch_up(self) -> None:
        """Reads what the squad knows now. A journal says when to, but only once in a while."""
        if self._squad:
            self._learned = _learned(self._squad, self._learner, self._who)

    def workings(self, world: World) -> JsonObject:
        agents = [
            {
                "number": enemy.number,
                "state": enemy.state if enemy.standing else None,
                "path": [enemy.node, *reversed(enemy.route)] if enemy.standing else [],
            }
            for enemy in world.enemies
        ]
        credited = [dict(each) for each in self._decisions if each["dealt"] or each["received"]]
        return {
            "dealt": world.dealt,
            "received": world.received,
            "agents": agents,
            "worth": world.worth,
            "restraint": world.leniency,
            **self._learned,
            "last_decision": dict(self._decisions[-1]) if self._decisions else None,
            "credited": credited[-_DECISIONS_SHOWN:],
        }

    def fitting(self, tactics: AdaptiveTactics, seconds: float, *, remembers: bool) -> JsonObject:
        """A point is the share of the match gone, the intensity, the level, and 1 in a rest."""
        return {
            "level": round(100 * tactics.level) / 100,
            "seconds": seconds,
            "target": tactics.dial.target,
            "pinned": tactics.dial.pinned,
            "phase": tactics.pacer.phase,
            "remembers": remembers,
            "points": [
                [
                    round(pace["time"] / seconds, 3),
                    round(pace["intensity"], 2),
                    round(level, 2),
                    int(pace["phase"] == "relax"),
                ]
                for pace, level in self._paces[:: ceil(seconds / _POINTS_DRAWN)]
            ],
        }


def _learned(squad: Squad, learner: str, who: Subject) -> JsonObject:
    rulebook = squad.rulebook
    return {
        "families": [
            {"state": state, "event": event, "designed": designed, "weights": now}
            for state, event in rulebook.families
            if len(designed := rulebook.weights(state, event)) > 1
            for now in [squad.weights(state, event)]
        ],
        "lessons": [
            {
                "words": gain.about(who),
                "usual": round(gain.usual, 1),
                "weight": round(gain.weight, 1),
            }
            for gain in gains(squad, learner, _LESSONS_SHOWN)
        ],
    }
