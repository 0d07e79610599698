"""Turns a match's recording into replay files, one for each round.

A recording is a list of entries. A round begins with `{"game", "scene", "snapshot", "time"}`, and
goes on with one `{"snapshot", "events", "result", "time"}` for each tick.
"""

from collections.abc import Iterator
from pathlib import Path

from .._core.errors import SparringError
from .._core.fields import JsonObject
from .._live.replay import Recording
from .store.database import Database, snapshot
from .store.matches import MatchKey, recorded


def read_replay(database: Path, key: MatchKey, round_number: int) -> tuple[str, int]:
    """One round's replay file, and how many rounds the match has."""
    with snapshot(database) as db:
        rounds = list(rounds_of(db, key))
    if not 1 <= round_number <= len(rounds):
        raise SparringError(f"That match has no round {round_number} on record.")
    return replay_text(rounds[round_number - 1]), len(rounds)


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
