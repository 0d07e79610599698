"""The Pac-Man simulator's speed against its peers, and how it scales. Needs Linux."""

import json
import os
import sys
import time
from subprocess import DEVNULL, PIPE, Popen

import gymnasium
import numpy as np

import sparring.rl  # noqa: F401 - registers the environment
from sparring.pacman import evaluate

from .peers import BATCH_SIZES, ale_rate, best_rate, jumanji_rates


def simulator_rate(ghosts: str, threads: int) -> float:
    """On `normal` against `rb`, with resets and each game's entropy: the best of five runs."""
    runs = (evaluate("normal", ghosts, "rb", games=200_000, threads=threads) for _ in range(5))
    return max(run.steps / run.seconds for run in runs)


def vector_rate(batch: int) -> float:
    envs = gymnasium.make_vec("sparring/PacMan-v0", batch, ghosts="trained")
    envs.reset(seed=0)
    actions = np.random.default_rng(0).integers(4, size=(200, batch))

    def work() -> int:
        for row in actions:
            envs.step(row)
        return actions.size

    return best_rate(work, repeats=3)


def command_cost(games: int) -> tuple[float, float]:
    """Seconds of simulation, and peak megabytes, of `pacman evaluate` in a process of its own."""
    words = f"pacman evaluate --ghosts trained --games {games} --json".split()
    with Popen([sys.executable, "-m", "sparring", *words], stdout=PIPE, stderr=DEVNULL) as run:
        assert run.stdout is not None
        seconds = json.load(run.stdout)["seconds"]
        _, _, usage = os.wait4(run.pid, 0)
    return seconds, usage.ru_maxrss / 1024


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def main() -> None:
    started = time.perf_counter()
    evaluate()  # compiles, if need be
    # First, while this process is small: a child's peak memory counts its parent's at the fork.
    (small, _), (large, megabytes) = (
        min(command_cost(n) for _ in range(3)) for n in (10**5, 10**6)
    )
    two_threads = simulator_rate("trained", 2)

    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    neural = simulator_rate("trained", 1)
    rates = {
        "Sparring, neural ghosts": neural,
        "Sparring, neural ghosts, two threads": two_threads,
        "Sparring, followers": simulator_rate("follower", 1),
    }
    vector, vector_batch = max((vector_rate(batch), batch) for batch in BATCH_SIZES)
    jumanji, jumanji_batch = max((rate, batch) for batch, rate in jumanji_rates().items())
    rates[f"Sparring, vector environment of {vector_batch}"] = vector
    rates[f"Jumanji PacMan, batch of {jumanji_batch}"] = jumanji
    rates["ale-py Ms. Pac-Man"] = ale_rate()

    for name, rate in rates.items():
        print(f"{name:40} {rate / 1e6:7.3f} million steps/s {rate / jumanji:7.2f} × Jumanji")
    print(f"One core, at least 25 × Jumanji: {verdict(neural >= 25 * jumanji)}")
    print(f"Vector environment, at least 4 × Jumanji: {verdict(vector >= 4 * jumanji)}")
    gain = two_threads / neural
    print(f"Two threads: {gain:.2f} × one, at least 1.7: {verdict(gain >= 1.7)}")
    growth = large / small
    print(f"Ten times the games: {growth:.1f} × the time, at most 11: {verdict(growth <= 11)}")
    print(f"A million games: {megabytes:.0f} MB, at most 500: {verdict(megabytes <= 500)}")
    print(f"Measured in {time.perf_counter() - started:.0f} s.")


if __name__ == "__main__":
    main()
