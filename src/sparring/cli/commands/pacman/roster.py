"""`sparring pacman roster`."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...output import JsonFlag, SeedOption, example, print_json, print_table, progress, stoppable
from ...overwriting import check_output, saved_file
from .options import StageOption, ThreadsOption

if TYPE_CHECKING:
    from ....director import Roster

_FAIR_MARGIN = 0.1


def register(app: typer.Typer) -> None:
    app.command(
        epilog=example(
            "sparring pacman roster --stage maze.lay --out roster.json",
            "sparring pacman evaluate --stage maze.lay --ghosts roster.json --player expert",
        )
    )(roster)


def roster(
    out: Annotated[Path, typer.Option(help="The roster file to write.")],
    stage: StageOption = "normal",
    searches: Annotated[int, typer.Option(min=0, help="Each finds one team.")] = 90,
    seed: SeedOption = 0,
    threads: ThreadsOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Build the teams that adaptive ghosts are picked from, for one stage.

    Give the file as --ghosts, or to `sparring play` as --roster. Ctrl-C keeps the teams found so
    far.
    """
    from ....pacman.rosters.building import RosterBuild

    check_output(out, saved_file("roster"))
    build = RosterBuild(stage, searches=searches, seed=seed, threads=threads)
    started = time.perf_counter()
    with stoppable() as stopped, progress("Searches", searches) as update:

        def goes_on() -> bool:
            update(build.searched, "")
            return not stopped()

        built = build.run(goes_on)
        built.save(out)
    seconds = time.perf_counter() - started

    teams, fair = len(built.opponents), _fair_teams(built)
    if as_json:
        made = {"out": str(out), "stage": build.stage.name, "seed": seed, "seconds": seconds}
        print_json({**made, "searches": build.searched, "teams": teams, "fair_teams": fair})
        return
    print(f"Wrote {out}: {teams} teams for {build.stage.name}, in {seconds:.0f} s.")
    print("Teams that are a fair match for each player model, weakest first:")
    header = ("model", *next(iter(fair.values())))
    print_table(header, [(model, *counts.values()) for model, counts in fair.items()])
    if any(0 in counts.values() for counts in fair.values()):
        print("Where there is none, the nearest team plays. More --searches may fill the gap.")


def _fair_teams(built: "Roster") -> dict[str, dict[str, int]]:
    """By model and difficulty, how many teams have a kill rate near the target."""
    from ....pacman.names import DIFFICULTIES

    rows = built.matchups.values()
    return {
        model: {
            difficulty: sum(abs(row[model].kill_rate - target) <= _FAIR_MARGIN for row in rows)
            for difficulty, target in DIFFICULTIES.items()
        }
        for model in built.models
    }
