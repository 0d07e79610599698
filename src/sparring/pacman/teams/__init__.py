"""Teams of four ghosts as data, and the trained team that each built-in stage ships with.

Those come from `sparring pacman train --stage STAGE --player rb --seed 1 --out STAGE.json`.
"""

from ..kernels.records import PAPER_PACE
from .hunters import ROLES, Hunters
from .team import TEAM_FORMAT, Team, ghost_network, pack_teams, replace_ghost

__all__ = [
    "PAPER_PACE",
    "ROLES",
    "TEAM_FORMAT",
    "Hunters",
    "Team",
    "ghost_network",
    "pack_teams",
    "replace_ghost",
]
