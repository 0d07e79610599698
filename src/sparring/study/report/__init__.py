"""A study's report: `analyse` gives the figures, and `render` sets them on a page."""

from .analysis import analyse, power_advice
from .page import render

__all__ = ["analyse", "power_advice", "render"]
