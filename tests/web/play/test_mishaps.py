"""Stray keys, reloads and restarts on the play pages, in Chromium."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from sparring.web.games import game_kind
from sparring.web.play import Menus, play_app
from tests.web.play.browsing import (
    FITTED,
    LONG,
    SHORT,
    begin,
    both_games,
    click,
    countdown_held,
    hears,
    overhear,
    reaches,
)
from tests.web.servers import running

MENU = {"pacman": "Stage", "arena": "Level"}

pytestmark = pytest.mark.filterwarnings("ignore:.*dead ends")


def saved_replay(page):
    with page.expect_download() as download:
        click(page, "Save replay")
    return json.loads(download.value.path().read_text())


def answer_dialogs(page, *answers):
    """The kinds of the dialogs that open from now on."""
    kinds, waiting = [], list(answers)

    def answer(dialog):
        kinds.append(dialog.type)
        dialog.accept() if waiting.pop(0) else dialog.dismiss()

    page.on("dialog", answer)
    return kinds


@both_games
@pytest.mark.parametrize("opened_by", ["mouse", "keyboard"])
def test_a_menu_closed_with_escape_gives_the_keys_back(page, url, game, opened_by):
    begin(page, url + LONG[game])
    menu = page.get_by_label(MENU[game], exact=True)
    value, dialogs = menu.input_value(), answer_dialogs(page, False)
    menu.click() if opened_by == "mouse" else menu.press("Space")
    reaches(page, "paused")
    page.wait_for_function("() => document.querySelector('select:open')")
    page.keyboard.press("Escape")
    page.wait_for_function("() => !document.querySelector('select:open')")
    page.keyboard.press("ArrowUp" if game == "pacman" else "ArrowDown")
    reaches(page, "running")
    assert (menu.input_value(), dialogs) == (value, [])


def test_a_menu_reached_by_tab_keeps_its_arrows(page, url):
    page.goto(url + SHORT)
    reaches(page, "ready")
    click(page, "Mute")
    page.keyboard.press("Tab")
    for stage in ("normal", "easy-a"):
        page.keyboard.press("ArrowDown")
        expect(page.get_by_label("Stage")).to_have_value(stage)


def test_a_clicked_switch_leaves_space_to_the_game(page, url):
    page.goto(url + LONG["arena"])
    reaches(page, "ready")
    page.get_by_text("Inspector", exact=True).click()
    page.keyboard.press("Space")
    reaches(page, "running")
    expect(page.get_by_label("Inspector")).to_be_checked()


@pytest.mark.parametrize("opened_by", ["mouse", "keyboard"])
def test_keys_drive_a_replay_that_was_just_opened(page, url, samples, opened_by):
    page.clock.install()
    page.goto(url + "replay")
    choose = page.get_by_role("button", name="Open a replay")
    with countdown_held(page):
        with page.expect_file_chooser() as chooser:
            choose.click() if opened_by == "mouse" else choose.press("Enter")
        chooser.value.set_files(samples / "replay-v1.json")
        toggle = page.locator(".timebar .primary")
        expect(toggle).to_have_text("Pause")
        page.keyboard.press("Space")
        expect(toggle).to_have_text("Play")

        page.get_by_role("slider").fill("3")
        page.get_by_label("Speed").click()
        page.keyboard.press("Escape")
        page.keyboard.press("ArrowRight")
        expect(page.get_by_role("slider")).to_have_value("4")
        expect(page.get_by_label("Speed")).to_have_value("1")


@pytest.mark.parametrize("how", ["key", "swipe"])
def test_steering_after_the_end_does_not_reach_the_next_round(page, url, how):
    sent = overhear(page, "framesent")
    heard = begin(page, url + SHORT)
    reaches(page, "over")
    if how == "key":
        page.keyboard.press("ArrowLeft")
    else:  # sent to the canvas, as it is before the card covers it
        for kind, x in (("pointerdown", 200), ("pointermove", 100), ("pointerup", 100)):
            page.dispatch_event("#screen canvas", kind, {"clientX": x, "buttons": 1})
    click(page, "Play again")
    hears(page, heard, "result", 2)
    expect(page.locator("#last-round span")).to_have_text("0 points in 8 of 8 steps.")
    assert "controls" not in [message["type"] for message in sent]


def test_a_key_held_from_one_match_into_the_next_still_moves(page, url):
    heard, sent = overhear(page), overhear(page, "framesent")
    page.goto(url + "?game=arena")
    reaches(page, "ready")
    page.keyboard.down("d")
    reaches(page, "over")
    sent.clear()
    page.get_by_role("button", name="Play again").press("Enter")  # a click would change the aim
    hears(page, heard, "result", 2)
    assert [m["controls"]["move"] for m in sent if m["type"] == "controls"][:1] == [[1, 0]]


@pytest.mark.parametrize("query", [SHORT + "&player=rb", "?game=arena&player=rusher"])
def test_a_watched_round_shows_its_result_and_can_be_saved_afterwards(page, url, query):
    heard = overhear(page)
    page.goto(url + query)
    reaches(page, "running")
    card = page.locator(".overlay-card")
    expect(card).to_be_visible()
    shown = card.get_by_role("heading").inner_text()
    reaches(page, "running")
    click(page, "Pause")
    reaches(page, "paused")
    replay = saved_replay(page)
    results = [message["result"] for message in heard if message["type"] == "result"]
    assert shown in [result["headline"] for result in results]
    assert replay["result"] == results[-1]
    expect(page.locator("#last-round")).to_contain_text(results[-1]["detail"])


def test_saving_in_the_countdown_gives_the_round_just_played(page, url):
    page.clock.install()
    begin(page, url + SHORT)
    expect(page.get_by_role("button", name="Play again")).to_be_visible()
    with countdown_held(page):
        page.keyboard.press("Space")
        reaches(page, "counting")
        assert len(saved_replay(page)["frames"]) == 9


@both_games
def test_restarting_asks_first(page, url, game):
    heard = begin(page, url + LONG[game])
    dialogs = answer_dialogs(page, False, False, True)
    click(page, "Restart")
    reaches(page, "paused")
    page.keyboard.press("r")
    assert len(saved_replay(page)["frames"]) > 1
    assert [message["type"] for message in heard].count("round") == 1
    click(page, "Restart")
    hears(page, heard, "round", 2)
    assert dialogs == ["confirm"] * 3


def test_firing_past_the_end_keeps_the_result_and_its_replay(page, url):
    page.clock.install()
    heard = begin(page, url + "?game=arena")
    page.locator("#screen canvas").hover()
    page.mouse.down()
    reaches(page, "over")
    again = page.get_by_role("button", name="Play again")
    with countdown_held(page):
        page.mouse.up()
        for fire in [page.mouse.down, page.mouse.up, lambda: page.keyboard.press("Space")] * 2:
            page.clock.run_for(400)
            assert again.count() == 0
            fire()
        expect(page.locator(".overlay-card")).to_be_visible()
    expect(page.get_by_role("button", name="Save last round")).to_be_hidden()
    again.click()
    reaches(page, "counting")
    page.keyboard.press("p")
    with page.expect_download() as download:
        click(page, "Save last round")
    (result,) = [message["result"] for message in heard if message["type"] == "result"]
    assert json.loads(download.value.path().read_text())["result"] == result


def test_each_kind_of_ghost_and_each_term_is_explained(page, url):
    page.goto(url + "?stage=normal")
    about, seen = page.locator("#about-ghosts"), set()
    for kind in game_kind("pacman").menu["ghosts"].options:
        page.get_by_label("Ghosts", exact=True).select_option(kind)
        expect(about).to_be_visible()
        seen.add(about.inner_text())
    assert len(seen) == 6  # ghosts that are fitted to the player are hunters
    expect(page.locator(".term .hint:visible")).to_have_count(4)


def test_handing_a_live_round_to_a_bot_asks_first(page, url):
    begin(page, url + FITTED)
    page.get_by_label("Player").select_option("rb")  # Playwright answers no
    reaches(page, "paused")
    expect(page.get_by_label("Player")).to_have_value("human")


def test_the_address_holds_the_speed_in_force(page, url):
    page.goto(url + SHORT + "&player=rb&speed=16")
    page.get_by_label("Player").select_option("human")
    expect(page).to_have_url(url + SHORT + "&player=human&speed=1")
    page.goto(url + SHORT + "&speed=16")
    expect(page).to_have_url(url + SHORT + "&speed=1")


@both_games
def test_the_page_asks_before_a_round_is_lost(page, url, game):
    begin(page, url + LONG[game])
    dialogs = answer_dialogs(page, False, False, True)
    menu = page.get_by_label(MENU[game], exact=True)
    value = menu.input_value()
    other = {"pacman": "normal", "arena": "practice"}[game]
    menu.select_option(other)
    expect(menu).to_have_value(value)
    with page.expect_event("dialog"):
        page.evaluate("setTimeout(() => location.reload())")
    reaches(page, "paused")
    menu.select_option(other)
    reaches(page, "ready")
    page.reload()  # with nothing to lose
    assert dialogs == ["confirm", "beforeunload", "confirm"]


@both_games
def test_the_card_says_when_a_restarted_server_has_lost_the_round(page, game):
    with running(play_app(Menus())) as url:
        begin(page, url + LONG[game])
    expect(page.get_by_text("an unfinished round is lost")).to_be_visible()
    with running(play_app(Menus()), port=urlsplit(url).port):
        expect(page.get_by_role("heading", name="That round is gone")).to_be_visible()
        expect(page.get_by_role("button", name="Save replay")).to_be_disabled()
        page.goto("about:blank")
    page.errors[:] = [error for error in page.errors if "WebSocket connection" not in error]


@both_games
def test_the_widest_toolbar_fits_small_screens(page, url, game):
    begin(page, url + LONG[game])
    click(page, "Pause")
    click(page, "Mute")
    for width in (320, 360, 384, 414, 736, 1056):
        page.set_viewport_size({"width": width, "height": 640})
        spilling = page.evaluate(
            """[...document.querySelectorAll("html, #toolbar, #toolbar button")]
                .filter((part) => part.scrollWidth > part.clientWidth)
                .map((part) => part.tagName)"""
        )
        assert spilling == [], width
