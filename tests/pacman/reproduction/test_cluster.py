import socket
import sys
from contextlib import contextmanager

import pytest
from distributed import Client

from sparring import SparringError
from sparring.pacman.reproduction import cluster
from sparring.pacman.reproduction.cluster import dask_cluster
from sparring.pacman.reproduction.tables import write_tables
from tests.forked import forking
from tests.pacman.reproduction import dask_node
from tests.pacman.reproduction.builders import MAZE, run_locally, run_on, tiny_sweep


@pytest.fixture
def start(tmp_path):
    """Starts a scheduler, or a worker for one, and gives its process with an `address`."""
    processes = []

    def start_node(*arguments):
        heard, told = forking().Pipe(duplex=False)
        process = forking().Process(target=dask_node.main, args=(told, tmp_path, *arguments))
        process.start()
        processes.append(process)
        told.close()
        process.address = heard.recv()
        assert process.address.startswith("tcp://127.0.0.1:")
        return process

    yield start_node
    for process in processes:
        process.kill()
        process.join()


def tables(results, folder):
    return [path.read_bytes() for path in write_tables(results, folder)]


def test_a_worker_killed_in_mid_sweep_changes_nothing(start, tmp_path):
    maze = tmp_path / "mine.lay"
    maze.write_text(MAZE)
    sweep = tiny_sweep(stage=["easy-a", str(maze)], repeats=2)
    maze.unlink()  # jobs carry their stage
    scheduler = start()
    victim, _survivor = start(scheduler.address), start(scheduler.address)
    finished, lost = [], []

    def kill_a_busy_worker():
        finished.append(1)
        if len(finished) >= 25 and not lost:
            lost.extend(observer.processing()[victim.address])
            if lost:
                victim.kill()

    with Client(scheduler.address, set_as_default=False) as observer:
        place = dask_cluster(scheduler.address)
        remote, runner = run_on(place, sweep, tmp_path / "remote", kill_a_busy_worker)
        assert len(observer.nthreads()) == 1
    local, _ = run_locally(sweep, tmp_path / "local", threads=2)
    assert lost
    assert (runner.computed, runner.reused) == (72, 0)
    assert tables(remote, tmp_path / "remote") == tables(local, tmp_path / "local")


def test_a_worker_of_another_release_is_refused_early_or_late(start, tmp_path, caplog):
    scheduler = start()

    @contextmanager
    def joined_late():
        with dask_cluster(scheduler.address) as workers:
            start(scheduler.address, "0.0.1")
            yield workers

    with pytest.raises(SparringError, match=r"Worker on .* has sparring 0\.0\.1, not"):
        run_on(joined_late(), tiny_sweep(), tmp_path / "jobs")
    assert "no workers yet" in caplog.text
    with pytest.raises(SparringError, match=r"Worker tcp://.* has sparring 0\.0\.1, not"):
        run_on(dask_cluster(scheduler.address), tiny_sweep(), tmp_path / "jobs")
    assert not (tmp_path / "jobs").exists()


def test_a_lost_scheduler_is_an_error_and_finished_jobs_are_kept(start, tmp_path, monkeypatch):
    scheduler = start()
    start(scheduler.address)
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 3)
    with pytest.raises(SparringError, match="finished jobs are kept"):
        run_on(dask_cluster(scheduler.address), tiny_sweep(), tmp_path / "jobs", scheduler.kill)
    assert run_locally(tiny_sweep(), tmp_path / "jobs")[1].reused >= 1


@pytest.mark.parametrize("pattern", ["tcp://127.0.0.1:{}", "http://127.0.0.1:{}", " "])
def test_an_address_without_a_scheduler_is_refused(pattern, monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = pattern.format(closed.getsockname()[1])
        with pytest.raises(SparringError, match="such as tcp://"), dask_cluster(address):
            pass


def test_without_dask_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(SparringError, match=r"sparring\[cluster\]"), dask_cluster(""):
        pass
