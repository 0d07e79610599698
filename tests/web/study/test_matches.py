import json
import re
from dataclasses import replace
from itertools import pairwise

import pytest

from sparring import SparringError
from sparring._live.replay import Replay
from sparring.study.export import export_study
from sparring.study.folder import Study
from sparring.web.study import client
from sparring.web.study.games import Games
from sparring.web.study.rehearsal import send_through
from tests.study.studies import SMALL, from_template, write_study
from tests.web.servers import socket_to
from tests.web.study.served import served

HUNTERS = 'ghosts = "hunters"'  # ghosts that learn take ten times as long to measure


def of_game(game, settings=""):
    return re.sub(r'url = ".*"', f'game = "{game}"\nsettings = {{{settings}}}', SMALL)


def join(socket, person):
    socket.send("hello", token=person.token, position=1)
    return socket.until("clock"), socket.until("round")


def test_a_match_waits_for_a_player_who_is_away(tmp_path):
    with served(write_study(tmp_path, of_game("pacman", HUNTERS), match=600)) as server:
        person, steps = server.newcomer(), []
        person.reach_first_match()
        for _ in range(2):
            with socket_to(f"{server.url}api/match") as socket:
                steps.append(join(socket, person)[1]["snapshot"]["step"])
                socket.send("resume")
                steps.append(socket.until("frame")["snapshot"]["step"])
        assert steps[:2] == [0, 1]
        assert steps[2] >= 1
        assert steps[3] == steps[2] + 1
        assert server.rows("SELECT restarts FROM matches") == [(0,)]


def test_after_a_server_restart_the_match_begins_again_and_is_marked(tmp_path):
    study = write_study(tmp_path, of_game("arena"), match=600)
    token, clocks = "c" * 32, []
    for life in range(3):
        with served(study) as server, socket_to(f"{server.url}api/match") as socket:
            person = server.newcomer()
            person.token = token
            if not life:
                person.reach_first_match()
            clocks.append(join(socket, person)[0])
            if life:  # only looking at the start card is no start
                socket.send("resume")
                socket.until("frame")
                restarts = server.rows("SELECT restarts FROM matches")
    assert [(c["left"], c["restarted"]) for c in clocks] == [
        (600, False),
        (600, False),
        (600, True),
    ]
    assert restarts == [(1,)]


def test_a_pacman_match_is_as_many_rounds_as_fit_and_each_has_a_replay(tmp_path):
    study = write_study(tmp_path, of_game("pacman", 'ghosts = "follower"'), match=100)
    with served(replace(study, rehearsal=True)) as server:
        server.scripted().take_part()
    (person,) = server.study.results().participants
    export_study(server.study, tmp_path / "out", replays=True)
    match = person.matches[0]
    ended = sum(match.events.get(ending, 0) for ending in ("caught", "cleared", "survived"))
    replays = [Replay.load(path) for path in tmp_path.glob("out/replays/*-match-1-*")]
    finished = [replay for replay in replays if "result" in replay.document]
    assert 2 <= ended == len(finished) >= len(replays) - 1
    assert 100 <= match.seconds < 101
    assert sum(replay.seconds for replay in replays) == pytest.approx(match.seconds, abs=0.01)
    lasts = [[*replay.snapshots()][-1] for replay in replays]
    assert match.totals["steps"] == sum(last["step"].value for last in lasts)
    assert match.totals["steps"] == round(match.seconds / 0.14)
    assert match.totals["score"] == sum(last["score"].value for last in lasts)
    assert match.round_trip_ms >= 0  # measured, by a clock that counts whole milliseconds


def test_a_pacman_match_too_short_to_end_a_round_still_has_totals(tmp_path):
    study = write_study(tmp_path, of_game("pacman", HUNTERS), match=1)
    with served(replace(study, rehearsal=True)) as server:
        server.scripted().take_part()
    export_study(server.study, tmp_path / "out")
    exported = (tmp_path / "out/totals.csv").read_text("utf-8")
    for match in server.study.results().participants[0].matches:
        assert match.totals["steps"] == round(match.seconds / 0.14)
        assert match.totals["score"] > 0
        assert f"{match.version},score,{match.totals['score']}\n" in exported


@pytest.mark.parametrize("template", ["arena", "pacman"])
def test_nothing_sent_to_a_participant_names_a_version(tmp_path, template):
    study = from_template(tmp_path, template, match=4, practice=1, **{"break": 0})
    heard = []
    with served(replace(study, rehearsal=True)) as server:
        crowd = [server.scripted(seed) for seed in range(6)]
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(client, "json", Overhearing(heard))
            send_through(crowd)
        heard.append(server.http.get("api/study").text)
    everything = " ".join(heard).lower()
    assert '"frame"' in everything
    assert '"questionnaire"' in everything
    names = [name for v in study.design.versions for name in (v.id, v.label)]
    assert [
        name for name in (*names, "softmax", study.design.title) if name.lower() in everything
    ] == []


class Overhearing:
    dumps = staticmethod(json.dumps)

    def __init__(self, heard):
        self.heard = heard

    def loads(self, text):
        self.heard.append(text if isinstance(text, str) else text.decode())
        return json.loads(text)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (of_game("arnea"), "versions.sleepy.game: unknown game 'arnea'. Did you mean 'arena'"),
        (of_game("arena", 'enemies = "lazy"'), "versions.sleepy.settings.enemies: unknown"),
        (of_game("arena", 'player = "rusher"'), "settings.player: the study sets this"),
        (of_game("arena", 'journal = "all.journal"'), "settings.journal: Delete could not erase"),
        (of_game("arena", 'rulebook = "gone.toml"'), "gone.toml: no such file"),
        (of_game("pacman", 'ghosts = "json:dumps"'), "settings.ghosts: unknown"),
    ],
    ids=range(6),
)
def test_a_version_that_cannot_be_played_is_refused_before_anyone_comes(tmp_path, text, complaint):
    with pytest.raises(SparringError, match=complaint):
        Games(write_study(tmp_path, text))


def test_the_pacman_templates_teams_differ_clearly_in_interest(tmp_path):
    measured = Games(Study.create(tmp_path, "pacman")).measure_interest()
    spans = [version["interval"] for version in measured.values()]
    assert len(spans) == 3
    assert all(lower[1] + 0.02 < higher[0] for lower, higher in pairwise(spans))
