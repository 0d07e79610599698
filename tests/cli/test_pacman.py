import pytest

from sparring.pacman import Team, Training, evaluate
from tests import forked

OWN_CODE = """
def lefty(game, rng):
    return "left"

class Sitters:
    def __call__(self, game, rng):
        return [None] * 4
"""


def test_evaluate_prints_the_librarys_figures(cli):
    words = "--stage hard --ghosts near-optimal --player adv --games 50 --seed 3 --entropy visited"
    printed = cli.json("pacman", "evaluate", *words.split())
    expected = evaluate("hard", "near-optimal", "adv", games=50, seed=3, entropy="visited")
    assert (printed["interest"], printed["steps"]) == (expected.interest, expected.steps)
    assert (printed["t_min"], printed["t_max"], printed["entropy"]) == (63, 466, "visited")
    assert {"interval", "kill_rate", "games", "seconds", "challenge"} <= printed.keys()


def test_evaluate_takes_own_code_and_warns_of_few_games(cli, tmp_path):
    (tmp_path / "mine.py").write_text(OWN_CODE)
    done = cli(
        "pacman", "evaluate", "--player", "mine:lefty", "--ghosts", "mine:Sitters", "--games", 3
    )
    assert "960 steps" in done.stdout
    assert "Warning: Only 3 games" in done.stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--stage nromal", "Did you mean 'normal'?"),
        ("--ghosts folower", "Did you mean 'follower'?"),
        ("--stage broken.lay", "broken.lay: there is no P."),
        ("--ghosts broken.lay", "broken.lay, line 1, column 1: not valid JSON"),
        ("--t-max 20", "t_min (35) must be less than t_max (20)"),
    ],
)
def test_bad_input_gets_one_line(cli, tmp_path, words, message):
    (tmp_path / "broken.lay").write_text("%G..%")
    assert message in cli.error("pacman", "evaluate", *words.split())


def test_train_resume_and_adapt(cli, tmp_path):
    cli("pacman", "train", "--generations", 3, "--seed", 2, "--hidden", 2, "--out", "a.json")
    resume = ["pacman", "train", "--resume", "a.json", "--generations", 5, "--out", "a.json"]
    assert "used --hidden 2" in cli.error(*resume, "--hidden", 3)
    assert cli.json(*resume, "--seed", 2, "--stage", "normal")["generations"] == 5
    adapt = ["pacman", "adapt", "--ghosts", "a.json", "--out", "b.json"]
    adapted = cli.json(*adapt, "--games", 250, "--stop-at", 1)
    assert [look["games"] for look in adapted["history"]] == [0, 100, 200, 250]
    fresh = evaluate(ghosts=tmp_path / "b.json", games=1000, seed=1)
    assert fresh.interest == pytest.approx(adapted["interest"], abs=0.05)


def test_train_from_a_team_against_ones_own_player(cli, tmp_path):
    (tmp_path / "hall.lay").write_text("; t_min = 1\n; t_max = 9\nP....G")
    (tmp_path / "own_sitter.py").write_text("def sit(game, rng):\n    return None\n")
    Team([0.0] * 13, pace=0.8).save(tmp_path / "a.json")
    train, player = ["pacman", "train", "--out", "b.json"], ["--player", "own_sitter:sit"]
    small = ["--stage", "hall.lay", "--population", 3, "--games", 1]
    cli(*train, *player, *small, "--start", "a.json", "--generations", 2)
    resume = [*train, "--resume", "b.json", "--generations", 3]
    assert "'own_sitter:sit'" in cli.error(*resume)
    assert "used --start a.json" in cli.error(*resume, *player, "--start", "trained")
    assert cli.json(*resume, *player, "--start", "a.json")["generations"] == 3
    team = Team.load(tmp_path / "b.json")
    assert (team.pace, team.genomes.shape) == (0.8, (4, 13))


def test_ctrl_c_keeps_the_run(tmp_path):
    words = ["pacman", "train", "--generations", "1000", "--out", str(tmp_path / "a.json")]
    with forked.started(words) as run:
        run.says("Generations")
        assert "Stopped early" in run.interrupt().stderr
    assert 100 <= Training.resume(tmp_path / "a.json").generation < 1000
