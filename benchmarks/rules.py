"""The speed, memory and learning of `sparring.rules`. Run with `python -m benchmarks.rules`."""

import subprocess
import sys
import tracemalloc
from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean
from time import perf_counter

from transitions import Machine

from sparring.rules import DynamicScripting, Rulebook, Softmax, Squad

from .targets import verdict

MOVES = "abcd"
RULEBOOK = Rulebook({"start": "a", "states": {s: {"go": dict.fromkeys(MOVES, 1)} for s in MOVES}})
CHOICE = Rulebook(
    {
        "start": "idle",
        "states": {"idle": {"go": dict.fromkeys(MOVES, 1)}, **{m: {"go": "idle"} for m in MOVES}},
    }
)
CALLS = 500
FRAME = 1 / 60
SEEDS = range(10_000, 10_400)


def report(text: str, met: bool) -> None:
    print(f"{text}: {verdict(met)}")


def best_times(*works: Callable[[], None], rounds: int = 200) -> list[float]:
    """They take turns, so that a busy moment of the machine falls on all alike."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(rounds):
        for work, taken in zip(works, times, strict=True):
            began = perf_counter()
            work()
            taken.append(perf_counter() - began)
    return [min(taken) for taken in times]


def peer_events() -> Callable[[], None]:
    ring = [["go", state, MOVES[index - 1]] for index, state in enumerate(MOVES)]
    go = Machine(states=list(MOVES), initial="a", transitions=ring).go

    def work() -> None:
        for _ in range(CALLS):
            go()

    return work


def decisions(learner: DynamicScripting | Softmax) -> Callable[[], None]:
    """The worst case: one agent, so that each judgement needs its own `advance`."""
    squad = Squad(RULEBOOK, learner, seed=1)
    agent = squad.spawn()

    def work() -> None:
        for _ in range(CALLS):
            if agent.handle("go") == "a":
                agent.dealt(1)
            squad.advance(3.0)

    return work


def frame() -> Callable[[], None]:
    squad = Squad(RULEBOOK, DynamicScripting(), seed=1)
    agents = [squad.spawn() for _ in range(200)]

    def work() -> None:
        for agent in agents:
            agent.handle("go")
        agents[0].dealt(1)
        squad.advance(FRAME)

    for _ in range(200):  # until every frame judges as many decisions as it makes
        work()
    return work


def speed() -> None:
    works = peer_events(), decisions(DynamicScripting()), decisions(Softmax())
    peer, ours, papers = (seconds / CALLS * 1e6 for seconds in best_times(*works))
    print(f"An event in transitions: {peer:.2f} µs. A judged decision by Softmax: {papers:.2f} µs.")
    report(f"By DynamicScripting: {ours:.2f} µs, {peer / ours:.1f}× (2.5×)", peer / ours >= 2.5)
    (seconds,) = best_times(frame())
    report(f"A frame of 200 deciding agents: {seconds * 1e3:.2f} ms (1.67)", seconds < FRAME / 10)


def memory() -> None:
    work, sizes = decisions(DynamicScripting()), []
    tracemalloc.start()
    for count in (100_000, 900_000):
        for _ in range(count // CALLS):
            work()
        sizes.append(tracemalloc.get_traced_memory()[0] / 1024)
    tracemalloc.stop()
    early, late = sizes
    text = f"Memory after 100,000 decisions: {early:.0f} KB; after a million: {late:.0f} KB (flat)"
    report(text, late < 1.1 * early)


def import_time() -> None:
    code = "from time import perf_counter as t; s = t(); import sparring.rules; print(t() - s)"
    seconds = min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(9))
    report(f"Import: {seconds * 1e3:.0f} ms (50)", seconds < 0.05)


def favoured(
    learner: DynamicScripting | Softmax, seed: int, unit: int, phases: Sequence[Sequence[float]]
) -> list[bool]:
    """Per phase of 150 decisions: did its likeliest move average 60 over the last 50?"""
    squad, luck, verdicts = Squad(CHOICE, learner, seed=seed), Random(f"luck {seed}"), []
    agent = squad.spawn()
    for chances in phases:
        best, weights = MOVES[chances.index(max(chances))], []
        for _ in range(150):
            if luck.random() < chances[MOVES.index(agent.handle("go"))]:
                agent.dealt(unit)
            agent.handle("go")
            squad.advance(3)
            weights.append(squad.weights("idle", "go")[best])
        verdicts.append(fmean(weights[100:]) >= 60)
    return verdicts


def learning() -> None:
    change = [(0.8, 0.2, 0.2, 0.2), (0.2, 0.8, 0.2, 0.2)]
    for learner in (DynamicScripting(), Softmax()):
        for unit in (1, 100):
            runs = [favoured(learner, seed, unit, change) for seed in SEEDS]
            found, again = (fmean(phase) for phase in zip(*runs, strict=True))
            false = fmean(favoured(learner, seed, unit, [[0.2] * 4])[0] for seed in SEEDS)
            text = (
                f"{type(learner).__name__}, damage {unit}: finds the best move in {found:.1%} of "
                f"seeds, again in {again:.1%} (95%); favours an equal one in {false:.1%} (5%)"
            )
            if isinstance(learner, Softmax):
                print(text)
            else:
                report(text, min(found, again) >= 0.95 and false <= 0.05)


def main() -> None:
    print("Targets are in brackets.")
    speed()
    import_time()
    memory()
    learning()


if __name__ == "__main__":
    main()
