"""Turns a match's recording into replay files, one for each round.

A recording is a list of entries. A round begins with `{"game", "scene", "snapshot", "time"}`, and
goes on with one `{"snapshot", "events", "result", "time"}` for each tick.
"""

from collections.abc import Iterator

from .._core.fields import JsonObject
from .._live.replay import Recording
from .store.database import Database
from .store.matches import MatchKey, recorded


def rounds_of(db: Database, key: MatchKey) -> Iterator[list[JsonObject]]:
    entries: list[JsonObject] = []
    for entry in recorded(db, key, "frames"):
        if "scene" in entry:
            if len(entries) > 1:
                yield entries
            entries = []
        entries.append(entry)
    if len(entries) > 1:
        yield entries


def replay_text(entries: list[JsonObject]) -> str:
    first, last = entries[0], entries[-1]
    frame_seconds = (last["time"] - first["time"]) / (len(entries) - 1)
    recording = Recording(first["game"], first["scene"], round(frame_seconds, 6))
    for entry in entries:
        recording.add(entry["snapshot"], entry.get("events", []), entry.get("result"))
    return recording.text()
