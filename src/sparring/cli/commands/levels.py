"""`sparring levels`: the difficulty of each level, from players' attempts."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..._core.errors import SparringError
from ..columns import ColumnOption, column_names, suggesting_columns
from ..output import JsonFlag, example, print_json, print_table, show_warning, tell
from ..overwriting import REPORT, check_output, saved_file

if TYPE_CHECKING:
    from ...levels.summary import Summary

_SECONDS_BETWEEN_NOTES = 2


def register(app: typer.Typer) -> None:
    epilog = example(
        "sparring levels attempts.csv --report levels.html --out calibration.json",
        "sparring levels daily.csv --column player=user_id --column wins=num_success",
    )
    app.command(epilog=epilog)(levels)


def levels(
    attempts: Annotated[
        Path, typer.Argument(metavar="ATTEMPTS", help="A table of attempts, or a journal.")
    ],
    column: ColumnOption = None,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a report with plots, as HTML.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a calibration for the dial.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Find how hard each level is, from players' attempts.

    The table has the columns player, level and won, or player, level, attempts and wins. It may
    also have version, time or round, and knob: a setting from 0 (easiest) to 1, beside level or in
    its place. --column count=NAME repeats rows. Impossible rows are left out and counted.

    GameAnalytics' progression events are read too, as JSON or from its warehouse. A start with no
    end counts as a failure, and --column version=build compares builds. In a journal, or a folder
    of them, each dial in each run is one player, and the dial's level is the knob.
    """
    from ...levels.measure import LevelDifficulty, summarise_log
    from ...levels.reader import LIKELY_TITLES

    check_output(report, REPORT)
    check_output(out, saved_file("calibration"))
    if report and out and report.resolve() == out.resolve():
        raise SparringError(f"{out}: --report and --out name the same file. Name two files.")
    with suggesting_columns(LIKELY_TITLES):
        summary = summarise_log(attempts, column_names(column), _progress_teller())
    result = LevelDifficulty(summary)
    for note in (*summary.model.log.notes, *summary.cautions):
        show_warning(note)
    if as_json:
        print_json(result.to_dict())
    else:
        _print_summary(summary)
    if report:
        result.write_report(report)
        tell(f"Wrote {report}")
    if out:
        result.write_calibration(out)
        tell(f"Wrote {out}")


def _progress_teller() -> Callable[[str], None]:
    """Quick work says nothing."""
    told = time.monotonic()

    def note(stage: str) -> None:
        nonlocal told
        if time.monotonic() - told >= _SECONDS_BETWEEN_NOTES:
            told = time.monotonic()
            tell(stage)

    return note


def _print_summary(summary: "Summary") -> None:
    from ...levels import advice

    marks = advice.marks(summary)
    rows = [
        (
            advice.shortened(name) or "all",
            f"{level.difficulty:z.2f}",
            " to ".join(f"{end:z.2f}" for end in level.interval),
            f"{level.pass_rate:.1%}",
            *(advice.number(tries if level.pass_rate else None) for tries in level.tries),
            ", ".join(marks[name]),
        )
        for name, level in summary.levels.items()
    ]
    titles = "level", "difficulty", "95% interval", "pass rate", "tries: weak", "median", "strong"
    print_table((*titles, ""), rows)
    print(f"\n{advice.headline(summary)} Difficulty is the log-odds that a median player fails.")
    for line in filter(None, (advice.knob_sentence(summary), *advice.left_out(summary))):
        print(line)
    if summary.patches:
        clear = [patch for patch in summary.patches if patch.clear]
        print(f"\nClear changes between versions: {len(clear):,} of {len(summary.patches):,}.")
        for patch in advice.largest(clear):
            print(advice.patch_sentence(patch))
    for number, change in enumerate(advice.worth_changing(summary), 1):
        print(f"\n{number}. {change.title} {change.text}")
