"""Nobody real begins a study that gives them nobody to write to."""

import time

import pytest

from sparring.web.study.rehearsal import rehearse
from tests import forked
from tests.study.studies import SMALL, desk_of, write_study
from tests.web.study.browsing import PATIENCE_MS, patiently, press, reach
from tests.web.study.served import Caller, served


@pytest.fixture
def study(tmp_path):
    return write_study(tmp_path, SMALL.replace("guards@example.org", " "))


def test_only_a_pilot_can_begin(page, study):
    page.set_default_timeout(PATIENCE_MS)
    with served(study) as server:
        assert server.newcomer().request("consent").status_code == 409
        assert server.newcomer().request("consent", pilot="guess").status_code == 400
        page.goto(server.url)
        press(page, "I agree, and want to take part")
        patiently(page.get_by_text("This study is not open yet")).to_be_visible()
        assert server.rows("SELECT * FROM visits") == []

        page.goto(f"{server.url}organiser#{server.service.secret}")
        patiently(page.get_by_text("Only pilots can begin")).to_be_visible()
        assert page.locator("#links input").count() == 1
        page.goto(page.get_by_label("For a pilot").input_value())
        press(page, "I agree, and want to take part")
        reach(page, "background")
    assert [error for error in page.errors if "409" not in error] == []
    page.errors.clear()


def test_a_visit_under_way_goes_on_and_a_rehearsal_runs(study):
    with desk_of(study, time.time()) as desk:
        desk.consent("a" * 32)
    with served(study) as server:
        person = Caller(server.http, "a" * 32)
        person.answer(programmer=True)
        assert person("advance", leaving="background")["phase"] == "first"
    assert rehearse(study, 1)["completed"] == 1


def test_serve_gives_no_link_to_send_out(study):
    with forked.started(["study", "serve", study.folder, "--port", 0]) as server:
        server.says("Listening")
        participants, pilot, *_ = server.interrupt().stdout.splitlines()
    assert "http" not in participants
    assert "contact" in participants
    assert "?pilot=" in pilot
