import pytest

from sparring import SparringError
from sparring.interest import measure_log
from sparring.pacman import Adaptation, Session, evaluate


def wanderer(game, rng):
    return rng.choice(game.open_directions())


def wandering_ghosts(game, rng):
    return [rng.choice(game.open_directions(ghost)) for ghost in game.ghosts]


class Counting:
    def __init__(self, answer):
        self.answer, self.resets, self.calls = answer, 0, 0

    def reset(self):
        self.resets += 1

    def __call__(self, game, rng):
        self.calls += 1
        return self.answer


def test_functions_are_seeded():
    def steps(seed):
        return evaluate("hard", wandering_ghosts, wanderer, games=20, seed=seed).heat

    assert steps(1) == steps(1) != steps(2)


def test_reset_comes_once_a_game_and_ghosts_are_asked_only_on_their_turn():
    player, ghosts = Counting(None), Counting([None] * 4)
    session = Session("normal", ghosts, seed=0)
    for _ in range(2):
        session.new_game().play(player)
    assert (player.resets, player.calls, ghosts.resets, ghosts.calls) == (2, 640, 2, 320)


@pytest.mark.parametrize(
    ("ghosts", "player", "message"),
    [
        (Counting("left"), "rb", "ghosts Counting returned 'left'. Return a list of four"),
        (Counting(["up"] * 3 + ["north"]), "rb", "ghosts Counting: unknown direction 'north'"),
        ("follower", Counting(2), "player Counting: unknown direction 2"),
    ],
)
def test_a_bad_answer_names_its_function(ghosts, player, message):
    with pytest.raises(SparringError, match=message):
        evaluate(ghosts=ghosts, player=player)


def test_ghosts_adapt_to_a_function():
    run = Adaptation(player=wanderer, test_games=5)
    assert run.step(10).games == 10
    assert run.trials > 0


def test_an_unfinished_game_does_not_count():
    session = Session(seed=0)
    dropped = session.new_game()
    session.new_game().play()
    assert (len(session.episodes), session.interest()) == (1, None)
    with pytest.raises(SparringError, match="ended"):
        dropped.step("left")


@pytest.mark.parametrize("entropy", ["stage", "visited", "printed"])
def test_a_log_gives_the_same_figures(tmp_path, entropy):
    plain = evaluate(games=40, entropy=entropy)
    logged = evaluate(games=40, entropy=entropy, log=tmp_path / "log.csv")
    read = measure_log(tmp_path / "log.csv", t_min=35, t_max=320, cells=195, entropy=entropy)
    assert logged.intervals == plain.intervals
    for name in ("interest", "challenge", "spatial_diversity", "kill_rate", "interval"):
        assert read.to_dict()[name] == pytest.approx(plain.to_dict()[name], abs=1e-9)
