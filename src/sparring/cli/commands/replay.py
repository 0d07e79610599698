"""`sparring replay`."""

from pathlib import Path
from typing import Annotated

import typer

from ... import SparringError
from ..browser import NoBrowserFlag, PortOption, open_page
from ..output import example, progress
from ..overwriting import GIF, check_output


def replay(
    file: Annotated[Path, typer.Argument(help="A replay saved from the play page.")],
    gif: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write an animated GIF instead.")
    ] = None,
    start: Annotated[float, typer.Option(help="The second at which the GIF begins.")] = 0,
    end: Annotated[float | None, typer.Option(help="The second at which the GIF ends.")] = None,
    speed: Annotated[float, typer.Option(help="How many times faster the GIF plays.")] = 1,
    width: Annotated[int | None, typer.Option(help="The GIF's width in pixels.")] = None,
    port: PortOption = 0,
    no_browser: NoBrowserFlag = False,
) -> None:
    """Watch a saved game in your browser, or turn it into a GIF.

    A replay holds what was drawn, so it still plays after the rules change. In the browser, Space
    plays or pauses, and the left and right arrows move one step. A GIF has at most 20,000 frames,
    at about 15 to 20 a second, and 2,000 pixels a side.
    """
    from ..._live.replay import Replay

    if gif is None and (start, end, speed, width) != (0, None, 1, None):
        raise SparringError("--start, --end, --speed and --width shape a GIF. Add --gif OUT.")
    saved = Replay.load(file)
    if gif is None:
        from ...web.play import Menus, play_app
        from ...web.serving import listen, serve

        app = play_app(Menus(), replay=saved)
        with listen("127.0.0.1", port) as listener:
            open_page(listener, "replay", no_browser)
            serve(app, listener)
        return

    from ..._live.gif import write_gif
    from ...web.games import game_kind

    check_output(gif, GIF)
    paint = game_kind(saved.game, str(file)).paint(saved.scene)
    with progress("Drawing", 100) as update:
        frames = write_gif(
            gif,
            saved,
            paint,
            start=start,
            end=end,
            speed=speed,
            width=width,
            on_frame=lambda done, total: update(100 * done // total, ""),
            named=lambda argument: f"--{argument}",
        )
    print(f"Wrote {gif}: {frames:,} frames, {gif.stat().st_size / 1024:,.0f} KB.")


def register(app: typer.Typer) -> None:
    app.command(
        epilog=example(
            "sparring replay game.json", "sparring replay game.json --gif game.gif --end 20"
        )
    )(replay)
