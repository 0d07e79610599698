"""What the play pages remember of a person, beside bots, other tabs and newer releases."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.web.play.browsing import (
    FITTED,
    SHORT,
    begin,
    both_games,
    click,
    hears,
    overhear,
    reaches,
)

REMEMBERED = {"pacman": FITTED, "arena": "?game=arena&seconds=30"}
PROFILE = "localStorage['sparring.memory.pacman']"

pytestmark = pytest.mark.filterwarnings("ignore:.*dead ends")


@pytest.fixture(autouse=True)
def socket_at_hand(page):
    page.context.add_init_script(
        "window.WebSocket = class extends WebSocket {"
        "  constructor(url) { super(url); window.latest = this; } }"
    )


def finish_a_round(page):
    page.evaluate("latest.send(JSON.stringify({type: 'speed', speed: 10000}))")
    page.keyboard.press("ArrowUp")
    reaches(page, "over")


def earn_a_profile(page, url):
    page.goto(url + FITTED)
    reaches(page, "ready")
    finish_a_round(page)
    page.wait_for_function(f"() => {PROFILE}")


def test_a_bot_is_not_taken_for_the_person(page, url, samples):
    profile = (samples / "pacman-profile-v1.json").read_text()
    page.goto(url + SHORT + "&player=rb&speed=4")
    expect(page.locator("#last-round")).to_contain_text("The bot outlasted them!")
    page.evaluate(f"text => {PROFILE} = text", profile)
    page.goto(url + "?stage=normal&player=rb&speed=10000")
    expect(page.locator("#belief")).to_contain_text("The bot plays like")
    assert not re.search(r"\b(your?|me)\b", page.locator("#panel").inner_text(), re.IGNORECASE)
    expect(page.locator("#instructions")).to_contain_text("A bot is playing.")
    assert page.evaluate(PROFILE) == profile
    page.get_by_label("Player").select_option("human")
    expect(page.get_by_text("They remember 12 games.")).to_be_visible()


def kept(page, game):
    return page.evaluate(f"localStorage['sparring.memory.{game}']")


def play_on(page, heard):
    """Plays a round to its end, and waits until the page has dealt with it."""
    count = sum(message["type"] == "memory" for message in heard)
    finish_a_round(page)
    hears(page, heard, "memory", count + 1)
    page.evaluate("new Promise((done) => setTimeout(done, 50))")


@both_games
def test_an_older_tab_never_overwrites_a_newer_profile(page, url, game):
    heard, sent = overhear(page), overhear(page, "framesent")
    begin(page, url + REMEMBERED[game])
    page.keyboard.press("p")
    waiting, newer = page.context.new_page(), page.context.new_page()
    offered, newer_heard = overhear(waiting, "framesent"), overhear(newer)
    for tab in (waiting, newer):
        tab.goto(url + REMEMBERED[game])
        reaches(tab, "ready")
    play_on(newer, newer_heard)
    profile = kept(newer, game)
    hears(waiting, offered, "open", 2)
    waiting.close()
    newer.close()

    play_on(page, heard)
    expect(page.get_by_text("the round is not added")).to_be_visible()
    assert kept(page, game) == profile
    click(page, "Restart")
    hears(page, sent, "open", 2)
    for messages in (offered, sent):
        assert [m["memory"] for m in messages if m["type"] == "open"] == [None, json.loads(profile)]
    reaches(page, "ready")
    play_on(page, heard)
    assert kept(page, game) != profile


@both_games
def test_a_profile_from_a_newer_release_is_kept_until_it_is_forgotten(page, url, game):
    newer = {"format": "sparring.profile" if game == "pacman" else "sparring.memory", "version": 99}
    heard = overhear(page)
    page.goto(url + "replay")
    page.evaluate(f"text => localStorage['sparring.memory.{game}'] = text", json.dumps(newer))
    page.goto(url + REMEMBERED[game])
    expect(page.get_by_text("from a newer release")).to_be_visible()
    reaches(page, "ready")
    play_on(page, heard)
    assert kept(page, game) == json.dumps(newer)
    click(page, "Forget me")
    assert kept(page, game) is None


@pytest.mark.parametrize("other_tab", ["waiting", "in mid-round"])
def test_another_tab_does_not_bring_a_profile_back(page, url, other_tab):
    earn_a_profile(page, url)
    other = page.context.new_page()
    if other_tab == "waiting":
        other.goto(url + FITTED)
    else:
        begin(other, url + FITTED)
        other.keyboard.press("p")
        reaches(other, "paused")
    expect(other.get_by_text("They remember 1 game.")).to_be_visible()
    click(page, "Forget me")
    if other_tab == "in mid-round":
        finish_a_round(other)
        click(other, "Play again")
    expect(other.get_by_text("deleted in another tab")).to_be_visible()
    reaches(other, "ready")
    expect(other.get_by_text("They remember")).to_be_hidden()
    assert other.evaluate(PROFILE) is None
