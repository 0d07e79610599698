import signal
import subprocess
import sys

import pytest

from sparring import SparringError
from sparring.web.study.addresses import checked_public_url, warn_of_unplayable_versions
from tests.study.studies import write_study
from tests.web.servers import request, socket_to


def test_from_a_template_to_a_rehearsed_report(cli, tmp_path):
    assert "67 per pair" in cli("study", "new", "s", "--template", "pacman").stdout
    assert "study rehearse" in cli.error("study", "report", "s", "--rehearsal")
    rehearsed = cli.json("study", "rehearse", "s", "--participants", 6)
    orders = dict.fromkeys(["AB", "BA", "BC", "CB", "AC", "CA"], 1)
    assert rehearsed == {"completed": 6, "orders": orders}
    assert not (tmp_path / "s/study.sqlite").exists()

    assert "made-up" in cli.json("study", "report", "s", "--rehearsal")["verdict"]["text"]
    assert "Trained killers" in (tmp_path / "s/rehearsal-report.html").read_text("utf-8")
    real = cli("study", "report", "s")
    assert "made-up" not in real.stdout
    assert "add --rehearsal" in real.stderr

    backup = cli("study", "backup", "s").stdout.strip()
    cli("study", "export", backup, "--rehearsal", "--out", "data")
    assert (tmp_path / "data/REHEARSAL.txt").exists()
    assert cli.json("interest", "data/play-log.csv")["games"] >= 12


def test_serve_prints_its_links_and_keeps_no_visitors_address(cli, tmp_path):
    write_study(tmp_path / "s")
    line = [sys.executable, "-m", "sparring", "study", "serve", "s", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(line, cwd=tmp_path, **pipes) as server:
        try:
            assert "too few votes to name a winner" in server.stdout.readline()
            url, pilot, organiser = (server.stdout.readline().split()[1] for _ in range(3))
            assert server.stdout.readline().startswith(f"Listening at {url}")
            for name in ("sleepy", "wary", "cunning"):
                assert server.stdout.readline().startswith(f"Warning: '{name}' will fail. Browsers")
            assert url.startswith("http://127.0.0.1:")
            assert pilot.startswith(f"{url}?pilot=")
            headers = {"sparring-token": "a" * 32, "x-forwarded-for": "203.0.113.9"}
            assert request(f"{url}api/consent", "POST", headers=headers, json={}).is_success
            with socket_to(f"{url}api/match") as socket:
                socket.send("nonsense")
                socket.until("error")
            secret = {"sparring-token": organiser.split("#")[1]}
            assert (
                len(request(f"{url}api/organiser/overview", headers=secret).json()["visits"]) == 1
            )
            assert request(f"{url}api/organiser/export", headers=secret).content[:2] == b"PK"
            assert "already being served" in cli.error("study", "serve", "s", "--port", "0")
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.stdout.read(), server.wait()) == ("", 0)
    stored = (tmp_path / "s/study.sqlite").read_bytes()
    assert b"203.0.113.9" not in stored
    assert stored.count(b"127.0.0.1") == stored.count(b"127.0.0.1:9/")  # the versions' own


def test_a_wrong_folder_or_template_is_named(cli):
    assert "no study.toml here" in cli.error("study", "export", "nowhere")
    assert "Did you mean 'arena'" in cli.error("study", "new", "s", "--template", "arean")


def test_a_public_url_is_whole_and_ends_in_a_slash():
    assert checked_public_url("https://example.org/play") == "https://example.org/play/"
    for unsound in ("example.org", "https://example.org/?a=1", "https://[", "http://a:b/"):
        with pytest.raises(SparringError, match="--public-url"):
            checked_public_url(unsound)


@pytest.mark.parametrize(
    ("url", "warning"), [("http://127.0.0.1:9/", "own origin"), ("https://example.org/", "https")]
)
def test_a_web_game_that_browsers_will_not_show_is_warned_of(tmp_path, url, warning):
    with pytest.warns(UserWarning, match="will fail") as warned:
        warn_of_unplayable_versions(write_study(tmp_path).design, url)
    assert any(warning in str(each.message) for each in warned)
