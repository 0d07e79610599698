"""Describes what users' programs depend on. `python -m tests.surface` rewrites the two records:
the pinned list in tests/fixtures, and the command reference in docs."""

import importlib
import inspect
import pkgutil
import re
from pathlib import Path

from typer.main import get_command

import sparring
from sparring.cli.app import app

ROOT = Path(__file__).parents[1]
PINNED = ROOT / "tests" / "fixtures" / "public-surface.txt"
COMMAND_REFERENCE = ROOT / "docs" / "commands.md"

_INTRODUCTION = """# Commands

Results go to standard output, and progress and warnings to standard error. With `--json`, a result
is one JSON object. Bad input exits with 2, and a message that names the place, the cause and the
mend. Ctrl-C during long work keeps the result so far.
"""
# Users are handed these and never make one, so their constructors are free to change.
_HANDED_OUT = {"Agent", "Decision", "Evaluation", "Game", "Interest", "LogInterest", "Simulation"}


def commands(command=None, parent=None):
    """Each command and group, with its context."""
    command = command or get_command(app)
    name = command.name if parent else "sparring"
    context = command.context_class(command, info_name=name, parent=parent, terminal_width=96)
    yield context
    for child in getattr(command, "commands", {}).values():
        yield from commands(child, context)


def command_reference():
    sections = [
        f"## `{context.command_path}`\n\n```text\n{context.get_help()}\n```\n"
        for context in commands()
        if not hasattr(context.command, "commands")
    ]
    return "\n".join([_INTRODUCTION, *sections])


def public_surface():
    lines = [
        f"{context.command_path} {option}"
        for context in commands()
        for parameter in context.command.params
        for option in (*parameter.opts, *parameter.secondary_opts)
    ]
    packages = [module.name for module in pkgutil.iter_modules(sparring.__path__)]
    for name in ["sparring", *(f"sparring.{name}" for name in packages if name[0] != "_")]:
        module = importlib.import_module(name)
        for member in getattr(module, "__all__", []):
            lines += _describe(f"{name}.{member}", getattr(module, member))
    return "".join(f"{line}\n" for line in sorted(set(lines)))


def _describe(name, thing):
    ours = getattr(thing, "__module__", "").startswith("sparring")
    if not (ours and callable(thing)) or (inspect.isclass(thing) and issubclass(thing, Exception)):
        return [name]
    lines = [name if thing.__name__ in _HANDED_OUT else name + _parameters(thing)]
    for owner in getattr(thing, "__mro__", []):
        if owner.__module__.startswith("sparring"):
            assigned = re.findall(r"\bself\.(\w+)(?::[^=\n]+)? = ", inspect.getsource(owner))
            for member in [*vars(owner), *getattr(owner, "__annotations__", []), *assigned]:
                value = getattr(thing, member, None)
                if member[0] != "_":
                    lines.append(f"{name}.{member}{_parameters(value) if callable(value) else ''}")
    return lines


def _parameters(function):
    signature = inspect.signature(function)
    bare = [
        p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"
    ]
    return str(inspect.Signature(bare))


if __name__ == "__main__":
    PINNED.write_text(public_surface(), "utf-8")
    COMMAND_REFERENCE.write_text(command_reference(), "utf-8")
