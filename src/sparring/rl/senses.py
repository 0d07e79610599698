"""What agents see and do, and what people see of them."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._core.errors import SparringError, shown, unknown_name
from .._core.fields import Field
from ..pacman import Game, Stage
from ..pacman.kernels.records import GHOSTS, Record
from ..pacman.layout import DIRECTIONS
from ..pacman.live.painter import painter
from ..pacman.live.snapshots import scene_of, snapshot_of
from .kernels import observe

Observation = dict[str, NDArray[Any]]
Picture = NDArray[np.uint8]

RENDERING: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 7}
_ACTIONS = tuple(DIRECTIONS)


def observation_spaces(stage: Stage) -> dict[str, spaces.Space[Any]]:
    """`board` has planes for walls, pellets, the player, and the number of ghosts in each cell.
    `clock` is the share of t_max played, and whether the ghosts move on the coming step."""
    return {
        "board": spaces.Box(0, GHOSTS, (4, stage.height, stage.width), np.uint8),
        "clock": spaces.Box(0, 1, (2,), np.float32),
    }


def observation_of(game: Game) -> Observation:
    stage = game.stage
    board, clock = np.empty((4, stage.height, stage.width), np.uint8), np.empty(2, np.float32)
    observe(stage._maze, game._state, board, clock)
    return {"board": board, "clock": clock}


def direction_of(action: object) -> str:
    move = np.asarray(action)
    if move.size != 1 or move.dtype.kind not in "iu" or not 0 <= move.item() < len(_ACTIONS):
        raise bad_action(action)
    return _ACTIONS[int(move.item())]


def bad_action(action: object) -> SparringError:
    return SparringError(
        f"An action is 0 (up), 1 (down), 2 (left) or 3 (right), not {shown(action)}."
    )


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDERING["render_modes"]:
        raise unknown_name("render mode", mode, RENDERING["render_modes"])
    return mode


class Camera:
    """Draws a game as its replay's GIF would."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._paint = painter(Field(scene_of(stage), stage.name))

    def picture(self, state: Record) -> Picture:
        return np.array(self._paint(Field(snapshot_of(self._stage, state), self._stage.name)))
