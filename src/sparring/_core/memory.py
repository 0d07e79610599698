"""Memories: what a squad, a choice or a dial has learned, with none of its settings.

`of` names the owner. The other keys are those of its save that hold what was learned: a squad's
`families` and `balance`, a choice's `experience`, and a dial's level, estimate and places.
"""

import os
from collections.abc import Mapping
from typing import Any

from .errors import SparringError, shown
from .fields import Field, JsonObject
from .files import MEGABYTE, PathLike, read_text
from .formats import Format, parse_json

MEMORY_FORMAT = Format("sparring.memory", 1, max_bytes=64 * MEGABYTE)


def load_memory(path: PathLike) -> JsonObject | None:
    """The memory or save in the file at `path`, for `memory=`. None if there is no file yet."""
    if not os.path.lexists(path):
        return None
    data = parse_json(read_text(path, max_bytes=MEMORY_FORMAT.max_bytes), str(path))
    if not (isinstance(data, dict) and str(data.get("format")).startswith("sparring.")):
        raise SparringError(f"{path}: not a memory or a save. Check that it is the right file.")
    return data


def save_memory(path: PathLike, memory: Mapping[str, Any]) -> None:
    """Writes `memory`, which `memory()` gave, to the file at `path`, whole or not at all."""
    MEMORY_FORMAT.save(path, MEMORY_FORMAT.open(memory, "Memory").value)


def stamp_memory(kind: str, learned: Mapping[str, Any]) -> JsonObject:
    return MEMORY_FORMAT.stamp({"of": kind, **learned})


def open_memory(data: object, kind: str, save: Format, source: str = "Memory") -> Field:
    """A memory of this `kind`, or a `save`, which keeps what was learned under the same keys."""
    if isinstance(data, Mapping) and data.get("format") == save.name:
        return save.open(data, source)
    memory = MEMORY_FORMAT.open(data, source)
    if memory["of"].text() != kind:
        raise memory.error(
            f"this is the memory of a {shown(memory['of'].value)}, not of a {kind}. "
            "Keep each under a name of its own."
        )
    return memory
