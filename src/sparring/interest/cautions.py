"""Signs that a log or its settings do not mean what their author meant."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from .._core.errors import shown
from .metric import FEW_GAMES, Metric

if TYPE_CHECKING:
    from .log_reader import PlayLog

_UNEQUAL_GAMES = 1.25
_FEW_CELLS = 9
_CELLS_PER_VISIT = 10


def find_cautions(log: "PlayLog", metric: Metric, cell_size: float) -> list[str]:
    return [*_about_games(log), *_about_steps(log, metric), *_about_cells(log, metric, cell_size)]


def _about_games(log: "PlayLog") -> Iterator[str]:
    counts = {name: len(version.episodes) for name, version in log.versions.items()}
    name = min(counts, key=lambda name: counts[name])
    fewest, most = counts[name], max(counts.values())
    if fewest < FEW_GAMES:
        holder = f"Version {shown(name)} has only" if len(counts) > 1 else "Only"
        yield f"{holder} {fewest} games: interest is rough below {FEW_GAMES}. Log more."
    if most > _UNEQUAL_GAMES * fewest:
        yield (
            f"The versions have from {fewest:,} to {most:,} games, and challenge tends to grow "
            "with the count. Compare equal numbers of games."
        )


def _about_steps(log: "PlayLog", metric: Metric) -> Iterator[str]:
    episodes = log.episodes
    if late := np.count_nonzero(episodes.killed & (episodes.steps > metric.t_max)):
        yield (
            f"In {late:,} of the games the kill comes after t_max ({metric.t_max:g}), and counts "
            "as coming at t_max. Raise t_max if that is not meant."
        )
    starts = np.concatenate([version.first_steps for version in log.versions.values()])
    if np.median(starts) > 2 * np.median(episodes.steps - starts) > 0:
        yield (
            f"A typical game's first row is at step {np.median(starts):g}. If the clock runs on "
            "from game to game, restart it at 0 for each."
        )


def _about_cells(log: "PlayLog", metric: Metric, cell_size: float) -> Iterator[str]:
    visits = int(log.episodes.visits.max())
    if not log.cells_seen:
        yield "No row has a position, so spatial diversity is 0. Log each opponent's x and y."
    elif log.cells_seen > metric.cells:
        yield (
            f"Opponents visit {log.cells_seen:,} cells, more than the {metric.cells:,} given, "
            "which overstates spatial diversity. Check the cell count and the cell size."
        )
    elif log.cells_seen < _FEW_CELLS <= visits:
        yield (
            f"All visits fall in {log.cells_seen} of the cells of size {cell_size:g}. "
            "If the world is wider than that, use a smaller cell size."
        )
    elif log.cells_seen > _CELLS_PER_VISIT * visits > 0:
        yield (
            f"No game has over {visits:,} visits, far too few to cover {log.cells_seen:,} "
            f"cells of size {cell_size:g}. Use a cell size near an opponent's width."
        )
