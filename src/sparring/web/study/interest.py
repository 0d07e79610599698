"""Measures each Pac-Man version's interest before anyone plays it.

Five minutes of one person's play are too few games, so the scripted players stand in.
"""

import math
from dataclasses import asdict
from pathlib import Path
from statistics import fmean

from ..._core.fields import JsonObject
from ...study.design import Version
from ...study.folder import Study
from ...study.meaning import files_of
from ...study.results import MeasuredInterest
from ..games import game_kind

_PLAYERS = ("cb", "rb", "adv")
"""The three of Yannakakis and Hallam."""
_GAMES_A_PLAYER = 200


def measure_versions(study: Study) -> JsonObject:
    """By version id."""
    return {
        version.id: asdict(_measure(version, study.folder))
        for version in study.design.versions
        if version.game == "pacman"
    }


def _measure(version: Version, folder: Path) -> MeasuredInterest:
    """The mean over the players, who are measured independently."""
    from ...pacman import Adaptive, evaluate  # other studies should not wait for Numba

    stage, ghosts = (_setting(version, name, folder) for name in ("stage", "ghosts"))
    difficulty = version.settings.get("difficulty", "even")
    team = Adaptive(difficulty=difficulty) if ghosts == "adaptive" else ghosts
    runs = [
        evaluate(stage, team, player, games=_GAMES_A_PLAYER, seed=seed)
        for seed, player in enumerate(_PLAYERS)
    ]
    mean = fmean(run.interest for run in runs)
    below = math.hypot(*(run.interest - run.interval[0] for run in runs)) / len(runs)
    above = math.hypot(*(run.interval[1] - run.interest for run in runs)) / len(runs)
    games = _GAMES_A_PLAYER * len(runs)
    return MeasuredInterest(mean, (mean - below, mean + above), games, _PLAYERS)


def _setting(version: Version, name: str, folder: Path) -> str | Path:
    known = game_kind(version.game).menu[name].options
    value: str = version.settings.get(name, next(iter(known)))
    return folder / value if value not in known and value in files_of(version, folder) else value
