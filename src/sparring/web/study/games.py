"""A study's built-in games: checked before anyone comes, and created for each match."""

from dataclasses import asdict
from pathlib import Path

from ..._core.errors import SparringError
from ..._core.fields import Field, JsonObject
from ..._live.protocol import GameKind, LiveGame
from ...study.design import Version
from ...study.design_file import PRACTICE
from ...study.folder import Study
from ...study.meaning import files_of
from ..games import game_kind

_SET_BY_THE_STUDY = {"player", "memory", "seconds"}


class Games:
    def __init__(self, study: Study) -> None:
        """Tries every version, so that a mistake shows now and not in front of a participant."""
        self._study = study
        self._stamps = {v.id: self._stamp(v) for v in study.design.playable}
        for version in study.design.playable:
            if version.kind == "game":
                if taken := _SET_BY_THE_STUDY & version.settings.keys():
                    setting = self._settings(version, {})[min(taken)]
                    raise setting.error("the study sets this itself. Remove it.")
                if "journal" in version.settings:
                    setting = self._settings(version, {})["journal"]
                    raise setting.error("Delete could not erase a person from it. Remove it.")
                game = self.create(version, 0, study.design.times.match)
                game.start()
                game.step()

    @property
    def needs_mouse(self) -> bool:
        return any(
            self.kind(version).needs_mouse if version.kind == "game" else version.needs_mouse
            for version in self._study.design.playable
        )

    def kind(self, version: Version) -> GameKind:
        return game_kind(version.game, self._table(version, {})["game"].place)

    def keeps_time(self, version: Version) -> bool:
        """Such a game is told the match's length, and plays one round. Others play many."""
        return "seconds" in self.kind(version).menu

    def create(self, version: Version, seed: int, seconds: float) -> LiveGame:
        """In a rehearsal, one of the game's scripted players plays."""
        self.require_unchanged(version)
        kind = self.kind(version)
        added: JsonObject = {"seconds": seconds} if self.keeps_time(version) else {}
        if self._study.rehearsal:
            scripted = _scripted_players(kind)
            added["player"] = scripted[seed % len(scripted)]
        return kind.create(self._settings(version, added), seed, self._study.folder)

    def measure_interest(self) -> JsonObject:
        """By version id, for the games that can measure themselves."""
        return {
            version.id: asdict(measure(self._settings(version, {}), self._study.folder))
            for version in self._study.design.versions
            if version.kind == "game" and (measure := self.kind(version).measure)
        }

    def require_unchanged(self, version: Version) -> None:
        if self._stamp(version) != self._stamps[version.id]:
            raise SparringError(
                f"{self._study.folder}: a file of {version.id!r} has changed while the study is "
                "being served. Put it back as it was, and start the server again."
            )

    def _settings(self, version: Version, added: JsonObject) -> Field:
        return self._table(version, added)["settings"]

    def _table(self, version: Version, added: JsonObject) -> Field:
        path = PRACTICE if version.id == PRACTICE else f"versions.{version.id}"
        table = {"game": version.game, "settings": {**version.settings, **added}}
        return Field(table, self._study.source, path)

    def _stamp(self, version: Version) -> list[tuple[int, int]]:
        folder = self._study.folder
        found = (Path(folder, name).stat() for name in files_of(version, folder))
        return [(file.st_size, file.st_mtime_ns) for file in found]


def _scripted_players(kind: GameKind) -> list[str]:
    return [name for name in kind.menu["player"].options if name != "human"]
