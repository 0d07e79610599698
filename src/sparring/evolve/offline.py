"""Off-line evolution: Yannakakis and Hallam, section 4."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .._arrays import Floats
from .._core.errors import SparringError, require_integer, require_number
from .._core.fields import JsonObject
from .._core.formats import Format
from .arrays import finite_array, generator_state, new_generator, restore_generator

_FORMAT = Format("sparring.offline-evolution", 1)
_SETTINGS = ("genes", "population", "survival", "mutation_rate", "weight_limit")
_MOST_WEIGHTS = 10_000_000


class OfflineEvolution:
    """Elitist evolution: `ask` for genomes, play them, and `tell` their fitnesses.

    It is Yannakakis and Hallam's way to breed opponents before play. A genome is an array of
    numbers, such as a `Network`'s weights. Repeat for many generations, and then take `best`.

    Args:
        genes: How many numbers a genome holds.
        population: How many genomes a generation holds. Population × genes is at most 10 million.
        survival: The best share, from 0 to 1, which lives on unchanged and refills the population
            in equal shares. At least one genome survives.
        mutation_rate: The probability that a gene of an offspring is redrawn.
        weight_limit: Genes are drawn between minus and plus this.
        start: Genomes, one per row, that join the first generation and breed the rest of it.
            Without them it is random.
        seed: The same seed and fitnesses give the same genomes.
    """

    def __init__(
        self,
        genes: int,
        *,
        population: int = 80,
        survival: float = 0.1,
        mutation_rate: float = 0.02,
        weight_limit: float = 5.0,
        start: ArrayLike | None = None,
        seed: int | None = None,
    ) -> None:
        self.genes = require_integer("genes", genes, 1, _MOST_WEIGHTS // 2)
        self.population = require_integer("population", population, 2, _MOST_WEIGHTS // self.genes)
        self.survival = require_number("survival", survival, 0, 1)
        self.mutation_rate = require_number("mutation_rate", mutation_rate, 0, 1)
        self.weight_limit = require_number("weight_limit", weight_limit, 0, 1_000_000)
        self.generation = 0
        self.survivors: Floats = np.empty((0, genes))
        """The last generation's best genomes, fittest first."""
        if start is not None:
            self.survivors = finite_array("The starting genomes", start, (None, self.genes))
            if len(self.survivors) > self.population:
                raise SparringError(
                    f"{len(self.survivors):,} starting genomes do not fit in a population of "
                    f"{self.population:,}. Raise the population."
                )
        self._rng = new_generator(seed)
        self._asked: Floats | None = None

    @property
    def best(self) -> Floats:
        """The last generation's fittest genome. Its fitness was partly luck: measure it again."""
        if not len(self.survivors):
            raise SparringError("No generation has been judged yet. Call ask(), then tell().")
        return np.array(self.survivors[0])

    def ask(self) -> Floats:
        """This generation's genomes, one per row. The same ones until `tell` is called."""
        if self._asked is None:
            self._asked = self._breed()
        return self._asked.copy()

    def tell(self, fitnesses: ArrayLike) -> None:
        """`fitnesses` has a number for each genome, in the order asked. Higher is better."""
        if self._asked is None:
            raise SparringError("There is nothing to judge. Call ask() before each tell().")
        scores = finite_array("fitnesses", fitnesses, (self.population,))
        kept = max(1, round(self.survival * self.population))
        self.survivors = self._asked[np.argsort(-scores, kind="stable")[:kept]]
        self._asked = None
        self.generation += 1

    def _breed(self) -> Floats:
        if not len(self.survivors):
            return self._random_genes((self.population, self.genes))
        genomes: Floats = self.survivors[np.arange(self.population) % len(self.survivors)]
        offspring = genomes[len(self.survivors) :]
        mutated = self._rng.random(offspring.shape) < self.mutation_rate
        offspring[mutated] = self._random_genes((int(mutated.sum()),))
        return genomes

    def _random_genes(self, shape: tuple[int, ...]) -> Floats:
        return self._rng.uniform(-self.weight_limit, self.weight_limit, shape)

    def to_dict(self) -> JsonObject:
        """The settings, the genomes and the random stream, as plain JSON data."""
        return _FORMAT.stamp(
            {
                **{name: getattr(self, name) for name in _SETTINGS},
                "generation": self.generation,
                "survivors": self.survivors.tolist(),
                "asked": None if self._asked is None else self._asked.tolist(),
                "random": generator_state(self._rng),
            }
        )

    @classmethod
    def from_dict(cls, data: object, *, source: str = "Saved evolution") -> Self:
        """Goes on exactly from `data`, which `to_dict` gave. `source` names it in errors."""
        saved = _FORMAT.open(data, source)
        settings = {name: saved[name].value for name in _SETTINGS}
        with saved.blamed():
            evolution = cls(**settings)
            if saved["survivors"].items(0, evolution.population):
                shape = (None, evolution.genes)
                evolution.survivors = finite_array("survivors", saved["survivors"].value, shape)
            if "asked" in saved:
                whole = (evolution.population, evolution.genes)
                evolution._asked = finite_array("asked", saved["asked"].value, whole)
        evolution.generation = saved["generation"].integer(0, 2**53)
        evolution._rng = restore_generator(saved["random"])
        return evolution
