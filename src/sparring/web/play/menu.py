"""What the play page may choose. Only the command line names files; the page picks from a list."""

import secrets
import threading
from collections.abc import Mapping
from pathlib import Path

from ..._core.fields import Field, JsonObject
from ..._live.protocol import Choice, LiveGame
from ..games import GAMES, game_kind

OWN = "own"
"""The page's name for a file that was given on the command line."""

_creating = {game: threading.Lock() for game in GAMES}


class Menus:
    """Each game's menu, led by the settings in `given`: game, then setting, then name or file."""

    def __init__(self, given: Mapping[str, Mapping[str, str]] | None = None) -> None:
        self._given = given or {}

    def choices(self, game: str) -> dict[str, Choice]:
        menu = dict(game_kind(game).menu)
        for name, value in self._given.get(game, {}).items():
            usual = menu.get(name, Choice(name.capitalize(), {}))
            label = usual.options.get(value)
            first = {value: label} if label else {OWN: Path(value).name}
            menu[name] = Choice(usual.label, {**first, **usual.options})
        return menu

    def settings(self, game: str, chosen: Field) -> JsonObject:
        """The game's settings for what a page has chosen."""
        menu = self.choices(game)
        picks = {
            name: pick.choice(name, menu[name].options)
            for name, pick in chosen.only(menu).entries().items()
        }
        return {name: self._given[game][name] if v == OWN else v for name, v in picks.items()}

    def try_out(self, game: str) -> None:
        """Builds the game once, which checks the given files and loads compiled code."""
        create_game(game, dict(self._given.get(game, {})))

    def warm_up(self, game: str) -> None:
        """Does the same in the background, while the browser starts."""
        threading.Thread(target=self.try_out, args=[game], daemon=True).start()


def create_game(game: str, settings: JsonObject) -> LiveGame:
    # One at a time, so that the page waits for the warm-up instead of repeating its work.
    with _creating[game]:
        return game_kind(game).create(Field(settings, "settings"), secrets.randbits(32), Path())
