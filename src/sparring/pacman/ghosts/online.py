"""Ghosts that evolve during play, by the paper's on-line method."""

from dataclasses import dataclass

import numpy as np

from ..._arrays import Floats
from ..._core.errors import require_integer
from ...evolve import OnlineEvolution
from ...interest import Metric
from ..game import Game
from ..kernels.drivers import play_unseen, visit_summary
from ..kernels.records import GAME, GHOSTS, Record
from ..seeds import derive_seed
from ..stages import LONGEST_GAME, Stage
from ..teams import Team, ghost_network, replace_ghost
from .fixed import Ghosts
from .inputs import weight_per_gene
from .periods import Fitness, PeriodLog, load_fitness


@dataclass(frozen=True, kw_only=True)
class Online:
    """Ghosts that evolve during play, by `sparring.evolve.OnlineEvolution`.

    After each period the fittest ghost may breed. Its offspring plays a trial: one period in the
    least fit ghost's place, in an unseen copy of the game. A scripted player plays its own trials,
    and "rb" stands in for a person or a function.

    Args:
        start: The neural team to evolve from. By default, the stage's trained one.
        period: The steps between two judgements of the ghosts.
        mutation_rate: The probability that a gene of an offspring mutates.
        mutation_scale: A mutation's standard deviation, at a spatial diversity of 0.
        breeding_rate: The probability of breeding in a period, at a spatial diversity of 0.
        random_acceptance: For a control: the probability that an offspring is kept, whatever it
            scored.
        random_parents: With `random_acceptance`, a control in which fitness plays no part at all.
        inputs: "cells", or "scaled" for mutation that acts as if offsets were divided by the
            stage's width and height. Use it for a team that was trained that way.
        paired_trial: Whether the worst ghost replays the offspring's trial, to set the fitness to
            beat. Otherwise the offspring must beat that ghost's last period, and may win just by
            meeting an easier position.
        fitness: A function, or `module:name` for one, that scores a `GhostPeriod`. Higher is
            better. By default, the paper's.
    """

    start: Team | None = None
    period: int = 50
    mutation_rate: float = 0.02
    mutation_scale: float = 1.0
    breeding_rate: float = 1.0
    random_acceptance: float | None = None
    random_parents: bool = False
    inputs: str = "cells"
    paired_trial: bool = False
    fitness: Fitness | str | None = None


class OnlineGhosts(Ghosts):
    def __init__(
        self, start: Team, settings: Online, stage: Stage, metric: Metric, seed: int
    ) -> None:
        super().__init__(start)
        self._origin = start, settings, stage, metric
        genomes = start.genomes
        self._record = start._records.copy()[0]
        self._network = ghost_network(int(self._record["neurons"]))
        self._weight_per_gene = weight_per_gene(settings.inputs, stage, self._network)
        self._evolution = OnlineEvolution(
            genomes / self._weight_per_gene,
            mutation_rate=settings.mutation_rate,
            mutation_scale=settings.mutation_scale,
            breeding_rate=settings.breeding_rate,
            random_acceptance=settings.random_acceptance,
            seed=derive_seed(seed, "breeding"),
        )
        self._period = require_integer("period", settings.period, 1, LONGEST_GAME)
        self._metric = metric
        self._random_parents = settings.random_parents
        self._trial_key = derive_seed(seed, "trials")
        self._paired_trial = settings.paired_trial
        own = settings.fitness
        self._log = None if own is None else PeriodLog(load_fitness(own), stage)
        self._copy = np.zeros(1, GAME)
        self._fitnesses = np.zeros(GHOSTS)
        self._steps_left = self._period
        self.trials = 0
        self.replacements = 0

    @property
    def team(self) -> Team:
        return Team(self._evolution.genomes * self._weight_per_gene, pace=self.pace)

    @property
    def record(self) -> Record:
        return self._record

    @property
    def steps_unobserved(self) -> int:
        return 1 if self._log else self._steps_left

    def afresh(self, seed: int) -> Ghosts:
        return OnlineGhosts(*self._origin, seed)

    def rehearse(self, game: Game) -> None:
        super().rehearse(game)
        play_unseen(game.stage._maze, game._state, self._record, self.stand_in._record, 0, 0, 0)

    def observe(self, game: Game, steps: int) -> None:
        # A period runs on across games, so fitness is moved out of the game as it accrues.
        approach = game._state["approach"]
        self._fitnesses += approach
        approach.fill(0)
        self._steps_left -= steps
        if self._log:
            self._log.note_step(game._state)
        if not self._steps_left:
            spatial_diversity = self._metric.spatial_term(
                *visit_summary(game.stage._maze, game._state)
            )
            if self._log:
                approaches = enumerate(self._fitnesses.tolist())
                self._fitnesses[:] = [self._log.fitness(*ghost) for ghost in approaches]
                self._log = self._log.following(game._state)
            if self._random_parents:
                self._fitnesses.fill(0)  # all tied, so chance picks the parent and the place
            child = self._evolution.ask(self._fitnesses, spatial_diversity)
            if child is not None:
                self._try_child(game, child)
            self._fitnesses.fill(0)
            self._steps_left = self._period

    def _try_child(self, game: Game, child: Floats) -> None:
        ghost = self._evolution.weakest
        to_beat = self._trial_fitness(game, ghost) if self._paired_trial else None
        self._field(ghost, child)
        if self._evolution.tell(self._trial_fitness(game, ghost), to_beat=to_beat):
            self.replacements += 1
            game.replacements.append((game.steps, ghost))
        else:
            self._field(ghost, self._evolution.genomes[ghost])
        self.trials += 1

    def _field(self, ghost: int, genome: Floats) -> None:
        replace_ghost(self._record, ghost, self._network, genome * self._weight_per_gene)

    def _trial_fitness(self, game: Game, ghost: int) -> float:
        """Plays a period unseen. The trial's number fixes its luck, so it can be replayed."""
        self._copy[0] = game._state
        copy, player = self._copy[0], self.stand_in._record
        trial = (copy, self._record, player, self._trial_key, self.trials, self._period)
        if self._log:
            log = self._log.following(copy)
            log.play_unseen(*trial)
            return log.fitness(ghost, float(copy["approach"][ghost]))
        play_unseen(game.stage._maze, *trial)
        return float(copy["approach"][ghost])
