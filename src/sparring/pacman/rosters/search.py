"""Finds teams of hunters: a ladder made by hand, and searches by CMA-ES that start from it.

Interest alone is a poor guide: its best score goes to a coin toss between an instant kill and none.
So a search also pays for early kills, for stalling and for keeping away from the player.
"""

import warnings
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..._arrays import Floats
from ..seeds import derive_seed
from ..stages import Stage
from ..teams import Hunters, Team
from .models import MODELS, Model
from .trials import Trial, episodes_of, play_trial, spared_loiterers

_NUMBERS = ("pace", "pack", "opening", "hunt", "roam", "shyness")
_ANCHORS = np.array(
    [
        (0.65, 1.0, 0.20, 12, 90, 10),
        (0.50, 1.0, 0.18, 26, 60, 8),
        (0.45, 1.3, 0.17, 40, 40, 5),
        (0.50, 2.0, 0.17, 46, 34, 4),
        (0.60, 3.2, 0.17, 48, 40, 5),
        (0.76, 4.0, 0.17, 46, 50, 7),
        (0.92, 4.0, 0.17, 48, 54, 7),
        (1.00, 4.0, 0.17, 58, 46, 7),
        (1.00, 4.0, 0.17, 90, 14, 1),
    ]
)
"""From gentle to deadly. Gentle ghosts are not slow: they hunt briefly, and give way between.
Fierce ones leave long calms, or a strong player would only flee and never clear the maze."""
_LOWEST = np.array([0.4, 1, 0.15, 12, 10, 0])
_HIGHEST = np.array([1, 4, 0.25, 100, 90, 10])
"""Left free, a search finds one early hunt and then peace, which scores well and plays badly."""
_STEPS = np.array([0.07, 0.5, 0.015, 9, 10, 1.5])
_RUNGS = 25

# Multiples of unrelated irrationals fill a space evenly, however few are taken.
_STRIDES = (0.6180339887, 0.4142135624)
_GENERATIONS, _POPULATION = 10, 10
_GAMES = 24  # for each candidate and model
_PLAY_OFF_GAMES = 80
_LOITERING_GAMES = 4

# Costs and gains, in interest.
_MISS_COST = 2.5
_EARLY_COST, _TOLERATED_EARLY_KILLS = 1.0, 0.05
_STALLING_COST, _TOLERATED_IDLENESS = 2.5, 0.18
_ALOOFNESS_COST, _WANTED_PRESSURE = 0.3, 0.3
_LOITERING_COST = 1.0
_CLEARING_GAIN, _WANTED_CLEARS = 0.3, 0.35


def _team(numbers: Floats) -> Team:
    named = dict(zip(_NUMBERS, np.clip(numbers, _LOWEST, _HIGHEST).round(2).tolist(), strict=True))
    pace = named.pop("pace")
    return Team(Hunters(**named), pace=pace)


_LADDER_NUMBERS = np.transpose(
    [
        np.interp(np.linspace(0, len(_ANCHORS) - 1, _RUNGS), range(len(_ANCHORS)), column)
        for column in _ANCHORS.T
    ]
)
LADDER = tuple(map(_team, _LADDER_NUMBERS))
"""In every roster, so that it has its whole range from the start."""


class Niche(NamedTuple):
    """What one search is for."""

    models: tuple[Model, Model]
    """Of like skill and unlike style, so that the team cannot lean on one player's habits."""
    kill_rate: float


def plan_search(number: int, seed: int) -> tuple[Niche, int]:
    """The niche and the seed of one search."""
    skill, toughness = ((0.5 + number * stride) % 1 for stride in _STRIDES)
    first = int(skill * (len(MODELS) - 1))
    niche = Niche((MODELS[first], MODELS[first + 1]), kill_rate=0.25 + 0.5 * toughness)
    return niche, derive_seed(seed, "search", number)


def search_team(stage: Stage, niche: Niche, seed: int, stopped: Callable[[], bool]) -> Team | None:
    """None if it was stopped."""
    rungs = _fitnesses(stage, niche, LADDER, _GAMES, derive_seed(seed, "ladder"))
    start = _LADDER_NUMBERS[rungs.argmax()]
    strategy = _new_strategy(np.random.default_rng(seed))
    finalists = [_team(start)]
    for generation in range(_GENERATIONS):
        if stopped():
            return None
        points = strategy.ask()
        teams = [_team(start + _STEPS * point) for point in points]
        fitnesses = _fitnesses(stage, niche, teams, _GAMES, derive_seed(seed, generation))
        strategy.tell(points, (-fitnesses).tolist())
        finalists.append(_team(start + _STEPS * strategy.mean))
    # So few games crown luck as often as merit, so each generation's centre plays off.
    fitnesses = _fitnesses(stage, niche, finalists, _PLAY_OFF_GAMES, derive_seed(seed, "play-off"))
    return finalists[fitnesses.argmax()]


def import_cma() -> Any:
    """Slow, and only a search needs it."""
    with warnings.catch_warnings(action="ignore"):
        import cma
    return cma


def _new_strategy(rng: np.random.Generator) -> Any:
    options = {
        "popsize": _POPULATION,
        "seed": np.nan,  # with `randn`, leaves NumPy's global generator alone
        "randn": lambda *shape: rng.standard_normal(shape),
        "verbose": -9,
    }
    import cma

    return cma.CMAEvolutionStrategy(np.zeros(len(_NUMBERS)), 1, options)


def _fitnesses(stage: Stage, niche: Niche, teams: Sequence[Team], games: int, key: int) -> Floats:
    trials = [play_trial(stage, teams, model, games, key) for model in niche.models]
    outcomes = np.concatenate([trial.outcomes for trial in trials], axis=1)
    metric = stage.metric()
    interest = np.array([metric.score(episodes_of(row)) for row in outcomes])
    costs = np.mean([_costs(trial, niche) for trial in trials], axis=0)
    spared = spared_loiterers(stage, teams, _LOITERING_GAMES, key)
    fitnesses: Floats = interest - costs - _LOITERING_COST * spared
    return fitnesses


def _costs(trial: Trial, niche: Niche) -> Floats:
    costs: Floats = (
        _MISS_COST * (trial.kill_rates - niche.kill_rate) ** 2
        + _EARLY_COST * np.maximum(trial.early_kills - _TOLERATED_EARLY_KILLS, 0)
        + _STALLING_COST * np.maximum(trial.idleness - _TOLERATED_IDLENESS, 0)
        + _ALOOFNESS_COST * np.maximum(_WANTED_PRESSURE - trial.pressure, 0)
        - _CLEARING_GAIN * np.minimum(trial.clear_rates, _WANTED_CLEARS)
    )
    return costs
