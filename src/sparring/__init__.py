"""Game opponents that stay fun to play against. Each subpackage is imported on its own."""

from ._core.errors import SparringError, SparringWarning

__version__ = "2.0.0"
__all__ = ["SparringError", "SparringWarning", "__version__"]
