"""What learning and balance do in Paint Arena. Run with `python -m benchmarks.arena`.

The game and the learner were tuned on seed 1000 alone.
"""

from collections import Counter
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import combinations
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from sparring.arena import Simulation, simulate

from .targets import verdict

SEED = 2007
MATCHES = 30
MINUTES = 5
HABITS = ("rusher", "sniper", "camper")
FAMILIES = (("patrol", "player_far"), ("patrol", "player_near"))
SETUPS: dict[str, dict[str, Any]] = {
    "weighted": {"enemies": "weighted"},
    "learning": {},
    "forgetting": {"forget": True},
    "softmax": {"learner": "softmax"},
    "balanced": {"balance": 0.5},
}


class Run(NamedTuple):
    damage: list[tuple[int, int]]
    """Dealt and received, by match."""
    weights: dict[str, float]
    """The mean, over the ends of the matches, in the two busiest families."""
    states: Counter[str]
    speed: float

    @property
    def ratio(self) -> float:
        return sum(dealt for dealt, _ in self.damage) / sum(taken for _, taken in self.damage)

    @property
    def share(self) -> float:
        return self.ratio / (1 + self.ratio)


def play(player: str, setup: str) -> Run:
    weights: dict[str, list[float]] = {}

    def note_weights(so_far: Simulation) -> None:
        assert so_far.squad
        for state, event in FAMILIES:
            for move, weight in so_far.squad.weights(state, event).items():
                weights.setdefault(f"{event} {move}", []).append(weight)

    result = simulate(
        player=player,
        matches=MATCHES,
        minutes=MINUTES,
        seed=SEED,
        on_match=note_weights,
        **SETUPS[setup],
    )
    return Run(
        [(match["dealt"], match["received"]) for match in result.matches],
        {move: fmean(values) for move, values in weights.items()},
        result.states,
        MATCHES * MINUTES * 60 / result.seconds,
    )


def gain(run: Run, base: Run) -> str:
    """With a 95% interval, from resampling the matches."""
    random = np.random.default_rng(0)
    ours, theirs = (
        random.choice(np.array(r.damage), (2000, MATCHES)).sum(axis=1) for r in (run, base)
    )
    gains = ours[:, 0] / ours[:, 1] / (theirs[:, 0] / theirs[:, 1]) - 1
    low, high = np.quantile(gains, [0.025, 0.975])
    return f"{run.ratio:.2f}, {run.ratio / base.ratio - 1:+.0%} ({low:+.0%} to {high:+.0%})"


def print_learning(runs: dict[tuple[str, str], Run]) -> None:
    for player in HABITS:
        base = runs[player, "weighted"]
        print(f"Dealt / received against {player}: weighted {base.ratio:.2f}")
        for setup in ("learning", "forgetting", "softmax"):
            print(f"  {setup:11}{gain(runs[player, setup], base)}")
        print(f"  Target, +20%: {verdict(runs[player, 'learning'].ratio >= 1.2 * base.ratio)}")
    learned = [runs[player, "learning"].weights for player in HABITS]
    print(f"{'Mean weights in patrol':26}designed", *HABITS)
    for move, designed in runs["rusher", "weighted"].weights.items():
        print(f"  {move:26}{designed:6.0f}", *(f"{weights[move]:6.0f}" for weights in learned))
    gap = min(max(abs(a[move] - b[move]) for move in a) for a, b in combinations(learned, 2))
    print(f"Any two habits differ by {gap:.0f} or more on some move: {verdict(gap >= 10)}")


def print_balance(runs: dict[tuple[str, str], Run]) -> None:
    strongest = min(HABITS, key=lambda player: runs[player, "learning"].share)
    print(f"The enemies' share of damage (the strongest bot is {strongest}):")
    for player in ("novice", *HABITS):
        free, held = runs[player, "learning"].share, runs[player, "balanced"].share
        met = abs(held - 0.5) < abs(free - 0.5) and 0.4 <= held <= 0.6
        print(f"  {player:7}{free:.3f}, and {held:.3f} with balance 0.5: {verdict(met)}")


def main() -> None:
    wanted = [(player, setup) for player in HABITS for setup in SETUPS]
    wanted += [("novice", "learning"), ("novice", "balanced")]
    with ProcessPoolExecutor(2) as pool:
        jobs: list[Future[Run]] = [pool.submit(play, *key) for key in wanted]
    runs = {key: job.result() for key, job in zip(wanted, jobs, strict=True)}
    print(f"{MATCHES} matches of {MINUTES} minutes for each figure, seed {SEED}.")
    print_learning(runs)
    print_balance(runs)
    fewest = min(len(run.states) for run in runs.values())
    print(f"States that occur in every run: {fewest} of 8: {verdict(fewest == 8)}")
    slowest = min(run.speed for run in runs.values())
    print(f"Slowest run: {slowest:,.0f}× real time. Target, 200×: {verdict(slowest >= 200)}")


if __name__ == "__main__":
    main()
