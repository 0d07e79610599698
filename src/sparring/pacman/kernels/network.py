"""A team's four networks, run side by side. `evolve.Network.scores` is the plain equivalent."""

import math

from .compiler import inlined
from .lanes import Lanes, load, maximum, minimum, power_of_two
from .records import Record

_LOG2_E = 1 / math.log(2)
_ROUNDER = 1.5 * 2**23  # a float32 this large has no fraction, so adding it rounds
_C1, _C2, _C3, _C4, _C5, _C6 = (math.log(2) ** n / math.factorial(n) for n in range(1, 7))


@inlined
def network_scores(
    team: Record, px: Lanes, py: Lanes, cx: Lanes, cy: Lanes
) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    bias = team.output[team.neurons]
    up, down, left, right = load(bias[0]), load(bias[1]), load(bias[2]), load(bias[3])
    for neuron in range(team.neurons):
        into, out = team.hidden[neuron], team.output[neuron]
        player_part = load(into[0]) * px + load(into[1]) * py + load(into[4])
        activity = _sigmoid(player_part + (load(into[2]) * cx + load(into[3]) * cy))
        up += load(out[0]) * activity
        down += load(out[1]) * activity
        left += load(out[2]) * activity
        right += load(out[3]) * activity
    return up, down, left, right


@inlined
def _sigmoid(z: Lanes) -> Lanes:
    """To float32's precision, by a Taylor series: the C library's exp takes one lane at a time."""
    exponent = minimum(maximum(z * -_LOG2_E, -60), 60)
    whole = (exponent + _ROUNDER) - _ROUNDER
    f = exponent - whole
    square = f * f
    low = (1 + _C1 * f) + square * (_C2 + _C3 * f)
    high = (_C4 + _C5 * f) + square * _C6
    return 1 / (1 + power_of_two(whole) * (low + square * square * high))
