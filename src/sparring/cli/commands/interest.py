"""`sparring interest`: measures a play log from any game."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..._core.files import MEGABYTE
from ..columns import ColumnOption, column_names, suggesting_columns
from ..output import JsonFlag, example, print_interest, print_json, print_table, tell
from ..overwriting import REPORT, check_output

if TYPE_CHECKING:
    from ...interest import LogInterest

_LARGE_LOG_BYTES = 50 * MEGABYTE


def register(app: typer.Typer) -> None:
    app.command(
        epilog=example(
            "sparring interest play.csv",
            "sparring interest play.csv --cell-size 32 --t-max 60 --report interest.html",
            "sparring interest unity.csv --column game=match_id --column step=time --plane xz",
            "sparring interest frames.csv --opponent 'Ghost*' --killed lives=0",
        )
    )(interest)


def interest(
    log: Annotated[Path, typer.Argument(metavar="LOG", help="A CSV, TSV or JSON Lines file.")],
    t_min: Annotated[
        float | None,
        typer.Option(metavar="N", help="The quickest possible kill. Default: from the log."),
    ] = None,
    t_max: Annotated[
        float | None,
        typer.Option(metavar="N", help="The length of a survived game. Default: the longest."),
    ] = None,
    cells: Annotated[
        int | None,
        typer.Option(metavar="N", help="Cells opponents can reach. Default: those they visit."),
    ] = None,
    cell_size: Annotated[
        float | None,
        typer.Option(metavar="X", help="A cell's width, in units of x. Default: from the log."),
    ] = None,
    entropy: Annotated[
        str, typer.Option(metavar="E", help="The spatial term: stage, visited or printed.")
    ] = "stage",
    report: Annotated[
        Path | None, typer.Option(metavar="OUT.html", help="Also write a report with plots.")
    ] = None,
    as_json: JsonFlag = False,
    column: ColumnOption = None,
    plane: Annotated[
        str | None,
        typer.Option(metavar="AXES", help="The ground in 3D: xz if y is up, xy if z is, or yz."),
    ] = None,
    opponent: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Read NAME_x and NAME_y in each row. Repeat, or use *."),
    ] = None,
    killed: Annotated[
        str | None,
        typer.Option(metavar="RULE", help="With no killed column: all, or such as lives=0."),
    ] = None,
) -> None:
    """Measure how interesting a game is, from its play log.

    The log has a row for each turn of each opponent, with the columns game, step, opponent, x, y
    and killed. Add a version column to compare versions. Rows may come in any order, and among
    other events. A step may be an ISO time. Give each opponent in a game its own name. End each
    game with a row that has no opponent and no position, or an early win may be left out as a game
    that was cut off.

    If the columns have other titles, name them with --column: the error suggests how. A position
    may have a z, or be one column of vectors, such as (3, 1, 5) or X=3 Y=5 Z=1. Without --plane,
    the height is the axis along which opponents clearly move least.

    A log may instead have a row for each frame, with a pair of columns for each opponent, such as
    Ghost1_X and Ghost1_Y, empty while it is absent. Without --opponent, pairs with names such as
    ghost, enemy or npc are read. What counts as a kill is never guessed: with --killed lives=0, a
    game ended in one if any of its rows has that value, and with --killed all, every game did.
    """
    from ...interest import measure_log

    check_output(report, REPORT)
    if log.is_file() and log.stat().st_size > _LARGE_LOG_BYTES:
        tell(f"Reading {log.stat().st_size // MEGABYTE:,} MB...")
    with suggesting_columns({}):
        result = measure_log(
            log,
            t_min=t_min,
            t_max=t_max,
            cells=cells,
            cell_size=cell_size,
            entropy=entropy,
            columns=column_names(column),
            plane=plane,
            opponents=opponent,
            killed=killed,
        )
    if as_json:
        print_json(result.to_dict())
    else:
        _print_result(result)
    if report:
        result.write_report(report)
        tell(f"Wrote {report}")


def _print_result(result: "LogInterest") -> None:
    from ...interest.advice import describe_hidden
    from ...interest.limits import origin

    compared = result.versions if result.differences else {"": result.overall}
    for name, figures in compared.items():
        if name:
            print(f"Version {name!r}")
        print_interest(figures)
        print(*describe_hidden(figures), "", *result.advice(name), "", sep="\n")
    if result.differences:
        _print_differences(result)
    if result.inferred:
        metric = result.overall.metric
        labels = {"cell_size": f"a cell size of {result.cell_size:g}"}
        origins = (f"{labels.get(n, n)} from {origin(n, metric)}" for n in result.inferred)
        print(f"Inferred: {', '.join(origins)}.")
        if not result.differences:
            print("To compare versions, keep them in one log, with a version column.")


def _print_differences(result: "LogInterest") -> None:
    from ...interest.advice import compare_versions, differences_to_show

    rows = [
        (
            f"{difference.version!r} minus {difference.baseline!r}",
            f"{difference.figures['interest']:+z.3f}",
            " to ".join(f"{end:+z.3f}" for end in difference.intervals["interest"]),
            f"{difference.games:,}",
        )
        for difference in differences_to_show(result)
    ]
    print_table(("difference", "interest", "95% interval", "games each"), rows)
    print(f"\n{compare_versions(result)}\n")
