"""What each search for a team is for."""

from typing import NamedTuple

from ..seeds import derive_seed
from .models import MODELS, Model

# Multiples of unrelated irrationals fill a space evenly, however few are taken.
_STRIDES = (0.6180339887, 0.4142135624, 0.7320508076)
_WEAK_BIAS = 1.35  # a team that spares a weak player without idling is the hardest to find
_HUNTS_PER_PATROL = 8


class Niche(NamedTuple):
    models: tuple[Model, Model]
    """Of like skill and unlike style, so that the team cannot lean on one player's habits."""
    kill_rate: float
    pace: float
    skill: float
    """From 0 for the weakest models to 1 for the strongest."""
    patrols: bool = False
    """Whether the team may roam and not hunt. Any hunter catches a player who never dodges."""


def plan_search(number: int, seed: int) -> tuple[Niche, int]:
    """The niche and the seed of one search."""
    patrols, place = divmod(number, _HUNTS_PER_PATROL + 1)
    if place == _HUNTS_PER_PATROL:
        return _patrol(patrols), derive_seed(seed, "patrol", patrols)
    return _hunt(number - patrols), derive_seed(seed, "search", number - patrols)


def _spread(number: int) -> list[float]:
    return [(0.5 + number * stride) % 1 for stride in _STRIDES]


def _hunt(number: int) -> Niche:
    rank, speed, toughness = _spread(number)
    skill = rank**_WEAK_BIAS
    first = int(skill * (len(MODELS) - 1))
    return Niche(
        models=(MODELS[first], MODELS[first + 1]),
        # Teams for one skill are tough for the next below, so only the top needs tough ones.
        kill_rate=0.2 + 0.25 * skill + 0.35 * toughness,
        pace=round(min(0.42 + 0.3 * skill + 0.38 * speed, 1), 2),
        skill=skill,
    )


def _patrol(number: int) -> Niche:
    """Slow ghosts spare a player who wanders. One who rushes needs ghosts quick to give way."""
    _, speed, toughness = _spread(number)
    rushes = number % 2
    return Niche(
        models=(MODELS[rushes], MODELS[rushes + 2]),
        kill_rate=0.3 + 0.2 * toughness,
        pace=round(0.35 + 0.15 * rushes + 0.3 * speed, 2),
        skill=0,
        patrols=True,
    )
