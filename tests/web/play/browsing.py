"""What the tests of the play pages share."""

import json
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.web.servers import PATIENCE

expect.set_options(timeout=PATIENCE * 500)

SHORT = "?stage=own&ghosts=follower"
LONG = {"pacman": "?stage=hard&ghosts=random&speed=0.6", "arena": "?game=arena&seconds=300"}
FITTED = "?stage=normal&ghosts=adaptive&difficulty=tough&speed=1.3"

both_games = pytest.mark.parametrize("game", LONG)


def reaches(page, state):
    expect(page.locator("#screen")).to_have_attribute("data-state", state)


@contextmanager
def countdown_held(page):
    """Stops the page's timers, so that no round begins before a slow test has made its move."""
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 60)
    yield
    page.clock.resume()


def overhear(page, frames="framereceived"):
    """Every message that the page is sent from now on; or with "framesent", that it sends."""
    heard = []
    page.on(
        "websocket", lambda socket: socket.on(frames, lambda text: heard.append(json.loads(text)))
    )
    return heard


def hears(page, heard, kind, count=1):
    """Waits until `heard` holds so many messages of this type."""
    deadline = time.monotonic() + PATIENCE
    while sum(message["type"] == kind for message in heard) < count:
        assert time.monotonic() < deadline, f"No {kind} came."
        page.wait_for_timeout(20)


def first_frame(page, heard):
    hears(page, heard, "frame")


def begin(page, address):
    """Plays until a round is under way."""
    heard = overhear(page)
    page.goto(address)
    reaches(page, "ready")
    page.keyboard.press("Space")
    first_frame(page, heard)
    return heard


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()
