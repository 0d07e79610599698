"""Paint Arena: a paintball match against enemies that react, follow a rulebook, or learn."""

from .level import Level
from .simulation import Simulation, simulate

__all__ = ["Level", "Simulation", "simulate"]
