"""The registry of live games. A game is imported only when it is first asked for."""

import importlib

from .._core.errors import unknown_name
from .._live.protocol import GameKind

GAMES = {
    "pacman": "Pac-Man",
    "arena": "Paint Arena",
}
"""Name to title. Each has `GAME` in `sparring.<name>.live`, and `static/games/<name>/`."""


def game_kind(name: str, place: str = "") -> GameKind:
    if name not in GAMES:
        raise unknown_name("game", name, GAMES, place)
    kind: GameKind = importlib.import_module(f"..{name}.live", __package__).GAME
    return kind
