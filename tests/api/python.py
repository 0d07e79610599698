"""Python's API, as Griffe reads it: the `__all__` of `sparring` and of each public package."""

import re

import griffe

from tests.api.page import ROOT, Entry, page

# Users are handed these and never make one, so their constructors are free to change.
HANDED_OUT = {
    "Agent",
    "Decision",
    "Evaluation",
    "Game",
    "Interest",
    "LevelDifficulty",
    "LogInterest",
    "Simulation",
}


def reference():
    package = griffe.load("sparring", search_paths=[ROOT / "src"], allow_inspection=False)
    modules = [package, *(it for name, it in package.members.items() if _is_package(name, it))]
    entries = [
        _entry(f"{module.path}.{name}", module[name])
        for module in modules
        for name in module.exports or []
    ]
    introduction = "The [Python guide](../guide-python.md) shows these in use."
    # Blocks marked `python` are samples, which the tests run.
    return page("Python API", introduction, "py", entries)


def _is_package(name, member):
    return name[0] != "_" and not member.is_alias and member.is_module


def _entry(name, thing):
    if not thing.is_class:
        return Entry(name, _declaration(thing), _doc(thing))
    members = [
        _entry(key, member)
        for key, member in thing.all_members.items()
        if key[0] != "_" and not member.is_imported
    ]
    # Griffe misses attributes that are assigned as a pair.
    for pair in re.findall(r"self\.([a-z]\w*), self\.([a-z]\w*) = ", thing.source):
        members += [Entry(key, key, "") for key in pair if key not in thing.all_members]
    return Entry(name, _declaration(thing), _doc(thing), members)


def _declaration(thing):
    if thing.is_class:
        is_made = thing.name not in HANDED_OUT and "__init__" in thing.all_members
        call = thing.all_members["__init__"].signature(name=thing.name) if is_made else thing.name
        return f"class {call}"
    if thing.is_function:
        marks = [f"@{it} " for it in ("classmethod", "staticmethod") if it in thing.labels]
        return f"{''.join(marks)}def {thing.signature(return_type=True)}"
    return f"{thing.name}: {thing.annotation}" if thing.annotation else thing.name


def _doc(thing):
    if not thing.docstring:
        return ""
    sections = thing.docstring.parse("google", warnings=False)
    return "\n\n".join(map(_section, sections))


def _section(section):
    if isinstance(section.value, str):
        return section.value
    if section.kind is griffe.DocstringSectionKind.admonition:
        return f"{section.title}: {section.value.description}"
    items = [
        f"- `{getattr(item, 'name', '') or item.annotation}`: {' '.join(item.description.split())}"
        for item in section.value
    ]
    return "\n".join([f"{section.kind.value.capitalize()}:\n", *items])
