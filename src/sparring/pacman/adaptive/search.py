"""Finds one team by CMA-ES: interesting, busy, and near a kill rate against a few models."""

import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..kernels.records import DOWN, GHOSTS, LEFT, RIGHT, UP
from ..seeds import derive_seed
from ..stage import Stage
from ..team import Floats, Team, ghost_network, pack_teams
from .models import STATUE, Model
from .trials import Trial, play_trial

_NETWORK = ghost_network()
_GENERATIONS = 60
_POPULATION = 20
_GAMES = 12  # for each candidate and model
_PLAY_OFF_GAMES = 60
_STEP_SIZE = 0.4
_INDIVIDUALITY = 0.5  # how far a ghost strays from its team's genome: clones that meet never part

# Costs, in interest.
_MISS_COST = 1.5
_IDLENESS_COST = 0.4
_ALOOFNESS_COST = 0.5
_WANTED_PRESSURE = 0.35
_SPARED_STATUE_COST = 0.1


class Niche(NamedTuple):
    """What one search is for."""

    models: tuple[Model, ...]
    kill_rate: float
    pace: float


def search_team(stage: Stage, niche: Niche, seed: int, stopped: Callable[[], bool]) -> Team | None:
    """None if it was stopped."""
    strategy = _new_strategy(seed)
    for generation in range(_GENERATIONS):
        if stopped():
            return None
        points = strategy.ask()
        fitnesses = _fitnesses(
            stage, niche, _genomes(points), _GAMES, derive_seed(seed, generation)
        )
        strategy.tell(points, (-fitnesses).tolist())
    finalists = _genomes([strategy.mean, *points])
    fitnesses = _fitnesses(stage, niche, finalists, _PLAY_OFF_GAMES, derive_seed(seed, "play-off"))
    return Team(finalists[fitnesses.argmax()], pace=niche.pace)


def import_cma() -> Any:
    """Slow, and only a search needs it."""
    with warnings.catch_warnings(action="ignore"):
        import cma
    return cma


def _new_strategy(seed: int) -> Any:
    rng = np.random.default_rng(seed)
    options = {
        "popsize": _POPULATION,
        "CMA_diagonal": True,  # too few generations to learn a full covariance
        "seed": np.nan,  # with `randn`, leaves NumPy's global generator alone
        "randn": lambda *shape: rng.standard_normal(shape),
        "verbose": -9,
    }
    origin = np.zeros((1 + GHOSTS) * _NETWORK.genes)
    return import_cma().CMAEvolutionStrategy(origin, _STEP_SIZE, options)


def _hunter() -> Floats:
    """Where each search starts: drawn to the player, and half as much away from the next ghost."""
    genome = np.zeros(_NETWORK.genes)
    hidden, output = _NETWORK.layers(genome)
    hidden[:4, :4] = np.diag([0.25, 0.25, 0.5, 0.5])
    for way, axis, sign in ((UP, 1, -1), (DOWN, 1, 1), (LEFT, 0, -1), (RIGHT, 0, 1)):
        output[way, [axis, 2 + axis, -1]] = 2 * sign, -sign, -sign / 2
    return genome


def _gene_scales() -> Floats:
    """Inputs are raw cell offsets, so their weights take the smallest steps."""
    scales = np.full(_NETWORK.genes, 0.5)
    hidden, _ = _NETWORK.layers(scales)
    hidden[:, :-1], hidden[:, -1] = 0.15, 1
    return scales


def _genomes(points: list[Floats]) -> Floats:
    """A point holds a change for the whole team, then one for each ghost."""
    changes = np.reshape(points, (len(points), 1 + GHOSTS, _NETWORK.genes)) * _gene_scales()
    genomes: Floats = _hunter() + changes[:, :1] + _INDIVIDUALITY * changes[:, 1:]
    return genomes.round(2)  # keeps the file small


def _fitnesses(stage: Stage, niche: Niche, genomes: Floats, games: int, key: int) -> Floats:
    teams = pack_teams(genomes, niche.pace)
    merits = [
        _merits(stage, play_trial(stage, teams, model, games, key), niche.kill_rate)
        for model in niche.models
    ]
    spared = 1 - play_trial(stage, teams, STATUE, 1, key).kill_rates
    fitnesses: Floats = np.mean(merits, axis=0) - _SPARED_STATUE_COST * spared
    return fitnesses


def _merits(stage: Stage, trial: Trial, kill_rate: float) -> Floats:
    metric = stage.metric()
    interest = np.array([metric.score(trial.episodes(team)) for team in range(len(trial.conduct))])
    merits: Floats = (
        interest
        - _MISS_COST * (trial.kill_rates - kill_rate) ** 2
        - _IDLENESS_COST * trial.idleness
        - _ALOOFNESS_COST * np.maximum(_WANTED_PRESSURE - trial.pressure, 0)
    )
    return merits
