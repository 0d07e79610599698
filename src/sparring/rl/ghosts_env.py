"""The PettingZoo environment: the agents are the four ghosts."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from pettingzoo import ParallelEnv

from .._core.errors import SparringError
from ..pacman import Game, Session, Stage
from ..pacman.agents import Camera, Observation, Picture, ghost_observations
from ..pacman.game import PlayerLike, load_player
from ..pacman.stages import StageLike
from ..pacman.teams import PAPER_PACE
from .senses import GHOST_AGENTS, RENDERING, checked_render_mode, direction_of, observation_spaces

Infos = dict[str, dict[str, Any]]


class _Orders:
    """Ghosts that go where the agents last told them."""

    def __init__(self, pace: float) -> None:
        self.pace = pace
        self.directions: list[str] = []

    def __call__(self, game: Game, rng: np.random.Generator) -> Sequence[str]:
        return self.directions


class GhostsEnv(ParallelEnv):  # type: ignore[misc]
    """A PettingZoo parallel environment, whose agents are "ghost_0" to "ghost_3".

    A step is one ghost turn, and the player's steps up to the next. Each ghost sees what the agent
    of `PacManEnv` does, and its own `position`.

    Every ghost gets 1 when the player is killed, and −1 when the player clears the maze.

    Args:
        stage: As for `sparring.pacman.Session`.
        player: As for `sparring.pacman.evaluate`.
        pace: The share of the player's steps on which the ghosts move, up to 1.
        render_mode: "rgb_array" for pictures from `render`, or None.
    """

    metadata = RENDERING | {"name": "sparring_ghosts_v0"}

    def __init__(
        self,
        stage: StageLike = "normal",
        player: PlayerLike = "rb",
        *,
        pace: float = PAPER_PACE,
        render_mode: str | None = None,
    ) -> None:
        self._orders = _Orders(pace)
        self._player = load_player(player)
        self.session = Session(Stage.load(stage), self._orders)
        """The episodes since the last seeded reset: `session.interest()` measures them."""
        self.render_mode = checked_render_mode(render_mode)
        self.possible_agents = list(GHOST_AGENTS)
        self.agents: list[str] = []
        self.action_spaces = {agent: spaces.Discrete(4) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_space() for agent in self.possible_agents}
        self._game: Game | None = None

    def observation_space(self, agent: str) -> spaces.Dict:
        """What `agent`, one of "ghost_0" to "ghost_3", sees."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """What `agent` can do: 0 (up), 1 (down), 2 (left) or 3 (right)."""
        return self.action_spaces[agent]

    @property
    def game(self) -> Game:
        """The game of the present episode."""
        if self._game is None:
            raise ResetNeeded("Call reset() first.")
        return self._game

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        """Starts an episode. With a `seed`, it starts a new session too. `options` is ignored."""
        if seed is not None:
            self.session = Session(self.session.stage, self._orders, seed)
        self._game = self.session.new_game()
        self.agents = list(self.possible_agents)
        self._play_to_ghost_turn()
        return self._observations(), self._infos()

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Plays to the ghosts' next turn. `actions` has an action for each ghost, by name."""
        if not self.agents:
            raise ResetNeeded("No episode is running. Call reset().")
        if missing := [agent for agent in self.agents if agent not in actions]:
            raise SparringError(f"There is no action for {missing[0]}. Give one for each ghost.")
        self._orders.directions = [direction_of(actions[agent]) for agent in self.agents]
        game, agents = self.game, self.agents
        if not game.over:  # on a tiny stage, a game can end before the ghosts' first turn
            game.step(game.suggest(self._player))
        self._play_to_ghost_turn()
        terminated = game.killed or game.won
        self.agents = [] if game.over else agents
        return (
            self._observations(),
            dict.fromkeys(agents, float(game.killed - game.won)),
            dict.fromkeys(agents, terminated),
            dict.fromkeys(agents, game.over and not terminated),
            self._infos(),
        )

    def render(self) -> Picture | None:
        """The game as an array of RGB pixels, or None without a `render_mode`."""
        return self._camera.picture(self.game) if self.render_mode else None

    def _play_to_ghost_turn(self) -> None:
        game = self.game
        while not game.over and not game.ghosts_move_next:
            game.step(game.suggest(self._player))

    def _new_space(self) -> spaces.Dict:
        stage = self.session.stage
        position = spaces.Box(0, np.array([stage.width, stage.height]), dtype=np.int64)
        return spaces.Dict({**observation_spaces(stage), "position": position})

    def _observations(self) -> dict[str, Observation]:
        return dict(zip(self.possible_agents, ghost_observations(self.game), strict=True))

    def _infos(self) -> Infos:
        return {agent: {"killed": self.game.killed} for agent in self.possible_agents}

    @functools.cached_property
    def _camera(self) -> Camera:
        return Camera(self.session.stage)
