import json
import shutil
import warnings
from dataclasses import fields, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sparring import SparringWarning
from sparring.pacman import Stage
from sparring.pacman.reproduction import release
from sparring.pacman.reproduction.cache import JobCache
from sparring.pacman.reproduction.jobs import FixedJob, OfflineJob, OnlineJob
from tests.mutations import damaged_bytes, damaged_data
from tests.pacman.reproduction.builders import MAZE, measured

RELEASE = {"sparring": "sample"}
SHARED = {"stage": Stage.parse(MAZE), "player": "rb", "seed": 1, "fresh_games": 200}
FIXED = FixedJob(**SHARED, ghosts="follower")
OFFLINE = OfflineJob(
    **SHARED, generations=2, population=4, survival=0.5, mutation_rate=0.1, hidden=1
)
ONLINE = OnlineJob(
    **SHARED,
    start=[[0.1] * 13],
    reading="stage",
    games=100,
    period=50,
    mutation_rate=0.1,
    mutation_scale=1.0,
    breeding_rate=1.0,
)
JOBS = pytest.mark.parametrize("job", [FIXED, OFFLINE, ONLINE], ids=lambda job: type(job).__name__)


@JOBS
def test_a_result_comes_back_exactly(job, tmp_path):
    cache = JobCache(tmp_path, RELEASE)
    assert cache.load(job) is None
    result = job.run()
    cache.save(job, result)
    assert cache.load(job) == result


@JOBS
def test_every_input_and_the_release_change_the_key(job, tmp_path):
    cache = JobCache(tmp_path, RELEASE)
    stages = [Stage.parse(MAZE.replace(*edit)) for edit in (("60", "61"), ("4", "5"), (".P", " P"))]
    others = [replace(job, stage=stage) for stage in stages]
    others += [replace(job, **{f.name: "other"}) for f in fields(job) if f.name != "stage"]
    paths = {cache.path(job), JobCache(tmp_path, {"sparring": "next"}).path(job)}
    assert len(paths | set(map(cache.path, others))) == len(others) + 2


def test_an_edit_to_the_rules_is_a_new_release(tmp_path, monkeypatch):
    rules = tmp_path / "pacman" / "kernels" / "rules.py"
    rules.parent.mkdir(parents=True)
    monkeypatch.setattr(release, "__file__", str(tmp_path / "pacman" / "reproduction" / "it.py"))
    releases = []
    for source in (b"pace = 1\n", b"pace = 1\r\n", b"pace = 2\n"):
        rules.write_bytes(source)
        releases.append(release.this_release.__wrapped__())
    assert releases[0] == releases[1] != releases[2]


def test_another_job_s_file_is_not_believed(tmp_path):
    cache, other = JobCache(tmp_path, RELEASE), replace(FIXED, seed=2)
    cache.save(FIXED, {"stage": measured()})
    shutil.copy(cache.path(FIXED), cache.path(other))
    with pytest.warns(SparringWarning, match="run again"):
        assert cache.load(other) is None


def test_the_sample_loads(samples, tmp_path):
    cache = JobCache(tmp_path, RELEASE)
    shutil.copy(samples / "job-v1.json", cache.path(FIXED))
    assert cache.load(FIXED)["stage"].kill_rate == 0.5


@given(data=st.data())
def test_a_damaged_file_gives_the_true_result_or_none(samples, tmp_path_factory, data):
    sound = (samples / "job-v1.json").read_bytes()
    rewritten = damaged_data(json.loads(sound)).map(lambda value: json.dumps(value).encode())
    cache = JobCache(tmp_path_factory.getbasetemp(), RELEASE)
    cache.path(FIXED).write_bytes(data.draw(damaged_bytes(sound) | rewritten))
    with warnings.catch_warnings(action="ignore"):
        assert cache.load(FIXED) in (None, {"stage": measured()})
