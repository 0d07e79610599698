"""The Pit, played by its bots."""

from pathlib import Path

import pytest

from sparring.difficulty import Dial, load_memory
from tests.runtimes.godot_projects import bout, records, run, saved

pytestmark = pytest.mark.engine


@pytest.mark.parametrize("bot", ["statue", "masher"])
def test_standing_still_loses_and_the_game_eases_off(pit, bot):
    played = bout(pit, bot)
    assert not played["won"]
    assert played["waves"][-1]["level"] < played["waves"][0]["level"]


def test_raiders_learn_the_answer_to_each_habit_and_the_log_is_read(pit, cli):
    rusher, runner = bout(pit, "rusher"), bout(pit, "runner")
    assert rusher["weights"]["charging"]["sweep"] > 50
    assert any("sweep you away" in lesson for lesson in rusher["lessons"])
    assert runner["weights"]["running"]["fire_pot"] > 50
    assert any("fire in your path" in lesson for lesson in runner["lessons"])
    waves = rusher["waves"] + runner["waves"]
    measured = cli.json("interest", saved(pit, "play-log.csv"), "--cell-size", 40)
    assert measured["games"] == len(waves)
    assert measured["kill_rate"] == pytest.approx(sum(w["strain"] == 1 for w in waves) / len(waves))


def test_walking_out_of_a_wave_counts_as_losing_it_but_leaving_in_a_rest_does_not(pit):
    script = Path(__file__).parent / "godot" / "walk_out.gd"
    run(pit, "--script", script, "--", 1)
    assert not list((pit / ".home").rglob("dial.json"))
    run(pit, "--script", script, "--", 3)
    assert Dial(memory=load_memory(saved(pit, "dial.json"))).rounds == 1


def test_a_good_player_wins_against_harder_waves(pit):
    played = bout(pit, "dodger")
    assert not list((pit / ".home").rglob("*.journal"))
    assert played["won"]
    assert played["waves"][-1]["level"] > played["waves"][0]["level"] + 0.3


def test_a_trial_of_the_game_has_a_round_for_each_wave(pit):
    played = bout(pit, "statue", "--trial", "--bouts=2")
    written = records(saved(pit, "play.journal"))
    arms = [record["arm"] for record in written if record["type"] == "round"]
    assert len(arms) == len(played["waves"]) == 6
    assert set(arms) <= {"designed", "learned"}
    assert written[-1]["type"] == "end"
