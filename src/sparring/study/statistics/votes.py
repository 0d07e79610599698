"""Reads votes that were gathered anywhere."""

import unicodedata
from collections.abc import Iterator
from functools import partial

from ..._core.errors import SparringError, shown, warn
from ..._core.files import PathLike
from ..._tables import Row, mentions, read_table
from .tally import Tally

MOST_VERSIONS = 500
MOST_VOTES = 100_000_000
LONGEST_NAME = 200

_TIE = "tie"
_WINS_COLUMNS = ("first_wins", "second_wins")
_HOME_AND_AWAY = ("home.team", "away.team", "home.wins", "away.wins")  # as R's BradleyTerry2 has it


def read_votes(path: PathLike) -> Tally:
    """The tally is in alphabetical order, so the order of the rows changes nothing."""
    if mentions(path, _HOME_AND_AWAY[0]):
        rows = read_table(path, _HOME_AND_AWAY, ("ties",))
        sides, wins = _HOME_AND_AWAY[:2], _HOME_AND_AWAY[2:]
    else:
        sides, wins = ("first", "second"), _WINS_COLUMNS
        rows = read_table(path, sides, ("winner", "count", *wins, "ties"))
        _check_columns(rows[0], str(path))
    outcomes = _single_votes if "winner" in rows[0] else partial(_wins_per_side, wins)
    names = _Names()
    tally = Tally()
    total = 0
    for row in rows:
        first, second = (names.read(row, side) for side in sides)
        if first == second:
            raise row.error(sides[1], f"{shown(first)} is compared with itself. Correct the row.")
        for winner, count in outcomes(row, first, second):
            tally.add(first, second, winner, count)
            total += count
    if total > MOST_VOTES:
        raise SparringError(f"{path}: more than {MOST_VOTES:,} votes. Check the counts.")
    return tally.alphabetical()


def _check_columns(row: Row, source: str) -> None:
    has_winner = "winner" in row and not any(name in row for name in (*_WINS_COLUMNS, "ties"))
    has_wins = all(name in row for name in _WINS_COLUMNS) and not any(
        name in row for name in ("winner", "count")
    )
    if not has_winner and not has_wins:
        raise SparringError(
            f"{source}: the header must say who won, in one way only. Use the columns "
            "first,second,winner (and count, if you like) or first,second,first_wins,second_wins "
            "(and ties)."
        )


def _single_votes(row: Row, first: str, second: str) -> Iterator[tuple[str | None, int]]:
    winners = {_key(first): first, _key(second): second, _TIE: None}
    winner = row.text("winner")
    if _key(winner) not in winners:
        raise row.error(
            "winner",
            f"{shown(winner)} is not in this comparison. Write {shown(first)}, {shown(second)} "
            f"or {shown(_TIE)}.",
        )
    yield winners[_key(winner)], row.integer("count", 0, MOST_VOTES) if "count" in row else 1


def _wins_per_side(
    columns: tuple[str, str], row: Row, first: str, second: str
) -> Iterator[tuple[str | None, int]]:
    yield first, row.integer(columns[0], 0, MOST_VOTES)
    yield second, row.integer(columns[1], 0, MOST_VOTES)
    yield None, row.integer("ties", 0, MOST_VOTES) if row["ties"] else 0


def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class _Names:
    """Takes spellings that differ only in capitals or spacing as the first of them."""

    def __init__(self) -> None:
        self._by_key: dict[str, str] = {}
        self._by_spelling: dict[str, str] = {}

    def read(self, row: Row, column: str) -> str:
        spelling = row.text(column)
        if spelling not in self._by_spelling:
            self._by_spelling[spelling] = self._admit(spelling, row, column)
        return self._by_spelling[spelling]

    def _admit(self, spelling: str, row: Row, column: str) -> str:
        key = _key(spelling)
        if key == _TIE:
            raise row.error(column, f"{shown(spelling)} marks a tie. Rename this version.")
        if len(spelling) > LONGEST_NAME:
            raise row.error(column, f"a name has at most {LONGEST_NAME} characters. Shorten it.")
        if any(unicodedata.category(character) == "Cc" for character in spelling):
            raise row.error(column, f"{shown(spelling)} holds a control character. Remove it.")
        if key in self._by_key:
            warn(f"{row.place(column)}: {shown(spelling)} is read as {shown(self._by_key[key])}.")
        elif len(self._by_key) == MOST_VERSIONS:
            raise row.error(column, f"more than {MOST_VERSIONS} versions. Fit fewer at a time.")
        return self._by_key.setdefault(key, spelling)
