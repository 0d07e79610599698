"""`sparring rules`: check, draw and export rulebooks, and merge memories."""

import json
from pathlib import Path
from typing import Annotated

import typer

from ..._core.errors import SparringError
from ..._core.files import write_text
from ..output import JsonFlag, example, print_json, tell
from ..overwriting import check_output, json_file, json_object, saved_file

_JSON_RULEBOOK = json_file(
    "a JSON rulebook",
    lambda data: data.keys() - {"any", "timers", "limits", "facts"} == {"start", "states"},
)

RulebookFile = Annotated[Path, typer.Argument(metavar="FILE", help="A rulebook (TOML or JSON).")]

group = typer.Typer(
    help="Check, draw and export rulebooks, and merge memories.",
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
    """Find mistakes, states with no way in or out, and rules that do nothing."""
    from ...rules import Rulebook

    rulebook = Rulebook.load(file)
    problems = rulebook.problems()
    if as_json:
        names = {"states": rulebook.states, "events": rulebook.events}
        details = [{"place": p.place, "severity": p.severity, "message": p} for p in problems]
        print_json({**names, "timers": rulebook.timers, "problems": problems, "details": details})
    else:
        timers = f", timers {len(rulebook.timers)}" if rulebook.timers else ""
        print(f"{file}: states {len(rulebook.states)}, events {len(rulebook.events)}{timers}.")
        lines = [f"{p.severity} at {'.'.join(p.place)}: {p}" for p in problems]
        print("\n".join(lines) or "No problems found.")
    if strict and problems:
        raise typer.Exit(1)


@group.command(epilog=example("sparring rules draw guards.toml --save guards.json > guards.mmd"))
def draw(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A rulebook (TOML or JSON), or a saved squad.")
    ],
    save: Annotated[
        Path | None, typer.Option(help="A squad's memory or save, whose learned weights to show.")
    ] = None,
) -> None:
    """Print a rulebook as a Mermaid flowchart."""
    from ...rules import Rulebook, Squad, Tactician
    from ...rules.diagram import mermaid

    if file.suffix.lower() == ".json" and save is None and "format" in json_object(file):
        squad = Squad.load(file)
        print(mermaid(squad.rulebook, squad))
    else:
        rulebook = Rulebook.load(file)
        if save and (data := json_object(save)).get("format") == "sparring.memory":
            print(mermaid(rulebook, Squad(rulebook, Tactician(), memory=data)))
        else:
            print(mermaid(rulebook, Squad.load(save, rulebook) if save else None))


@group.command(epilog=example("sparring rules export guards.toml --out guards.rules.json"))
def export(
    file: RulebookFile,
    out: Annotated[
        Path | None, typer.Option(help="Write to this file instead of standard output.")
    ] = None,
) -> None:
    """Write a rulebook as JSON, for games in other engines.

    Comments and moves of weight 0 are left out.
    """
    from ...rules import Rulebook

    text = json.dumps(Rulebook.load(file).to_dict(), indent=2)
    if out is None:
        print(text)
        return
    check_output(out, _JSON_RULEBOOK)
    if out.exists() and out.samefile(file):
        raise SparringError(f"{out}: this is the rulebook being exported. Name another file.")
    write_text(out, text + "\n")
    tell(f"Wrote {out}.")


@group.command(epilog=example("sparring rules merge ann.json bo.json --out start.json"))
def merge(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Memories or saves, one for each player."),
    ],
    out: Annotated[Path, typer.Option(help="The memory to write.")],
) -> None:
    """Pool what enemies learned from several players into one memory to ship.

    Each counts equally. The result is held loosely, so a player who differs soon overrules it.
    """
    from ...rules import save_memory
    from ...rules.merge import merge as merged

    memory = merged(files)
    check_output(out, saved_file("memory"))
    if out.exists() and any(out.samefile(file) for file in files):
        raise SparringError(f"{out}: this is one of the memories being merged. Name another file.")
    save_memory(out, memory)
    tell(f"Wrote {out}, from {len(files)} file{'s' * (len(files) > 1)}.")


def register(app: typer.Typer) -> None:
    app.add_typer(group, name="rules")
