import json
import subprocess
import sys

import pytest

from tests.study.studies import BUILDS, SMALL, from_template, write_study
from tests.web.study.browsing import (
    answer_with_a_reload,
    begin,
    choose,
    fits,
    outside_game,
    patiently,
    press,
    reach,
)
from tests.web.study.served import served

COMMENT = "<script>alert(1)</script> =1+1 naïve"
PHONE = {"width": 360, "height": 700}
RELOAD_AT_TWO_SECONDS = """() => {
  const clock = document.querySelector("[role=timer]");
  const reload = () => {
    if (clock.textContent !== "0:02") return;
    dispatchEvent(new Event("blur"));  // as reaching for the browser's button does
    location.reload();
  };
  new MutationObserver(reload).observe(clock, { childList: true });
}"""
BUILD = """
import http.client, json, sys
for number in (1, 2, 2):
    server = http.client.HTTPConnection(sys.argv[1])
    upload = {"code": sys.argv[2], "number": number, "events": [{"type": "level", "n": number}]}
    server.request("POST", "/api/events", json.dumps(upload))
    assert server.getresponse().status == 200
"""


def play_through(page, phase):
    reach(page, phase)
    press(page, "Play")


@pytest.mark.parametrize("template", ["arena", "pacman"])
def test_a_built_in_game_from_consent_to_code(page, tmp_path, template):
    study = from_template(tmp_path, template, match=3, practice=1, **{"break": 1})
    page.set_viewport_size(PHONE if template == "pacman" else {"width": 800, "height": 600})
    with served(study) as server:
        page.goto(server.url)
        patiently(page.locator(".facts")).to_be_visible()
        assert ("mouse" in page.inner_text("main")) == (template == "arena")
        assert server.rows("SELECT * FROM visits") == []
        begin(page, f"{server.url}?PROLIFIC_PID=P7")
        play_through(page, "practice")

        reach(page, "first")
        # From inside the page, so that the reload falls in mid-match however slow this test is.
        page.evaluate(RELOAD_AT_TWO_SECONDS)
        press(page, "Play")
        patiently(page.get_by_role("button", name="Carry on")).to_be_visible()
        assert page.get_by_role("timer").inner_text() in ("0:02", "0:01")
        assert fits(page)
        press(page, "Carry on")

        press(page, "Go on to the second game")
        play_through(page, "second")
        reach(page, "questionnaire")
        assert fits(page)
        code = answer_with_a_reload(page, COMMENT)
        assert server.rows("SELECT recruiter_id, completion_code FROM visits") == [("P7", code)]

    (person,) = study.results().participants
    assert person.answers["comments"] == COMMENT
    for match in person.matches:
        assert (round(match.seconds), match.restarts) == (3, 0)
        assert match.round_trip_ms >= 0  # measured, by a clock that counts whole milliseconds


def test_a_clicked_button_leaves_space_to_the_game(page, tmp_path):
    with served(from_template(tmp_path, "arena")) as server:
        begin(page, server.url)
        patiently(page.locator("#game")).to_have_attribute("data-state", "ready")
        page.get_by_role("button", name="Mute").click()
        page.keyboard.press("Space")
        patiently(page.locator("#game")).to_have_attribute("data-state", "running")
        patiently(page.get_by_role("button", name="Unmute")).to_be_visible()
        page.goto("about:blank")


def play_web_game(page, server):
    for start in ("Start the game", "Carry on"):
        press(page, start)
        page.frame_locator("iframe").locator("#jump").click()
        if start == "Start the game":
            patiently(page.get_by_role("timer")).not_to_have_text("10:00")
            page.reload()
    page.frame_locator("iframe").locator("#quit").click()


def play_build(page, server):
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.suggested_filename in ("game-1.zip", "game-2.zip")
    press(page, "Start the timer")
    patiently(page.get_by_role("timer")).to_be_visible()
    code = page.get_by_label("The game's code").input_value()
    subprocess.run([sys.executable, "-c", BUILD, server.url.split("/")[2], code], check=True)
    page.reload()
    patiently(page.get_by_role("button", name="I have closed the game")).to_be_disabled()
    server.rows("UPDATE matches SET started = started - 599 WHERE code = ?", code)
    page.reload()
    press(page, "I have closed the game")


def test_outside_games_from_consent_to_code(page, tmp_path):
    with outside_game() as game_url:
        (tmp_path / "new.zip").write_bytes(b"PK")
        edits = [
            ("https://example.org/game/1/", game_url),
            ("https://example.org/game/2.zip", "new.zip"),
        ]
        study = from_template(tmp_path, "external", *edits, match=600, **{"break": 0})
        with served(study) as server:
            begin(page, server.url)
            for phase in ("first", "second"):
                reach(page, phase)
                is_build = page.get_by_role("link", name="Download").count()
                (play_build if is_build else play_web_game)(page, server)
                if phase == "first":
                    press(page, "Go on to the second game")
            assert answer_with_a_reload(page, COMMENT)
            jumps = server.rows("SELECT details FROM events WHERE type = 'jump' ORDER BY id")

    assert [json.loads(details) for (details,) in jumps] == [{"loads": 1}] * 2
    matches = {match.version: match for match in study.results().participants[0].matches}
    web, build = matches["old"], matches["new"]
    assert (web.events, web.restarts) == ({"jump": 2, "dropped_events": 2}, 1)
    assert (build.events, build.seconds) == ({"level": 2}, 600)
    assert 1 <= web.seconds < 600
    assert min(web.round_trip_ms, build.round_trip_ms) > 0


@pytest.mark.parametrize(
    ("text", "start"),
    [(SMALL, "Start the game"), (BUILDS, "Start the timer")],
    ids=["web", "build"],
)
def test_a_match_never_starts_without_its_round_trip(page, tmp_path, text, start):
    """Whoever leaves at once, as their match begins, must not take the measurement with them."""
    with outside_game() as game_url:
        study = write_study(tmp_path, text.replace("http://127.0.0.1:9/", game_url), match=600)
        with served(study) as server:
            page.route("**/api/progress", lambda route: route.fulfill(json={"stored": True}))
            begin(page, server.url)
            reach(page, "first")
            [(code,)] = server.rows("SELECT code FROM matches")
            server.http.head(f"api/download/{code}")
            with page.expect_response("**/api/start"):
                press(page, start)
            page.goto("about:blank")
            assert server.rows("SELECT round_trip_ms > 0 FROM matches WHERE started") == [(1,)]


def test_a_web_game_ends_when_its_time_is_up(page, tmp_path):
    with outside_game() as game_url:
        study = write_study(tmp_path, SMALL.replace("http://127.0.0.1:9/", game_url))
        with served(study, "http://localhost/under/a/prefix/") as server:
            begin(page, f"{server.url}under/a/prefix")
            press(page, "Start the game")
            reach(page, "break")
            assert server.rows("SELECT seconds FROM matches") == [(1,)]


def test_a_newcomer_waits_in_the_queue_until_a_seat_is_free(page, tmp_path):
    with served(write_study(tmp_path, capacity=1)) as server:
        server.newcomer().reach_first_match()
        begin(page, server.url)
        patiently(page.get_by_role("status")).to_have_text("You are next.")
        server.organiser("organiser/visits/1", "DELETE")
        reach(page, "first")


def test_an_answer_is_called_saved_only_once_it_is(page, tmp_path):
    with served(write_study(tmp_path)) as server:
        page.goto(server.url)
        press(page, "I agree, and want to take part")
        reach(page, "background")
        page.context.set_offline(True)
        choose(page)
        patiently(page.get_by_role("alert")).to_contain_text("cannot be reached")
        assert page.get_by_role("status").inner_text() == "Saving…"
        assert server.rows("SELECT value FROM answers") == []
        page.context.set_offline(False)
        patiently(page.get_by_role("status")).to_contain_text("are saved")
        assert server.rows("SELECT value FROM answers") == [("true",)]
    assert all("ERR_INTERNET_DISCONNECTED" in error for error in page.errors)
    page.errors.clear()
