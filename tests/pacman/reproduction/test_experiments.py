import asyncio
import itertools
import signal
import threading
from dataclasses import replace

import numpy as np
import pytest

from sparring.pacman import Stage, Team, evaluate
from sparring.pacman.ghosts.lineup import load_team
from sparring.pacman.reproduction.claims import FIXED_CLAIMS
from sparring.pacman.reproduction.experiments import count_jobs
from sparring.pacman.reproduction.findings import judge
from sparring.pacman.reproduction.jobs import OfflineJob, OnlineJob
from sparring.pacman.reproduction.runner import local_threads
from tests.pacman.reproduction.builders import run_locally, tiny_sweep

NORMAL = Stage.load("normal")
ONLINE = OnlineJob(
    stage=NORMAL,
    player="rb",
    seed=3,
    fresh_games=1000,
    start=load_team("trained", NORMAL).genomes.tolist(),
    reading="visited",
    games=300,
    period=50,
    mutation_rate=0.02,
    mutation_scale=1.0,
    breeding_rate=1.0,
)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return run_locally(tiny_sweep(), tmp_path_factory.mktemp("jobs"))[0]


def figures(results):
    runs = [run for learning in results.learning for run in learning.runs]
    return results.fixed, [(run.start.champion, run.arms, run.switched) for run in runs]


def test_an_interrupted_run_goes_on_to_the_same_results_on_any_threads(results, tmp_path):
    count = itertools.count(1)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background run ignores it

    def press_ctrl_c():
        if next(count) == 8:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        run_locally(tiny_sweep(), tmp_path, on_result=press_ctrl_c)
    resumed, runner = run_locally(tiny_sweep(), tmp_path, threads=3)
    assert runner.reused >= 7
    assert runner.computed > 0
    assert figures(resumed) == figures(results)


def test_a_sweep_that_grows_runs_only_what_is_new(tmp_path):
    run_locally(tiny_sweep(), tmp_path)
    grown, calls = tiny_sweep(period=[50, 25], stage=["easy-b", "easy-a"]), []
    results, runner = run_locally(grown, tmp_path, on_result=lambda: calls.append(1))
    assert (runner.reused, runner.computed) == (3 + 3 + 12, 3 + 3 * 12)
    assert len(calls) == count_jobs(grown)
    assert [run.start.stage for run in results.learning[0].runs] == ["easy-a"] * 6


def test_each_seed_and_repeat_is_independent(results, tmp_path):
    more, _ = run_locally(tiny_sweep(seed=[0, 1], repeats=2), tmp_path)
    runs = more.learning[0].runs
    assert [run.evolved for run in runs[:3]] == [run.evolved for run in results.learning[0].runs]
    assert len({tuple(run.evolved.looks) for run in runs}) == 12
    parameters = results.sweep.variants[0]
    assert figures(more.of_seed(0))[1][:3] == figures(results)[1]
    alone = judge(more.of_seed(1), parameters)
    for together, single in zip(judge(more, parameters), alone, strict=True):
        assert together.by_seed["stage"][1] == single.findings["stage"]
    assert {run.start.replica.seed for run in more.of_seed(1).learning[0].runs} == {1}


def test_only_final_champions_are_candidates(results):
    assert [c.champion.generation for c in results.learning[0].candidates] == [2, 2, 2]


def test_own_starts_replace_training_and_keep_their_pace(tmp_path):
    slow = tmp_path / "slow.json"
    Team(load_team("trained", Stage.load("easy-a")).genomes, pace=0.01).save(slow)
    sweep, calls = tiny_sweep(start=["trained", str(slow)]), []
    results, _ = run_locally(sweep, tmp_path, on_result=lambda: calls.append(1))
    quick, crawling = results.learning[0].runs
    assert (quick.wanted, results.learning[0].champions) == ("trained", [])
    assert crawling.evolved.start.spatial_diversity < 0.5 < quick.evolved.start.spatial_diversity
    assert crawling.start.ghost_class == "hybrid"
    assert len(calls) == count_jobs(sweep)


def test_inputs_and_a_paired_trial_reach_the_runs(results, tmp_path):
    changed, _ = run_locally(tiny_sweep(trial=["paired"], inputs=["scaled"]), tmp_path)
    plain, runs = results.learning[0].runs, changed.learning[0].runs
    assert sum(r.evolved.acceptance for r in runs) < sum(r.evolved.acceptance for r in plain) / 2
    assert not {str(r.start.champion) for r in runs} & {str(r.start.champion) for r in plain}


def test_controls_share_the_start_and_the_looks_and_accept_as_often(results):
    for run in results.learning[0].runs:
        assert run.next_player != run.player
        for control in (run.random_acceptance, run.drift):
            assert (control.start, control.looks[0]) == (run.evolved.start, run.evolved.looks[0])
            assert len(control.looks) == len(run.evolved.looks) == 2
            assert control.acceptance == pytest.approx(run.evolved.acceptance, abs=0.12)
        assert len({tuple(arm.looks) for arm in run.arms.values()}) == 3


def test_only_drift_is_blind_to_fitness():
    # With mutation off, selection decides which of two kinds of ghost takes over the team.
    hunter = np.array(ONLINE.start[0])
    coward = hunter * np.where(np.arange(len(hunter)) < 25, 1, -1)
    mixed = replace(
        ONLINE,
        start=[hunter.tolist(), coward.tolist()] * 2,
        mutation_rate=0,
        random_acceptance=1,
        games=100,
        fresh_games=200,
    )

    def cowards_win(**changes):
        jobs = (replace(mixed, seed=seed, **changes) for seed in range(12))
        return sum(job.run().last.kill_rate < 0.2 for job in jobs)

    assert cowards_win() <= 1
    assert 3 <= cowards_win(random_parents=True) <= 9


def test_the_best_team_s_figure_holds_on_other_games():
    course = ONLINE.run()
    again = evaluate(NORMAL, Team(course.best_team), games=4000, seed=9, entropy="visited")
    sets = [again.metric.score(again.episodes[at : at + 50]) for at in range(0, 4000, 50)]
    assert course.best.interest.value == pytest.approx(np.mean(sets), abs=0.02)
    assert course.best.spatial_diversity == pytest.approx(again.spatial_diversity, abs=0.02)
    assert course.best.interest.value != course.best_look


def test_leaving_gives_up_a_long_job():
    endless = OfflineJob(
        **{name: getattr(ONLINE, name) for name in ("stage", "player", "seed", "fresh_games")},
        generations=10**9,
        population=80,
        survival=0.1,
        mutation_rate=0.02,
        hidden=5,
    )

    async def start_and_leave(workers):
        await asyncio.wait([workers(endless)], timeout=0.2)

    before = threading.active_count()
    with local_threads(2) as workers:
        asyncio.run(start_and_leave(workers))
    assert threading.active_count() <= before


def test_a_quick_trial_judges_only_the_fixed_ghosts(results):
    def decided(quick):
        its = replace(results, sweep=replace(results.sweep, quick=quick))
        judged = judge(its, its.sweep.variants[0])
        return {j.claim for j in judged if j.findings["stage"].reproduced is not None}

    assert decided(quick=False) > decided(quick=True) == decided(quick=False) & set(FIXED_CLAIMS)
