"""The Godot guide's samples, run as they are printed."""

import json
import re
import shlex

import pytest

from sparring.difficulty import Dial, load_memory
from sparring.rules import Rulebook, Squad, Tactician
from tests.runtimes.godot_projects import GUIDE_FILES, result, run, saved

pytestmark = pytest.mark.engine


def test_fifteen_lines_give_enemies_that_learn(godot_guide):
    assert len([line for line in GUIDE_FILES["first.gd"].splitlines() if line]) <= 15
    assert "flank pays off" in run(godot_guide, "first.tscn", "--quit-after", 1)[-1]


def test_the_guides_trial_finds_a_gain(godot_guide, cli):
    printed = "\n".join(run(godot_guide, "trial.tscn", "--quit-after", 1))
    [command] = re.findall(r'sparring (inspect ".+")', printed)
    found = cli.json(*shlex.split(command))
    assert (found["decisions"], found["trial"]["rounds"]) == (600, 60)
    assert found["trial"]["outcome"] == "gain"
    assert found["trial"]["designed"] == pytest.approx(0.7 * 1 + 0.3 * 3, abs=0.35)


def test_the_guides_scene_learns_adapts_paces_and_remembers(godot_guide):
    *_, entered, timed_out, last = run(godot_guide, "--script", "guide.gd")
    first = json.loads(last)
    move = entered.removeprefix("idle -> ")
    assert timed_out == f"{move} -> idle"
    assert first["first_weights"] == pytest.approx({"rush": 70, "flank": 30})
    assert first["last_weights"]["flank"] > 50
    assert (first["counts"][0], first["counts"][-1]) == (7, 12)
    for shown in ("idle, on see, weapon=bow", "flank pays off", "hardest"):
        assert shown in first["overlay"]
    assert (first["first_strength"], first["taunts"]) == (0.4, ["flank"])
    assert first["tokens"] == [[2, 2], [3, 3], [1, 1]]
    memory = load_memory(saved(godot_guide, "guards.json"))
    assert memory["format"] == "sparring.memory"
    squad = Squad(Rulebook.load(godot_guide / "guards.json"), Tactician(), memory=memory)
    assert memory["families"][0]["judged"] == 30  # the last was still pending at the exit
    assert squad.weights("idle", "see") == pytest.approx(first["last_weights"], abs=1)
    assert Dial(memory=load_memory(saved(godot_guide, "dial.json"))).rounds == 30

    second = result(godot_guide, "--script", "guide.gd")
    assert second["first_weights"] == pytest.approx(squad.weights("idle", "see"))
    assert (second["counts"][0], second["first_strength"], second["taunts"]) == (12, 1, [])
