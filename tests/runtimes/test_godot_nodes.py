"""The Godot add-on's nodes: their memories, controls, pooling and journals."""

import json
import shutil
import subprocess

import pytest

from sparring.difficulty import Dial, load_memory
from sparring.rules import Squad
from tests.runtimes import godot_engine
from tests.runtimes.full_disk import limited
from tests.runtimes.godot_projects import records, result, rows, run, saved
from tests.test_docs import ROOT

pytestmark = pytest.mark.engine


def test_nodes_with_one_path_share_a_memory_that_nothing_erases(godot_guide):
    seen = result(godot_guide, "--script", "sharing.gd")
    learned = "next_level after_both_levels idle_room after_other_rules first_memory next_enemy"
    for case in learned.split():
        assert seen.pop(case) > 85, case
    assert seen == {
        "after_deleting": 50,
        "judged_in_rooms": 60,
        "families": ["see", "hear"],
        "judged_in_choices": 62,
        "taunts": ["flank"],
        "not_learning": 50,
        "dials_agree": [True, True],
        "rounds": 4,
        "on_disk": [1, 2, 2, 4],
    }


def test_reparented_disabled_and_pooled_enemies(godot_guide):
    assert result(godot_guide, "--script", "pooling.gd") == {
        "reparented": ["rush", ["rush", {"weapon": "bow"}, "idle"], "idle"],
        "disabled": ["rush", ["rush", 1], "half a second left", "idle"],
        "pooled": ["rush", 1, "idle"],
        "bombs": [5, 5],
        "held": {"idle": 2, "rush": 0, "flank": 0},
    }


def test_saves_that_cannot_be_used_are_kept_and_the_game_goes_on(godot_guide):
    run(godot_guide, "--script", "guide.gd")
    squad, dial = saved(godot_guide, "guards.json"), saved(godot_guide, "dial.json")
    damaged = squad.read_text("utf-8")[:200]
    newer = json.dumps(json.loads(dial.read_text("utf-8")) | {"version": 99})
    squad.write_text(damaged, "utf-8")
    dial.write_text(newer, "utf-8")
    complaints = ["guards.json", "guards.json.unused-1", "newer", "dial.json.unused-1"]
    afresh = result(godot_guide, "--script", "guide.gd", complaints=complaints)
    assert (afresh["first_weights"]["flank"], afresh["counts"][0]) == (pytest.approx(30), 7)
    assert saved(godot_guide, "guards.json.unused-1").read_text("utf-8") == damaged
    assert saved(godot_guide, "dial.json.unused-1").read_text("utf-8") == newer


def test_a_squad_node_keeps_an_old_saves_lessons_through_changes_of_settings(godot_guide):
    old = ROOT / "tests/fixtures/squad-v2.json"
    save = json.loads(old.read_text("utf-8"))
    (godot_guide / "old_rules.json").write_text(json.dumps(save["rulebook"]), "utf-8")
    shutil.copy(old, godot_guide / "old_save.json")
    lessons = [str(lesson) for lesson in Squad.from_dict(save).lessons()]
    assert lessons
    assert result(godot_guide, "--script", "memories.gd") == [lessons, [], lessons, lessons]


def test_a_squad_nodes_controls_reach_its_agents(godot_guide):
    complaints = ["strength", "Did you mean 'rush'", "Did you mean 'bow'", "hint for"]
    assert result(godot_guide, "--script", "squad_controls.gd", complaints=complaints) == {
        "opened": [0.5, False, None],
        "changed": [-1, True],
        "heard": ["rush", "blocked", "rush", "rush"],
        "dealt": [2],
    }


def test_a_dial_node_remembers_a_quit_follows_a_patch_and_takes_a_calibration(godot_guide):
    first = {"rounds": 0, "level": 0.4, "bosses": pytest.approx([0.35, 0.35])}
    assert result(godot_guide, "--script", "dial.gd", "--", 0.3) == first
    path = saved(godot_guide, "dial.json")
    old = Dial(0.3, bounds=(0, 0.2), memory=load_memory(path))
    assert old.level < 0.2
    old.save(path)  # as the node of an earlier release did
    patched = {"rounds": 1, "level": pytest.approx(Dial(0.6, memory=old.memory()).level)}
    assert result(godot_guide, "--script", "dial.gd", "--", 0.6) == first | patched


def test_a_journal_node_finds_the_others_and_outlives_a_pause_and_a_scene(godot_guide):
    notice, last = run(godot_guide, "--script", "journals.gd")[-2:]
    path, played = saved(godot_guide, "play.journal"), json.loads(last)
    assert f'sparring inspect "{path}"' in notice
    written = records(path)
    heard = played.pop("heard")
    assert played == {"freed": True, "written_in_pause": 1}
    assert heard == [record["type"] for record in written[: len(heard)]]
    named = [(record["type"], record["name"]) for record in written if "name" in record]
    scene = [("squad", "Guards"), ("choice", "Opening"), ("round", None), ("dial", "Waves")]
    assert named == [*scene, ("pacer", "Pacer")] * 2
    assert len({record["run"] for record in written if "run" in record}) == 1
    assert [record.get("cause") for record in written].count("despawn") == 2


def test_only_transitions_are_announced_and_mistakes_change_nothing(godot_guide):
    complaints = ["sea", "distance", "appears twice", "finite place", "cannot end", "header"]
    nodes = result(godot_guide, "--script", "nodes.gd", complaints=complaints)
    heard = ["so far nothing", "idle>shoot", "shoot>shoot", "shoot>shoot", "shoot>idle"]
    [warning] = nodes.pop("misspelt")
    assert "'idel' has no way out" in warning
    assert nodes == {"heard": heard, "members": 0, "state_if_faulty": ""}
    assert [list(row.values())[1:] for row in rows(saved(godot_guide, "awkward.csv"))] == [
        ["2.0000", '\'=say "hi"', "1.5000", "-2.0000", "0", "new, improved"],
        ["4.0000", "", "", "", "1", "new, improved"],
    ]


def test_an_append_that_finds_no_room_leaves_the_log_as_it_was(godot_guide_project):
    script, log = ("--script", "append.gd"), godot_guide_project / "appended.log"
    assert "appended: true, waiting: 0" in godot_engine.run(godot_guide_project, *script).stdout
    before = log.read_bytes()
    godot = (godot_engine.executable(), "--headless", "--path", godot_guide_project)
    line = limited(len(before) + 20, *godot, *script)
    printed = subprocess.check_output(
        line, env=godot_engine.environment(godot_guide_project), timeout=60
    )
    assert b"appended: false, waiting: 1" in printed
    assert log.read_bytes() == before
