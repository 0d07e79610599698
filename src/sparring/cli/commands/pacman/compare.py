"""`sparring pacman compare`."""

import textwrap
from pathlib import Path
from typing import Annotated

import typer

from .... import SparringError
from ...._core.errors import warn
from ...output import JsonFlag, SeedOption, example, print_json, print_table, progress, stoppable
from ...overwriting import REPORT, beginning, check_output
from .options import GHOSTS_HELP, PLAYER_HELP, STAGE_HELP, EntropyOption, ThreadsOption

_REPEAT = " Repeat for several."
_SHOWN = {
    "stage": "{stage}",
    "player": "{player}",
    "ghosts": "{ghosts}",
    "interest": "{interest:.3f}",
    "95% interval": "{low:.3f} to {high:.3f}",
    "kill rate": "{kill_rate:.0%}",
    "t_min": "{t_min}",
    "t_max": "{t_max}",
}


def register(app: typer.Typer) -> None:
    app.command(
        epilog=example(
            "sparring pacman compare --ghosts follower --ghosts trained --report compare.html"
        )
    )(compare)


def compare(
    ghosts: Annotated[list[str], typer.Option(metavar="NAME|FILE", help=GHOSTS_HELP + _REPEAT)],
    stage: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME|FILE", help=STAGE_HELP + _REPEAT, show_default="normal"),
    ] = None,
    player: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help=PLAYER_HELP + _REPEAT, show_default="cb, rb and adv"),
    ] = None,
    method: Annotated[
        str,
        typer.Option(
            metavar="bootstrap|paper", help="The paper's is 10 samples of 50 of 100 games."
        ),
    ] = "bootstrap",
    games: Annotated[
        int | None,
        typer.Option(
            help="For each pairing, or each of 10 runs if the ghosts learn.", show_default="1000"
        ),
    ] = None,
    seed: SeedOption = 0,
    entropy: EntropyOption = "stage",
    threads: ThreadsOption = None,
    report: Annotated[Path | None, typer.Option(help="Write an HTML report with plots.")] = None,
    csv: Annotated[Path | None, typer.Option(help="Write one row for each pairing.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Set ghosts side by side over stages and players, and say which lead.

    A leader is above every other team by more than chance, over at least 20 games. Each pair gets
    Welch's test, and Holm's correction covers all the pairs, so more teams, players or stages make
    a small lead harder to show. The test allows for one very long or very short game that a sample
    may have missed, so it can find no lead even where the intervals do not overlap.

    --json gives the rows of --csv as results, with verdicts and cautions.
    """
    from ...._core.files import write_text
    from ...._tables.write import write_table
    from ....pacman.experiments.comparison import COLUMNS, Comparison
    from ....pacman.experiments.comparison_report import render_comparison
    from ....pacman.experiments.glossary import glossary

    check_output(report, REPORT)
    check_output(csv, beginning("a table of pairings", ",".join(COLUMNS[:6])))
    if report and csv and report.resolve() == csv.resolve():
        raise SparringError(f"{csv}: --report and --csv name the same file. Give each its own.")
    comparison = Comparison(
        *(ghosts, stage or ["normal"], player or ["cb", "rb", "adv"]),
        method=method,
        games=games,
        seed=seed,
        entropy=entropy,
        threads=threads,
    )
    with stoppable() as stopped, progress("Pairings", len(comparison)) as update:
        for done, _ in enumerate(comparison.play(), 1):
            update(done, "")
            if stopped():
                break

    rows, verdicts, cautions = comparison.rows(), comparison.verdicts(), comparison.cautions()
    for caution in cautions:
        warn(caution)
    if csv:
        write_table(csv, COLUMNS, (list(row.values()) for row in rows))
    if report:
        write_text(report, render_comparison(comparison))
    if as_json:
        print_json(
            {"results": rows, "verdicts": [v.to_dict() for v in verdicts], "cautions": cautions}
        )
        return
    print_table(list(_SHOWN), ([cell.format(**row) for cell in _SHOWN.values()] for row in rows))
    print()
    for term, meaning in glossary(comparison.players).items():
        print(textwrap.fill(f"{term}: {meaning}", 80, subsequent_indent="  "))
    print(f"\n{comparison.describe()}")
    for verdict in verdicts:
        print(f"\n{verdict.describe()}")
