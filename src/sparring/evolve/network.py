"""A fully connected sigmoid network whose weights are one flat genome."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._arrays import Floats
from .._core.errors import require_integer
from .arrays import finite_array


@dataclass(frozen=True)
class Network:
    """The shape of a fully connected sigmoid network. A genome supplies its weights.

    It takes `inputs` numbers, through one layer of `hidden` neurons, to `outputs` neurons.
    """

    inputs: int
    hidden: int
    outputs: int

    def __post_init__(self) -> None:
        for name in ("inputs", "hidden", "outputs"):
            require_integer(name, getattr(self, name), 1)

    @property
    def genes(self) -> int:
        """The length of a genome."""
        return self.hidden * (self.inputs + 1) + self.outputs * (self.hidden + 1)

    def layers(self, genomes: Floats) -> tuple[Floats, Floats]:
        """Views of the hidden and output layers. Each row is a neuron's weights, then its bias.

        `genomes` is one genome, or an array with a genome along its last axis.
        """
        split = self.hidden * (self.inputs + 1)
        batch = genomes.shape[:-1]
        return (
            genomes[..., :split].reshape(*batch, self.hidden, self.inputs + 1),
            genomes[..., split:].reshape(*batch, self.outputs, self.hidden + 1),
        )

    def scores(self, genome: ArrayLike, inputs: ArrayLike) -> Floats:
        """The outputs before their sigmoid, which keeps their order but saturates into ties.

        `genome` holds `genes` weights, and `inputs` a number for each input.
        """
        hidden, output = self.layers(finite_array("The genome", genome, (self.genes,)))
        sums = hidden[:, :-1] @ finite_array("inputs", inputs, (self.inputs,)) + hidden[:, -1]
        activity = 0.5 + 0.5 * np.tanh(sums / 2)  # the sigmoid, in a form that cannot overflow
        scores: Floats = output[:, :-1] @ activity + output[:, -1]
        return scores
