"""`sparring pacman`."""

import typer

from ...output import example
from . import adapt, compare, evaluate, roster, train


def register(app: typer.Typer) -> None:
    group = typer.Typer(
        help="Measure, train and compare Pac-Man ghosts.",
        epilog=example("sparring pacman evaluate --ghosts follower --player rb"),
        no_args_is_help=True,
    )
    for command in (evaluate, compare, train, adapt, roster):
        command.register(group)
    app.add_typer(group, name="pacman")
