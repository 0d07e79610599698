"""CSV in which a spreadsheet shows users' text as text, never as a formula."""

import codecs
import csv
import io
import os
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path

from .._core.errors import SparringError
from .._core.files import PathLike, reading, writing
from .source import LONGEST_LINE
from .values import guard_formula

Rows = Iterable[Sequence[object]]

_ROWS_AT_ONCE = 10_000


def table_text(header: Sequence[str], rows: Rows) -> str:
    """None is written as an empty cell. Pass numbers as numbers: the text "-1" is guarded."""
    return _csv_text(chain([header], rows))


def write_table(path: PathLike, header: Sequence[str], rows: Rows) -> None:
    """Writes `table_text`, whole or not at all. `rows` may be a generator of any length."""
    remaining = chain([header], rows)
    with writing(path) as file:
        while text := _csv_text(islice(remaining, _ROWS_AT_ONCE)):
            file.write(text.encode(errors="replace"))


def append_table(path: PathLike, header: Sequence[str], rows: Rows) -> None:
    """Adds rows to a table that `write_table` began, or begins it."""
    if not Path(path).is_file() or not Path(path).stat().st_size:
        write_table(path, header, rows)
        return
    if not has_header(path, header):
        raise SparringError(
            f"{path}, line 1: rows can be added only below the header {','.join(header)}. "
            "Name a new file."
        )
    text = _csv_text(rows)
    try:
        with Path(path).open("a+b") as file:
            file.seek(-1, os.SEEK_END)
            line_end = "" if file.read(1) == b"\n" else "\r\n"
            file.write((line_end + text).encode(errors="replace"))
    except OSError as error:
        raise SparringError(
            f"{path}: cannot be written ({error.strerror}). Choose another place."
        ) from None


def has_header(path: PathLike, header: Sequence[str]) -> bool:
    """Whether the file begins as `write_table` would begin it."""
    if not Path(path).is_file():
        return False
    with reading(path) as file:
        line = file.readline(LONGEST_LINE).removeprefix(codecs.BOM_UTF8)
    return line.rstrip() == _csv_text([header]).encode().rstrip()


def _csv_text(rows: Rows) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(
        [guard_formula(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue()
