"""Finds where a table starts, what separates its cells, and which column is which."""

import csv
import json
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from .._core.errors import SparringError, shown
from .values import PADDING

SAMPLE_ROWS = 10_000
"""How many rows settle the decimal mark, and the keys of JSON Lines."""

_SEPARATORS = ",;\t| "
_TITLE_LINES = 100


@dataclass(frozen=True)
class Layout:
    separator: str | None
    """None for JSON Lines."""
    lines_above: int
    """How many lines come before the first row."""
    header: list[str]
    """As the file spells it."""
    positions: dict[str, int]
    """Where in the header each wanted column stands. Absent optional columns are left out."""

    @property
    def regular(self) -> bool:
        """Whether one character parts the cells, or each key has one spelling."""
        if self.separator is None:
            return len(set(map(column_name, self.header))) == len(self.header)
        return self.separator != " "


def column_name(spelling: str) -> str:
    return unicodedata.normalize("NFKC", spelling).strip(PADDING + "#").casefold()


def find_layout(
    lines: Iterator[str], source: str, columns: Sequence[str], optional: Sequence[str]
) -> Layout:
    top = list(islice(lines, _TITLE_LINES))
    filled = [(number, line) for number, line in enumerate(top, 1) if line.strip(PADDING)]
    if not filled:
        raise SparringError(
            f"{source}: the file is empty. It needs the header {','.join(columns)} and rows below."
        )
    separator: str | None
    separator, line, header = _likeliest_header(filled, columns)
    lines_above = line
    first_object = next((n for n, text in filled if text.lstrip(PADDING).startswith("{")), None)
    if first_object and _matches(header, columns) < len(columns):
        _refuse_json_document(filled, source)
        separator, line, lines_above = None, first_object, first_object - 1
        header = _json_keys(islice(chain(top[lines_above:], lines), SAMPLE_ROWS), source, line)
    elif not _matches(header, columns):
        _refuse_json_document(filled, source)
        if "\0" in "".join(top):
            raise SparringError(f"{source}: this is not a text file. Save it as CSV (UTF-8).")
    place = f"{source}, line {line}"
    positions = _positions(header, place, columns, optional)
    for name in positions:
        if separator and sum(column_name(title) == name for title in header) > 1:
            raise SparringError(f"{place}: two columns are named {shown(name)}. Rename one.")
    return Layout(separator, lines_above, header, positions)


def json_row(line: str, source: str, number: int) -> dict[str, Any]:
    """The object on one line of JSON Lines. A blank line or code fence gives an empty one."""
    try:
        row = json.loads(line.strip(PADDING + "`") or "{}")
    except (ValueError, RecursionError) as error:
        column = f", column {error.colno}" if isinstance(error, json.JSONDecodeError) else ""
        raise SparringError(
            f"{source}, line {number}{column}: not valid JSON. Put one whole object on each line."
        ) from None
    if not isinstance(row, dict):
        raise SparringError(
            f"{source}, line {number}: {shown(row)} is not a JSON object. Put one on each line."
        )
    return row


def _likeliest_header(
    lines: Iterable[tuple[int, str]], columns: Sequence[str]
) -> tuple[str, int, list[str]]:
    """The first line, and the separator, that give most of the wanted names."""
    candidates = (
        (separator, number, next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
        for number, line in lines
        for separator in _SEPARATORS
    )
    # A title may mention every column, so a header split at spaces is the last resort.
    return max(candidates, key=lambda found: (_matches(found[2], columns), found[0] != " "))


def _matches(header: Iterable[str], columns: Sequence[str]) -> int:
    return len({column_name(name) for name in set(header)}.intersection(columns))


def _refuse_json_document(lines: Sequence[tuple[int, str]], source: str) -> None:
    number, line = lines[0]
    start = "".join(line.split())
    if start in ("[", "{") or start.startswith(("[{", "[[")):
        raise SparringError(
            f"{source}, line {number}: this is one JSON document, not JSON Lines. "
            "Put one object on each line, with no list around them."
        )


def _json_keys(lines: Iterable[str], source: str, first: int) -> list[str]:
    rows = (json_row(line, source, number) for number, line in enumerate(lines, first))
    return list(dict.fromkeys(key for row in rows for key in row))


def _positions(
    header: Sequence[str], place: str, columns: Sequence[str], optional: Sequence[str]
) -> dict[str, int]:
    names = [column_name(name) for name in header]
    if missing := [name for name in columns if name not in names]:
        found = ", ".join(shown(name) for name in header[:12]) or "nothing"
        noun = "column" if len(missing) == 1 else "columns"
        raise SparringError(
            f"{place}: no {noun} {', '.join(map(shown, missing))}; found {found}. "
            f"Add or rename columns so that the header has {', '.join(columns)}."
        )
    wanted = [name for name in (*columns, *optional) if name in names]
    return {name: names.index(name) for name in wanted}
