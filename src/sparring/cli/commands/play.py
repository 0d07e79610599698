"""`sparring play`."""

import gc
import inspect
from typing import Annotated

import typer

from ...web.games import GAMES, game_kind
from ..browser import NoBrowserFlag, PortOption, open_page
from ..output import example

DEFAULT_PORT = 8000

_DETAILS = """\
Your own files are added to the page's menus. The page's address holds its settings, so you can
bookmark them. Only this computer can open it. P or Esc pauses, and R restarts a paused or finished
round.

What the enemies know of you is kept in the browser, separately for each port. A bot's games never
change it."""


def play(
    port: PortOption = DEFAULT_PORT, no_browser: NoBrowserFlag = False, **options: str | None
) -> None:
    gc.set_threshold(50_000)  # collecting while libraries load takes a tenth of the start
    from ...web.play import Menus, play_app
    from ...web.serving import listen, serve

    given = {
        name: game_kind(name).from_options(stated)
        for name, game in GAMES.items()
        if (stated := {key: value for key in game.options if (value := options[key]) is not None})
    }
    menus, default = Menus(given), next(iter(GAMES))
    first = next(iter(given), default)
    with listen("127.0.0.1", port) as listener:
        for name in given:
            menus.try_out(name)
        if not given:
            menus.warm_up(default)
        open_page(listener, "" if first == default else f"?game={first}", no_browser)
        serve(play_app(menus), listener)


def register(app: typer.Typer) -> None:
    # Typer reads a command's options from its signature, so the games' are put there.
    *parameters, _ = inspect.signature(play).parameters.values()
    for game in GAMES.values():
        for name, (metavar, text) in game.options.items():
            kind = Annotated[
                str | None, typer.Option(metavar=metavar, help=f"{game.title}: {text}.")
            ]
            parameters.append(parameters[0].replace(name=name, default=None, annotation=kind))
    play.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    titles = " or ".join(game.title for game in GAMES.values())
    app.command(
        help=f"Play {titles} in your browser.\n\n{_DETAILS}",
        epilog=example("sparring play", "sparring play --stage my-maze.lay --ghosts my-team.json"),
    )(play)
