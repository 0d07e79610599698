import pytest

from sparring.rules import Rulebook, Softmax, Squad
from sparring.rules.diagram import mermaid
from tests.rules.books import GUARDS


@pytest.fixture
def guards(tmp_path):
    (tmp_path / "guards.toml").write_text(GUARDS)
    return tmp_path / "guards.toml"


def test_check_reports_problems_and_fails_on_them_only_if_strict(cli, guards):
    assert "No problems" in cli("rules", "check", guards, "--strict").stdout
    guards.write_text(GUARDS + "[states.dance]\n")
    unreachable, dead_end = cli.json("rules", "check", guards)["problems"]
    assert "'dance' is unreachable" in unreachable
    assert "'dance' has no way out" in dead_end
    cli("rules", "check", guards, "--strict", expect=1)


def test_check_names_a_misspelt_state(cli, guards):
    guards.write_text(GUARDS.replace("hide = 40", "hid = 40"))
    assert "Did you mean 'hide'?" in cli.error("rules", "check", guards)


def test_draw_shows_designed_and_learned_weights(cli, guards):
    assert 's0 -->|"player_near 60%"| s1' in cli("rules", "draw", guards).stdout
    squad = Squad(Rulebook.load(guards), Softmax(), seed=1)
    guard = squad.spawn()
    guard.handle("player_near", exclude={"hide"})
    guard.dealt(2)
    squad.advance(3)
    squad.save(guards.with_suffix(".json"))
    learned = cli("rules", "draw", guards, "--save", "guards.json").stdout
    assert 's0 -->|"player_near 90% (was 60%)"| s1' in learned
    assert cli("rules", "draw", "guards.json").stdout == learned


def test_names_cannot_become_markup_in_a_diagram():
    name = '"]) <b>'
    drawn = mermaid(Rulebook({"start": name, "states": {name: {"a|b": name}}}))
    assert 's0(["#34;#93;#41; #60;b#62;"])' in drawn
    assert '|"a#124;b"|' in drawn
