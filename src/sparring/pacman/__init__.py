"""The Pac-Man world of Yannakakis and Hallam, on a compiled simulator.

`kernels` holds the rules. `stages`, `teams` and `players` are data for them, which `game` steps
from Python and `batch` plays on threads. A `session` is a run of games against `ghosts`, and
`evaluation`, `experiments`, `reproduction`, `live` and `agents` are built on it.
"""

from .evaluation import Evaluation, evaluate
from .experiments.adaptation import Adaptation
from .experiments.training import Training
from .game import Game
from .ghosts.adaptive import Adaptive
from .ghosts.online import Online
from .ghosts.periods import GhostPeriod
from .players import Player
from .rosters.building import build_roster
from .session import Session
from .stages import Stage
from .teams import Hunters, Team

__all__ = [
    "Adaptation",
    "Adaptive",
    "Evaluation",
    "Game",
    "GhostPeriod",
    "Hunters",
    "Online",
    "Player",
    "Session",
    "Stage",
    "Team",
    "Training",
    "build_roster",
    "evaluate",
]
