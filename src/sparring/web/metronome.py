"""One timer for all the ticks that fall due together.

All matches share one core, and getting a tick to the page can cost more than the game does. So
ticks take each stage of their work side by side, since code that has just run is in the
processor's cache, and runs much faster a second time.
"""

import asyncio
from collections.abc import Generator

BEATS_A_SECOND = 240

Stages = Generator[None, None, None]
"""A generator that yields between the stages of its work. Closing it calls the work off."""

_waiting: dict[tuple[asyncio.AbstractEventLoop, int], list[Stages]] = {}
_DONE = object()


def nearest_beat(time: float) -> float:
    return round(time * BEATS_A_SECOND) / BEATS_A_SECOND


def run_at(loop: asyncio.AbstractEventLoop, time: float, stages: Stages) -> None:
    """Runs `stages` on the beat nearest to `time`, which is on the loop's clock."""
    beat = round(time * BEATS_A_SECOND)
    if together := _waiting.get((loop, beat)):
        together.append(stages)
    else:
        _waiting[loop, beat] = [stages]
        loop.call_at(beat / BEATS_A_SECOND, _strike, loop, beat)


def _strike(loop: asyncio.AbstractEventLoop, beat: int) -> None:
    together = _waiting.pop((loop, beat))
    while together:
        unfinished = []
        for stages in together:
            try:
                if next(stages, _DONE) is None:
                    unfinished.append(stages)
            except Exception as error:
                loop.call_exception_handler({"message": "A tick failed", "exception": error})
        together = unfinished
