import json

import pytest

VOTES = "first,second,winner\nŁowca,b,b\nb,Łowca,Łowca\nb,łowca,b\nŁowca,b,Łowca\n"


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_a_name_that_the_output_cannot_spell_is_escaped(fresh_cli, monkeypatch, encoding):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    (fresh_cli.folder / "votes.csv").write_text(VOTES, encoding="utf-8")
    done = fresh_cli("votes", "votes.csv", "--reference", "Łowca")
    header, *rows = done.stdout.splitlines()[:3]
    assert r"preferred to \u0141owca" in header
    assert {row.index(" 0") + 1 for row in rows} == {header.index("log strength")}
    assert r"'\u0142owca' is read as" in done.stderr


def test_json_keeps_such_a_name_whole(fresh_cli, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    (fresh_cli.folder / "votes.csv").write_text(VOTES, encoding="utf-8")
    assert (
        list(json.loads(fresh_cli("votes", "votes.csv", "--json").stdout)["strengths"])[1]
        == "Łowca"
    )


def test_text_outside_a_table_is_escaped_too(fresh_cli, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    (fresh_cli.folder / "Łowca").mkdir()
    done = fresh_cli("runtime", "add", "js", "Łowca")
    assert r"\u0141owca" in done.stdout
