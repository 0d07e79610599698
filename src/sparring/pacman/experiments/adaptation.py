"""A run of on-line evolution against a scripted player, measured as it goes."""

from dataclasses import dataclass

from ..._core.errors import require_integer
from ...interest import Episodes
from ..batch import play_batch
from ..game import PlayerLike, load_player
from ..ghosts.online import Online, OnlineGhosts
from ..players import Player
from ..seeds import derive_seed
from ..session import Session
from ..stages import StageLike
from ..teams import Team


@dataclass(frozen=True)
class Checkpoint:
    """The team after `games` games of learning, and how it did in games without learning."""

    games: int
    interest: float
    team: Team
    episodes: Episodes


class Adaptation:
    """On-line evolution against a scripted player, measured after each `step`.

    Args:
        stage: As for `Session`.
        player: As for `evaluate`. It can be changed between steps.
        ghosts: How they evolve. By default, `Online()`.
        seed: The same seed gives the same run.
        entropy: The reading of the spatial term, as for `sparring.interest.Metric`.
        test_games: How many games without learning each measurement takes.
    """

    def __init__(
        self,
        stage: StageLike = "normal",
        player: PlayerLike = "rb",
        ghosts: Online | None = None,
        *,
        seed: int = 0,
        entropy: str = "stage",
        test_games: int = 100,
    ) -> None:
        self.player = player
        self.games = 0
        self._session = Session(stage, ghosts or Online(), seed, entropy=entropy)
        self._test_games = require_integer("test_games", test_games, 2, 1_000_000)
        self.history: list[Checkpoint] = []
        """Each has `games` learned from, `interest`, `team` and `episodes`. The start is first."""
        self._measure()

    @property
    def best(self) -> Checkpoint:
        """Interest wanders, so the last team is seldom the best. The best of many looks is
        partly luck: measure it again on fresh games before reporting it."""
        return max(self.history, key=lambda checkpoint: checkpoint.interest)

    @property
    def trials(self) -> int:
        """How many offspring have been tried."""
        return self._ghosts.trials

    @property
    def replacements(self) -> int:
        """How many offspring have joined the team."""
        return self._ghosts.replacements

    @property
    def _ghosts(self) -> OnlineGhosts:
        ghosts = self._session._ghosts
        assert isinstance(ghosts, OnlineGhosts)
        return ghosts

    def step(self, games: int = 100) -> Checkpoint:
        """Plays `games` games with learning, then measures the team and adds that to `history`."""
        self.player = load_player(self.player)
        for _ in range(require_integer("games", games, 1)):
            self._session.new_game().play(self.player)
        self.games += games
        return self._measure()

    def _measure(self) -> Checkpoint:
        stage, team, player = self._session.stage, self._ghosts.team, load_player(self.player)
        seed = derive_seed(self._session.seed, "test", len(self.history))
        if isinstance(player, Player):
            episodes = play_batch(stage, team._records, player, self._test_games, seed).episodes()
        else:
            test = Session(stage, team, seed)
            for _ in range(self._test_games):
                test.new_game().play(player)
            episodes = test.episodes
        interest = self._session.metric.score(episodes)
        self.history.append(Checkpoint(self.games, interest, team, episodes))
        return self.history[-1]
