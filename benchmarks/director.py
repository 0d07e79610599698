"""Whether the director gives players that it has never met an even and interesting game."""

import argparse
import time
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from sparring.cli.output import print_table
from sparring.pacman import Session, Stage, build_roster
from sparring.pacman.names import STAGES
from sparring.pacman.seeds import derive_seed

from . import director_players, director_tuning
from .director_harness import Bot
from .director_plot import Runs, draw
from .director_runs import GAMES, METHODS, SETTLED, Method, directed, replay_alone
from .targets import verdict

LEAST_INTEREST, MEAN_INTEREST = 0.70, 0.76
BAND = (0.35, 0.65)
FAIR_ALONE = (0.2, 0.8)
GAMES_BEFORE_SWAP, GAMES_TO_RECOVER, RUNS_PER_SWAP = 30, 15, 60
PICK_SECONDS, BUILD_SECONDS = 0.001, 180


def report(figure: str, met: bool) -> None:
    print(f"{verdict(met):6} {figure}")


def play_runs(method: Method, players: Mapping[str, Bot], seeds: int) -> Runs:
    return {
        (stage, name): [method(stage, [bot] * GAMES, derive_seed(n, name)) for n in range(seeds)]
        for name, bot in players.items()
        for stage in STAGES
    }


def settled_figures(runs: Runs) -> np.ndarray:
    """Interest and kill rate, each by player and stage, averaged over the seeds."""
    figures = []
    for (stage, _), seeds in runs.items():
        metric, settled = Stage.load(stage).metric(), [run.episodes[SETTLED] for run in seeds]
        figures.append(np.mean([(metric.score(e), e.killed.mean()) for e in settled], axis=0))
    return np.array(figures).T.reshape(2, -1, len(STAGES))


def in_band(kill_rates: np.ndarray, band: tuple[float, float] = BAND) -> np.ndarray:
    return (kill_rates >= band[0]) & (kill_rates <= band[1])


def compare_methods(methods: Mapping[str, Runs], players: Mapping[str, Bot]) -> None:
    figures = {name: settled_figures(runs) for name, runs in methods.items()}
    interest, kill_rates = figures["director"]
    print("The director over games 11 to 60: interest / kill rate, and followers' kill rate")
    print_table(
        ("player", *STAGES, "followers"),
        [
            (name, *map("{:.3f} / {:.2f}".format, interest[row], kill_rates[row]), f"{plain:.2f}")
            for row, (name, plain) in enumerate(
                zip(players, figures["followers"][1].mean(axis=1), strict=True)
            )
        ],
    )
    print("\nOver every player and stage")
    print_table(
        ("method", "mean interest", "lowest", "kill rates", "even games"),
        [
            (name, f"{i.mean():.3f}", f"{i.min():.3f}", f"{k.min():.2f} to {k.max():.2f}", even)
            for name, (i, k) in figures.items()
            for even in [f"{in_band(k).sum()} of {k.size}"]
        ],
    )
    print()
    lowest, mean = interest.min(), interest.mean()
    report(f"lowest interest {lowest:.3f}, at least {LEAST_INTEREST}", lowest >= LEAST_INTEREST)
    report(f"mean interest {mean:.3f}, at least {MEAN_INTEREST}", mean >= MEAN_INTEREST)
    span = f"{kill_rates.min():.2f} to {kill_rates.max():.2f}"
    report(f"kill rates {span}, within {BAND}", bool(in_band(kill_rates).all()))


def check_teams_alone(runs: Runs, players: Mapping[str, Bot]) -> None:
    """Alternating deadly and harmless teams would show as teams that are unfair by themselves."""
    replays = [
        alone
        for (stage, name), seeds in runs.items()
        for alone in replay_alone(stage, players[name], seeds, derive_seed(0, name))
    ]
    fielded, kill_rates, interest, spatial, travel = np.array(replays).T
    fair = np.average(in_band(kill_rates, FAIR_ALONE), weights=fielded)
    one_sided = np.average(~in_band(kill_rates, (0.1, 0.9)), weights=fielded)
    print(
        "\nEach team of games 11 to 60, replayed by itself against the same player\n"
        f"  {fair:.1%} of games had a team with a kill rate within {FAIR_ALONE}, "
        f"and {one_sided:.1%} one outside (0.1, 0.9)\n"
        f"  mean interest {np.average(interest, weights=fielded):.3f}; spatial diversity "
        f"{np.average(spatial, weights=fielded):.2f}, lowest {spatial.min():.2f}\n"
        f"  the least travelled ghost visits {np.average(travel, weights=fielded):.0f} cells "
        f"a game, lowest {travel.min():.0f}\n"
    )


def check_swap(before: str, after: str, players: Mapping[str, Bot]) -> None:
    bots = [players[before]] * GAMES_BEFORE_SWAP + [players[after]] * (GAMES_TO_RECOVER + 10)
    killed = np.array(
        [
            [
                directed(stage, bots, derive_seed(n, "swap")).episodes.killed[GAMES_BEFORE_SWAP:]
                for n in range(RUNS_PER_SWAP)
            ]
            for stage in STAGES
        ]
    )
    by_game = killed.mean(axis=(0, 1))
    back = int(np.flatnonzero(~in_band(by_game)).max(initial=-1)) + 2
    late = killed[..., GAMES_TO_RECOVER - 5 : GAMES_TO_RECOVER].mean(axis=(1, 2))
    report(
        f"{before} swapped for {after}: in the band for good from game {back}; "
        f"games 11 to 15 by stage: {', '.join(f'{rate:.2f}' for rate in late)}",
        back <= GAMES_TO_RECOVER and bool(in_band(late).all()),
    )


def time_pick() -> None:
    director = Session("hard", "adaptive", 0).director
    assert director is not None
    seconds = []
    for game in range(1000):
        started = time.perf_counter()
        director.pick()
        seconds.append(time.perf_counter() - started)
        director.report(100, killed=game % 2 == 0)
    median = float(np.median(seconds))
    report(f"a pick takes {median * 1000:.3f} ms, under 1 ms", median < PICK_SECONDS)


def time_build() -> None:
    """On the largest stage, with one wall moved so that it is a maze of a user's own."""
    stage = Stage.parse(Stage.load("hard").text.replace("%.%.%.%", "%.%%%.%", 1))
    started, worked = time.perf_counter(), time.process_time()
    build_roster(stage, threads=2)
    seconds, work = time.perf_counter() - started, time.process_time() - worked
    figure = f"a roster builds in {seconds:.0f} s on two threads ({work:.0f} s of processor time)"
    report(f"{figure}, under {BUILD_SECONDS} s", seconds < BUILD_SECONDS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10, help="runs for each player and stage")
    parser.add_argument("--plot", type=Path, help="draw the curves in this image file")
    parser.add_argument("--tuning", action="store_true", help="use the players meant for tuning")
    parser.add_argument("--build", action="store_true", help="only time the build of a roster")
    options = parser.parse_args()
    if options.build:
        time_build()
        return
    cast = director_tuning if options.tuning else director_players
    methods = {name: play_runs(run, cast.PLAYERS, options.seeds) for name, run in METHODS.items()}
    compare_methods(methods, cast.PLAYERS)
    if options.plot:
        draw(methods, BAND, options.plot)
    check_teams_alone(methods["director"], cast.PLAYERS)
    check_swap(cast.NOVICE, cast.EXPERT, cast.PLAYERS)
    check_swap(cast.EXPERT, cast.NOVICE, cast.PLAYERS)
    time_pick()


if __name__ == "__main__":
    main()
