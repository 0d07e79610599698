from tests import forked
from tests.study.studies import SMALL, write_study
from tests.web.servers import request
from tests.web.study.check.hosts import COEP, COOP, XFO, answering, game_host


def study_of(folder, host, practice):
    text = SMALL.replace("http://127.0.0.1:9/", host)
    write_study(folder, f'{text}[practice]\nurl = "{practice}"\n')


def test_a_failure_is_told_with_its_mend_and_status_1(cli):
    with game_host() as host:
        study_of(cli.folder, host, answering(host, [(XFO, "DENY")]))
        lines = cli("study", "check", ".", expect=1).stdout.splitlines()
    assert lines[0] == "sleepy: no problem found."
    assert lines[3] == "practice:"
    assert lines[4].startswith("  Will fail: Its host sends X-Frame-Options")
    assert lines[5].startswith("    Remove that header")


def test_a_hint_is_no_failure_but_a_local_game_in_a_public_study_is(cli):
    with game_host() as host:
        study_of(cli.folder, host, answering(host, [(COEP, "require-corp"), (COOP, "same-origin")]))
        found = cli.json("study", "check", ".")
        public = cli("study", "check", ".", "--public-url", "https://example.org/", expect=1)
    assert (found["ok"], found["versions"]["wary"]) == (True, [])
    assert [(p["kind"], p["fails"]) for p in found["versions"]["practice"]] == [
        ("threads_off", False)
    ]
    assert public.stdout.count("each participant's own computer") == 4


def test_serve_starts_and_stops_while_a_host_hangs(tmp_path):
    with game_host() as host:
        study_of(tmp_path, host, f"{host}hang")
        with forked.started(["study", "serve", tmp_path, "--port", 0]) as server:
            assert request(server.address()).is_success
            stopped = server.interrupt()
    assert "Warning: '" not in stopped.stderr  # the check had not given up yet
    assert stopped.returncode == 0
