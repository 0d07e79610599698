"""Pac-Man as a live game: a person or a scripted player, one step to a tick."""

import os
from pathlib import Path

from .._core.fields import Field, JsonObject
from .._live.protocol import Choice, GameKind, LogRow
from .adaptive.ghosts import Adaptive
from .adaptive.rosters import is_roster_file
from .evaluation import ghost_visits
from .insight import Insight
from .layout import DIRECTIONS
from .names import DIFFICULTIES, GHOSTS, PLAYERS, STAGES
from .paint import painter
from .players import Player, scripted_player
from .session import Session
from .snapshots import ending_of, scene_of, score_of, snapshot_of
from .steering import Steering
from .warm_up import warm_up

TICK_SECONDS = 0.14

_HEADLINES = {"caught": "Caught!", "cleared": "Maze cleared!", "survived": "You outlasted them!"}
_PLAYER_LABELS = {"cb": "Greedy bot (cb)", "rb": "Seeking bot (rb)", "adv": "Wary bot (adv)"}

MENU = {
    "stage": Choice(
        "Stage", {"normal": "Normal", "easy-a": "Easy A", "easy-b": "Easy B", "hard": "Hard"}
    ),
    "ghosts": Choice(
        "Ghosts",
        {
            "adaptive": "Fitted to you",
            "online": "Evolving",
            "trained": "Trained",
            "follower": "Followers",
            "near-optimal": "Near-optimal",
            "random": "Random",
        },
    ),
    "difficulty": Choice("Difficulty", {"even": "Even", "gentle": "Gentle", "tough": "Tough"}),
    "player": Choice(
        "Player",
        {"human": "You"}
        | {name: _PLAYER_LABELS.get(name, f"{name.capitalize()} bot") for name in PLAYERS},
    ),
}


class LivePacman:
    tick_seconds = TICK_SECONDS

    def __init__(self, session: Session, player: Player | None) -> None:
        """Without a `player`, a person steers."""
        self._session = session
        self._player = player
        self._insight = Insight(session)
        self._finished = 0

    def start(self) -> JsonObject:
        self._game = self._session.new_game()
        self._steering = Steering()
        self._events: list[JsonObject] = []
        self._log: list[LogRow] = []
        return scene_of(self._session.stage)

    def control(self, controls: Field) -> None:
        direction = controls.only(["direction"])["direction"].choice("direction", DIRECTIONS)
        self._steering.press(direction, self._game.open_directions())

    def step(self) -> None:
        game = self._game
        if game.over:
            return
        ghosts_move, replaced_before = game.ghosts_move_next, len(game.replacements)
        score_before = self._score()
        if self._player:
            game.step(game.suggest(self._player))
        else:
            game.step(self._steering.next_move(game.open_directions()))
        self._insight.note_replacements(self._finished + 1, game.replacements[replaced_before:])
        if self._score() > score_before:
            self._note("pellet")
        if ghosts_move:
            self._log += [(*visit, False) for visit in ghost_visits(game)]
        if ending := ending_of(self._game._state):
            self._finished += 1
            self._note(ending)
            self._log.append((game.steps, "", None, None, game.killed))

    def snapshot(self) -> JsonObject:
        return snapshot_of(self._session.stage, self._game._state)

    def events(self) -> list[JsonObject]:
        events, self._events = self._events, []
        return events

    def play_log(self) -> list[LogRow]:
        rows, self._log = self._log, []
        return rows

    def result(self) -> JsonObject | None:
        ending = ending_of(self._game._state)
        if ending is None:
            return None
        score, steps = self._score(), self._game.steps
        return {
            "headline": _HEADLINES[ending],
            "detail": f"{score:,} points in {steps:,} of {self._session.stage.t_max:,} steps.",
            "totals": {"score": score, "steps": steps, "deaths": int(self._game.killed)},
        }

    def insight(self) -> JsonObject:
        return self._insight.to_dict()

    def memory(self) -> JsonObject | None:
        director = self._session.director
        return director.to_dict() if director else None

    def _score(self) -> int:
        return score_of(self._session.stage, self._game._state)

    def _note(self, kind: str) -> None:
        self._events.append({"type": kind, "time": round(self._game.steps * TICK_SECONDS, 2)})


def create(settings: Field, seed: int, folder: Path) -> LivePacman:
    settings.only([*MENU, "roster", "memory"])
    name = settings.get("player", "human").text()
    player = None if name == "human" else scripted_player(name)
    session = Session(*stage_and_ghosts(settings, folder), seed)
    warm_up()
    return LivePacman(session, player)


def stage_and_ghosts(settings: Field, folder: Path) -> tuple[str | Path, str | Path | Adaptive]:
    """What the settings stand for, as `Session` and `evaluate` take them."""
    return _name_or_file(settings.get("stage", "normal"), STAGES, folder), _ghosts(settings, folder)


def _ghosts(settings: Field, folder: Path) -> str | Path | Adaptive:
    ghosts = _name_or_file(settings.get("ghosts", "adaptive"), GHOSTS, folder)
    if ghosts == "adaptive":
        roster = folder / settings["roster"].text() if "roster" in settings else None
    elif is_roster_file(ghosts):
        roster = Path(ghosts)
    else:
        for name in ("difficulty", "roster"):
            if name in settings:
                raise settings[name].error('applies only when ghosts is "adaptive". Remove it.')
        return ghosts
    difficulty = settings.get("difficulty", "even").choice("difficulty", DIFFICULTIES)
    memory = None
    if "memory" in settings:
        settings["memory"].entries()  # text would be taken for the name of a file
        memory = settings["memory"].value
    return Adaptive(roster=roster, difficulty=difficulty, memory=memory)


def _name_or_file(setting: Field, names: tuple[str, ...], folder: Path) -> str | Path:
    """Anything but a built-in name is a file, so that a setting never imports a module."""
    text = setting.text()
    if text not in names and (Path(text).suffix or os.path.isfile(folder / text)):  # noqa: PTH113
        return folder / text
    return setting.choice("name", names)


GAME = GameKind("pacman", "Pac-Man", needs_mouse=False, menu=MENU, create=create, paint=painter)
