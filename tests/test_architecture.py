"""What docs/contributing.md says of imports, beyond the layers that import-linter checks."""

import ast
import importlib
import re
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import grimp
import pytest

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "src"
TOOLKIT = [f"sparring.{name}" for name in ("interest", "rules", "difficulty", "evolve", "director")]


@pytest.fixture(scope="module")
def graph():
    """It counts imports inside functions and under TYPE_CHECKING too."""
    return grimp.build_graph("sparring", include_external_packages=True, cache_dir=None)


def files_of(package):
    return sorted(SOURCE.joinpath(*package.split(".")).rglob("*.py"))


def is_within(module, package):
    return f"{module}.".startswith(f"{package}.")


def private_names(package):
    """The attributes and methods that its code reaches with one leading underscore."""
    text = "".join(path.read_text("utf-8") for path in files_of(package))
    return set(re.findall(r"\w\.(_[a-zA-Z]\w*)", text)) - {"_asdict", "_fields", "_replace"}


def trespasses(text, package, private):
    """What the code, in `package`, takes from the toolkit that is not public."""
    public = {
        f"{part}.{name}" for part in TOOLKIT for name in importlib.import_module(part).__all__
    }
    found = []
    for statement in ast.parse(text).body:
        bases = map(ast.unparse, getattr(statement, "bases", []))
        inherits = any(name.endswith(f".{base}") for base in bases for name in public)
        for node in ast.walk(statement):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [alias.name for alias in node.names]
                if isinstance(node, ast.ImportFrom):
                    module = resolve_name("." * node.level + (node.module or ""), package)
                    names = [f"{module}.{name}" for name in names]
                taken = {name for name in names for part in TOOLKIT if is_within(name, part)}
                found += sorted(taken - public)
            elif isinstance(node, ast.Attribute) and node.attr in private:
                is_its_own = ast.unparse(node.value) in ("self", "cls") and not inherits
                found += [] if is_its_own else [ast.unparse(node)]
    return found


@pytest.mark.parametrize("game", ["sparring.pacman", "sparring.arena", "sparring.rl"])
def test_a_game_uses_only_the_toolkits_public_names(graph, game):
    # Attributes are told by name alone, among the parts of the toolkit that the game can reach.
    reached = graph.find_upstream_modules(game, as_package=True)
    private = {name for part in TOOLKIT if part in reached for name in private_names(part)}
    assert private
    found = [
        f"{path.relative_to(SOURCE)}: {name}"
        for path in files_of(game)
        for name in trespasses(
            path.read_text("utf-8"), ".".join(path.parent.relative_to(SOURCE).parts), private
        )
    ]
    assert found == []


@pytest.mark.parametrize(
    "code",
    [
        "from ..rules.ledger import Ledger",
        "from ..rules import ledger",
        "from .. import rules",
        "def late():\n import sparring.rules.ledger",
        "self.squad._ledger",
        "class Mine(Squad):\n def peek(self): return self._ledger",
    ],
)
def test_each_way_round_the_public_names_is_seen(code):
    assert len(trespasses(code, "sparring.arena", private_names("sparring.rules"))) == 1


def test_no_modules_import_each_other_in_a_circle(graph):
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    TopologicalSorter(imports).prepare()  # Its CycleError lists the circle.


def test_what_a_game_may_copy_needs_only_the_standard_library():
    graph = grimp.build_graph(
        "sparring",
        include_external_packages=True,
        exclude_type_checking_imports=True,
        cache_dir=None,
    )
    for package in ("sparring._core", "sparring.journal", "sparring.rules", "sparring.difficulty"):
        needed = graph.find_upstream_modules(package, as_package=True) - sys.stdlib_module_names
        assert [module for module in needed if not is_within(module, "sparring._core")] == []
