"""Makes a roster of some teams, by playing fresh games against every model."""

import hashlib
import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from ...director import Roster
from ..seeds import derive_seed
from ..stage import Stage
from ..team import Team
from .models import MODELS, STATUE
from .trials import Trial, episodes_of, play_trial

MOST_IDLENESS = 0.3  # a ghost that walks a corridor at random is stalled a little more often
_CONTESTED = (0.2, 0.8)  # the kill rates at which a director may field a team

PLAIN_TEAMS = tuple(
    Team(strategy, pace=pace)
    for strategy in ("follower", "near-optimal")
    for pace in (0.2, 0.35, 0.5, 0.65, 0.8, 0.92)
)
"""In every roster, so that it has a range from the start. They always make for the player."""


def measure_roster(
    stage: Stage, teams: Sequence[Team], *, games: int, seed: int, threads: int
) -> Roster:
    """The plain teams, and those of `teams` whose every ghost keeps busy."""
    teams = [*PLAIN_TEAMS, *teams]
    records = np.concatenate([team._records for team in teams])
    key = derive_seed(seed, "fresh")
    statue = play_trial(stage, records, STATUE, 1, key)
    with ThreadPoolExecutor(threads) as pool:
        trials = list(pool.map(lambda model: play_trial(stage, records, model, games, key), MODELS))

    # A team may spare a player who stands still only if the weakest model has need of it.
    purposeful = (statue.kill_rates > 0) | (trials[0].kill_rates <= _CONTESTED[1])
    admitted = (_idleness(trials) <= MOST_IDLENESS) & purposeful
    admitted[: len(PLAIN_TEAMS)] = True
    rows = {_name(teams[row], stage): row for row in np.flatnonzero(admitted).tolist()}
    by_model = {model.name: trial for model, trial in zip(MODELS, trials, strict=True)}
    return Roster.from_episodes(
        {
            name: {model: episodes_of(trial.outcomes[row]) for model, trial in by_model.items()}
            for name, row in rows.items()
        },
        stage.metric(),
        prior={model.name: model.prior for model in MODELS},
        data={name: teams[row].to_dict() for name, row in rows.items()},
        notes={"stage": stage.name, "maze": stage.text, "seed": seed},
    )


def _idleness(trials: list[Trial]) -> np.ndarray:
    """Each team's worst, over the models that it could be picked for."""
    kill_rates = np.array([trial.kill_rates for trial in trials])
    contested = (kill_rates >= _CONTESTED[0]) & (kill_rates <= _CONTESTED[1])
    idleness = np.array([trial.idleness for trial in trials])
    return np.asarray(np.where(contested, idleness, idleness.mean(axis=0)).max(axis=0))


def _name(team: Team, stage: Stage) -> str:
    """Unique to the team and the stage, since a profile keeps a tally under it."""
    digest = hashlib.blake2b(json.dumps([stage.text, team.to_dict()]).encode(), digest_size=3)
    return f"{team.strategy}-{team.pace:g}-{digest.hexdigest()}"
