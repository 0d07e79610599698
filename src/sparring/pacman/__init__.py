"""The Pac-Man world of Yannakakis and Hallam, on a compiled simulator."""

from .adaptation import Adaptation
from .adaptive.building import build_roster
from .adaptive.ghosts import Adaptive
from .evaluation import Evaluation, evaluate
from .game import Game
from .online import Online
from .players import Player
from .session import Session
from .stage import Stage
from .team import Team
from .training import Training

__all__ = [
    "Adaptation",
    "Adaptive",
    "Evaluation",
    "Game",
    "Online",
    "Player",
    "Session",
    "Stage",
    "Team",
    "Training",
    "build_roster",
    "evaluate",
]
