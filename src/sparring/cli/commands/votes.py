"""`sparring votes`: the preference model, for votes gathered anywhere."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..columns import ColumnOption, column_names, suggesting_columns
from ..output import JsonFlag, example, print_json, print_table, show_warning

if TYPE_CHECKING:
    from ...study.statistics.preference import Estimate, Preference


def register(app: typer.Typer) -> None:
    epilog = example(
        "sparring votes votes.csv --reference old",
        "sparring votes matches.csv --column winner=winner_name --column loser=loser_name",
    )
    app.command(epilog=epilog)(votes)


def votes(
    file: Annotated[Path, typer.Argument(metavar="VOTES.csv", help="A table of votes.")],
    no_order_effect: Annotated[
        bool, typer.Option("--no-order-effect", help="Assume that going first gives no advantage.")
    ] = False,
    reference: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="The version that the others are measured against. By default, the first in "
            "the alphabet.",
        ),
    ] = None,
    column: ColumnOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Rank versions from votes on pairs (the Bradley-Terry model).

    The table has one of these layouts. Columns in brackets are optional.

    \b
      first, second, winner, [count]    first was shown first; winner is a name, a side or tie
      first, second, first_wins, second_wins, [ties]
      winner, loser, [count]
      vote, version, won, [lost, side]  two rows for each vote; if both or neither won, a tie
      first, winner                     a form about two versions

    Add a column voter if anyone voted twice. Usual titles, such as model_a, home, judge or "Which
    did you prefer?", are understood, and --column names any other. A Qualtrics export is read
    without its previews, spam and unfinished responses.

    If the columns do not record what was shown first, give --no-order-effect. An order effect above
    0 favours the first. With --json, strengths and the order effect are logarithms too.
    """
    from ...study.statistics.preference import fit_preference
    from ...study.statistics.vote_table import LIKELY_TITLES
    from ...study.statistics.votes import read_votes

    with suggesting_columns(LIKELY_TITLES):
        tally = read_votes(file, column_names(column))
    model = fit_preference(
        tally, order_effect=not no_order_effect, reference=reference, source=str(file)
    )
    for note in model.notes:
        show_warning(note)
    if as_json:
        print_json(model.to_dict())
    else:
        _print_model(model)


def _print_model(model: "Preference") -> None:
    reference = model.versions[0]
    rows = [
        (name, "0", "", "", "(the reference)") if name == reference else (name, *_cells(strength))
        for name, strength in sorted(model.strengths.items(), key=lambda item: -item[1].estimate)
    ]
    print_table(("", "log strength", "stderr", "95% interval", f"preferred to {reference}"), rows)
    voters = model.voters or 0
    people = f", by {voters:,} people, which the errors allow for" if voters > 1 else ""
    print(f"\nVotes: {model.votes:,}{people}.")
    if model.order_effect:
        print(
            f"Order effect: {_in_words(model.order_effect)}. Of two equal versions, the one "
            f"shown first is preferred {_as_percent(model.order_effect)} of the time."
        )
    if model.tie:
        print(
            f"Tie term: {_in_words(model.tie)}. Two equal versions tie "
            f"{model.tie_chance:.0%} of the time."
        )


def _cells(value: "Estimate") -> tuple[str, str, str, str]:
    return f"{value.estimate:z.3f}", f"{value.stderr:.3f}", _span(value), _as_percent(value)


def _in_words(value: "Estimate") -> str:
    return f"{value.estimate:z.3f} (stderr {value.stderr:.3f}, 95% interval {_span(value)})"


def _span(value: "Estimate") -> str:
    return " to ".join(f"{end:z.3f}" for end in value.interval)


def _as_percent(log_odds: "Estimate") -> str:
    chance, _, (low, high) = log_odds.as_chance()
    return f"{chance:.0%} ({low:.0%} to {high:.0%})"
