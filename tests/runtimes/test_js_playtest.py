"""The JavaScript playtest clients, against a real `sparring study serve`."""

import json
import secrets
import sqlite3
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler

import httpx
import pytest

from tests.runtimes.drivers_js import NATIVE, ROOT, serving, site, tool
from tests.runtimes.test_js import guide_samples
from tests.study.studies import BUILDS, SMALL, write_study
from tests.web.servers import PATIENCE, request, study_serve
from tests.web.study.browsing import begin, patiently, press, reach
from tests.web.study.served import Caller

TICKS = "([from, to]) => { for (let n = from; n < to; n++) playtest.event('tick', { n }); }"


def stored(folder, kind):
    with closing(sqlite3.connect(folder / "study.sqlite")) as db:
        rows = db.execute("SELECT details FROM events WHERE type = ? ORDER BY id", [kind])
        return [json.loads(details) for (details,) in rows]


def ticks(count):
    return [{"n": n} for n in range(count)]


@pytest.fixture
def build_study(tmp_path):
    """The study's address, and the code of a participant who has reached a build."""
    write_study(tmp_path, BUILDS, match=600)
    with (
        study_serve(tmp_path) as url,
        httpx.Client(base_url=url, trust_env=False, timeout=PATIENCE) as http,
    ):
        yield url, Caller(http, secrets.token_hex(16)).reach_first_match()["match"]["code"]


@contextmanager
def bad_line(url, mishaps):
    """Passes posts on to the study, each with the next of `mishaps`."""

    class Relay(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["content-length"]))
            mishap = mishaps.pop(0) if mishaps else None
            if mishap == "request lost":
                return
            if mishap in ("busy", "portal"):
                status, text = (503, b'{"error": "Busy."}') if mishap == "busy" else (200, b"<p>")
            else:
                headers = {"content-type": self.headers["content-type"]}
                reply = request(url + self.path[1:], "POST", content=body, headers=headers)
                status, text = reply.status_code, reply.content
            if mishap != "reply lost":
                self.send_response(status)
                self.end_headers()
                self.wfile.write(text)

        def log_message(self, *_):
            pass

    with serving(Relay) as address:
        yield address


def test_a_build_delivers_each_event_once_over_a_bad_line(build_study, tmp_path):
    url, code = build_study
    mishaps = [None, "reply lost", "request lost", None, "busy", "portal", None, "reply lost"]
    with bad_line(url, mishaps) as address:
        said = tool("node", NATIVE / "build.js", f" {address}?pilot=x ", code.lower(), 500, 120)
    assert (said, mishaps) == ("600\n", [])
    assert stored(tmp_path, "tick") == ticks(500)

    # A second launch numbers from 1 again. It gives up at the first silence, and is asked again.
    with bad_line(url, [None, "reply lost"]) as address:
        said = tool("node", NATIVE / "build.js", address, code, 300, 0)
    assert said.count("does not answer") == 1
    assert stored(tmp_path, "tick") == ticks(500) + ticks(300)


def test_the_guides_build_delivers_and_a_wrong_code_is_told(build_study, cli, tmp_path):
    url, code = build_study
    cli("runtime", "add", "js", ".")
    (tmp_path / "build.mjs").write_text(guide_samples("file: build.mjs"), "utf-8")
    tool("node", "build.mjs", url, code, cwd=tmp_path)
    assert stored(tmp_path, "level") == [{"number": 2}]
    said = tool("node", NATIVE / "build.js", url, "WRONG", 0, 120)
    assert said.startswith("The study refused an upload")
    assert "code" in said


def test_a_game_inside_a_hosts_wrappers_is_heard_and_an_advert_beside_it_is_not(page, tmp_path):
    advert = "<script>top.postMessage({ type: 'done' }, '*')</script>"
    with site(ROOT) as files, site(tmp_path) as host:
        icon = '<link rel="icon" href="data:,">'
        (tmp_path / "index.html").write_text(
            f'{icon}<iframe srcdoc="{advert}"></iframe><iframe src="embed.html"></iframe>'
        )
        (tmp_path / "embed.html").write_text(
            f'<iframe name="game" src="{files}tests/runtimes/js/frame.html"></iframe>'
        )
        write_study(tmp_path, SMALL.replace("http://127.0.0.1:9/", f"{host}?"), match=600)
        with study_serve(tmp_path) as url:
            begin(page, url)
            press(page, "Start the game")
            embed = page.frame_locator("iframe").frame_locator("iframe[src]")
            patiently(embed.frame_locator("iframe").get_by_text("Loaded")).to_be_visible()
            page.frame("game").evaluate(TICKS, [0, 5])
            page.frame("game").evaluate("setTimeout(() => playtest.done())")
            reach(page, "break")
            page.goto("about:blank")
    assert stored(tmp_path, "tick") == ticks(5)


def test_a_frame_delivers_each_event_once_across_a_dropped_connection(page, tmp_path):
    lost = []

    def lose_first_reply(route):
        if lost or not route.request.post_data_json.get("events"):
            return route.continue_()
        lost.append(route.fetch().status)
        return route.abort("internetdisconnected")

    with site(ROOT) as files:
        game_url = f"{files}tests/runtimes/js/frame.html?"
        write_study(tmp_path, SMALL.replace("http://127.0.0.1:9/", game_url), match=600)
        with study_serve(tmp_path) as url:
            page.route("**/api/progress", lose_first_reply)
            begin(page, url)
            press(page, "Start the game")
            patiently(page.frame_locator("iframe").get_by_text("Loaded")).to_be_visible()
            game = page.frames[1]
            with page.expect_event("requestfailed"):
                game.evaluate(TICKS, [0, 100])
            page.context.set_offline(True)
            game.evaluate(TICKS, [100, 900])
            game.evaluate("playtest.visit(1, 'orc', 3, 4); playtest.end(2, { killed: true })")
            game.evaluate("void playtest.done()")
            patiently(page.get_by_text("Saving…").first).to_be_visible()
            page.context.set_offline(False)
            reach(page, "break")
            page.goto("about:blank")
    assert lost == [200]
    assert stored(tmp_path, "tick") == ticks(900)
    assert stored(tmp_path, "visit") == [{"step": 1, "opponent": "orc", "x": 3, "y": 4}]
    assert stored(tmp_path, "end") == [{"step": 2, "killed": True}]
    page.errors[:] = [error for error in page.errors if "ERR_INTERNET_DISCONNECTED" not in error]
