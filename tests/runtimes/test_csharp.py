"""The C# runtime, in real .NET."""

import json
import os
import re
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx
import pytest

from sparring import __version__
from sparring.interest import Recorder
from sparring.rules import Rulebook, Squad, Tactician, load_memory
from tests.runtimes import damage, dotnet_engine, suite
from tests.runtimes.drivers_csharp import PROJECTS, RUNTIME, call, harness, run
from tests.runtimes.full_disk import limited
from tests.runtimes.test_js_playtest import bad_line, stored
from tests.study.studies import BUILDS, write_study
from tests.test_docs import BLOCK
from tests.web.servers import study_serve
from tests.web.study.served import Caller

pytestmark = pytest.mark.engine

TURKISH = "tr_TR.UTF-8"  # a decimal comma, and its own capital for "i"
SWEDISH = "sv_SE.UTF-8"  # a decimal comma, and its own minus sign
# With W^X on, .NET itself needs a large file.
SMALL_DISK = os.environ | dotnet_engine.SETTINGS | {"DOTNET_EnableWriteXorExecute": "0"}
BUILT = shutil.ignore_patterns("bin", "obj", "memory", "Sparring")
GUIDE = BLOCK.findall((suite.ROOT / "docs" / "guide-csharp.md").read_text("utf-8"))


def build_library(sources, output):
    return dotnet_engine.build(PROJECTS / "Library" / "Sparring.csproj", output, Sources=sources)


def records_in(journal, kind):
    lines = journal.read_text().splitlines()
    return [json.loads(line) for line in lines if line.startswith(f'{{"type":"{kind}"')]


@pytest.mark.parametrize(("locale", "number"), [("C", "1.5"), (TURKISH, "1,5"), (SWEDISH, "1,5")])
def test_it_passes_the_cases(locale, number):
    assert call("culture", locale=locale) == number
    suite.check_cases(partial(run, locale=locale))


def test_a_run_handed_over_by_saves_gives_pythons_decisions():
    suite.check_hand_over([run, suite.driver.run, partial(run, locale=SWEDISH)])


def test_damaged_files_are_refused_or_played_as_in_python():
    damage.check_damaged_files(run)


def test_python_only_saves_are_refused():
    suite.check_python_only_saves_are_refused(run)


def test_a_slightly_changed_constant_fails_the_cases(tmp_path):
    source = shutil.copytree(RUNTIME, tmp_path / "Sparring") / "Runtime" / "Rules" / "Experience.cs"
    changed_text, count = re.subn(r"( Gain = [\d.]+);", r"\1 + 0.01;", source.read_text("utf-8"))
    assert count == 1
    source.write_text(changed_text, "utf-8")
    changed = shutil.copytree(harness().parent, tmp_path / "harness")
    shutil.copy(build_library(tmp_path / "Sparring", tmp_path / "built"), changed)
    with pytest.raises(AssertionError, match="wanted"):
        suite.check_cases(partial(run, assembly=changed / harness().name))


def test_the_compiler_refuses_a_number_as_a_fact_and_a_misspelt_goal(tmp_path):
    (shutil.copytree(RUNTIME, tmp_path / "game") / "Game.cs").write_text(
        """using Sparring;
        class Game { object[] all = { new Situation { ["range"] = 3 }, Goal.Threatn }; }"""
    )
    with pytest.raises(RuntimeError) as refusal:
        build_library(tmp_path / "game", tmp_path / "built")
    assert "named buckets" in str(refusal.value)
    assert "'Threatn'" in str(refusal.value)


@pytest.mark.parametrize("command", ["frames", "frames-with-no-window"])
def test_a_frame_with_no_decision_allocates_nothing(command):
    frames = call(command, 30)
    assert frames["quietBytes"] == 0
    assert frames["decisions"] == 200 * 30
    assert frames["busyBytes"] > 0
    assert frames["lessons"] > 0


def test_memory_stays_flat():
    early, late = (call("frames-with-no-window", seconds)["heldBytes"] for seconds in (60, 600))
    assert late < 1.05 * early


def test_the_package_has_the_projects_version():
    assert json.loads((RUNTIME / "package.json").read_text("utf-8"))["version"] == __version__


def test_rulebooks_as_people_save_them(tmp_path):
    text = '{\n"start": "é",\n"states": {"é": {"see": {"é": 1.5e0, "b\\u00e9": 2}}, "bé": {}}\n}'
    sound = [text.encode(), text.replace("\n", "\r\n").encode("utf-8-sig"), text.encode("utf-16")]
    unsound = {
        text.encode("cp1252"): "UTF-8",
        text.replace("{}}", "{},}").encode(): "line 3",
        text.replace("1.5e0", "1,5").encode(): "line 3",
        text.replace("1.5e0", "1e999").encode(): "states.é.see.é",
        text.replace('"bé"', '"é"').encode(): "twice",
        b"[" * 100_000: "nested",
        b"": "line 1",
    }
    paths = [tmp_path / f"{n}.json" for n in range(len(sound) + len(unsound))]
    for path, content in zip(paths, [*sound, *unsound], strict=True):
        path.write_bytes(content)
    results = call("rulebooks", *paths, locale=TURKISH)
    for result in results[: len(sound)]:
        assert json.loads(result) == Rulebook.load(paths[0]).to_dict()
    for result, cause in zip(results[len(sound) :], unsound.values(), strict=True):
        assert cause in result["error"]


def test_a_saved_file_opens_in_python_and_mishaps_name_their_cause(tmp_path):
    result = call("save", tmp_path, locale=SWEDISH)
    squad = Squad.load(tmp_path / "squad.json")
    assert result["same"]
    assert squad[2**64 - 1].situation == {"weapon": "bow", "hurt": True}
    assert result["sentence"] == str(squad.trace[0]).replace("True", "true")
    assert "not valid JSON" in result["cut"]["error"]
    assert "none.json: cannot be read" in result["missing"]["error"]
    assert "cannot be written" in result["unwritable"]["error"]
    assert "copy" in result["copy"]["error"]
    assert [path.name for path in tmp_path.iterdir()] == ["squad.json"]


def test_an_old_save_serves_as_a_memory_file(tmp_path):
    path = shutil.copy(suite.ROOT / "tests" / "fixtures" / "squad-v2.json", tmp_path / "squad.json")
    (tmp_path / "foreign.json").write_text('{"score": 3}')
    old = Squad.load(path)
    result = call("memory", tmp_path)
    memory = load_memory(path)
    assert memory["format"] == "sparring.memory"
    remembered = Squad(old.rulebook, Tactician(), memory=memory)
    assert result["lessons"] == list(map(str, remembered.lessons())) != []
    assert result["fresh"] is None
    assert "foreign.json: not a memory" in result["foreign"]["error"]
    assert "not a sparring.memory" in result["whole"]["error"]


def test_the_play_log_is_pythons(cli, tmp_path):
    (tmp_path / "foreign.csv").write_text("name,score\n")
    refused = call("record", tmp_path, locale=SWEDISH)
    recorder = Recorder(version='new, "hard"', keep=3)
    for game in range(1, 5):
        for step in range(3 * game):
            recorder.visit(step / 2, "Zoë, 2" if step % 2 else "=orc", step % 5 - 1.25, game)
        recorder.end(10.5 * game, killed=game != 3)
        recorder.append(tmp_path / "python-appended.csv")
    recorder.write(tmp_path / "python.csv")
    assert (tmp_path / "written.csv").read_bytes() == (tmp_path / "python.csv").read_bytes()
    ours, pythons = (
        cli.json("interest", tmp_path / name) for name in ("appended.csv", "python-appended.csv")
    )
    assert not suite.difference(pythons, ours)
    assert "same clock" in refused["early"]["error"]
    assert "x must be a number" in refused["lost"]["error"]
    assert "header" in refused["foreign"]["error"]
    assert (tmp_path / "foreign.csv").read_text() == "name,score\n"


def test_eight_processes_append_to_one_log_and_lose_nothing(tmp_path):
    log = tmp_path / "log.csv"
    append = partial(call, "append", log, assembly=harness())
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(append, [40] * 8))
    assert len(log.read_text().splitlines()) == 1 + 8 * 40 * 51


def test_an_append_that_finds_no_room_leaves_the_log_as_it_was(tmp_path):
    log = tmp_path / "log.csv"
    call("append", log, 1)
    before = log.read_bytes()
    line = limited(len(before) + 100, dotnet_engine.executable(), harness(), "append", log, 1)
    assert b"cannot be written" in subprocess.check_output(line, env=SMALL_DISK)
    assert log.read_bytes() == before


def test_a_journal_file_and_its_report_are_pythons(tmp_path):
    def write(program, path):
        run([[step + [str(path)] * (step[0] == "journal") for step in program]], locale=SWEDISH)

    suite.check_journal_file(write, tmp_path)


def test_a_journal_grows_from_a_cut_and_is_written_at_exit(tmp_path):
    path = tmp_path / "new" / "play.journal"
    call("journal", path, 3)
    with path.open("a") as file:
        file.write('{"type":"cut')
    assert call("journal", path, 2, locale=SWEDISH) == {"warnings": []}
    assert [record["n"] for record in records_in(path, "decision")] == [0, 1, 2, 0, 1]
    assert len(records_in(path, "run")) == 2
    hits = [(record["agent"], record["amount"]) for record in records_in(path, "hit")]
    assert hits == [('Zoë "2"\n', -0.125)] * 2


def test_a_journal_can_be_read_while_its_game_is_paused(tmp_path):
    path = tmp_path / "play.journal"
    path.touch()
    line = [dotnet_engine.executable(), harness(), "journal", path, "3"]
    settings = os.environ | dotnet_engine.SETTINGS
    with subprocess.Popen(line, stdin=subprocess.PIPE, env=settings) as game:
        give_up = time.monotonic() + 60
        while '"hit"' not in path.read_text():
            assert time.monotonic() < give_up
            time.sleep(0.02)
        assert game.poll() is None


def test_a_journal_refuses_another_file_and_stops_once_when_full(tmp_path):
    path = tmp_path / "play.journal"
    path.write_text("name,score\n")
    assert "not a journal" in call("journal", path, 1)["error"]
    assert path.read_text() == "name,score\n"
    assert "cannot be written" in call("journal", tmp_path, 1)["error"]
    path.write_text('{"type":"run"')
    os.truncate(path, 2**30)
    (warning,) = call("journal", path, 2000)["warnings"]
    assert "1 GB" in warning
    assert path.stat().st_size == 2**30
    path.unlink()
    line = limited(1000, dotnet_engine.executable(), harness(), "journal", path, 2000)
    printed = subprocess.check_output(line, stdin=subprocess.DEVNULL, env=SMALL_DISK)
    (warning,) = json.loads(printed)["warnings"]
    assert "the journal stops" in warning


def test_a_game_in_a_frame_posts_its_messages_and_no_unfit_event():
    result = call("frame", locale=TURKISH)
    event = {"type": "death", "by": "Zoë", "x": 0.1, "path": [1, 2], "goal": "Trade"}
    event["kills"] = {"orc": 2, "Survive": 3, "1.5": 4}
    messages = [{"type": "ready"}, {"type": "event", "event": event}, {"type": "done"}]
    assert list(map(json.loads, result["messages"])) == messages
    causes = ["NaN", "time", "4,000", "'type'", "JSON"]
    for cause, refusal in zip(causes, result["refused"], strict=True):
        assert cause in refusal["error"]


def test_a_build_delivers_each_event_once_across_a_dropped_connection(tmp_path):
    write_study(tmp_path, BUILDS)
    # The first upload meets the mistyped code, and the second is the empty one of Ready.
    mishaps = [None, None, "reply lost", "request lost", None, "portal", "busy"]
    with study_serve(tmp_path) as url, httpx.Client(base_url=url, trust_env=False) as http:
        code = Caller(http, "0123456789abcdef" * 2).reach_first_match()["match"]["code"]
        with bad_line(url, mishaps) as address:
            result = call("upload", address, code, locale=SWEDISH)
    assert "code" in result["mistyped"].pop("refusal")
    assert result["mistyped"] == {"sent": False, "waiting": 1500}
    assert (result["sent"], result["waiting"]) == (True, 0)
    assert result["left"] > 0
    assert not mishaps
    assert stored(tmp_path, "hit") == [{"n": n, "share": 0.5} for n in range(2500)]


def test_the_example_learns_fits_its_difficulty_and_remembers(cli, tmp_path):
    game = shutil.copytree(suite.ROOT / "examples" / "csharp", tmp_path / "game", ignore=BUILT)
    cli("runtime", "add", "csharp", game)
    duel = dotnet_engine.build(game / "Duel.csproj", tmp_path / "built")
    first, second = (dotnet_engine.run(duel, "--bot", cwd=game) for _ in range(2))
    assert not (game / "memory" / "play.journal").exists()
    # The bot's habit is symmetrical, so either counter may become the general rule.
    counters = set(re.findall(r"when guard is (high|low), (\w+) pays off", second))
    assert counters
    assert counters <= {("high", "sweep"), ("low", "chop")}
    assert len(set(re.findall(r"strength (\d+)", first))) > 2
    assert "after 20 rounds" in first
    assert "after 40 rounds" in second
    assert cli.json("interest", game / "memory" / "play.csv")
    assert load_memory(game / "memory" / "squad.json")["format"] == "sparring.memory"

    def play(keys):
        line, settings = [dotnet_engine.executable(), duel], os.environ | dotnet_engine.SETTINGS
        return subprocess.check_output(line, input=keys, cwd=game, env=settings, text=True)

    assert "after 40 rounds" in play("q\n")
    assert "after 41 rounds" in play("h\nq\n")
    assert "Round 42" in play("q\n")
    dotnet_engine.run(duel, "--bot", "--trial", cwd=game)
    rounds = records_in(game / "memory" / "play.journal", "round")
    assert [record["arm"] in ("designed", "learned") for record in rounds] == [True] * 20


def test_the_guide_from_an_empty_project(cli, tmp_path):
    game = tmp_path / "Game"
    dotnet_engine.run("new", "console", "--output", game, "--no-restore", "--no-update-check")
    cli("runtime", "add", "csharp", game)
    for mark, _, code in GUIDE:
        if mark.startswith("file: ") and not mark.endswith(".cs"):
            (game / mark.removeprefix("file: ")).write_text(code, "utf-8")
    blocks = [code for mark, language, code in GUIDE if language == "csharp" and not mark]
    assert len(blocks[0].splitlines()) <= 15
    (game / "Program.cs").write_text("\n".join(blocks), "utf-8")
    # A game's own classes must not shadow those that the runtime uses.
    names = ("Field", "Json", "Table", "Scale", "Effects", "Action", "Task", "Math", "Queue")
    (game / "Own.cs").write_text("".join(f"class {name} {{}}\n" for name in names))
    shutil.copy(PROJECTS / "Unity" / "Namesakes.cs", game)
    (game / "Usings.cs").write_text(
        "global using Unity.MLAgents; global using UnityEngine.Profiling;"
    )
    printed = dotnet_engine.run(dotnet_engine.build(game / "Game.csproj", tmp_path / "b"), cwd=game)
    (shown,) = [code for _, language, code in GUIDE if language == "text"]
    assert printed.startswith(shown)
    rulebook, memory = Rulebook.load(game / "guards.json"), load_memory(game / "guards.memory.json")
    assert Squad(rulebook, Tactician(), memory=memory).lessons()
    assert Squad.load(game / "fight.json").lessons()
    assert (game / "play.csv").read_text().count("\n") == 3
