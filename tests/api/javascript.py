"""What `runtimes/js/index.js` exports, read from the declarations that `npm run types` writes."""

import re

import tree_sitter_typescript
from tree_sitter import Language, Parser

from tests.api.page import ROOT, Entry, one_line, page

_TYPES = ROOT / "runtimes" / "js" / "types"
_HANDED_OUT = {"Agent", "Attempt", "Decision", "Lesson"}  # Users never construct these.
_KINDS = {"class_declaration", "type_alias_declaration"}
_COMMENT = re.compile(r"/\*\*.*?\*/", re.S)
_PARSER = Parser(Language(tree_sitter_typescript.language_typescript()))


def reference():
    """The exports, and every type that their declarations name."""
    declared = {
        _name(node): (node, path) for path in _TYPES.rglob("*.d.ts") for node in _types_in(path)
    }
    index = (_TYPES / "index.d.ts").read_text("utf-8")
    names = ", ".join(re.findall(r"^export \{ (.+) \} from", index, re.M)).split(", ")
    names += re.findall(r"^export type (\w+)", index, re.M)
    entries = []
    for name in names:  # It grows as the loop runs.
        entries.append(entry := _entry(name, *declared[name]))
        code = " ".join(part.declaration for part in [entry, *entry.members])
        words = set(re.findall(r"\w+", _COMMENT.sub("", code)))
        names.extend(words & declared.keys() - set(names))
    introduction = (
        "The [JavaScript guide](../guide-javascript.md) shows these in use. The declarations are"
        " in TypeScript's notation. A class also has the members of the class that it extends."
    )
    return page("JavaScript API", introduction, "ts", entries)


def _types_in(path):
    for statement in _PARSER.parse(path.read_bytes()).root_node.children:
        node = statement.child_by_field_name("declaration") or statement
        node = node.named_children[0] if node.type == "ambient_declaration" else node
        if node.type in _KINDS and path.name != "index.d.ts":
            yield node


def _entry(name, node, path):
    if node.type == "type_alias_declaration":
        return Entry(name, node.text.decode(), _typedef_doc(name, path))
    is_exported = node.parent.parent.type == "export_statement"
    doc = _doc(node.parent.parent if is_exported else node.parent)
    body = node.child_by_field_name("body")
    members = [
        Entry(_name(member), one_line(member.text.decode()), _doc(member))
        for member in body.named_children
        if _name(member)[:1].isalpha()
        and not member.text.startswith((b"private ", b"set "))
        and not (name in _HANDED_OUT and _name(member) == "constructor")
    ]
    return Entry(
        name, node.text[: body.start_byte - node.start_byte].decode().strip(), doc, members
    )


def _name(node):
    name = node.child_by_field_name("name")
    return name.text.decode() if name else ""


def _doc(node):
    comment = node.prev_named_sibling
    return _markdown(comment.text.decode()) if comment and comment.type == "comment" else ""


def _typedef_doc(name, path):
    """From the source, since TypeScript does not put a typedef's comment on its declaration."""
    source = _TYPES.parent / path.relative_to(_TYPES).with_suffix("").with_suffix(".js")
    comments = _COMMENT.findall(source.read_text("utf-8"))
    return _markdown(next(it for it in comments if re.search(rf"@typedef .*\}} {name}\b", it)))


def _markdown(comment):
    text = re.sub(r"^ *\* ?", "", comment[3:-2].strip(), flags=re.M)
    prose, *tags = re.split(r"(?:^|\s)@(?=[a-z]+\b)", text)
    return "\n\n".join(filter(None, [prose.strip(), "\n".join(filter(None, map(_tag, tags)))]))


def _tag(tag):
    """A list item for a tag that says more than the declaration does."""
    if tag.startswith("example"):
        return f"\n```js\n{tag.removeprefix('example').strip()}\n```\n"
    untyped = re.sub(r"\{(?:[^{}]|\{[^{}]*\})*\}", "", tag, count=1)
    kind, *words = untyped.split()
    if kind == "param" and words[1:]:
        return f"- `{words[0].strip('[]')}`: {' '.join(words[1:])}"
    if kind in ("returns", "throws") and words:
        return f"- {kind.capitalize()}: {' '.join(words)}"
    return " ".join(words) if kind == "type" else ""
