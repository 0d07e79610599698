import numpy as np
import pytest

from sparring.director import Roster
from sparring.pacman import Hunters, Stage, Team, build_roster, evaluate
from sparring.pacman.rosters.building import measure_roster
from sparring.pacman.rosters.models import MODELS
from sparring.pacman.rosters.search import LADDER, Niche, search_team
from sparring.pacman.rosters.trials import play_trial, spared_loiterers
from sparring.pacman.seeds import derive_seed
from sparring.pacman.teams import ghost_network
from tests import forked
from tests.pacman.boards import board

SMALL = """
    %%%%%%%%%%%
    %G...G...G%
    %.%%%.%%%.%
    %.........%
    %.%%%.%%%.%
    %....P....%
    %%%%%%%%%%%
"""
MODEL = {model.name: model for model in MODELS}


def always_up():
    genome = np.zeros(ghost_network().genes)
    ghost_network().layers(genome)[1][0, -1] = 1
    return genome


def test_trials_play_the_same_games_as_evaluate():
    team = Team("near-optimal", pace=0.7)
    trial = play_trial(Stage.load("normal"), [team], MODEL["adv"], 50, derive_seed(3))
    episodes = evaluate("normal", team, "adv", games=50, seed=3).episodes
    assert trial.outcomes["steps"][0].tolist() == episodes.steps.tolist()


def test_ghosts_that_shuffle_in_a_corner_are_seen_to_idle_and_to_spare_a_loiterer():
    stage, teams = Stage.load("hard"), [Team(always_up()), Team("follower")]
    trial = play_trial(stage, teams, MODEL["rb"], 20, 0)
    assert trial.idleness[0] > 0.9 > 0.1 > trial.idleness[1]
    spared = spared_loiterers(stage, teams, 10, 0)
    assert spared[0] > 0.8
    assert spared[1] == 0


def test_teams_of_any_kind_are_left_out_unless_they_give_good_games():
    sound, hasty = Team("hunters", pace=0.6), Team(Hunters(opening=0, pack=4, hunt=40, roam=999))
    teams = [sound, hasty, Team(always_up()), Team("near-optimal", pace=0.9)]
    roster = measure_roster(Stage.load("normal"), teams, games=30, seed=0, threads=2)
    assert list(roster.data.values())[len(LADDER) :] == [sound.to_dict()]
    assert roster.habits["expert"]["dodges"] > 0.9 > 0.5 > roster.habits["reckless"]["dodges"]


def test_a_search_finds_an_even_match_for_a_player_whom_followers_always_catch():
    niche = Niche((MODEL["rb@0.6"], MODEL["rb@0.3"]), 0.45)
    team = search_team(Stage.load("normal"), niche, 1, lambda: False)
    assert evaluate(ghosts=Team("follower", pace=0.6), player="rb@0.45").kill_rate > 0.95
    result = evaluate(ghosts=team, player="rb@0.45", games=500)
    assert result.kill_rate == pytest.approx(0.45, abs=0.15)
    assert result.interest > 0.7
    assert result.early_kills < 0.15


def test_threads_do_not_change_a_roster_and_the_global_generator_is_left_alone():
    before = np.random.get_state()[1].tolist()  # noqa: NPY002
    one, three = (build_roster(board(SMALL, 150), searches=3, seed=4, threads=n) for n in (1, 3))
    assert one == three
    assert len(one.opponents) > len(LADDER)
    assert np.random.get_state()[1].tolist() == before  # noqa: NPY002


def test_the_command_builds_a_roster_that_evaluate_takes(cli):
    (cli.folder / "maze.lay").write_text(board(SMALL, 60).text)
    built = cli.json("pacman", "roster", "--stage", "maze.lay", "--searches", 1, "--out", "r.json")
    assert (built["searches"], list(built["fair_teams"])) == (1, list(MODEL))
    done = cli("pacman", "evaluate", "--stage", "maze.lay", "--ghosts", "r.json")
    assert "Warning" not in done.stderr
    assert "this is a folder" in cli.error("pacman", "roster", "--out", ".")


def test_ctrl_c_keeps_the_teams_found_so_far(tmp_path):
    (tmp_path / "maze.lay").write_text(board(SMALL, 150).text)
    words = ["pacman", "roster", "--stage", "maze.lay", "--searches", "200", "--out", "r.json"]
    with forked.started(words, tmp_path) as build:
        build.says("Searches")
        stopped = build.interrupt()
    assert "Stopped early" in stopped.stderr
    assert stopped.returncode == 0
    assert 0 < len(Roster.load(tmp_path / "r.json").opponents) - len(LADDER) < 100
