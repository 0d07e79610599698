"""Versioned JSON: the one way that Sparring saves and loads its own files."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from .errors import SparringError, shown
from .fields import Field, JsonObject
from .files import MEGABYTE, PathLike, read_text, write_text


def parse_json(text: str, source: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise SparringError(
            f"{source}, line {error.lineno}, column {error.colno}: not valid JSON ({error.msg}). "
            "Correct it, or use an undamaged copy."
        ) from None
    except (ValueError, RecursionError):
        raise SparringError(
            f"{source}: nested too deeply, or holds a huge number. Use an undamaged copy."
        ) from None


class Format(NamedTuple):
    """A kind of file, such as `Format("sparring.team", 1)`."""

    name: str
    version: int
    max_bytes: int = 16 * MEGABYTE

    def stamp(self, body: Mapping[str, Any]) -> JsonObject:
        return {"format": self.name, "version": self.version, **body}

    def open(self, data: object, source: str) -> Field:
        """Checks the stamp on parsed data."""
        document = Field(data, source)
        found = data.get("format") if isinstance(data, Mapping) else None
        if found != self.name:
            what = f"its format is {shown(found)}" if found else 'it has no "format" key'
            raise document.error(
                f"not a {self.name} file ({what}). Check that it is the right file."
            )
        version = document["version"].integer(1)
        if version > self.version:
            raise document.error(
                f"{self.name} version {shown(version)} is newer than this release reads "
                f"({self.version}). Upgrade Sparring."
            )
        return document

    def load(self, path: PathLike) -> Field:
        text = read_text(path, max_bytes=self.max_bytes)
        return self.open(parse_json(text, str(path)), str(path))

    def save(self, path: PathLike, body: Mapping[str, Any]) -> None:
        text = json.dumps(self.stamp(body), separators=(",", ":"), allow_nan=False) + "\n"
        if len(text) > self.max_bytes:
            raise SparringError(
                f"{path}: would pass the limit of {self.max_bytes / MEGABYTE:g} MB for "
                f"{self.name} files, and could not be opened again. Save less at once."
            )
        write_text(path, text)
