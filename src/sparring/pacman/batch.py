"""Plays many games of built-in sides, on several threads.

The threads are our own, since Numba's `parallel=True` can abort when two threads call it.
"""

import itertools
import os
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.errors import require_integer
from ..interest import Episodes
from .kernels.drivers import play_games
from .kernels.records import GAME, OUTCOME, new_record
from .players import Player
from .seeds import derive_seed
from .stages import Stage

_FEWEST_GAMES_PER_THREAD = 200  # below this, starting a thread costs more than it saves


class Batch(NamedTuple):
    outcomes: NDArray[np.void]
    """One row per team, one column per game."""
    visits: NDArray[np.int64]
    """By cell, over all the games."""

    def episodes(self, team: int = 0) -> Episodes:
        row: Any = self.outcomes[team]
        return Episodes(
            row["steps"], row["killed"], row["entropy"], row["visits"], row["cells_visited"]
        )


def thread_count(threads: int | None) -> int:
    if threads is not None:
        return require_integer("threads", threads, 1, 1024)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def play_batch(
    stage: Stage,
    teams: NDArray[np.void],
    player: Player,
    games: int,
    seed: int,
    *,
    first: int = 0,
    threads: int | None = 1,
) -> Batch:
    """Each team record plays the games of `seed` numbered from `first`."""
    maze, key = stage._maze, derive_seed(seed)

    def play(records: NDArray[np.void], start: int, stop: int) -> Batch:
        part = Batch(np.zeros((len(records), stop - start), OUTCOME), np.zeros(maze["cells"], "i8"))
        play_games(maze, new_record(GAME), records, player._record, key, first + start, *part)
        return part

    workers = min(thread_count(threads), len(teams) * games // _FEWEST_GAMES_PER_THREAD)
    if workers <= 1:
        return play(teams, 0, games)
    by_team = len(teams) >= workers
    edges = np.linspace(0, len(teams) if by_team else games, workers + 1).astype(int).tolist()
    shares = [
        (teams[start:stop], 0, games) if by_team else (teams, start, stop)
        for start, stop in itertools.pairwise(edges)
    ]
    with ThreadPoolExecutor(workers - 1) as pool:
        others = [pool.submit(play, *share) for share in shares[1:]]
        parts = [play(*shares[0]), *(future.result() for future in others)]
    return Batch(
        np.concatenate([part.outcomes for part in parts], axis=0 if by_team else 1),
        np.sum([part.visits for part in parts], axis=0),
    )
