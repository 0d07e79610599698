"""Measures each Pac-Man version's interest before anyone plays it.

Five minutes of one person's play are too few games, so the scripted players stand in.
"""

import math
from dataclasses import asdict
from statistics import fmean

from ..._core.fields import Field, JsonObject
from ...study.design import Version
from ...study.folder import Study
from ...study.results import MeasuredInterest

_PLAYERS = ("cb", "rb", "adv")
"""The three of Yannakakis and Hallam."""
_GAMES_A_PLAYER = 200


def measure_versions(study: Study) -> JsonObject:
    """By version id."""
    return {
        version.id: asdict(_measure(version, study))
        for version in study.design.versions
        if version.game == "pacman"
    }


def _measure(version: Version, study: Study) -> MeasuredInterest:
    """The mean over the players, who are measured independently."""
    from ...pacman import evaluate  # other studies should not wait for Numba
    from ...pacman.live.settings import stage_and_ghosts

    settings = Field(version.settings, study.source)
    runs = [
        evaluate(
            *stage_and_ghosts(settings, study.folder), player, games=_GAMES_A_PLAYER, seed=seed
        )
        for seed, player in enumerate(_PLAYERS)
    ]
    mean = fmean(run.interest for run in runs)
    below = math.hypot(*(run.interest - run.interval[0] for run in runs)) / len(runs)
    above = math.hypot(*(run.interval[1] - run.interest for run in runs)) / len(runs)
    games = _GAMES_A_PLAYER * len(runs)
    return MeasuredInterest(mean, (mean - below, mean + above), games, _PLAYERS)
