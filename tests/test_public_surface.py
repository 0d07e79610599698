import subprocess
import sys

import pytest

from tests import surface

MEND = "Lines may be added, never changed or removed. To record them: python -m tests.surface"


def test_public_names_and_options_are_pinned():
    pinned = surface.PINNED.read_text("utf-8")
    assert surface.public_surface().splitlines() == pinned.splitlines(), MEND


def test_the_command_reference_lists_every_option():
    reference = surface.COMMAND_REFERENCE.read_text("utf-8")
    for context in surface.commands():
        if not hasattr(context.command, "commands"):
            section = reference.split(f"## `{context.command_path}`\n")[1].split("\n## ")[0]
            options = [name for p in context.command.params for name in p.opts if name[0] == "-"]
            assert [name for name in options if name not in section] == [], MEND


@pytest.mark.parametrize(
    "context", list(surface.commands()), ids=lambda context: context.command_path
)
def test_every_help_has_an_example(context):
    assert context.command_path in context.get_help().split("Example:")[1]


def test_help_loads_nothing_heavy():
    script = "import sys, sparring.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "numba", "scipy", "fastapi", "matplotlib", "duckdb"} & set(loaded)
