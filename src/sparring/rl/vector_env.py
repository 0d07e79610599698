"""Many player environments in one compiled call."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .._core.errors import SparringError, require_integer
from ..pacman import Team
from ..pacman.kernels.records import GAME
from ..pacman.seeds import checked_seed, derive_seed
from .kernels import step_games
from .player_env import PacManEnv
from .senses import RENDERING, Camera, Observation, bad_action

Array = NDArray[Any]
_MOST_GAMES = 65_536
_SLOT = np.dtype(
    [
        ("key", "i8"),
        ("started", "i8"),
        ("eaten", "i8"),
        ("killed", "?"),
        ("won", "?"),
        ("over", "?"),
    ],
    align=True,
)


def make_vector_env(num_envs: int = 1, **options: Any) -> VectorEnv[Any, Any, Any]:
    """Compiled for a fixed team. Ghosts that learn, and functions, need Python between steps."""
    require_integer("num_envs", num_envs, 1, _MOST_GAMES)
    single = PacManEnv(**options)
    team = single.session._ghosts.fixed_team
    if team is None:
        options["stage"] = single.session.stage
        return SyncVectorEnv([functools.partial(PacManEnv, **options)] * num_envs)
    return CompiledVectorEnv(single, team, num_envs)


class CompiledVectorEnv(VectorEnv[Observation, Array, Array]):
    """Gives exactly what Gymnasium's `SyncVectorEnv` would over copies of `single`."""

    metadata = RENDERING | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, single: PacManEnv, team: Team, num_envs: int) -> None:
        self.num_envs = num_envs
        self.render_mode = single.render_mode
        self.single_observation_space = single.observation_space
        self.single_action_space = single.action_space
        self.observation_space = batch_space(single.observation_space, num_envs)
        self.action_space = batch_space(single.action_space, num_envs)
        self._stage, self._team = single.session.stage, team._record
        self._kill_penalty = single.kill_penalty
        self._games = np.zeros(num_envs, GAME)
        self._slots = np.zeros(num_envs, _SLOT)
        self._slots["key"] = [derive_seed(checked_seed(None)) for _ in range(num_envs)]
        self._boards = np.zeros((num_envs, 4, self._stage.height, self._stage.width), np.uint8)
        self._clocks = np.zeros((num_envs, 2), np.float32)
        self._was_reset = False

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        if options and "reset_mask" in options:
            raise SparringError("reset_mask is not needed: a finished game restarts by itself.")
        if seed is not None:
            seeds = seed if isinstance(seed, Sequence) else range(seed, seed + self.num_envs)
            if len(seeds) != self.num_envs:
                raise SparringError(f"Give one seed, or a list of {self.num_envs}.")
            for slot, own_seed in zip(self._slots, seeds, strict=True):
                if own_seed is not None:
                    slot["key"], slot["started"] = derive_seed(checked_seed(own_seed)), 0
        self._games["over"] = self._was_reset = True
        observation, *_, info = self.step(np.zeros(self.num_envs, np.int64))
        return observation, info

    def step(self, actions: Array) -> tuple[Observation, Array, Array, Array, dict[str, Any]]:
        if not self._was_reset:
            raise ResetNeeded("Call reset() first.")
        moves = np.asarray(actions)
        if moves.shape != (self.num_envs,):
            raise SparringError(
                f"Give {self.num_envs} actions, not an array of shape {moves.shape}."
            )
        if moves.dtype.kind not in "iu" or moves.min() < 0 or moves.max() > 3:
            raise bad_action(actions)
        slots, boards, clocks = self._slots, self._boards, self._clocks
        step_games(
            self._stage._maze, self._team, self._games, slots, moves.astype("i8"), boards, clocks
        )
        killed = slots["killed"].copy()
        terminated = killed | slots["won"]
        return (
            {"board": boards.copy(), "clock": clocks.copy()},
            slots["eaten"] - self._kill_penalty * killed,
            terminated,
            slots["over"] & ~terminated,
            {"killed": killed, "_killed": np.ones(self.num_envs, bool)},
        )

    def render(self) -> Any:
        if not self.render_mode:
            return None
        return tuple(self._cameras[index].picture(game) for index, game in enumerate(self._games))

    @functools.cached_property
    def _cameras(self) -> list[Camera]:
        return [Camera(self._stage) for _ in range(self.num_envs)]
