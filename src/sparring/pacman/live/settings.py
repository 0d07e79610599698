"""The settings that a page or a playtest can choose, and the game that they make."""

import os
from pathlib import Path

from ..._core.errors import SparringError
from ..._core.fields import Field
from ..._live.protocol import Choice
from ..ghosts.adaptive import Adaptive
from ..names import DIFFICULTIES, GHOSTS, PLAYERS, STAGES
from ..players import scripted_player
from ..rosters.bench import is_roster_file
from ..session import Session, warm_up
from .rounds import LivePacman

_PLAYER_LABELS = {"cb": "Greedy bot (cb)", "rb": "Seeking bot (rb)", "adv": "Wary bot (adv)"}

MENU = {
    "stage": Choice(
        "Stage", {"normal": "Normal", "easy-a": "Easy A", "easy-b": "Easy B", "hard": "Hard"}
    ),
    "ghosts": Choice(
        "Ghosts",
        {
            "adaptive": "Adaptive",
            "hunters": "Hunters",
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


def create(settings: Field, seed: int, folder: Path) -> LivePacman:
    settings.only([*MENU, "roster", "memory"])
    name = settings.get("player", "human").text()
    player = None if name == "human" else scripted_player(name)
    session = Session(*stage_and_ghosts(settings, folder), seed)
    warm_up(session, scripted=player is not None)
    return LivePacman(session, player)


def from_options(given: dict[str, str]) -> dict[str, str]:
    settings = dict(given)
    if "roster" not in settings and is_roster_file(settings.get("ghosts")):
        settings["roster"] = settings.pop("ghosts")
    if "roster" in settings:
        if settings.get("ghosts", "adaptive") != "adaptive":
            raise SparringError("--roster is for adaptive ghosts. Leave out --ghosts, or --roster.")
    elif settings.get("stage", "normal") not in STAGES:
        # Without a roster of its own, a user's stage would wait while teams are measured on it.
        settings.setdefault("ghosts", "hunters")
    return settings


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
