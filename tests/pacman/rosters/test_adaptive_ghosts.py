import json
from dataclasses import replace

import numpy as np
import pytest

from sparring import SparringError, SparringWarning
from sparring.director import Director, Roster
from sparring.pacman import Adaptive, Session, Stage, Team, evaluate
from sparring.pacman.names import DIFFICULTIES, STAGES
from sparring.pacman.rosters.trials import spared_loiterers

ALTERED = Stage.load("normal").text.replace("%.%%%%%%%.%", "%.........%", 1)


def after(games, player, stage="normal", seed=1, **settings):
    session = Session(stage, Adaptive(**settings), seed)
    for _ in range(games):
        session.new_game().play(player)
    return session


@pytest.mark.parametrize("stage", STAGES)
@pytest.mark.parametrize("player", ["rb@0.45", "adv@0.05", "expert@0.03"])
def test_weak_and_strong_players_get_an_even_and_interesting_game(stage, player):
    result = evaluate(stage, "adaptive", player, games=50)  # in each of ten runs
    assert 0.35 <= result.kill_rate <= 0.65
    assert result.interest >= 0.7
    assert result.early_kills <= 0.15


@pytest.mark.parametrize(("difficulty", "target"), [*DIFFICULTIES.items(), (0.85, 0.85)])
def test_difficulty_sets_the_kill_rate(difficulty, target):
    result = evaluate(ghosts=Adaptive(difficulty=difficulty), player="rb@0.05", games=80)
    assert result.kill_rate == pytest.approx(target, abs=0.1)


def test_fielded_teams_are_fair_by_themselves():
    session, teams = after(10, "rb@0.2"), []
    for _ in range(60):
        game = session.new_game()
        assert game.pace == session.team.pace
        teams.append(session.team)
        game.play("rb@0.2")
    alone = {team: evaluate(ghosts=team, player="rb@0.2").kill_rate for team in set(teams)}
    assert len(alone) > 3
    assert np.mean([0.2 <= alone[team] <= 0.8 for team in teams]) >= 0.85


@pytest.mark.parametrize("stage", STAGES)
def test_every_shipped_team_catches_a_player_who_stops_or_paces(stage):
    teams = map(Team.from_dict, Session(stage, "adaptive").director.roster.data.values())
    assert spared_loiterers(Stage.load(stage), list(teams), 50, key=7).max() <= 0.02


def test_left_then_up_then_nothing_loses_and_is_no_skill():
    session = Session(ghosts="adaptive", seed=1)
    for _ in range(5):
        game = session.new_game()
        while not game.over:
            game.step("left" if game.steps < 8 else "up")
        assert game.killed
    assert session.director.skill < 0.2


def test_how_a_lost_round_was_played_tells_the_director_more_than_its_end():
    roster = Session(ghosts="adaptive").director.roster
    deadly = max(roster.opponents, key=lambda name: roster.matchups[name]["expert"].kill_rate)
    one_team = replace(
        roster, matchups={deadly: roster.matchups[deadly]}, data={deadly: roster.data[deadly]}
    )
    habits = {
        player: after(3, player, roster=one_team).director.to_dict()["habits"]
        for player in ("rb@0.8", "expert")
    }
    skills = {}
    for player, counts in habits.items():
        director = Director(roster)
        director.report(100, True, opponent=deadly, habits=counts)
        skills[player] = director.skill
    assert skills["expert"] > skills["rb@0.8"] + 0.15


def test_a_roster_and_a_profile_of_the_first_release_play(samples):
    roster, memory = samples / "pacman-roster-v1.json", samples / "pacman-profile-v1.json"
    for settings in ({"roster": roster}, {}):
        saved = after(0, "rb", memory=memory, **settings).director.to_dict()
        assert saved["models"] == json.loads(memory.read_text())["models"]
        assert after(3, "rb", memory=memory, **settings).director.games == 15


def test_outlasting_ghosts_that_stall_by_standing_still_is_not_counted(samples):
    saved = json.loads((samples / "pacman-roster-v1.json").read_text())
    saved["opponents"] = [{**saved["opponents"][0], "data": Team("random", pace=0.01).to_dict()}]
    session = Session("normal", Roster.from_dict(saved), 1)
    game = session.new_game()
    while not game.over:
        game.step("left")
    assert (game.killed, session.director.games) == (False, 0)


def test_a_seed_gives_the_same_games_stepped_or_played():
    stepped = Session("normal", "adaptive", 1)
    for _ in range(6):
        game = stepped.new_game()
        while not game.over:
            game.step(game.suggest("adv"))
    assert stepped.director.to_dict() == after(6, "adv").director.to_dict()


def test_games_abandoned_or_never_begun_say_nothing_of_the_player():
    session = Session(ghosts="adaptive", seed=1)
    session.new_game().step("left")
    game = session.new_game()
    while not game.over:
        game.step(None)
    assert session.director.games == 0
    game = session.new_game()
    while not game.over:
        game.step("left")
    assert session.director.games == 1


def test_a_profile_outlives_a_change_of_stage_and_difficulty(tmp_path):
    skills = {}
    for player in ("rb@0.7", "expert"):
        played = after(25, player).director
        played.save(tmp_path / "profile.json")
        for memory in (json.loads(json.dumps(played.to_dict())), tmp_path / "profile.json"):
            director = Session("hard", Adaptive(difficulty="tough", memory=memory)).director
            assert (director.games, director.kill_rate) == (25, 0.7)
            assert director.to_dict()["models"] == played.to_dict()["models"]
            assert director.to_dict()["habits"] == played.to_dict()["habits"]
        skills[player] = director.skill
    assert skills["expert"] > skills["rb@0.7"] + 0.25


def test_a_roster_or_its_file_serves_as_ghosts(tmp_path):
    roster = Session(ghosts="adaptive").director.roster
    roster.save(tmp_path / "roster.json")
    forms = ("adaptive", roster, tmp_path / "roster.json", str(tmp_path / "roster.json"))
    assert len({evaluate(ghosts=ghosts, games=20).interest for ghosts in forms}) == 1
    assert Session(ghosts="follower").director is None


def test_a_stage_with_no_roster_borrows_teams():
    with pytest.warns(SparringWarning, match="mine .* 'sparring pacman roster'"):
        result = evaluate(Stage.parse(ALTERED, name="mine"), "adaptive", "adv", games=200)
    assert 0.35 <= result.kill_rate <= 0.65


def test_a_roster_for_another_maze_is_measured_again():
    saved = Session(ghosts="adaptive").director.roster.to_dict()
    roster = Roster.from_dict({**saved, "opponents": saved["opponents"][-3:]})
    with pytest.warns(SparringWarning, match=r"another maze or limits \('normal'\)"):
        session = Session("easy-a", roster)
    assert session.director.roster.metric.t_max == 300


def test_bad_settings_are_named(samples):
    with pytest.raises(SparringError, match="Did you mean 'tough'"):
        Session(ghosts=Adaptive(difficulty="togh"))
    with pytest.raises(SparringError, match=r"not a sparring\.profile"):
        Session(ghosts=Adaptive(memory={}))
    with pytest.raises(SparringError, match="not a Pac-Man roster"):
        Session(ghosts=samples / "roster-v1.json")
    with pytest.raises(SparringError, match="cannot borrow"):
        Session(Stage.load("hard", t_max=5000), "adaptive")
