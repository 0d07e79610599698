"""The few numbers that describe a team of hunters."""

from dataclasses import dataclass

from ..._core.errors import require_number
from ..kernels.hunters import WARNING_STEPS

ROLES = ("chaser", "ambusher", "guard", "flanker")
"""By ghost."""

_RANGES = {
    "pack": (1, 4),
    "opening": (0, 1),
    "hunt": (1, 100_000),
    "roam": (WARNING_STEPS, 100_000),
    "shyness": (0, 100),
}


@dataclass(frozen=True, kw_only=True)
class Hunters:
    """Ghosts that spread out, and then hunt in waves. Field them with `Team(hunters, pace=0.7)`.

    The paper's ghosts steer by straight distance, so each has places where it stalls. Hunters
    steer by distance through the maze. In a hunt the chaser makes for the player, the ambusher for
    a cell ahead of them, the guard for a pellet near them, and the flanker for their far side.
    Hunts follow the clock and never the score, but a player who lingers is hunted until they move.

    Args:
        pack: How many ghosts join each hunt, from 1 to 4. With 2.5 it is two or three.
        opening: The share of t_max that passes before the first hunt.
        hunt: The mean length of a hunt, in steps.
        roam: The mean time between hunts, in steps. At least 8.
        shyness: A roaming ghost gives way to a player within this many cells.
    """

    pack: float = 3
    opening: float = 0.16
    hunt: float = 55
    roam: float = 22
    shyness: float = 2

    def __post_init__(self) -> None:
        for name, limits in _RANGES.items():
            object.__setattr__(self, name, require_number(name, getattr(self, name), *limits))
