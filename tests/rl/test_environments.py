import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import parallel_api_test, parallel_seed_test

from sparring import SparringError
from sparring.pacman import Session
from sparring.pacman.names import GHOSTS
from sparring.rl import GhostsEnv
from tests.pacman.boards import board, marching

pytestmark = pytest.mark.filterwarnings("error")
NAME = "sparring/PacMan-v0"
UP, DOWN, LEFT, RIGHT = range(4)


@pytest.mark.parametrize("ghosts", GHOSTS)
def test_gymnasiums_own_checks(ghosts):
    check_env(gymnasium.make(NAME, ghosts=ghosts, render_mode="rgb_array").unwrapped)


def test_pettingzoos_own_checks():
    parallel_api_test(GhostsEnv(), num_cycles=400)
    parallel_seed_test(GhostsEnv, num_cycles=200)


def test_observations_and_rewards_by_hand():
    env = gymnasium.make(NAME, stage=board("P..G%"), ghosts=marching("left"), kill_penalty=5)
    env.reset(seed=0)
    seen, *outcome = env.step(RIGHT)
    assert seen["board"][:, 0].tolist() == [
        [0, 0, 0, 0, 1],
        [0, 0, 1, 1, 0],
        [0, 1, 0, 0, 0],
        [0, 0, 0, 4, 0],
    ]
    assert seen["clock"] == pytest.approx([1 / 50, 1])
    assert outcome == [1, False, False, {"killed": False}]
    assert env.step(RIGHT)[1:] == (-5, True, False, {"killed": True})


def test_t_max_truncates():
    env = gymnasium.make(NAME, stage=board("P...G", t_max=2))
    env.reset()
    assert [env.step(UP)[2:4] for _ in range(2)] == [(False, False), (False, True)]


@pytest.mark.parametrize("ghosts", [name for name in GHOSTS if name in ("online", "adaptive")])
def test_only_a_seeded_reset_clears_what_ghosts_learned(ghosts):
    env = gymnasium.make(NAME, ghosts=ghosts).unwrapped

    def teams_met(seed):
        env.reset(seed=seed)
        met = []
        for _ in range(40):
            met.append(env.session.team.to_dict())
            env.game.play("cb")
            env.reset()
        return met

    first = teams_met(1)
    assert first[-1] != first[0]
    assert teams_met(1) == first


@pytest.mark.parametrize("ghosts", ["trained", "random", "online"])
def test_the_vector_form_equals_separate_environments(ghosts):
    native, separate = (
        gymnasium.make_vec(NAME, 3, mode, ghosts=ghosts, render_mode="rgb_array")
        for mode in ("vector_entry_point", "sync")
    )
    assert data_equivalence(native.reset(seed=5), separate.reset(seed=5))
    ends = 0
    for actions in np.random.default_rng(0).integers(4, size=(700, 3)):
        outcome = native.step(actions)
        assert data_equivalence(outcome, separate.step(actions), exact=True)
        ends += (outcome[2] | outcome[3]).sum()
    assert ends >= 6
    assert data_equivalence(native.render(), separate.render())
    assert data_equivalence(native.reset(), separate.reset())


@pytest.mark.parametrize("actions", [[0, 4], [-1, 0], [0.5, 1], [0]])
def test_bad_actions_are_refused(actions):
    envs = gymnasium.make_vec(NAME, 2)
    envs.reset()
    with pytest.raises(SparringError, match="action"):
        envs.step(actions)


def test_a_ghost_step_is_one_ghost_turn():
    env = GhostsEnv("hard", "rb", render_mode="rgb_array")
    env.reset(seed=3)
    game = Session("hard", marching("down"), seed=3).new_game()
    game.step(game.suggest("rb"))
    before = env.render()
    for _ in range(5):
        seen, *_ = env.step(dict.fromkeys(env.agents, DOWN))
        for _ in range(2):
            game.step(game.suggest("rb"))
    assert (env.game.steps, env.game.player) == (11, game.player)
    assert seen["ghost_3"]["position"].tolist() == [11, 6]
    assert before.shape[2] == 3
    assert (before != env.render()).any()


@pytest.mark.parametrize(
    ("drawing", "way", "reward"), [("P.G", LEFT, 1), ("P.G %", RIGHT, -1), ("PG", UP, 1)]
)
def test_ghosts_share_the_reward(drawing, way, reward):
    env = GhostsEnv(board(drawing), lambda game, rng: "right")
    env.reset()
    _, rewards, terminated, _, _ = env.step(dict.fromkeys(env.agents, way))
    assert (set(rewards.values()), set(terminated.values()), env.agents) == ({reward}, {True}, [])
