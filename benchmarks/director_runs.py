"""Runs of games for the director and for the methods that it is compared with."""

import functools
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from sparring.interest import Episodes
from sparring.pacman import Session, Stage, Team, evaluate
from sparring.pacman.seeds import derive_seed

from .director_harness import Bot, play, seed_bots

GAMES = 60
SETTLED = slice(10, GAMES)
_LADDER = [Team("near-optimal", pace=rung / 10) for rung in range(1, 11)]
_AUDITIONS = ("rb@0.6", "rb@0.3", "rb", "adv", "expert@0.1", "expert")


class Run(NamedTuple):
    episodes: Episodes
    fielded: Sequence[Team] = ()


Method = Callable[[str, Sequence[Bot], int], Run]
"""From a stage, the player of each game and a seed."""


def _session(stage: str, ghosts: str | Team, seed: int) -> Session:
    seed_bots(derive_seed(seed, stage) % 2**32)
    return Session(stage, ghosts, seed)


def _against(ghosts: str | Team, stage: str, bots: Sequence[Bot], seed: int) -> Run:
    session = _session(stage, ghosts, seed)
    for bot in bots:
        play(session.new_game(), bot)
    return Run(session.episodes)


def directed(stage: str, bots: Sequence[Bot], seed: int) -> Run:
    session, fielded = _session(stage, "adaptive", seed), []
    for bot in bots:
        play(session.new_game(), bot)
        assert session.team is not None
        fielded.append(session.team)
    return Run(session.episodes, fielded)


def _ladder(stage: str, bots: Sequence[Bot], seed: int) -> Run:
    """A tenth faster after each game survived, and a tenth slower after each kill."""
    rungs = [_session(stage, team, derive_seed(seed, n)) for n, team in enumerate(_LADDER)]
    rung, games = 4, []
    for bot in bots:
        game = rungs[rung].new_game()
        play(game, bot)
        games.append(rungs[rung].episodes[-1:])
        rung = max(rung - 1, 0) if game.killed else min(rung + 1, len(rungs) - 1)
    return Run(Episodes.join(games))


@functools.cache
def _best_team(stage: str) -> Team:
    """The roster's team with the highest mean interest over a spread of built-in players."""
    director = Session(stage, "adaptive").director
    assert director is not None
    return max(
        map(Team.from_dict, director.roster.data.values()),
        key=lambda team: sum(evaluate(stage, team, p, games=50).interest for p in _AUDITIONS),
    )


METHODS: dict[str, Method] = {
    "director": directed,
    "up/down ladder": _ladder,
    "best single team": lambda stage, bots, seed: _against(_best_team(stage), stage, bots, seed),
    "on-line evolution": functools.partial(_against, "online"),
    "followers": functools.partial(_against, "follower"),
}


class Alone(NamedTuple):
    """A fielded team, replayed by itself against the same player on fresh games."""

    fielded: int
    """In how many settled games."""
    kill_rate: float
    interest: float
    spatial_diversity: float
    least_travel: float
    """The cells that its least travelled ghost visits in a game, on average."""


def replay_alone(stage: str, bot: Bot, runs: Sequence[Run], seed: int) -> list[Alone]:
    metric = Stage.load(stage).metric()
    replays: list[Alone] = []
    for team, fielded in Counter(team for run in runs for team in run.fielded[SETTLED]).items():
        session = _session(stage, team, derive_seed(seed, "alone", len(replays)))
        travel = np.mean([play(session.new_game(), bot) for _ in range(GAMES)[SETTLED]])
        games = session.episodes
        figures = games.killed.mean(), metric.score(games), metric.spatial_terms(games).mean()
        replays.append(Alone(fielded, *map(float, (*figures, travel))))
    return replays
