"""A stage and a moment of a game as plain data, for whatever draws them.

Against hunters, the scene also has their `roles`, and the snapshot a `wave`. The events are
`pellet`, the ending, and `hunt` or `roam` as that phase begins.
"""

from ..._core.fields import JsonObject
from ..kernels.records import GHOSTS, HUNT, NO_WAVES, ROAM, SPREAD, Record
from ..stages import Stage

PELLET_POINTS = 10

_PHASES = {SPREAD: "spread", HUNT: "hunt", ROAM: "roam"}


def scene_of(stage: Stage) -> JsonObject:
    marks = dict.fromkeys(stage.floor, " ") | dict.fromkeys(stage.pellets, ".")
    rows = [
        "".join(marks.get((x, y), "#") for x in range(stage.width)) for y in range(stage.height)
    ]
    return {"rows": rows, "t_max": stage.t_max}


def snapshot_of(stage: Stage, state: Record) -> JsonObject:
    """`pellets` has a 1 or a 0 for each of the scene's pellets, in reading order."""
    cells = stage._cells
    began_with_pellet = stage._maze["eaten_at_start"][: len(cells)] == 0
    uneaten = state["eaten"][: len(cells)][began_with_pellet] == 0
    wave = wave_of(state)
    return ({"wave": wave} if wave else {}) | {
        "step": int(state["steps"]),
        "score": score_of(stage, state),
        "player": list(cells[state["player"]]),
        "ghosts": [list(cells[cell]) for cell in state["ghosts"]],
        "pace": float(state["pace"]),
        "pellets": (uneaten + ord("0")).astype("u1").tobytes().decode(),
        "ending": ending_of(state),
    }


def wave_of(state: Record) -> JsonObject | None:
    """None unless the ghosts are hunters."""
    pack = state["pack"]
    if pack["phase"] == NO_WAVES:
        return None
    return {
        "phase": _PHASES[int(pack["phase"])],
        "left": max(0, int(pack["phase_ends"] - state["steps"])),
        "hunting": [bool(pack["hunting"] >> ghost & 1) for ghost in range(GHOSTS)],
    }


def score_of(stage: Stage, state: Record) -> int:
    return (len(stage.pellets) - int(state["pellets"])) * PELLET_POINTS


def ending_of(state: Record) -> str | None:
    if not state["over"]:
        return None
    return "caught" if state["killed"] else "survived" if state["pellets"] else "cleared"
