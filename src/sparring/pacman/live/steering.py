"""Turns a person's key presses into one move a step."""

from collections.abc import Collection

_OPPOSITES = {"up": "down", "down": "up", "left": "right", "right": "left"}


class Steering:
    """The player keeps going until a wall. A turn pressed early waits for the first opening."""

    def __init__(self) -> None:
        self._heading: str | None = None
        self._turns: list[str] = []

    def press(self, direction: str, open_directions: Collection[str]) -> None:
        # Two quick presses round a corner are both kept. Otherwise the later one is a correction.
        due = self._turns[0] if self._turns else None
        rounds_a_corner = due in open_directions and due not in (
            self._heading,
            direction,
            _OPPOSITES[direction],
        )
        self._turns = [due, direction] if due and rounds_a_corner else [direction]

    def next_move(self, open_directions: Collection[str]) -> str | None:
        if self._turns and self._turns[0] in open_directions:
            self._heading = self._turns.pop(0)
        return self._heading
