"""What the commands that open a page have in common."""

import threading
from typing import TYPE_CHECKING, Annotated

import typer

from .output import tell

if TYPE_CHECKING:
    from socket import socket

PortOption = Annotated[
    int, typer.Option(metavar="N", help="The port to serve the page on. 0 picks a free one.")
]
NoBrowserFlag = Annotated[
    bool, typer.Option("--no-browser", help="Only print the address; do not open it.")
]


def open_page(listener: "socket", page: str, no_browser: bool) -> None:
    import webbrowser

    from ..web.serving import address

    url = address(listener) + page
    print(f"Open {url}", flush=True)
    tell("Press Ctrl-C to stop.")
    if not no_browser:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
