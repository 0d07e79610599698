"""Weighted state machines for game opponents, which learn what works against this player.

Needs only the standard library and `_core`, so the two folders can be copied into a game.
"""

from .agent import Agent
from .decision import Decision
from .learners import DynamicScripting, Softmax
from .rulebook import Rulebook
from .squad import Squad

__all__ = ["Agent", "Decision", "DynamicScripting", "Rulebook", "Softmax", "Squad"]
