"""The Godot projects that several files of tests share, since each takes seconds to import."""

import shutil
from pathlib import Path

import pytest

from tests.conftest import Command
from tests.runtimes import godot_engine
from tests.runtimes.godot_projects import GUIDE_FILES
from tests.test_docs import ROOT

SCENE = """[gd_scene format=3]
[ext_resource type="Script" path="res://{}.gd" id="1"]
[node name="Sample" type="Node"]
script = ExtResource("1")
"""


def with_addon(project):
    Command(project)("runtime", "add", "godot", ".")
    return godot_engine.prepare(project)


@pytest.fixture(scope="session")
def godot_guide_project(tmp_path_factory):
    project = tmp_path_factory.mktemp("guide")
    for name, code in GUIDE_FILES.items():
        (project / name).write_text(code, encoding="utf-8")
    for name in ("first", "trial"):
        (project / f"{name}.tscn").write_text(SCENE.format(name), encoding="utf-8")
    shutil.copytree(Path(__file__).parent / "godot_addon", project, dirs_exist_ok=True)
    shutil.copy(ROOT / "tests/fixtures/calibration-v1.json", project / "calibration.json")
    return with_addon(project)


@pytest.fixture(scope="session")
def pit_project(tmp_path_factory):
    project = tmp_path_factory.mktemp("game")
    made = shutil.ignore_patterns("addons", ".godot")
    shutil.copytree(ROOT / "examples/godot", project, ignore=made, dirs_exist_ok=True)
    return with_addon(project)


def without_saves(project):
    shutil.rmtree(project / ".home" / "godot" / "app_userdata", ignore_errors=True)
    return project


@pytest.fixture
def godot_guide(godot_guide_project):
    return without_saves(godot_guide_project)


@pytest.fixture
def pit(pit_project):
    return without_saves(pit_project)
