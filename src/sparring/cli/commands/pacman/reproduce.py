"""`sparring pacman reproduce`."""

import itertools
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...output import JsonFlag, example, print_json, print_table, progress, tell
from ...overwriting import REPORT, beginning, check_folder, check_output
from .options import ThreadsOption

if TYPE_CHECKING:
    from ....pacman.reproduction.findings import Judged
    from ....pacman.reproduction.results import Results
    from ....pacman.reproduction.runner import Runner
    from ....pacman.reproduction.sweep import Sweep

_INTERRUPTED = 130
_TABLES = {
    f"{name}.csv": beginning("a table of a reproduction", first_columns)
    for names, first_columns in [
        (["claims"], "claim,entropy,verdict,"),
        (["gains"], "part,entropy,gain,"),
        (["fixed", "offline", "online", "looks"], "seed,repeat,entropy,stage,player,"),
    ]
    for name in names
}

Names = list[str] | None
Integers = list[int] | None
Numbers = list[float] | None


def register(app: typer.Typer) -> None:
    app.command(
        epilog=example(
            "sparring pacman reproduce --out paper",
            "sparring pacman reproduce --out sweep --stage my.lay --period 25 --period 50",
            "sparring pacman reproduce --out big --repeats 20 --cluster tcp://127.0.0.1:8786",
        )
    )(reproduce)


def _swept(meaning: str, default: str, metavar: str = "N") -> Any:
    return typer.Option(metavar=f"{metavar}...", help=f"{meaning}  [default: {default}]")


def reproduce(
    context: typer.Context,
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="The folder for the report, tables and jobs.")
    ],
    quick: Annotated[
        bool, typer.Option("--quick", help="A short trial, which judges only the fixed ghosts.")
    ] = False,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
    ] = None,
    threads: ThreadsOption = None,
    repeats: Annotated[int, typer.Option(help="Independent passes for each seed.")] = 1,
    trainings: Annotated[
        int | None, typer.Option(help="Off-line runs per stage and player.  [default: 5]")
    ] = None,
    fresh_games: Annotated[
        int | None, typer.Option(help="Games behind each reported figure.  [default: 2000]")
    ] = None,
    stage: Annotated[Names, _swept("A stage or stage file.", "all four", "NAME|FILE")] = None,
    player: Annotated[Names, _swept("A player, such as rb@0.2.", "cb, rb, adv", "NAME")] = None,
    entropy: Annotated[
        Names, _swept("A reading to evolve under.", "stage, visited", "NAME")
    ] = None,
    seed: Annotated[Integers, _swept("The same seed gives the same result.", "0")] = None,
    generations: Annotated[Integers, _swept("Off-line: generations.", "1000")] = None,
    population: Annotated[Integers, _swept("Off-line: genomes per generation.", "80")] = None,
    survival: Annotated[Numbers, _swept("Off-line: the share that breeds.", "0.1", "X")] = None,
    offline_mutation_rate: Annotated[
        Numbers, _swept("Off-line: the chance that a gene mutates.", "0.02", "X")
    ] = None,
    hidden: Annotated[Integers, _swept("Hidden neurons per ghost.", "5")] = None,
    games: Annotated[Integers, _swept("On-line: games to learn from.", "2000")] = None,
    period: Annotated[Integers, _swept("On-line: steps between judgements.", "50")] = None,
    mutation_rate: Annotated[
        Numbers, _swept("On-line: the chance that a gene mutates.", "0.02", "X")
    ] = None,
    mutation_scale: Annotated[Numbers, _swept("On-line: scales mutations.", "1", "X")] = None,
    breeding_rate: Annotated[Numbers, _swept("On-line: scales breeding.", "1", "X")] = None,
    inputs: Annotated[
        Names, _swept("A network's inputs: cells, or scaled to ±1.", "cells", "NAME")
    ] = None,
    trial: Annotated[
        Names,
        _swept("On-line: paired has the worst ghost replay a trial.", "unpaired", "NAME"),
    ] = None,
    start: Annotated[
        Names, _swept("A team file, or trained, to evolve from.", "train them", "TEAM")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Rerun Yannakakis and Hallam's experiments, and judge each of their claims.

    An option marked ... can be repeated, to sweep every combination of the values. Stages, players,
    seeds and repeats are pooled into one verdict. Each combination of the parameters of evolution
    gets its own. Refuting the claim of about 1,000 games takes --games 3200 or more.

    Finished jobs are kept in DIR/jobs, so the same command goes on where it stopped, and a larger
    sweep runs only what is new. That folder can be deleted at any time. A cluster's scheduler and
    workers need the same release of Sparring, but none of your files.

    Beside report.html are six CSV tables: claims, gains, fixed, offline, online and looks. In them,
    interest is from fresh games, with its interval in low and high, and look is from the 100 games
    played during the run.
    """
    from ....pacman.reproduction.report import write_report
    from ....pacman.reproduction.sweep import plan_sweep
    from ....pacman.reproduction.tables import summary, write_tables

    started, report = time.monotonic(), out / "report.html"
    check_output(report, REPORT)
    check_folder(out, _TABLES)
    sweep = plan_sweep(context.params, quick=quick)
    results, runner = _run(sweep, out / "jobs", cluster, threads)
    tables = write_tables(results, out)
    write_report(results, report)
    seconds = time.monotonic() - started
    if as_json:
        jobs = {"computed": runner.computed, "reused": runner.reused}
        files = {"report": str(report), "tables": [str(path) for path in tables]}
        print_json({**summary(results), **files, "jobs": jobs, "seconds": seconds})
        return
    _print_findings(results)
    print(
        f"Wrote {report} and {len(tables)} CSV tables in {seconds:,.0f} s "
        f"({runner.computed:,} jobs run, {runner.reused:,} reused)."
    )


def _run(
    sweep: "Sweep", folder: Path, cluster: str | None, threads: int | None
) -> tuple["Results", "Runner"]:
    from ...._core.files import check_writable
    from ....pacman.reproduction.cache import JobCache
    from ....pacman.reproduction.cluster import dask_cluster
    from ....pacman.reproduction.experiments import count_jobs, run_experiments
    from ....pacman.reproduction.release import this_release
    from ....pacman.reproduction.runner import Runner, local_threads

    check_writable(folder / "job.json")
    place = local_threads(threads) if cluster is None else dask_cluster(cluster)
    done = itertools.count(1)
    try:
        with place as workers, progress("Results", count_jobs(sweep)) as update:
            cache = JobCache(folder, this_release())
            runner = Runner(workers, cache, lambda: update(next(done), ""))
            return run_experiments(sweep, runner), runner
    except KeyboardInterrupt:
        tell(f"Stopped. Finished jobs are kept in {folder}: run the same command to go on.")
        raise typer.Exit(_INTERRUPTED) from None


def _verdict(judged: "Judged", reading: str) -> str:
    """On all seeds together, and then on each, unless all of them say the same."""
    together = judged.findings[reading].verdict
    alone = {seed: finding.verdict for seed, finding in judged.by_seed[reading].items()}
    if set(alone.values()) == {together}:
        return together
    return "\n".join([together, *(f"  seed {seed}: {verdict}" for seed, verdict in alone.items())])


def _print_findings(results: "Results") -> None:
    from ....pacman.reproduction.findings import headline, judge
    from ....pacman.reproduction.results import grouped

    sweep = results.sweep
    claims = judge(results, sweep.variants[0])
    for origin, group in grouped(claims, lambda judged: judged.claim.origin).items():
        rows = [
            (judged.claim.statement, *(_verdict(judged, reading) for reading in sweep.readings))
            for judged in group
        ]
        print_table((origin.value, *sweep.readings), rows)
        print()
    for reading in sweep.readings:
        print(headline(results, claims, reading))
    if sweep.varied:
        print(
            f"That is for the first of {len(sweep.variants):,} variants. The report has them all."
        )
    if sweep.quick:
        print("A quick trial is too short to judge evolution by, so it leaves those claims open.")
