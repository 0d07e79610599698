"""Measures how interesting a predator/prey game is. Knows no game."""

from .episodes import Episodes
from .metric import Interest, Metric

__all__ = ["Episodes", "Interest", "Metric"]
