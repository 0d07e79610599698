"""Replays: one round's scene, snapshots and events, so that they outlive any change of rules.

A `sparring.replay` file has `game`, `tick_seconds`, `scene`, `result` (null if saved before the
end), `cut_short`, and one of `frames` for each tick. A frame has `set`, with the snapshot's keys
that changed, and perhaps `drop`, with those that went, and `events`.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from .._core.fields import Field, JsonObject
from .._core.files import MEGABYTE, PathLike
from .._core.formats import Format

REPLAY = Format("sparring.replay", 1, 64 * MEGABYTE)
MAX_FRAMES = 120_000
MAX_SNAPSHOT_KEYS = 64

_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


class Recording:
    """A round as it is played. Each frame keeps only the parts of the snapshot that changed.

    Past `max_bytes` or MAX_FRAMES it keeps no more, and the replay says that it was cut short.
    """

    def __init__(
        self, game: str, scene: JsonObject, tick_seconds: float, *, max_bytes: int = 48 * MEGABYTE
    ) -> None:
        self._head = {"game": game, "tick_seconds": tick_seconds, "scene": scene}
        self._frames: list[str] = []
        self._parts: dict[str, str] = {}
        self._room = max_bytes
        self._result: JsonObject | None = None
        self._cut_short = False

    def add(
        self, snapshot: JsonObject, events: list[JsonObject], result: JsonObject | None = None
    ) -> None:
        self._result = result
        if self._room <= 0 or len(self._frames) == MAX_FRAMES:
            self._cut_short = True
            return
        parts = {key: _encode(value) for key, value in snapshot.items()}
        changed = (
            f"{_encode(k)}:{part}" for k, part in parts.items() if self._parts.get(k) != part
        )
        frame = '{"set":{' + ",".join(changed) + "}"
        if dropped := [key for key in self._parts if key not in parts]:
            frame += f',"drop":{_encode(dropped)}'
        if events:
            frame += f',"events":{_encode(events)}'
        self._frames.append(frame + "}")
        self._room -= len(frame)
        self._parts = parts

    def text(self) -> str:
        """The replay file, one frame to a line."""
        head = REPLAY.stamp({**self._head, "result": self._result, "cut_short": self._cut_short})
        return _encode(head)[:-1] + ',"frames":[\n' + ",\n".join(self._frames) + "\n]}\n"


@dataclass(frozen=True)
class Replay:
    """A replay file whose outline has been checked. The game checks scene and snapshots."""

    document: Field
    game: str
    tick_seconds: float
    frames: list[Field]

    @classmethod
    def load(cls, path: PathLike) -> "Replay":
        return cls.read(REPLAY.load(path))

    @classmethod
    def read(cls, document: Field) -> "Replay":
        document["scene"].entries()
        document.get("cut_short", False).flag()
        if "result" in document:
            document["result"]["headline"].text()
        frames = document["frames"].items(1, MAX_FRAMES)
        keys: set[str] = set()
        for frame in frames:
            keys.update(frame["set"].entries())
            if len(keys) > MAX_SNAPSHOT_KEYS:
                raise frame.error(
                    f"snapshots have over {MAX_SNAPSHOT_KEYS} keys. Use an undamaged copy."
                )
            for key in frame.get("drop", []).items():
                key.text()
            for event in frame.get("events", []).items():
                event["type"].text()
        tick_seconds = document["tick_seconds"].number(0.001, 10)
        return cls(document, document["game"].text(), tick_seconds, frames)

    @property
    def scene(self) -> Field:
        return self.document["scene"]

    @property
    def seconds(self) -> float:
        return (len(self.frames) - 1) * self.tick_seconds

    def snapshots(self) -> Iterator[Field]:
        snapshot: JsonObject = {}
        for frame in self.frames:
            snapshot = snapshot | frame.value["set"]
            for key in frame.value.get("drop", ()):
                snapshot.pop(key, None)
            yield Field(snapshot, frame.place)
