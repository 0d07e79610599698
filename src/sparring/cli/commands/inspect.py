"""`sparring inspect`."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..._core.errors import SparringError
from ..._core.files import MEGABYTE, reading, write_text
from ..browser import NoBrowserFlag, PortOption, open_page
from ..output import JsonFlag, example, print_json, tell
from ..overwriting import REPORT, check_output

if TYPE_CHECKING:
    from ...web.inspector import Desk

DEFAULT_PORT = 8777

_SLOW_BYTES = 50 * MEGABYTE


def inspect(
    journals: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[JOURNAL]...", help="Files that a game's Journal writes."),
    ] = None,
    report: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Write the page as one HTML file. It holds your game's names and facts, and a "
            "sample of about 5,000 decisions.",
        ),
    ] = None,
    as_json: JsonFlag = False,
    demo: Annotated[
        bool,
        typer.Option("--demo", help="Watch a bot play Paint Arena against enemies that learn."),
    ] = False,
    port: PortOption = DEFAULT_PORT,
    no_browser: NoBrowserFlag = False,
) -> None:
    """See what your enemies learn, and whether it pays.

    The page follows the journals as they grow. With none, it waits for a browser game on localhost
    to send one. It lists the 24 busiest squads and choices, and the 4 newest dials and pacers.

    A trial's gain holds at the levels that any dial picked, and a dial turns a gain into a lower
    level. Rounds are not matched by name, so levels that differ much widen the interval. A clock
    that runs in menus blurs it too. For the goal "survive", deaths are not counted.

    --json gives `verdict`, `findings` (each with `kind`, `severity`, `subject` and `message`),
    `moves` and `trial`. That is null until both kinds of round are played. It then has `outcome`
    (gain, harm or unclear), `settled` (false means play on), `gain` (0.31 for 31%) and `interval`.
    """
    if demo and (journals or report or as_json):
        raise SparringError("--demo plays a game of its own. Leave out files, --report and --json.")
    if sum(path.stat().st_size for path in journals or [] if path.exists()) > _SLOW_BYTES:
        tell("Reading. A long journal takes some seconds.")
    if report or as_json:
        _sum_up(journals or [], report, as_json)
    else:
        _follow(journals or [], demo, port, no_browser)


def _sum_up(journals: list[Path], page: Path | None, as_json: bool) -> None:
    if not journals:
        raise SparringError("Name a journal to read, as in: sparring inspect play.journal --json")
    for path in journals:
        with reading(path):  # only the live page waits for a file
            pass
    check_output(page, REPORT)
    from ...inspection.report import report
    from ...web.inspector import Desk, one_file

    with closing(Desk(journals)) as desk:
        for problem in desk.records.problems:
            tell(f"Warning: {problem}")
        result = desk.state()["report"] if page else report(desk.records)
        if page:
            write_text(page, one_file(desk))
            tell(f"Wrote {page}.")
    if as_json:
        print_json(result)
    else:
        print(result["verdict"], *(finding["message"] for finding in result["findings"]), sep="\n")


def _follow(journals: list[Path], demo: bool, port: int, no_browser: bool) -> None:
    from ...web.inspector import OPEN_PATHS, Desk, inspector_app
    from ...web.serving import address, listen, serve

    def say_kept(path: Path) -> None:
        tell(f"What the game sends is kept in {path}")

    with listen("127.0.0.1", port) as listener, closing(Desk(journals, say_kept)) as desk:
        open_page(listener, "", no_browser)
        for path in journals:
            if not path.exists():
                tell(f"Waiting for {path}, which does not exist yet.")
        if not journals and not demo:
            tell(f"A browser game can send its journal to {address(listener)}journal")
        with _demo(desk) if demo else nullcontext():
            serve(inspector_app(desk), listener, open_paths=OPEN_PATHS)


@contextmanager
def _demo(desk: "Desk") -> Iterator[None]:
    from ...arena.demo import play
    from ...journal import Journal

    journal, stop = Journal(desk.listener("a bot in Paint Arena"), trial=True), threading.Event()
    thread = threading.Thread(target=play, args=[journal, stop])
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def register(app: typer.Typer) -> None:
    app.command(
        epilog=example(
            "sparring inspect --demo",
            "sparring inspect play.journal",
            "sparring inspect play.journal --report learning.html",
        )
    )(inspect)
