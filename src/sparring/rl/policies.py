"""Trained policies as a player or as ghosts, for `evaluate`, `compare` and sessions."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .._core.errors import SparringError, shown
from ..pacman import Game
from ..pacman.agents import Observation, ghost_observations, observation_of
from ..pacman.game import function_name, reset_function
from ..pacman.teams import PAPER_PACE
from .senses import GHOST_AGENTS, direction_of


class _Actor:
    """One agent's policy, with the state that a recurrent one carries through a game."""

    def __init__(self, policy: Any, deterministic: bool) -> None:
        if isinstance(policy, type) or not (hasattr(policy, "predict") or callable(policy)):
            raise SparringError(
                "A policy is a function from an observation to an action, or an object with a "
                f"predict method, not {shown(policy)}. Load or build it first."
            )
        self._policy, self._deterministic = policy, deterministic
        self._state: Any = None
        self._starting = True

    def reset(self) -> None:
        self._state, self._starting = None, True
        reset_function(self._policy)

    def direction(self, observation: Observation) -> str:
        # `predict` comes first: Stable-Baselines' policies are callable too, but on tensors.
        if hasattr(self._policy, "predict"):
            action, self._state = self._policy.predict(
                observation,
                state=self._state,
                episode_start=np.array([self._starting]),
                deterministic=self._deterministic,
            )
            self._starting = False
        else:
            action = self._policy(observation)
        try:
            return direction_of(action)
        except SparringError as error:
            raise SparringError(f"The policy {function_name(self._policy)}: {error}") from None


class PolicyPlayer:
    """A player that shows `policy` what `PacManEnv` would, and takes its action.

    `policy` is a function from one observation to one action, or an object with Stable-Baselines'
    `predict`, which is given `deterministic`. If it has a `reset`, that runs before each game.
    `predict` gets back the state that it last returned, so recurrent policies work.

    If neither side draws on chance, every game is the same: pass `deterministic=False`. The seed of
    `evaluate` does not reach a policy's own chance. If you trained through wrappers that change
    observations, make the same change in your function.
    """

    def __init__(self, policy: Any, *, deterministic: bool = True) -> None:
        self._actor = _Actor(policy, deterministic)
        self.__name__ = function_name(policy)

    def reset(self) -> None:
        """Called before each game."""
        self._actor.reset()

    def __call__(self, game: Game, rng: np.random.Generator) -> str:
        return self._actor.direction(observation_of(game))


class PolicyGhosts:
    """Ghosts that each show `policy` what `GhostsEnv` would, and take its action.

    `policy` and `deterministic` are as for `PolicyPlayer`. A dict gives each of `ghost_0` to
    `ghost_3` its own policy. `pace` is the share of steps on which the ghosts move: give the one
    that you trained with.
    """

    def __init__(
        self, policy: Any, *, pace: float = PAPER_PACE, deterministic: bool = True
    ) -> None:
        policies = policy if isinstance(policy, Mapping) else dict.fromkeys(GHOST_AGENTS, policy)
        if set(policies) != set(GHOST_AGENTS):
            raise SparringError(
                f"Give a policy for each of {', '.join(GHOST_AGENTS)}, "
                f"not for {shown(list(policies))}."
            )
        self._actors = [_Actor(policies[agent], deterministic) for agent in GHOST_AGENTS]
        self.pace = pace
        self.__name__ = function_name(policies[GHOST_AGENTS[0]])

    def reset(self) -> None:
        """Called before each game."""
        for actor in self._actors:
            actor.reset()

    def __call__(self, game: Game, rng: np.random.Generator) -> list[str]:
        views = zip(self._actors, ghost_observations(game), strict=True)
        return [actor.direction(observation) for actor, observation in views]
