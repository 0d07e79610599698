"""A team's four networks, run side by side. `evolve.Network.scores` is the plain equivalent."""

import math

from .compiler import inlined
from .lanes import Lanes, load, maximum, minimum, multiply_add, power_of_two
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
        total = multiply_add(load(into[0]), px, multiply_add(load(into[1]), py, load(into[4])))
        total = multiply_add(load(into[2]), cx, multiply_add(load(into[3]), cy, total))
        activity = _sigmoid(total)
        up = multiply_add(load(out[0]), activity, up)
        down = multiply_add(load(out[1]), activity, down)
        left = multiply_add(load(out[2]), activity, left)
        right = multiply_add(load(out[3]), activity, right)
    return up, down, left, right


@inlined
def _sigmoid(z: Lanes) -> Lanes:
    """To float32's precision, by a Taylor series: the C library's exp takes one lane at a time."""
    exponent = minimum(maximum(z * -_LOG2_E, -60), 60)
    whole = (exponent + _ROUNDER) - _ROUNDER
    f = exponent - whole
    square = f * f
    high = multiply_add(square, _C6, multiply_add(f, _C5, _C4))
    middle = multiply_add(square, high, multiply_add(f, _C3, _C2))
    two_to_the_f = multiply_add(square, middle, multiply_add(f, _C1, 1))
    return 1 / multiply_add(power_of_two(whole), two_to_the_f, 1)
