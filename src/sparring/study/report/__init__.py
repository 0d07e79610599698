"""A study's report: `analyse` gives the figures, and `render` sets them on a page."""

from .analysis import analyse
from .page import render

__all__ = ["analyse", "render"]
