import json
import threading
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosedOK

from sparring._live.replay import Replay
from sparring.web.games import GAMES, game_kind
from sparring.web.play import Menus, play_app, visits
from sparring.web.serving import listen
from tests.mutations import damaged_data
from tests.web.servers import request, running, socket_to

STAGE = "; t_min = 1\n; t_max = 9\n%%%%%\n%P..%\n%.%.%\n%..G%\n%%%%%\n"
OPEN = {"visit": "a", "game": "pacman", "settings": {"ghosts": "follower", "player": "rb"}}


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    path = tmp_path_factory.mktemp("stages") / "ring.lay"
    path.write_text(STAGE)
    return path


@pytest.fixture(scope="module")
def url(stage):
    with running(play_app(Menus({"pacman": {"stage": str(stage), "ghosts": "random"}}))) as url:
        yield url


def test_given_names_and_files_lead_the_menus_without_their_paths(url, stage):
    response = request(url + "api/games/pacman")
    menu = {choice["name"]: choice["options"] for choice in response.json()["menu"]}
    assert menu["stage"][:2] == [["own", "ring.lay"], ["normal", "Normal"]]
    assert menu["ghosts"][0] == ["random", "Random"]
    assert str(stage.parent) not in response.text
    with socket_to(url + "api/match") as page:
        page.send("open", visit="own", game="pacman", settings={"stage": "own", "ghosts": "random"})
        assert page.until("round")["scene"]["t_max"] == 9


@pytest.mark.parametrize("game", GAMES)
def test_only_the_choice_of_player_says_you_since_a_bot_may_be_playing(url, game):
    menu = request(url + f"api/games/{game}").json()["menu"]
    labels = [(choice["name"], label) for choice in menu for _, label in choice["options"]]
    assert [(name, label) for name, label in labels if "you" in label.lower()] == [
        ("player", "You")
    ]


def test_a_page_cannot_name_a_file_or_a_module(url, stage):
    for settings in ({"stage": str(stage)}, {"ghosts": "json:loads"}, {"ghosts": "own"}, {"x": ""}):
        with socket_to(url + "api/match") as page:
            page.send("open", visit="bad", game="pacman", settings=settings)
            assert "unknown" in page.until("error")["message"]


@pytest.mark.parametrize("game", GAMES)
def test_each_game_plays_and_saves_a_replay_that_matches(url, game, tmp_path):
    kind = game_kind(game)
    assert (kind.name, kind.title) == (game, GAMES[game].title)
    bot = list(kind.menu["player"].options)[1]
    with socket_to(url + "api/match") as page:
        page.send("open", visit=game, game=game, settings={"player": bot})
        page.send("resume")
        sent = [page.until("round")["snapshot"], page.until("frame")["snapshot"]]
        page.send("replay")
        text = page.until("replay")["text"]
    (tmp_path / "saved.json").write_text(text)
    kept = [snapshot.value for snapshot in Replay.load(tmp_path / "saved.json").snapshots()]
    assert kept[0] == sent[0]
    assert sent[1] in kept
    assert request(url + "api/replay", "POST", content=text).json()["game"] == game


def test_a_visit_outlives_its_socket_until_newer_ones_push_it_out(url):
    def begun(visit):
        with socket_to(url + "api/match") as page:
            page.send("open", **OPEN | {"visit": visit})
            page.send("resume")
            was_begun = page.until("round")["begun"]
            page.until("frame")
        return was_begun

    assert [begun("first"), begun("first")] == [False, True]
    for number in range(visits.MAX_KEPT + 1):
        begun(f"later-{number}")
    assert not begun("first")


@pytest.fixture
def finish_loading(monkeypatch):
    """Games are slow to load until this is called."""
    loaded = threading.Event()
    create = visits.create_game
    monkeypatch.setattr(visits, "create_game", lambda *given: loaded.wait(60) and create(*given))
    return loaded.set


def test_the_page_is_told_why_a_slow_start_is_slow(url, finish_loading):
    with socket_to(url + "api/match") as page:
        page.send("open", **OPEN | {"visit": "slow"})
        assert "compiles" in page.until("waiting")["message"]
        finish_loading()
        page.until("round")


def test_a_page_is_still_heard_during_a_slow_start(url, finish_loading):
    with socket_to(url + "api/match") as page:
        page.send("open", **OPEN | {"visit": "patient"})
        page.send("resume")
        page.until("waiting")
        # A server that had stopped reading would miss its own keep-alive, and hang up.
        answered = [page.connection.ping().wait(10) for _ in range(2)]
        finish_loading()
        assert answered == [True, True]
        assert page.until("frame")["snapshot"]


def test_an_upload_is_read_like_a_file(url, samples):
    text = (samples / "replay-v1.json").read_text()
    upload = url + "api/replay?name=mine.json"
    assert request(upload, "POST", content=text.encode("utf-16")).json() == json.loads(text)
    for damaged in (text[:-9], text.replace("pacman", "chess"), text.replace('"rows"', '"r"')):
        assert request(upload, "POST", content=damaged).json()["error"].startswith("mine.json")


@given(
    request=damaged_data(
        {"type": "open", **OPEN, "settings": {"difficulty": "even"}, "memory": {}}
    ),
    visit=st.uuids(),
)
def test_a_damaged_request_opens_a_game_or_gets_an_error(url, request, visit):
    if isinstance(request, dict) and request.get("visit") == "a":
        request["visit"] = str(visit)
    with socket_to(url + "api/match") as page:
        page.connection.send(json.dumps(request))
        assert page.until("round", "error")


MESSAGES = [
    {"type": "controls", "controls": {"direction": "up"}},
    {"type": "speed", "speed": 2},
    {"type": "start"},
]


@given(st.lists(st.sampled_from(MESSAGES).flatmap(damaged_data), max_size=5))
def test_damaged_messages_never_break_the_server(url, messages):
    with socket_to(url + "api/match") as page:
        page.send("open", **OPEN)
        with suppress(ConnectionClosedOK):
            for message in [*messages, {"type": "replay"}]:
                page.connection.send(json.dumps(message))
        while (answer := page.until("replay", "error")).get("fatal") is False:
            assert "\n" not in answer["message"]
        assert answer["type"] == "replay" or answer["message"].startswith("message")


def test_the_command_names_a_busy_port_and_a_bad_file(cli, tmp_path):
    with listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in cli.error("play", "--port", port, "--no-browser")
    (tmp_path / "bare.lay").write_text("%%%\n%.%\n%%%\n")
    assert "bare.lay" in cli.error("play", "--port", 0, "--no-browser", "--stage", "bare.lay")
