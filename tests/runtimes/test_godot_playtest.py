"""A Godot build sends its events to a real study."""

import json
import secrets
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import pytest

from tests.runtimes.godot_projects import bout, result, rows, saved
from tests.study.studies import BUILDS, write_study
from tests.web.servers import PATIENCE, request, study_serve
from tests.web.study.served import Caller

pytestmark = pytest.mark.engine


@contextmanager
def participant(cli):
    """Serves a study of builds, and yields its address and the code of someone at a match."""
    write_study(cli.folder / "study", BUILDS, match=600)
    with study_serve(cli.folder / "study") as url:
        with httpx.Client(base_url=url, trust_env=False, timeout=PATIENCE) as http:
            visit = Caller(http, secrets.token_hex(16)).reach_first_match()
        yield url, visit["match"]["code"]


def exported_events(cli):
    cli("study", "export", "study")
    return rows(cli.folder / "study/export/events.csv")


@contextmanager
def bad_line(url):
    """Drops an upload, then the answer to its repeat. A log-in page answers the next upload."""
    faults, repeats = ["upload", "answer", None, "portal"], []

    class Relay(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["content-length"]))
            fault, status, content = faults.pop(0) if faults else None, 200, b"Please log in"
            if fault not in ("upload", "portal"):
                reply = request(url + self.path.lstrip("/"), "POST", content=body)
                status, content = reply.status_code, reply.content
                repeats.append(reply.json().get("repeat"))
            if fault not in ("upload", "answer"):
                self.send_response(status)
                self.send_header("content-length", str(len(content)))
                self.end_headers()
                self.wfile.write(content)

    with HTTPServer(("127.0.0.1", 0), Relay) as relay:
        thread = threading.Thread(target=relay.serve_forever)
        thread.start()
        try:
            yield f"http://127.0.0.1:{relay.server_port}", repeats
        finally:
            relay.shutdown()
            thread.join()


def test_a_build_delivers_each_event_once_over_a_bad_line(pit, cli):
    with participant(cli) as (url, code), bad_line(url) as (relay, repeats):
        options = f"--study={relay}", f"--code={code}"
        played = bout(pit, "statue", *options, complaints=["No study answers"] * 2)
    assert repeats[:3] == [False, True, False]
    *events, last = exported_events(cli)
    assert (last["type"], json.loads(last["details"])) == ("bout", {"won": played["won"]})
    logged = rows(saved(pit, "play-log.csv"))
    assert len(events) == len(logged) > 200
    for event, row in zip(events, logged, strict=True):
        details = json.loads(event["details"])
        assert details.get("opponent", "") == row["opponent"]
        assert details["step"] == pytest.approx(float(row["step"]), abs=1e-3)


def test_events_outlast_a_mistyped_code_and_unfit_neighbours(godot_guide, cli):
    complaints = ["printable", "INF", "its time", "4000 bytes"]
    with participant(cli) as (url, code):
        sent = result(godot_guide, "--script", "uploads.gd", "--", url, code, complaints=complaints)
    assert (sent["accepted"], sent["waiting"]) == ([False] * 4, 2)
    assert "code" in sent["reason"]
    assert [json.loads(event["details"])["level"] for event in exported_events(cli)] == [1, 2, 3]


def test_events_outlast_reloads_of_the_scene_and_flush_tells_the_truth(godot_guide, cli):
    with participant(cli) as (url, code):
        sent = result(
            godot_guide, "--script", "reloads.gd", "--", url, code, complaints=["refused 1"]
        )
    assert sent == {
        "waiting": 5,
        "at_once": False,
        "in_the_end": True,
        "after_a_refusal": [False, 0],
    }
    assert [json.loads(event["details"])["level"] for event in exported_events(cli)] == [*range(5)]
