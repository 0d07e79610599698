"""The Gymnasium environment: the agent is the player."""

import functools
from typing import Any

import gymnasium
from gymnasium import spaces

from .._core.errors import require_number
from ..interest import Episodes, Metric
from ..pacman import Game, Session, Stage
from ..pacman.agents import Camera, Observation, observation_of, pellets_left
from ..pacman.ghosts.lineup import GhostsLike
from ..pacman.stages import StageLike
from .senses import RENDERING, checked_render_mode, direction_of, observation_spaces


class PacManEnv(gymnasium.Env[Any, Any]):
    """Pac-Man with the agent as the player. The reward is 1 for each pellet.

    An observation is a dict. Its `board` is uint8, 4 × height × width: walls, pellets, the player,
    and the number of ghosts in each cell. Its `clock` is two float32s: the share of t_max played,
    and 1 if the ghosts move on the coming step. A kill or the last pellet terminates an episode,
    and `info["killed"]` says which. It is truncated at t_max.

    Ghosts that learn carry over from one episode to the next. A reset with a seed clears them.

    Importing `sparring.rl` registers it as "sparring/PacMan-v0". `gymnasium.make_vec` takes these
    arguments, `max_episode_steps` and `autoreset_mode`. Against a fixed team it steps up to 65,536
    games in one compiled call, with the results of `SyncVectorEnv`. For `wrappers` or
    `vector_kwargs`, add `vectorization_mode="sync"` or "async", which is slower.

    Args:
        stage: As for `sparring.pacman.Session`.
        ghosts: Likewise.
        kill_penalty: What being killed takes from the reward, in pellets.
        render_mode: "rgb_array" for pictures from `render`, or None.
    """

    metadata = RENDERING

    def __init__(
        self,
        stage: StageLike = "normal",
        ghosts: GhostsLike = "follower",
        *,
        kill_penalty: float = 10.0,
        render_mode: str | None = None,
    ) -> None:
        self.session = Session(Stage.load(stage), ghosts)
        """The episodes since the last seeded reset: `session.interest()` measures them."""
        self.kill_penalty = require_number("kill_penalty", kill_penalty)
        self.render_mode = checked_render_mode(render_mode)
        self.observation_space = spaces.Dict(observation_spaces(self.session.stage))
        self.action_space = spaces.Discrete(4)
        self._ghosts = ghosts
        self._game: Game | None = None

    @property
    def game(self) -> Game:
        """The game of the present episode."""
        if self._game is None:
            raise gymnasium.error.ResetNeeded("Call reset() first.")
        return self._game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts an episode. With a `seed`, it starts a new session too. `options` is ignored."""
        super().reset(seed=seed)
        if seed is not None:
            self.session = Session(self.session.stage, self._ghosts, seed)
        self._game = self.session.new_game()
        return observation_of(self._game), {"killed": False}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Plays one step. `action` is 0 (up), 1 (down), 2 (left) or 3 (right)."""
        game = self.game
        pellets = pellets_left(game)
        game.step(direction_of(action))
        reward = pellets - pellets_left(game) - self.kill_penalty * game.killed
        terminated = game.killed or game.won
        truncated = game.over and not terminated
        return observation_of(game), reward, terminated, truncated, {"killed": game.killed}

    def render(self) -> Any:
        """The game as an array of RGB pixels, or None without a `render_mode`."""
        return self._camera.picture(self.game) if self.render_mode else None

    def latest_games(self, last: int) -> tuple[Metric, Episodes]:
        """The metric and the `last` finished games, which `interest_of` gathers."""
        return self.session.metric, self.session.episodes[-last:]

    @functools.cached_property
    def _camera(self) -> Camera:
        return Camera(self.session.stage)
