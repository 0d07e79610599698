"""Mazes: the stage file, the four built-in stages, and the tables that the kernels read.

The paper's layouts were not available. Ours have its complexities of 0.16, 0.16, 0.22 and 0.98.
"""

from .layout import DIRECTIONS, LONGEST_GAME, Cell
from .stage import Stage, StageLike

__all__ = ["DIRECTIONS", "LONGEST_GAME", "Cell", "Stage", "StageLike"]
