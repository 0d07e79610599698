"""The Phaser example, set up as its README says and played in Chromium."""

import csv
import io
import json
import shutil
import threading
from collections import Counter
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import fmean
from urllib.parse import urlsplit

import pytest

from sparring.study.store.database import snapshot
from tests.conftest import Command
from tests.runtimes.test_js_journal import inspector, until
from tests.study.studies import SMALL, write_study
from tests.web.servers import study_serve
from tests.web.study.browsing import PATIENCE_MS, begin, patiently, press, reach

ROOT = Path(__file__).parents[2]


# Without a GPU, WebGL takes seconds to start. Phaser falls back to a plain canvas.
NO_WEBGL = "if (!location.search.includes('webgl')) delete window.WebGLRenderingContext"


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("phaser") / "game"
    installed = shutil.ignore_patterns("node_modules", "sparring")
    shutil.copytree(ROOT / "examples/phaser", folder, ignore=installed)
    library = Path("node_modules/phaser/dist/phaser.esm.min.js")
    (folder / library).parent.mkdir(parents=True)
    shutil.copy(ROOT / library, folder / library)
    Command(folder)("runtime", "add", "js", ".")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


class Game:
    """The game in a page or a frame. Its time moves only in `play`."""

    def __init__(self, window):
        self.window = window
        window.wait_for_selector("canvas", timeout=PATIENCE_MS)

    def __call__(self, expression):
        return self.window.evaluate(f"""async () => {{
            const {{ battle, fastForward }} = await import("./main.js");
            const {{ squad, dial, pacer, recorder }} = battle.opponents;
            return {expression};
        }}""")

    def play(self, seconds=150, until="['won', 'lost'].includes(battle.phase)"):
        self(f"fastForward({seconds}, () => {until})")

    @property
    def weights(self):
        return self('squad.weights("hover", "ready")')


@pytest.fixture
def page(page):
    page.add_init_script(NO_WEBGL)
    return page


@pytest.fixture
def open_game(page, site):
    def opened(query=""):
        page.goto(f"{site}?paused&seed=1&{query}")
        return Game(page)

    return opened


def test_the_example_asks_for_the_phaser_that_is_tested():
    example = json.loads((ROOT / "examples/phaser/package.json").read_text())
    checks = json.loads((ROOT / "package.json").read_text())
    assert example["dependencies"]["phaser"] == checks["devDependencies"]["phaser"]


def test_a_good_bot_turns_the_dial_up_and_its_log_can_be_measured(open_game, page, cli, tmp_path):
    game = open_game("bot=ace&webgl")
    first_level = game("dial.level")
    game.play(120, until="false")
    assert game("dial.level") > first_level + 0.2
    assert game("battle.knobs.crowd") in range(7, 15)
    assert game("squad.memory().families[0].judged") > 100
    assert page.locator("#levels span").count() >= 5
    heights = page.locator("#pace span").evaluate_all("bars => bars.map(bar => bar.style.height)")
    assert {"0%", "100%"} <= set(heights)

    with page.expect_download() as download:
        page.get_by_role("button", name="Save the play log").click()
    download.value.save_as(tmp_path / "grudge.csv")
    result = cli.json("interest", "grudge.csv", "--cell-size", 40, "--t-max", 20)
    assert result["games"] == game("dial.rounds") >= 5
    assert 0 < result["interest"] < 1


@pytest.mark.parametrize("bot", ["still", "corner", "sweeper"])
def test_holding_fire_without_dodging_loses(open_game, bot):
    game = open_game(f"bot={bot}")
    for _ in range(3):  # the dial eases off after each loss, and that must not be enough
        game.play()
        assert game("battle.phase") == "lost"
        game.play(5, until="battle.phase === 'card'")
    assert game("dial.level") < 0.25


def test_the_raiders_learn_a_habit_and_say_so(open_game, page):
    game = open_game("bot=sweeper")
    game.play(120, until="false")
    assert max(game.weights, key=game.weights.get) == "cut_off"
    patiently(page.locator("#lessons")).to_contain_text("shoot where you are heading")

    game = open_game("bot=sweeper&learning=off")
    game.play(60, until="false")
    assert set(game.weights.values()) == {25}


def test_a_trial_goes_to_the_inspector_with_a_round_for_each_wave(open_game):
    with inspector() as (address, bodies):
        game = open_game(f"bot=sweeper&trial&journal={urlsplit(address).port}")
        game.play(until="battle.phase === 'wave' && dial.rounds === 1")
        records = until("strain", bodies)
        game.window.goto("about:blank")
    arms = [record["arm"] for record in records if record["type"] == "round"]
    assert len(arms) == 2
    assert set(arms) <= {"designed", "learned"}
    assert {"decision", "hit", "pace"} <= {record["type"] for record in records}


def test_a_person_plays_by_keyboard_and_is_remembered(open_game, page):
    game = open_game()
    game.play(1)
    assert game("battle.phase") == "title"
    page.keyboard.down("Space")
    page.keyboard.down("ArrowLeft")
    game.play(0.5)
    assert game("battle.ship.x") < 150
    page.keyboard.up("ArrowLeft")
    game.play()
    learned = game.weights, game("dial.level")
    assert game("battle.score") > 0

    game = open_game()
    assert (game.weights, game("dial.level")) == learned
    with page.expect_navigation():
        page.get_by_role("button", name="Forget me").click()
    game = Game(page)
    assert set(game.weights.values()) == {25} != set(learned[0].values())
    assert game("dial.rounds") == 0


def test_leaving_in_mid_wave_counts_as_a_failure(open_game, page):
    game = open_game()
    first_level = game("dial.level")
    page.keyboard.down("Space")
    game.play(1)
    assert game("battle.phase") == "card"
    page.keyboard.up("Space")
    game = open_game()
    assert game("dial.rounds") == 0

    page.keyboard.down("Space")
    game.play(until="battle.phase === 'wave'")
    game = open_game()
    assert game("dial.rounds") == 1
    assert game("dial.level") < first_level


def test_a_save_from_the_last_release_keeps_its_lessons(open_game, page):
    open_game()
    save = Path(__file__).with_name("grudge-save.json").read_text("utf-8")
    page.evaluate("save => { localStorage.grudge = save }", save)
    game = open_game()
    assert game("battle.opponents.store.notice") == ""
    assert game("squad.lessons()[0].move") == "bomb"
    assert game("dial.rounds") == 3


def test_edits_take_effect_over_a_save_and_a_bot_cannot_forget_it(open_game, page):
    def edited(route):
        source = route.fetch().text().replace("new Dial(0.35", "new Dial(0.2")
        source = source.replace("new Tactician()", 'new Tactician("trade")')
        route.fulfill(body=source, content_type="text/javascript")

    save = Path(__file__).with_name("grudge-save.json").read_text("utf-8")
    open_game("bot=ace")
    page.evaluate("save => { localStorage.grudge = save }", save)
    with page.expect_navigation():
        page.get_by_role("button", name="Forget me").click()
    assert page.evaluate("localStorage.grudge") == save
    page.route("**/opponents.js", edited)
    game = open_game()
    assert game("[dial.target, dial.rounds]") == [0.2, 3]
    assert game("squad.toData().learner.settings.goal") == "trade"


def test_a_fifth_attack_needs_only_the_rulebook(open_game, page):
    rules = json.loads((ROOT / "examples/phaser/raiders.json").read_text())
    rules["states"]["hover"]["ready"]["lob"] = 25
    rules["states"]["lob"] = {"done": "hover"}
    page.route("**/raiders.json", lambda route: route.fulfill(json=rules))
    game = open_game("bot=still")
    game.play()
    assert game("squad.trace.some(({ choice, dealt }) => choice === 'lob' && dealt > 0)")
    assert game("battle.textures.exists('shot-lob')")
    patiently(page.locator("#moves")).to_contain_text("lob")


def test_a_rest_thins_the_attack_and_empties_no_room(open_game):
    game = open_game("bot=ace")
    frames = game("""(() => {
        const frames = [];
        fastForward(60, () => {
            const states = battle.swarm.map(({ agent }) => agent.state);
            const attacking = states.filter((state) => battle.opponents.attacks.includes(state));
            if (battle.phase === "wave" && battle.clock > 2) {
                frames.push([pacer.threat, states.length, attacking.length]);
            }
        });
        return frames;
    })()""")
    assert all(present for _, present, _ in frames)
    rest, peak = (fmean(n for threat, _, n in frames if threat == level) for level in (0, 1))
    assert 0.3 < rest < 0.85 * peak


def test_a_newer_memory_is_left_alone_and_the_player_is_told(open_game, page):
    open_game()
    newer = {"format": "sparring.memory", "version": 9, "of": "dial"}
    page.evaluate("dial => { localStorage.grudge = JSON.stringify({ dial }) }", newer)
    game = open_game()
    page.keyboard.down("Space")
    game.play()
    patiently(page.get_by_role("alert")).to_contain_text("newer")
    assert json.loads(page.evaluate("localStorage.grudge"))["dial"] == newer


def test_a_playtest_gets_every_event_once_across_a_dropped_connection(page, site, tmp_path):
    text = SMALL.replace("http://127.0.0.1:9/", f"{site}?playtest&paused&bot=ace&seed=1&version=")
    study = write_study(tmp_path, text, match=600, **{"break": 600})
    with study_serve(tmp_path) as url:
        begin(page, url)
        press(page, "Start the game")
        page.frame_locator("iframe").locator("canvas").wait_for()
        game = Game(page.frames[1])
        assert game.window.locator("#panel").is_hidden()

        def has_visits(request):
            return request.url.endswith("/api/progress") and '"visit"' in request.post_data

        def lose_the_reply(route):
            if has_visits(route.request):
                assert route.fetch().ok
                route.abort()
            else:
                route.continue_()

        page.route("**/api/progress", lose_the_reply)
        with page.expect_event("requestfailed", has_visits):
            game.play(12)
        page.context.set_offline(True)
        page.unroute_all(behavior="wait")
        with page.expect_event("requestfailed", has_visits):
            game.play(until="battle.wave === 2")
        game("battle.wave = 6")
        # In one call, because the frame goes soon after the game says that it is done.
        log = game("(fastForward(30, () => battle.phase === 'won'), recorder.toCSV())")
        patiently(page.get_by_text("Saving…")).to_be_visible()
        page.context.set_offline(False)
        reach(page, "break")
        page.goto("about:blank")
    page.errors[:] = [error for error in page.errors if "net::ERR_" not in error]

    with snapshot(study.database) as db:
        rows = db.execute("SELECT type, details FROM events ORDER BY id").fetchall()
    visits = [json.loads(details) for kind, details in rows if kind == "visit"]
    logged = [row for row in csv.DictReader(io.StringIO(log)) if row["opponent"]]
    assert len(logged) > 200
    assert [(str(v["opponent"]), v["step"], v["x"], v["y"]) for v in visits] == [
        (row["opponent"], *(float(row[key]) for key in ("step", "x", "y"))) for row in logged
    ]
    counts = Counter(kind for kind, _ in rows)
    assert (counts["wave"], counts["end"], counts["dropped_events"]) == (2, 2, 0)
