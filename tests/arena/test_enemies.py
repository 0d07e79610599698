import math
from itertools import pairwise
from random import Random

import pytest

from sparring import SparringError
from sparring.arena import Level, simulate
from sparring.arena.bots import HABITS, Bot
from sparring.arena.kinds import make_tactics
from sparring.arena.pieces import ticks
from sparring.arena.states import ROUTINES
from sparring.arena.tactics import EVENTS, RULEBOOK, RulebookTactics
from sparring.arena.world import World
from sparring.rules import Rulebook, Softmax, Squad
from tests.arena.scenes import OPEN, logged, put, run, world_of


def following(world, learner=None, tables=(), **states):
    rulebook = Rulebook({"start": "patrol", "states": states, **dict(tables)})
    tactics = RulebookTactics(Squad(rulebook, learner, seed=1), credits_callers=True)
    tactics.begin(world)
    return tactics


def reacting(world):
    tactics = make_tactics("reactive", "dynamic", None, None, 1)
    tactics.begin(world)
    return tactics


@pytest.mark.parametrize(("column", "state"), [(10, "attack_long"), (14, "patrol")])
def test_a_reactive_enemy_attacks_within_ten_yards(column, state):
    world = world_of()
    put(world.enemies[0], (column, 2))
    run(world, 6, reacting(world))
    assert world.enemies[0].state == state


def test_a_reactive_enemy_runs_in_firing_strikes_on_contact_and_stops_when_he_is_down():
    world = world_of()
    tactics = reacting(world)
    while world.player.standing:
        run(world, 1, tactics)
    assert 0 < len(logged(world, "enemy_shot")) < len(logged(world, "hurt")) == 5
    run(world, 2, tactics)
    assert world.enemies[0].state == "patrol"


def test_a_reactive_enemy_gives_up_beyond_twenty_yards():
    world = world_of()
    tactics = reacting(world)
    run(world, 60, tactics)
    world.player.place((27, 2))
    run(world, 2, tactics)
    assert world.enemies[0].state == "patrol"


def test_damage_stays_right_when_the_player_respawns_inside_a_window():
    world = world_of()
    states = {"patrol": {"player_far": {"hide": 1, "shield": 1}}, "hide": {}, "shield": {}}
    tactics = following(world, Softmax(window=6), **states)
    world.player.paint = 3
    run(world, 5, tactics)
    world.strike(world.enemies[0], world.player, 2)
    run(world, ticks(4), tactics)
    world.strike(world.enemies[0], world.player, 2)
    run(world, ticks(2), tactics)
    # The paper's example: his health went from 2 to 3, and the damage was 4.
    assert (world.totals["deaths"], world.player.paint) == (1, 2)
    assert tactics.squad.trace[0].effectiveness == 4


def test_an_answered_call_earns_the_caller_the_helpers_hits():
    world = world_of(OPEN.replace("= 1", "= 2"))
    put(world.enemies[1], (17, 2))
    tactics = following(
        world,
        Softmax(window=4),
        patrol={"player_far": {"call_help": 1e9, "patrol": 1}, "help_called": "assist"},
        call_help={"player_far": "shield"},
        shield={},
        assist={"player_far": "attack_long"},
        attack_long={},
    )
    run(world, ticks(4), tactics)
    call = tactics.squad.trace[0]
    assert (call.agent, call.choice) == (1, "call_help")
    assert {event["by"] for event in logged(world, "hurt")} == {2}
    assert call.dealt == world.dealt > 0


def test_a_shield_is_regained_ten_seconds_after_its_use():
    world = world_of()
    world.player.shielded_until = 10**6
    seen = {"player_far": "shield", "player_near": "shield", "player_lost": "run_to_player"}
    back = dict.fromkeys(seen, "run_to_player")
    run(world, ticks(25), following(world, patrol=seen, shield=back, run_to_player=seen))
    times = [event["time"] for event in logged(world, "enemy_shield")]
    assert [later - time for time, later in pairwise(times)] == pytest.approx([10.2] * 2, abs=0.2)


def test_an_enemy_hides_in_a_corner_away_from_the_player():
    world = world_of()
    run(world, ticks(5), following(world, patrol={"player_far": "hide"}, hide={}))
    assert world.enemies[0].cell() in [(27, 1), (27, 3)]


def test_a_patrol_that_ignores_the_player_walks_on_and_does_not_draw_on_every_tick():
    world = world_of()
    tactics = following(world, patrol={"player_far": {"patrol": 1e9, "hide": 1}}, hide={})
    run(world, ticks(2), tactics)
    assert world.enemies[0].cell() != (10, 2)
    assert 1 <= len(tactics.squad.trace) <= 2


def test_a_timer_cuts_a_routine_short():
    world = world_of()
    tables = {"timers": {"hide": 0.5}, "any": {"timeout": "call_help"}}
    tactics = following(world, tables=tables, patrol={"player_far": "hide"}, hide={}, call_help={})
    run(world, ticks(1), tactics)
    assert [event["time"] for event in logged(world, "call_help")] == pytest.approx([0.6], abs=0.1)


def test_no_timer_runs_while_an_enemy_is_out():
    world = world_of()
    [enemy] = world.enemies
    patrol = {"timeout": {"hide": 1, "shield": 1}}
    tactics = following(world, tables={"timers": {"patrol": 1}}, patrol=patrol, hide={}, shield={})
    world.strike(world.player, enemy, 5)
    run(world, ticks(2.5 + 0.9), tactics)
    assert (enemy.standing, enemy.state, tactics.squad.trace) == (True, "patrol", [])
    run(world, ticks(0.2), tactics)
    assert enemy.state in ("hide", "shield")


def test_a_rulebook_file_may_have_any_and_timers(tmp_path):
    extra = "[any]\ntimeout = { shield = 1, hide = 1 }\n[timers]\nattack_long = 0.2\n"
    (tmp_path / "r.toml").write_text(RULEBOOK.read_text() + extra)
    result = simulate(learner="tactician", rulebook=tmp_path / "r.toml", minutes=1)
    assert ("attack_long", "timeout") in {(d.state, d.event) for d in result.squad.trace}


def test_a_rulebook_may_use_only_the_arenas_names(tmp_path):
    (tmp_path / "r.toml").write_text(RULEBOOK.read_text().replace("badly_hurt", "badly_hit"))
    with pytest.raises(SparringError, match=r"r\.toml.*Did you mean 'badly_hurt'"):
        simulate(rulebook=tmp_path / "r.toml")


def test_the_built_in_rulebook_explains_every_state_and_event_to_whoever_copies_it():
    lines = RULEBOOK.read_text().splitlines()
    assert {line.split()[1] for line in lines if line.startswith("#   ")} == {*ROUTINES, *EVENTS}


def test_the_built_in_rulebook_has_no_problems_and_all_its_states_occur():
    assert Rulebook.load(RULEBOOK).problems() == []
    for enemies in ("weighted", "learning"):
        assert set(simulate(enemies=enemies, player="sniper").states) == set(ROUTINES)
    assert set(simulate(enemies="reactive", minutes=1).states) == {"patrol", "attack_long"}


@pytest.mark.parametrize("enemies", ["reactive", "weighted", "learning"])
@pytest.mark.parametrize("player", HABITS)
def test_no_enemy_touches_a_wall_or_sticks_in_an_hour_of_matches(enemies, player):
    world, bot = World(Level.load("main"), Random(1)), Bot(player, Random(2))
    tactics = make_tactics(enemies, "dynamic", None, None, 3)
    tactics.begin(world)
    bot.begin(world)
    busy = dict.fromkeys(world.enemies, (0, (0, 0)))
    while world.tick < ticks(300):
        world.step(bot.controls())
        tactics.step()
        for enemy in world.enemies:
            place = enemy.x, enemy.y
            assert world.level.walls.slide(*place, 0.49) == place
            fighting = enemy.sees_player and enemy.state.startswith("attack")
            if fighting or not enemy.standing or math.dist(place, busy[enemy][1]) > 0.9:
                busy[enemy] = world.tick, place
            assert world.tick - busy[enemy][0] < ticks(10), enemy
