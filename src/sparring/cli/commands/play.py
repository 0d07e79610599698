"""`sparring play`."""

import gc
from typing import Annotated

import typer

from ... import SparringError
from ..browser import NoBrowserFlag, PortOption, open_page
from ..output import example

DEFAULT_PORT = 8000


def play(
    port: PortOption = DEFAULT_PORT,
    no_browser: NoBrowserFlag = False,
    stage: Annotated[
        str | None, typer.Option(metavar="NAME|FILE", help="Pac-Man: the stage to begin on.")
    ] = None,
    ghosts: Annotated[
        str | None, typer.Option(metavar="NAME|FILE", help="Pac-Man: the ghosts to begin with.")
    ] = None,
    roster: Annotated[
        str | None, typer.Option(metavar="FILE", help="Pac-Man: teams for the director to field.")
    ] = None,
    level: Annotated[
        str | None, typer.Option(metavar="NAME|FILE", help="Paint Arena: the level to begin on.")
    ] = None,
    rulebook: Annotated[
        str | None, typer.Option(metavar="FILE", help="Paint Arena: the enemies' rulebook.")
    ] = None,
) -> None:
    """Play Pac-Man or Paint Arena in your browser.

    Your own files are added to the page's menus.
    """
    gc.set_threshold(50_000)  # collecting while libraries load takes a tenth of the start
    from ...web.play import Menus, play_app
    from ...web.serving import listen, serve

    if ghosts and roster:
        raise SparringError("--ghosts and --roster both choose the ghosts. Give only one.")
    options = {
        "pacman": {"stage": stage, "ghosts": ghosts or roster},
        "arena": {"level": level, "rulebook": rulebook},
    }
    given = {
        game: {name: value for name, value in settings.items() if value is not None}
        for game, settings in options.items()
    }
    menus = Menus(given)
    with listen("127.0.0.1", port) as listener:
        named = [game for game in given if given[game]]
        for game in named:
            menus.try_out(game)
        if not named:
            menus.warm_up("pacman")
        open_page(listener, "?game=arena" if named == ["arena"] else "", no_browser)
        serve(play_app(menus), listener)


def register(app: typer.Typer) -> None:
    app.command(
        epilog=example("sparring play", "sparring play --stage my-maze.lay --ghosts my-team.json")
    )(play)
