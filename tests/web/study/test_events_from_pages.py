"""A build that runs in a browser posts its events from a page of another origin."""

import secrets

import httpx

from tests.runtimes.test_js_playtest import stored
from tests.study.studies import BUILDS, write_study
from tests.web.servers import PATIENCE, study_serve
from tests.web.study.check.hosts import game_host
from tests.web.study.served import Caller

POST = """async ([url, body]) => {
  const headers = { "content-type": "application/json" };
  const reply = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
  return [reply.status, await reply.json()];
}"""
READ = "(url) => fetch(url).then(() => 'read', () => 'blocked')"


def test_another_origin_reads_the_replies_to_its_events_and_nothing_else(page, tmp_path):
    write_study(tmp_path, BUILDS, match=600)
    with (
        game_host() as host,
        study_serve(tmp_path) as url,
        httpx.Client(base_url=url, trust_env=False, timeout=PATIENCE) as http,
    ):
        code = Caller(http, secrets.token_hex(16)).reach_first_match()["match"]["code"]
        page.goto(host)
        upload = {"code": code, "number": 1, "events": [{"type": "death", "level": 2}]}
        status, reply = page.evaluate(POST, [f"{url}api/events", upload])
        assert (status, reply["repeat"]) == (200, False)
        status, reply = page.evaluate(POST, [f"{url}api/events", upload | {"code": "UNKNOWN"}])
        assert (status, "error" in reply) == (404, True)

        assert page.evaluate(READ, f"{url}api/study") == "blocked"
        preflight = {"origin": host.rstrip("/"), "access-control-request-method": "POST"}
        assert http.options("api/consent", headers=preflight).status_code == 403
    assert stored(tmp_path, "death") == [{"level": 2}]
    page.errors.clear()  # the browser logs the 404 and the blocked read
