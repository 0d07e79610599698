"""The Pac-Man world of Yannakakis and Hallam, on a compiled simulator."""

from .adaptation import Adaptation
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
    "Evaluation",
    "Game",
    "Online",
    "Player",
    "Session",
    "Stage",
    "Team",
    "Training",
    "evaluate",
]
