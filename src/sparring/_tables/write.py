"""CSV in which a spreadsheet shows users' text as text, never as a formula."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import BinaryIO

from .._core.files import PathLike, writing
from .values import guard_formula

Rows = Iterable[Sequence[object]]

_ROWS_AT_ONCE = 10_000


def table_text(header: Sequence[str], rows: Rows) -> str:
    """None is written as an empty cell. Pass numbers as numbers: the text "-1" is guarded."""
    return _csv_text(chain([header], rows))


def write_table(path: PathLike, header: Sequence[str], rows: Rows) -> None:
    """Writes `table_text`, whole or not at all. `rows` may be a generator of any length."""
    with writing_table(path, header) as add_rows:
        add_rows(rows)


@contextmanager
def writing_table(path: PathLike, header: Sequence[str]) -> Iterator[Callable[[Rows], None]]:
    """Yields a function that adds rows. The file appears when the block ends."""
    with writing(path) as file:
        _append(file, [header])
        yield lambda rows: _append(file, rows)


def _append(file: BinaryIO, rows: Rows) -> None:
    remaining = iter(rows)
    while text := _csv_text(islice(remaining, _ROWS_AT_ONCE)):
        file.write(text.encode(errors="replace"))


def _csv_text(rows: Rows) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(
        [guard_formula(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue()
