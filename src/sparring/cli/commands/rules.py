"""`sparring rules`: check and draw rulebooks."""

from pathlib import Path
from typing import Annotated

import typer

from ..output import JsonFlag, example, print_json

RulebookFile = Annotated[Path, typer.Argument(metavar="FILE", help="A rulebook (TOML).")]

group = typer.Typer(
    help="Check and draw rulebooks.",
    no_args_is_help=True,
    epilog=example("sparring rules check guards.toml"),
)


@group.command(epilog=example("sparring rules check guards.toml --strict"))
def check(
    file: RulebookFile,
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit with 1 if there is any problem, for a build.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Find mistakes, unreachable states and states with no way out."""
    from ...rules import Rulebook

    rulebook = Rulebook.load(file)
    problems = rulebook.problems()
    if as_json:
        print_json({"states": rulebook.states, "events": rulebook.events, "problems": problems})
    else:
        print(f"{file}: states {len(rulebook.states)}, events {len(rulebook.events)}.")
        print("\n".join(problems) or "No problems found.")
    if strict and problems:
        raise typer.Exit(1)


@group.command(epilog=example("sparring rules draw guards.toml --save guards.json > guards.mmd"))
def draw(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A rulebook (TOML), or a saved squad (.json).")
    ],
    save: Annotated[
        Path | None, typer.Option(help="A saved squad, whose learned weights to show.")
    ] = None,
) -> None:
    """Print a rulebook as a Mermaid flowchart."""
    from ...rules import Rulebook, Squad
    from ...rules.diagram import mermaid

    if file.suffix.lower() == ".json" and save is None:
        squad = Squad.load(file)
        print(mermaid(squad.rulebook, squad))
    else:
        rulebook = Rulebook.load(file)
        print(mermaid(rulebook, Squad.load(save, rulebook) if save else None))


def register(app: typer.Typer) -> None:
    app.add_typer(group, name="rules")
