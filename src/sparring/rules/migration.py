"""Brings a squad's save of an earlier version up to the present one.

Version 2 stored its default window of 3, which is read as none. `Experience.restore` reads its
families, which have `borne_out` and `forecast` in place of `evidence`.
"""

from .._core.fields import Field, JsonObject
from .outcomes import MAX_SUM

_OLD_DEFAULT_WINDOW = 3


def upgraded(save: Field) -> Field:
    version = save["version"].integer()
    if version == 1:
        save = Field(_to_version_2(save), save.place)
    return Field(_to_version_3(save), save.place) if version < 3 else save


def _to_version_3(save: Field) -> JsonObject:
    name, settings = save["learner"]["name"].value, _copy(save["learner"]["settings"])
    if name == "fixed":
        settings = {}
    elif name == "tactician" and settings.get("window") == _OLD_DEFAULT_WINDOW:
        settings["window"] = None
    usage: JsonObject = {"began": {}, "runs": {}}
    return _copy(save) | {
        "learner": {"name": name, "settings": settings},
        "strength": 1,
        "learning": True,
        "limits": {},
        "agents": [
            _copy(agent) | {"recent": agent["pending"].value, "usage": usage}
            for agent in save["agents"].items()
        ],
    }


def _to_version_2(save: Field) -> JsonObject:
    decisions = save["decisions"].items()
    pending: dict[str, list[int]] = {}
    for number, decision in enumerate(decisions):
        if decision["outcome"].value == "pending":
            pending.setdefault(repr(decision["agent"].value), []).append(number)
    fresh = {"entered": save["time"].value, "situation": {}}
    return _copy(save) | {
        "agents": [
            _copy(agent) | fresh | {"pending": pending.get(repr(agent["name"].value), [])}
            for agent in save["agents"].items()
        ],
        "decisions": [_decision_to_version_2(decision) for decision in decisions],
    }


def _decision_to_version_2(saved: Field) -> JsonObject:
    decision = _copy(saved) | {"situation": {}, "fatal": False, "odds": _weights(saved["odds"])}
    if saved["outcome"].value in ("judged", "died"):
        for key in "before", "after":
            decision[f"weight_{key}"] = _weights(saved[key]).get(saved["choice"].text())
    return decision


def _weights(odds: Field) -> dict[str, float]:
    floor, scale = odds["floor"].number(0, 25), odds["scale"].number(0)
    appeal = odds["appeal"].entries()
    return {move: floor + scale * part.number(0, MAX_SUM) for move, part in appeal.items()}


def _copy(table: Field) -> JsonObject:
    return {key: entry.value for key, entry in table.entries().items()}
