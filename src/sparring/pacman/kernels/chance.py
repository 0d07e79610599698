"""Random streams (SplitMix64), cheap enough to give each side of each game its own."""

import numpy as np

from .compiler import inlined
from .lanes import Lanes, lane
from .records import STAY, Record

_GAMMA = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIX = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MIX = np.uint64(0x94D049BB133111EB)

# Twelve slots share out evenly among one, two, three or four directions.
_SLOTS = 12
_MEMBERS = [[way for way in range(4) if ways >> way & 1] or [STAY] for ways in range(16)]
_DIRECTION_IN_SLOT = np.array([members * (_SLOTS // len(members)) for members in _MEMBERS], "u1")


@inlined
def _mix(word: np.uint64) -> np.uint64:
    word = (word ^ (word >> np.uint64(30))) * _FIRST_MIX
    word = (word ^ (word >> np.uint64(27))) * _SECOND_MIX
    return word ^ (word >> np.uint64(31))


@inlined
def stream_start(key: int, number: int) -> np.uint64:
    return _mix(_mix(np.uint64(key)) + np.uint64(number) * _GAMMA)


@inlined
def _draw(stream: Record) -> np.int64:
    """32 random bits."""
    stream[0] += _GAMMA
    return np.int64(_mix(stream[0]) >> np.uint64(32))


@inlined
def uniform(stream: Record) -> float:
    return float(_draw(stream)) * 2.0**-32


@inlined
def any_direction(stream: Record, ways: int) -> int:
    """One of the directions whose bit is set in `ways`, uniformly."""
    return int(_DIRECTION_IN_SLOT[ways & 15, _draw(stream) * _SLOTS >> 32])


@inlined
def weighted_direction(stream: Record, weights: Lanes) -> int:
    """A direction in proportion to its lane of `weights`, of which one must be above 0."""
    first = float(lane(weights, 0))
    second = first + lane(weights, 1)
    third = second + lane(weights, 2)
    point = np.float64(uniform(stream)) * (third + lane(weights, 3))
    return int(point >= first) + int(point >= second) + int(point >= third)
