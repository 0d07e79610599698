import random
import subprocess
import sys

import numpy as np
import pytest

from sparring import SparringError, SparringWarning
from sparring.interest import LoggedGame, Recorder, measure_log, write_log
from tests.interest.logs import figures


def play(recorder, games=20, seed=0):
    rng = random.Random(seed)
    for _ in range(games):
        frames = rng.randint(5, 30)
        for frame in range(frames):
            for wolf in ("-alpha", 2):
                recorder.visit(frame / 60, wolf, rng.uniform(-2, 2), np.float32(rng.random()))
        recorder.end(frames / 60, killed=rng.random() < 0.7)
    return recorder


@pytest.mark.parametrize("limits", [{}, {"t_min": 0, "t_max": 1, "entropy": "printed"}])
def test_its_log_gives_the_same_figures(tmp_path, limits):
    recorder = play(Recorder(cell_size=0.3, **limits))
    recorder.visit(0, "unfinished", 99, 99)
    recorder.write(tmp_path / "log.csv")
    logged = measure_log(tmp_path / "log.csv", cell_size=0.3, **limits)
    assert figures(logged.overall) == figures(recorder.interest())


def test_the_rows_it_writes(tmp_path):
    recorder = Recorder(version="=b")
    recorder.visit(1, "junk", 5, 5)
    recorder.discard()
    recorder.visit(2, "blinky", 7, -1.5)
    recorder.end(3, killed=True)
    recorder.write(tmp_path / "log.csv")
    assert (tmp_path / "log.csv").read_text().splitlines() == [
        "game,step,opponent,x,y,killed,version",
        "1,2,blinky,7,-1.5,0,'=b",
        "1,3,,,,1,'=b",
    ]


def test_running_interest_follows_the_games_that_are_kept():
    recorder = play(Recorder(keep=20))
    before = recorder.interest()
    assert recorder.interest() is before
    assert play(recorder, seed=1).interest() == play(Recorder(), seed=1).interest() != before


def test_spatial_diversity_of_the_game_in_progress():
    recorder = Recorder(cells=16)
    assert recorder.spatial_diversity() == 0
    for x in range(4):
        recorder.visit(x, "a", x, 0)
    assert recorder.spatial_diversity() == pytest.approx(0.5)


def test_few_games():
    recorder = play(Recorder(), games=1)
    with pytest.raises(SparringError, match="at least 2 games, not 1"):
        recorder.interest()
    with pytest.warns(SparringWarning, match="Only 2 games"):
        play(recorder, games=1).interest()


def test_appending_gathers_runs_and_versions_and_each_game_once(tmp_path):
    log = tmp_path / "log.csv"
    for version in (None, "new"):
        recorder = Recorder(version=version)
        for seed in (1, 2):
            play(recorder, games=10, seed=seed).append(log)
    games = {
        name: result.games for name, result in measure_log(log, cell_size=0.5).versions.items()
    }
    assert games == {"new": 20, "unnamed": 20}


def test_appending_to_a_log_without_versions(tmp_path):
    log = tmp_path / "log.csv"
    play(Recorder()).write(log)
    play(Recorder()).append(log)
    with pytest.raises(SparringError, match="Name a new file"):
        play(Recorder(version="b")).append(log)
    assert measure_log(log, cell_size=0.5).overall.games == 40


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda r: r.visit(-1, "a", 0, 0), "step must be a number from 0"),
        (lambda r: r.visit(1, "a", float("nan"), 0), "x must be a number"),
        (lambda r: r.visit(1, "a", 0, "3"), "y must be a number"),
        (lambda r: r.end(4, killed=True), "before its visit at step 5"),
        (lambda r: r.end(5, killed="no"), "killed must be True or False"),
        (lambda r: Recorder(t_max=0), "must be less than t_max"),
        (lambda r: Recorder(keep=1), "keep must be"),
        (lambda r: Recorder(version=" "), "version is empty"),
    ],
)
def test_a_slip_is_refused_and_changes_nothing(slip, message):
    recorder = Recorder()
    recorder.visit(5, "a", 0, 0)
    with pytest.raises(SparringError, match=message):
        slip(recorder)
    recorder.end(5, killed=False)
    assert recorder.episodes.visits.tolist() == [1]


def test_write_log_wants_a_version_on_every_game_or_none(tmp_path):
    games = [LoggedGame([], 1, True), LoggedGame([], 2, False, "b")]
    with pytest.raises(SparringError, match="game 2: give every game a version"):
        write_log(tmp_path / "log.csv", games)
    assert not list(tmp_path.iterdir())


def test_recording_loads_no_heavy_library():
    code = "import sys, sparring.interest; print({'duckdb', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
