"""Measures the interest of any ghosts against any player."""

import functools
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from .._core.errors import require_integer
from .._core.fields import JsonObject
from .._core.files import PathLike
from ..interest import Episodes, Interest, LoggedGame, Recorder, write_log
from .batch import play_batch, thread_count
from .game import Game, PlayerLike, load_player
from .ghosts.fixed import FunctionGhosts
from .ghosts.lineup import GhostsLike
from .players import Player
from .seeds import derive_seed
from .session import Session, heat_map, warm_up
from .stages import Cell, StageLike
from .teams import Team

MOST_GAMES = 100_000_000
RUNS = 10  # for ghosts that learn, whose games depend on each other
_REPLAYED_GAMES = 5
_STEPS_PER_SHARE = 8_000_000  # a fraction of a second, so that Ctrl-C and progress stay prompt


@dataclass(frozen=True)
class Evaluation(Interest):
    """What `evaluate` found: an `Interest`, and the games behind it.

    `steps` counts the steps of all games, and `heat` the ghosts' visits to each cell. For ghosts
    that learn, the figures are means over `runs` runs of `games` games, and `steps`, `heat` and
    `episodes` cover every run.
    """

    steps: int
    seconds: float
    """Spent on simulation alone."""
    episodes: Episodes = field(repr=False, compare=False)
    heat: dict[Cell, int] = field(repr=False)
    runs: int = 1

    def to_dict(self) -> JsonObject:
        """As for `Interest`, with `steps`, `seconds` and `runs`."""
        own = {"steps": self.steps, "seconds": self.seconds, "runs": self.runs}
        return {**super().to_dict(), **own}


def evaluate(
    stage: StageLike = "normal",
    ghosts: GhostsLike = "follower",
    player: PlayerLike = "rb",
    *,
    games: int = 100,
    seed: int = 0,
    entropy: str = "stage",
    threads: int | None = None,
    log: PathLike | None = None,
) -> Evaluation:
    """Plays games and measures their interest.

    Ghosts that learn turn out differently each time, so they play 10 independent runs, and the
    intervals include the spread between those. Your own ghosts count as learning only if they are
    a class, given as "module:Class", that plays its first five games differently after a run. A
    function or a ready-made object cannot be started afresh, so it is measured as fixed.

    Ghosts that learn, Python functions and logged games are played in sequence, on one thread. Only
    logged games keep the order of the ghosts' turns, so only they give `stalled_turns`.

    Args:
        stage: As for `Session`.
        ghosts: As for `Session`.
        player: A `Player`, its name such as "rb" or "rb@0.2" (with a mistake rate), or a function,
            or `module:name` for one. A function takes the `Game` and a NumPy generator, and returns
            a direction, or None to stay.
        games: How many to play in a run, from 2 to 100 million.
        seed: The same seed gives the same games, on any number of threads, within one release and
            platform.
        entropy: The reading of the spatial term, as for `sparring.interest.Metric`.
        threads: How many play at once. By default, one for each core.
        log: A file to write the games to, as a play log.
    """
    session = Session(stage, ghosts, seed, entropy=entropy)
    return EvaluationRun(session, player, games, threads=threads).play(log=log)


class EvaluationRun:
    """An evaluation that can be watched, and stopped early with a result."""

    def __init__(
        self, session: Session, player: PlayerLike, games: int, *, threads: int | None = None
    ) -> None:
        self.games = 0
        """Played so far, in all runs."""
        self._length = require_integer("games", games, 2, MOST_GAMES)
        self._session = session
        self._player = load_player(player)
        self._threads = thread_count(threads)
        self._runs: list[Episodes] = []
        self._visits = np.zeros_like(session._visits)
        self._recorded: list[Episodes] = []
        self._seconds = 0.0
        ghosts = session._ghosts
        self._learns = ghosts.fixed_team is None and not isinstance(ghosts, FunctionGhosts)

    @property
    def wanted(self) -> int:
        """The games of all runs. It grows if a user's ghosts turn out to learn."""
        return self._length * (RUNS if self._learns else 1)

    def play(
        self, *, goes_on: Callable[[], bool] = lambda: True, log: PathLike | None = None
    ) -> Evaluation:
        session, player = self._session, self._player
        team = session._ghosts.fixed_team
        if log is None and isinstance(player, Player) and team is not None:
            self._play_batches(team, player, goes_on)
        elif log is None:
            warm_up()
            for run in self._turns(goes_on):
                with self._timed(games=1):
                    run.new_game().play(player)
        else:
            warm_up()
            write_log(log, (self._play_logged(run) for run in self._turns(goes_on)))

        episodes, metric = Episodes.join(self._runs), session.metric
        pooled = replace(episodes, stalled=Episodes.join(self._recorded).stalled)
        if self._learns:
            # The runs are of one length, so one warning of too few games speaks for all.
            alone = [metric.measure(run, quiet=n > 0) for n, run in enumerate(self._runs)]
            interest = mean_of_runs(alone, metric.measure(pooled, quiet=True))
        else:
            interest = metric.measure(pooled)
        return Evaluation(
            **vars(interest),
            steps=int(episodes.steps.sum()),
            seconds=self._seconds,
            episodes=episodes,
            heat=heat_map(session.stage, self._visits),
            runs=len(self._runs),
        )

    def _turns(self, goes_on: Callable[[], bool]) -> Iterator[Session]:
        """The session of each game in turn. A run that is cut short counts only if it is alone."""
        session: Session | None = self._session
        while session is not None:
            played = 0
            while played < self._length and goes_on():
                yield session
                played += 1
            if played == self._length or not self._runs:
                self._runs.append(session.episodes)
                self._visits += session._visits
            if played < self._length or len(self._runs) == RUNS:
                return
            session = session._afresh(derive_seed(self._session.seed, "run", len(self._runs)))
            if session is not None and not self._learns:
                self._learns = self._plays_differently_now()
                if not self._learns:
                    return

    def _plays_differently_now(self) -> bool:
        """A user's ghosts do not say whether they learn, so they meet their first games again."""
        first = self._session
        for number, outcome in enumerate(first._outcomes[:_REPLAYED_GAMES]):
            game = Game(first.stage, first._ghosts, first.seed, number)
            game.play(self._player)
            if game._outcome() != outcome:
                return True
        return False

    def _play_batches(self, team: Team, player: Player, goes_on: Callable[[], bool]) -> None:
        stage, seed = self._session.stage, self._session.seed
        play = functools.partial(play_batch, stage, team._records, player)
        play(1, seed)  # loads the kernel, so that `seconds` leaves that out
        batches = []
        while self.games < self._length and goes_on():
            count = min(self._length - self.games, self._threads * _STEPS_PER_SHARE // stage.t_max)
            with self._timed(games=count):
                batch = play(count, seed, first=self.games, threads=self._threads)
            batches.append(batch.episodes())
            self._visits += batch.visits
        self._runs.append(Episodes.join(batches))

    def _play_logged(self, session: Session) -> LoggedGame:
        visits: list[tuple[int, str, int, int]] = []
        with self._timed(games=1):
            game = session.new_game()
            while not game.over:
                ghost_turn = game.ghosts_move_next
                game.step(game.suggest(self._player))
                if ghost_turn:
                    visits += ghost_visits(game)
        recorder = Recorder(cell_size=1)
        for visit in visits:
            recorder.visit(*visit)
        recorder.end(game.steps, killed=game.killed)
        self._recorded.append(recorder.episodes)
        return LoggedGame(visits, game.steps, game.killed)

    @contextmanager
    def _timed(self, *, games: int) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self._seconds += time.perf_counter() - started
        self.games += games


def mean_of_runs(alone: Sequence[Interest], pooled: Interest) -> Interest:
    """The mean of runs of equal length, from each one `alone` and from all their games `pooled`.

    Challenge grows with the number of games, so the pooled score could not be set beside that of
    ghosts that need only one run.
    """
    means, intervals = {}, {}
    for name in pooled.intervals:
        values = [getattr(run, name) for run in alone]
        means[name] = float(np.mean(values))
        low, high = student_interval(values)
        # Runs that happen to agree prove no more than all their games together do.
        below, above = np.subtract(pooled.intervals[name], getattr(pooled, name)).tolist()
        intervals[name] = (
            max(0.0, min(low, means[name] + below)),
            min(1.0, max(high, means[name] + above)),
        )
    fields: dict[str, Any] = {"games": alone[0].games, "intervals": intervals, **means}
    return replace(pooled, **fields)


def student_interval(scores: Sequence[float]) -> tuple[float, float]:
    """95%, for the mean of scores from 0 to 1. One score alone rules nothing out."""
    from scipy.special import stdtrit  # slow to import, and fixed ghosts do not need it

    if len(scores) < 2:
        return 0.0, 1.0
    mean, error = float(np.mean(scores)), np.std(scores, ddof=1) / np.sqrt(len(scores))
    margin = float(stdtrit(len(scores) - 1, 0.975) * error)
    return max(0.0, mean - margin), min(1.0, mean + margin)


def ghost_visits(game: Game) -> list[tuple[int, str, int, int]]:
    """A play log's entries for the turn that the ghosts have just taken."""
    return [(game.steps, f"ghost-{n}", x, y) for n, (x, y) in enumerate(game.ghosts, 1)]
