"""Off-line evolution of ghosts that are good at killing."""

from typing import Any, Self

import numpy as np

from ..._arrays import Floats
from ..._core.errors import SparringError, require_integer, require_number, shown, warn
from ..._core.fields import Field
from ..._core.files import PathLike
from ...evolve import OfflineEvolution
from ..batch import play_batch
from ..game import PlayerFunction, PlayerLike, function_name, load_player
from ..ghosts.inputs import weight_per_gene
from ..ghosts.lineup import load_team
from ..players import Player, scripted_player
from ..seeds import checked_seed, derive_seed
from ..session import Session
from ..stages import Stage, StageLike
from ..teams import PAPER_PACE, Team, ghost_network, pack_teams

_PLAY_OFF_GAMES = 200
_SETTINGS = ("seed", "hidden", "games", "fitness_exponent", "pace")
_EVOLUTION_SETTINGS = ("population", "survival", "mutation_rate", "weight_limit")


class Training:
    """Off-line evolution of ghosts that kill quickly. Each genome plays as four clones.

    Args:
        stage: As for `Session`.
        player: As for `evaluate`. A Python function's games are played one by one, far more slowly.
        seed: The same seed gives the same run.
        start: A neural team, its file or "trained", to breed from in place of random genomes.
        hidden: How many hidden neurons a ghost has. By default the start's, or else 5.
        games: How many games each genome plays in a generation.
        fitness_exponent: A kill scores the share of t_max that was left, to this power.
        pace: The share of steps on which the ghosts move. By default the start's, or else 0.5.
        inputs: "cells", or "scaled" for offsets divided by the stage's width and height. The saved
            weights are still for cells, and do not rescale on another stage.
        threads: How many play at once. By default, one for each core.
        evolution: Further options, for `sparring.evolve.OfflineEvolution`.
    """

    def __init__(
        self,
        stage: StageLike = "normal",
        player: PlayerLike = "rb",
        *,
        seed: int = 0,
        start: PathLike | Team | None = None,
        hidden: int | None = None,
        games: int = 10,
        fitness_exponent: float = 0.25,
        pace: float | None = None,
        inputs: str = "cells",
        threads: int | None = None,
        **evolution: Any,
    ) -> None:
        self.stage = Stage.load(stage)
        self.player = load_player(player)
        self.seed = checked_seed(seed)
        self._start_name = None if start is None else str(start)
        team = None if start is None else _starting_team(start, self.stage, hidden)
        if hidden is None:
            hidden = int(team._record["neurons"]) if team else 5
        if pace is None:
            pace = team.pace if team else PAPER_PACE
        self.hidden = hidden
        self.games = require_integer("games", games, 1, 10_000)
        self.fitness_exponent = require_number("fitness_exponent", fitness_exponent, 0.001)
        self.pace = Team("random", pace=pace).pace
        self._threads = threads
        self.inputs = inputs
        self._weight_per_gene = weight_per_gene(inputs, self.stage, ghost_network(hidden))
        genes = len(self._weight_per_gene)
        if team:
            evolution["start"] = np.unique(team.genomes, axis=0) / self._weight_per_gene
        self._evolution = OfflineEvolution(genes, seed=derive_seed(seed, "breeding"), **evolution)

    @property
    def generation(self) -> int:
        """How many generations have been run."""
        return self._evolution.generation

    @property
    def settings(self) -> dict[str, Any]:
        """What this run was started with, by argument name."""
        return {
            "stage": self.stage.name,
            "player": _player_name(self.player),
            "start": self._start_name,
            "inputs": self.inputs,
            **{name: getattr(self, name) for name in _SETTINGS},
            **{name: getattr(self._evolution, name) for name in _EVOLUTION_SETTINGS},
        }

    def step(self) -> float:
        """Runs one generation. Returns its best fitness."""
        seed = derive_seed(self.seed, "generation", self.generation)
        fitnesses = self._fitnesses(self._evolution.ask(), self.games, seed)
        self._evolution.tell(fitnesses)
        return float(fitnesses.max())

    def team(self) -> Team:
        """Four clones of the best genome, with notes from which `resume` can go on.

        Ten games crown a lucky genome as often as a good one, so the survivors play off.
        """
        champion = self._evolution.best
        survivors = self._evolution.survivors
        if len(survivors) > 1:
            seed = derive_seed(self.seed, "play-off")
            champion = survivors[self._fitnesses(survivors, _PLAY_OFF_GAMES, seed).argmax()]
        run = {**self.settings, "maze": self.stage.text, "evolution": self._evolution.to_dict()}
        return Team(champion * self._weight_per_gene, pace=self.pace, notes={"training": run})

    @classmethod
    def resume(
        cls, path: PathLike, *, player: PlayerLike | None = None, threads: int | None = None
    ) -> Self:
        """Goes on from the `team()` saved at `path`, exactly as if the run had never stopped.

        A run against a Python function needs it again as `player`: a file never imports code.
        `threads` is as for `Training`.
        """
        notes = Field(Team.load(path).notes, str(path), "notes")
        if "training" not in notes:
            raise notes.error("no run is saved here. Resume from a team that training wrote.")
        run = notes["training"]
        opponent = _resumed_player(run["player"], player, path)
        with run.blamed():
            training = cls(
                Stage.parse(run["maze"].text(), name=run["stage"].text()),
                opponent,
                inputs=run.get("inputs", "cells").text(),
                threads=threads,
                **{name: run[name].value for name in _SETTINGS},
            )
        evolution = OfflineEvolution.from_dict(run["evolution"].value, source=str(path))
        if evolution.genes != training._evolution.genes:
            raise run.error("the genomes do not fit the network. Use an undamaged copy.")
        training._evolution = evolution
        training._start_name = run["start"].text() if "start" in run else None
        return training

    def _fitnesses(self, genomes: Floats, games: int, seed: int) -> Floats:
        """Equation 9, averaged over the games."""
        killed, steps = self._play(genomes * self._weight_per_gene, games, seed)
        time_saved = np.where(killed, 1 - steps / self.stage.t_max, 0)
        fitnesses: Floats = (time_saved**self.fitness_exponent).mean(axis=1)
        return fitnesses

    def _play(self, weights: Floats, games: int, seed: int) -> tuple[Any, Any]:
        """Whether each game ended in a kill, and its steps, with a row for each genome."""
        if isinstance(self.player, Player):
            teams = pack_teams(weights[:, None], self.pace)
            played = play_batch(self.stage, teams, self.player, games, seed, threads=self._threads)
            outcomes: Any = played.outcomes
            return outcomes["killed"], outcomes["steps"]
        rows = []
        for genome in weights:
            session = Session(self.stage, Team(genome, pace=self.pace), seed)
            for _ in range(games):
                session.new_game().play(self.player)
            rows.append(session.episodes)
        return np.array([row.killed for row in rows]), np.array([row.steps for row in rows])


def _starting_team(start: PathLike | Team, stage: Stage, hidden: int | None) -> Team:
    team = load_team(start, stage)
    if team.strategy != "neural":
        raise SparringError(
            f"{start}: {team.strategy} ghosts have no networks to breed from. "
            "Start from 'trained', or a team file from 'sparring pacman train'."
        )
    neurons = team._record["neurons"]
    if hidden not in (None, neurons):
        raise SparringError(
            f"{start}: these ghosts have {neurons} hidden neurons, not {shown(hidden)}. "
            "Leave hidden out, or start from another team."
        )
    return team


def _player_name(player: Player | PlayerFunction) -> str:
    """Only a function's name holds a colon."""
    if isinstance(player, Player):
        return str(player)
    return f"{getattr(player, '__module__', '')}:{function_name(player)}"


def _resumed_player(saved: Field, given: PlayerLike | None, path: PathLike) -> PlayerLike:
    name = saved.text()
    player = None if given is None else load_player(given)
    if ":" not in name:
        if player is not None and _player_name(player) != name:
            raise SparringError(
                f"{path}: this run's player is {shown(name)}. Leave the player out, "
                "or begin a new run with this team as its start."
            )
        with saved.blamed():
            return scripted_player(name)
    if player is None or isinstance(player, Player):
        raise SparringError(
            f"{path}: this run's player is the Python function {shown(name)}, which the file does "
            "not hold. Give it again, with --player or Training.resume(file, player=...)."
        )
    if _player_name(player) != name:
        warn(f"{path}: this run's player was {shown(name)}, and is now {_player_name(player)}.")
    return player


def ghost_class(spatial_diversity: float) -> str:
    """The paper's name for off-line ghosts that cover this much of the maze."""
    if spatial_diversity >= 0.65:
        return "aggressive"
    return "blocking" if spatial_diversity >= 0.55 else "hybrid"
