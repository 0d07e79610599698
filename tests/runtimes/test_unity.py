"""The C# runtime on Mono, and its Unity components in a stand-in for the engine."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.runtimes import dotnet_engine, suite
from tests.runtimes.drivers_csharp import PROJECTS
from tests.runtimes.test_csharp import GUIDE, records_in
from tests.runtimes.test_js_playtest import bad_line, stored
from tests.study.studies import BUILDS, write_study
from tests.web.servers import study_serve
from tests.web.study.served import Caller

pytestmark = pytest.mark.engine

NAMESAKES = "using Unity.MLAgents;\nusing UnityEngine.Profiling;\n"
USE_OF_THEM = "class Trained : Agent { public Recorder Profiled => null; }\n"


def build(folder, *symbols):
    """Gives a function that runs a command of Mono/Program.cs."""
    for mark, language, code in GUIDE:
        if mark.startswith("file: "):
            text = NAMESAKES + code + USE_OF_THEM if language == "csharp" else code
            (folder / mark.removeprefix("file: ")).write_text(text, "utf-8")
    defined = "%3B".join(["UNITY_5_3_OR_NEWER", *symbols])
    project = PROJECTS / "Mono" / "OnMono.csproj"
    program = dotnet_engine.build(project, folder / "built", Guide=folder, DefineConstants=defined)

    def call(*arguments):
        line = [dotnet_engine.mono(), program, *map(str, arguments)]
        settings = os.environ | dotnet_engine.SETTINGS
        return json.loads(subprocess.check_output(line, env=settings, timeout=300))

    return call


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("unity")


@pytest.fixture(scope="module")
def mono(folder):
    return build(folder)


@pytest.fixture(scope="module")
def scenes(mono, folder):
    return mono("scenes", folder)


def saw(scene, *warnings):
    assert len(scene["warnings"]) == len(warnings), scene["warnings"]
    assert all(part in given for part, given in zip(warnings, scene["warnings"], strict=True))
    return scene["saw"]


def is_kept(weights):
    """Whether each weight is the first, and that one was learned."""
    return weights[0] > 80 and weights == pytest.approx([weights[0]] * len(weights), abs=0.1)


def test_mono_passes_the_cases(mono, tmp_path):
    def run(programs):
        (tmp_path / "programs.json").write_text(json.dumps(programs), "utf-8")
        return mono("drive", tmp_path / "programs.json")

    suite.check_cases(run)


def test_processes_on_mono_share_a_log_and_a_journal_and_lose_nothing(mono, tmp_path):
    log, journal = tmp_path / "log.csv", tmp_path / "play.journal"
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: mono("append", log, 200), range(4))) == {"done"}
        assert set(pool.map(lambda _: mono("rounds", journal, 20_000), range(4))) == {"done"}
    assert len(log.read_text().splitlines()) == 1 + 4 * 200 * 51
    assert len(records_in(journal, "round")) == 4 * 20_000


def test_a_build_on_mono_delivers_each_event_once(mono, tmp_path):
    write_study(tmp_path, BUILDS)
    with study_serve(tmp_path) as url, httpx.Client(base_url=url, trust_env=False) as http:
        code = Caller(http, "0123456789abcdef" * 2).reach_first_match()["match"]["code"]
        with bad_line(url, [None, None, "reply lost"]) as address:
            assert mono("upload", address, code)["sent"]
    assert stored(tmp_path, "hit") == [{"n": n, "share": 0.5} for n in range(2500)]


@pytest.mark.parametrize(
    "scene",
    [
        "LevelsWithOtherSettings",
        "KilledAfterHalfAMinuteInAMenu",
        "KilledAfterAPause",
        "KilledAfterLosingFocus",
        "AnEarlierGuidesSaveAndAStartingMemory",
    ],
)
def test_what_was_learned_is_kept(scenes, scene):
    assert is_kept(saw(scenes[scene]))


def test_a_kill_in_the_stand_in_gives_no_chance_to_save(scenes):
    assert saw(scenes["Killed"])[1] == 50


def test_rooms_share_a_memory_and_a_clock_and_an_idle_one_erases_nothing(scenes):
    rooms = saw(scenes["TwoRoomsAndAnIdleOne"])
    assert is_kept(rooms["weights"])
    assert rooms["clock"] == 1


def test_levels_that_overlap_pass_their_memory_on(scenes):
    levels = saw(scenes["ALevelThatWasLoadedEarlyGoesOnFromTheLast"])
    assert levels["adopted"] < 20
    assert is_kept(levels["weights"])


def test_a_damaged_save_is_set_aside_once(scenes, folder):
    fresh, again, *later = saw(scenes["Damaged"], "set aside")
    assert fresh == again == 50
    assert is_kept(later)
    (aside,) = (folder / "Damaged").glob("guards.damaged-*")
    assert aside.read_text() == '{"format": "sparring.mem'


def test_a_failed_save_warns_once_and_is_tried_again(scenes):
    assert is_kept(saw(scenes["NoRoomToSave"], "cannot be written"))


def test_a_mistake_in_the_inspector_is_named_and_costs_no_save(scenes):
    result = saw(scenes["Mistakes"])
    causes = ["floor", "no Rules", "Save Name of its own", "no Squad"]
    for cause, refusal in zip(causes, result["errors"], strict=True):
        assert cause in refusal["error"]
    assert result["untouched"]


def test_a_pooled_enemy_keeps_its_state_and_timer_holds_no_token_and_decides_nothing(scenes):
    assert saw(scenes["Pooled"]) == [
        *("flank", "other: patrol", "other: flank", "pooled: flank"),
        *("a quarter of a second is left", "patrol", "patrol", "flank", "reused", "patrol"),
    ]


def test_the_bombs_of_pooled_and_destroyed_enemies_count(scenes):
    assert saw(scenes["Bombs"]) == [3, 5]


def test_a_choice_a_dial_and_their_journal(scenes, folder):
    result = saw(scenes["AChoiceAndADial"])
    assert (result["guards"], result["rounds"]) == (4, 2)  # quitting ended the second round
    assert min(result["grenade"], result["shared"]) > 80
    journal = folder / "AChoiceAndADial" / "play.journal"
    assert [record["strain"] for record in records_in(journal, "strain")] == [0, 1]


def test_a_dial_follows_another_of_its_name_and_keeps_its_hints(scenes):
    assert saw(scenes["TwoDialsWithOtherTargets"]) == {"rounds": 1, "bossIsHarder": True}


def test_a_dial_takes_a_calibration_from_an_asset_or_a_file(scenes):
    assert saw(scenes["ACalibratedDial"]) == pytest.approx([0.4, 0.35, 0.35])


def test_a_match_starts_afresh_and_leaves_the_players_memory_alone(scenes):
    taught, fresh, next_level, later = saw(scenes["APlaytest"])
    assert fresh == 50
    assert next_level < 20
    assert is_kept([taught, later])


def test_the_guides_enemy_learns(scenes):
    assert saw(scenes["TheGuide"]) > 80


def test_a_web_build_saves_in_the_browser_and_never_waits_for_a_thread(tmp_path):
    scenes = build(tmp_path, "UNITY_WEBGL")("web-scenes", tmp_path)
    tab = saw(scenes["ATabIsClosed"], "set aside", "full or blocked")
    assert is_kept(tab["weights"])
    assert (tab["inMatch"], tab["aside"]) == (50, ["damaged"])
    playtest = saw(scenes["APlaytest"])
    assert playtest["posted"] == ['{"type":"ready"}', '{"type":"done"}']
    assert playtest["flushedAtOnce"]
    assert "InFrame" in playtest["asABuild"]["error"]
