"""On-line evolution: Yannakakis and Hallam, section 5."""

import math
from typing import Self

from numpy.typing import ArrayLike

from .._arrays import Floats
from .._core.errors import SparringError, require_number
from .._core.fields import JsonObject
from .._core.formats import Format
from .arrays import finite_array, generator_state, new_generator, restore_generator

_FORMAT = Format("sparring.online-evolution", 1)
_SETTINGS = ("mutation_rate", "mutation_scale", "breeding_rate", "random_acceptance")


class OnlineEvolution:
    """Evolves a team while it plays, one member at a time, after Yannakakis and Hallam.

    `genomes` is the team, one member per row. A genome is an array of numbers, such as a
    `Network`'s weights. The same `seed` and calls give the same children.

    Every few seconds, score each member and `ask` for a child. If there is one, try it in the place
    of `weakest`, live or unseen, and `tell` how it did. Then field `genomes` again. Play has room
    for few trials, so start from genomes that act sensibly, such as an `OfflineEvolution`'s best,
    or let the network choose among sensible urges.

    With H the spatial diversity, the fittest member breeds with probability
    `breeding_rate` × (1 − H). Each gene mutates with probability `mutation_rate`, by a Gaussian
    of deviation `mutation_scale` × √(1 − H). The child replaces the least fit member if it scores
    better. For a control without selection, `random_acceptance` is the chance that it does so
    whatever it scored.
    """

    def __init__(
        self,
        genomes: ArrayLike,
        *,
        mutation_rate: float = 0.02,
        mutation_scale: float = 1.0,
        breeding_rate: float = 1.0,
        random_acceptance: float | None = None,
        seed: int | None = None,
    ) -> None:
        self.genomes = finite_array("genomes", genomes, (None, None))
        """The team to field, one member per row."""
        self.mutation_rate = require_number("mutation_rate", mutation_rate, 0, 1)
        self.mutation_scale = require_number("mutation_scale", mutation_scale, 0, 1000)
        self.breeding_rate = require_number("breeding_rate", breeding_rate, 0)
        if random_acceptance is not None:
            random_acceptance = require_number("random_acceptance", random_acceptance, 0, 1)
        self.random_acceptance = random_acceptance
        self.weakest = 0
        """The member whose place the latest child is tried in."""
        self._rng = new_generator(seed)
        self._child: Floats | None = None
        self._fitness_to_beat = 0.0

    def ask(self, fitnesses: ArrayLike, spatial_diversity: float) -> Floats | None:
        """A child to try in the place of `weakest`, or None.

        `fitnesses` has a number for each member, and higher is better. `spatial_diversity` is how
        evenly the team covers the world in the present game, from 0 to 1, as
        `Recorder.spatial_diversity()` gives it.
        """
        scores = finite_array("fitnesses", fitnesses, (len(self.genomes),)).tolist()
        sameness = 1 - require_number("spatial_diversity", spatial_diversity, 0, 1)
        self._child = None
        if self._rng.random() >= self.breeding_rate * sameness:
            return None
        # A random order breaks ties, so that no place in the team is favoured.
        ranked = sorted(self._rng.permutation(len(scores)).tolist(), key=scores.__getitem__)
        self.weakest, self._fitness_to_beat = ranked[0], scores[ranked[0]]
        child: Floats = self.genomes[ranked[-1]].copy()
        mutated = (self._rng.random(len(child)) < self.mutation_rate).nonzero()[0]
        deviation = self.mutation_scale * math.sqrt(sameness)
        child[mutated] += self._rng.normal(0, deviation, len(mutated))
        self._child = child
        return child.copy()

    def tell(self, child_fitness: float, *, to_beat: float | None = None) -> bool:
        """Judges the child. True if it has replaced `genomes[weakest]`.

        `child_fitness` must exceed `to_beat`: by default the weakest fitness that `ask` was given.
        That was scored in other circumstances, so a child can win by luck. To compare like with
        like, give the weakest member the same trial, and pass its fitness as `to_beat`.
        """
        if self._child is None:
            raise SparringError("There is no child to judge. Call tell() after ask() returns one.")
        bar = self._fitness_to_beat if to_beat is None else require_number("to_beat", to_beat)
        accepted = require_number("child_fitness", child_fitness) > bar
        if self.random_acceptance is not None:
            accepted = self._rng.random() < self.random_acceptance
        if accepted:
            self.genomes[self.weakest] = self._child
        self._child = None
        return accepted

    def to_dict(self) -> JsonObject:
        """The settings, the team, any child on trial and the random stream, as plain JSON data."""
        return _FORMAT.stamp(
            {
                **{name: getattr(self, name) for name in _SETTINGS},
                "genomes": self.genomes.tolist(),
                "child": None if self._child is None else self._child.tolist(),
                "weakest": self.weakest,
                "fitness_to_beat": self._fitness_to_beat,
                "random": generator_state(self._rng),
            }
        )

    @classmethod
    def from_dict(cls, data: object, *, source: str = "Saved evolution") -> Self:
        """Goes on exactly from `data`, which `to_dict` gave. `source` names it in errors."""
        saved = _FORMAT.open(data, source)
        settings = {name: saved[name].value for name in ("genomes", *_SETTINGS)}
        with saved.blamed():
            evolution = cls(**settings)
            members, genes = evolution.genomes.shape
            if "child" in saved:
                evolution._child = finite_array("child", saved["child"].value, (genes,))
        evolution.weakest = saved["weakest"].integer(0, members - 1)
        evolution._fitness_to_beat = saved["fitness_to_beat"].number()
        evolution._rng = restore_generator(saved["random"])
        return evolution
