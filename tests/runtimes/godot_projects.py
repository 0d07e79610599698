"""Runs the Godot guide's project and the example game, and reads what they leave behind."""

import csv
import json

from tests.runtimes import godot_engine
from tests.test_docs import BLOCK, ROOT

GUIDE_FILES = {
    mark.removeprefix("file: "): code
    for mark, _, code in BLOCK.findall((ROOT / "docs/guide-godot.md").read_text("utf-8"))
    if mark.startswith("file: ")
}


def saved(project, name):
    [path] = (project / ".home").rglob(name)
    return path


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def records(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def run(project, *arguments, complaints=()):
    """Returns the lines printed. Godot's errors and warnings, leaks too, must be those expected."""
    done = godot_engine.run(project, "--fixed-fps", 60, *arguments)
    said = [line for line in done.stderr.splitlines() if "ERROR:" in line or "WARNING:" in line]
    assert done.returncode == 0, done.stderr
    assert len(said) == len(complaints), done.stderr
    for line, expected in zip(said, complaints, strict=True):
        assert expected in line
    return done.stdout.splitlines()


def result(project, *arguments, **options):
    return json.loads(run(project, *arguments, **options)[-1])


def bout(project, bot, *options, **checks):
    return result(project, "--", f"--bot={bot}", "--seed=1", *options, **checks)
