"""The server behind `sparring play` and `sparring replay`."""

from .app import play_app
from .menu import Menus

__all__ = ["Menus", "play_app"]
