"""Picks the next opponent for this player, from a roster measured beforehand. Knows no game."""

from .director import Director
from .roster import Roster

__all__ = ["Director", "Roster"]
