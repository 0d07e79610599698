"""Numbers the things that a journal watches, tosses its coin, and passes its records on."""

import os
import time
from collections.abc import Callable
from typing import Protocol, Self
from weakref import WeakSet

from .._core.chance import new_random
from .._core.errors import SparringError, shown
from .._core.fields import JsonObject
from .._core.files import PathLike
from .file import JournalFile

FORMAT, VERSION = "sparring.journal", 1
MAX_NAME = 200

_MOST_ACTIVE = 64  # a game may make a squad for each room, and never begin a round
_RUNS = 1e12


class Watched(Protocol):
    """A squad, a choice, a dial or a pacer."""

    def _attach(self, journal: "Journal", name: str | None) -> None: ...


class Learning(Protocol):
    """A squad's or a choice's line to the journal."""

    def sum_up(self) -> None: ...


class Journal:
    """Records what squads, choices, dials and pacers do. It changes no decision, except in a trial.

    Args:
        targets: Where records go. A path is a file, which grows from run to run. If it reaches
            1 GB or a write fails, it stops with a warning and the game goes on. A function is given
            each record as it happens, and must not change it.
        trial: Whether a coin toss decides if each round is played with the designed weights or the
            learned ones. Learning goes on in both.
        seed: The same seed gives the same tosses. Leave it out when a game is run many times.
    """

    def __init__(
        self,
        *targets: PathLike | Callable[[JsonObject], object],
        trial: bool = False,
        seed: int | None = None,
    ) -> None:
        if not targets or not all(callable(t) or isinstance(t, str | os.PathLike) for t in targets):
            raise SparringError(f"A journal goes to a path or a function, not {shown(targets)}.")
        if not isinstance(trial, bool):
            raise SparringError(f"trial must be true or false, not {shown(trial)}.")
        self._trial, self._random = trial, new_random(seed)
        # Numbers differ from run to run, whatever the seed, so that runs can share a file.
        self._run = self._last_number = int(new_random(None).random() * _RUNS)
        self._files = [JournalFile(target) for target in targets if not callable(target)]
        self._listeners = [file.write for file in self._files] + [*filter(callable, targets)]
        self._active: dict[Learning, None] = {}
        self._let_go: WeakSet[Learning] = WeakSet()
        self._room = _MOST_ACTIVE
        self._designed, self._began = False, time.monotonic()
        header = {"format": FORMAT, "version": VERSION, "run": self._run, "trial": trial}
        self._write({"type": "run", **header, "started": time.time()})

    @property
    def designed(self) -> bool:
        """Whether a trial plays this round with the designed weights. Hide it from the player."""
        return self._designed

    def watch(self, thing: Watched, name: str | None = None) -> None:
        """Attaches a squad, a choice, a dial or a pacer, as its argument `journal` does.

        Use it for a `thing` that was loaded, or to give it a `name` in the inspector.
        """
        if not hasattr(thing, "_attach"):
            raise SparringError(
                f"A journal watches a squad, choice, dial or pacer, not {shown(thing)}."
            )
        thing._attach(self, _checked_name(name))

    def round(self, name: str | None = None) -> None:
        """Call it as each fight, wave or level begins. `name` says which, if they differ."""
        name = _checked_name(name)
        self._sum_up()
        self._let_go, self._room = WeakSet(), _MOST_ACTIVE
        self._designed = self._trial and self._random.random() < 0.5
        arm = ("designed" if self._designed else "learned") if self._trial else None
        self._write({"type": "round", "run": self._run, "name": name, "arm": arm, "at": self._at()})
        self._flush()

    def close(self) -> None:
        """Ends the last round and the trial, and writes what is left. The game may go on."""
        self._sum_up()
        self._write({"type": "end", "run": self._run, "at": self._at()})
        for file in self._files:
            file.close()
        self._trial = self._designed = False
        self._listeners, self._files = [], []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _introduce(self, kind: str, name: str | None, fields: JsonObject) -> int:
        """Returns the number that the thing's records carry as `of`."""
        self._last_number += 1
        self._write(
            {"type": kind, "of": self._last_number, "run": self._run, "name": name, **fields}
        )
        return self._last_number

    def _write(self, record: JsonObject) -> None:
        for listener in self._listeners:
            listener(record)

    def _note_active(self, learning: Learning) -> None:
        """Only what acted in this round is held, so a squad that the game drops is let go."""
        if learning in self._active:
            return
        if learning in self._let_go:  # it is still in use, and must not be summed up on every frame
            self._let_go.remove(learning)
            self._room += 1
        if len(self._active) == self._room:
            self._let_go.update(self._active)
            self._sum_up()
        self._active[learning] = None

    def _sum_up(self) -> None:
        active, self._active = self._active, {}
        for learning in active:
            learning.sum_up()

    def _tick(self) -> None:
        for file in self._files:
            file.flush_if_due()

    def _flush(self) -> None:
        for file in self._files:
            file.flush()

    def _at(self) -> float:
        return time.monotonic() - self._began


def _checked_name(name: object) -> str | None:
    if name is None or (isinstance(name, str) and len(name) <= MAX_NAME):
        return name
    raise SparringError(f"A name is text of at most {MAX_NAME} characters, not {shown(name)}.")
