"""`sparring pacman`."""

import typer

from ...output import example
from . import adapt, compare, evaluate, reproduce, roster, train


def register(app: typer.Typer) -> None:
    group = typer.Typer(
        help="Measure, train and compare Pac-Man ghosts.",
        epilog=example("sparring pacman evaluate --ghosts follower --player rb"),
        no_args_is_help=True,
    )
    for command in (evaluate, compare, train, adapt, roster, reproduce):
        command.register(group)
    app.add_typer(group, name="pacman")
