"""`sparring pacman train`."""

import time
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .... import SparringError
from ...._core.errors import warn
from ...output import (
    JsonFlag,
    SeedOption,
    example,
    print_interest,
    print_json,
    progress,
    stoppable,
    tell,
)
from ...overwriting import check_output, saved_file
from .options import (
    EntropyOption,
    InputsOption,
    MutationRateOption,
    PlayerOption,
    StageOption,
    ThreadsOption,
)

if TYPE_CHECKING:
    from ....pacman import Training

_SECONDS_BETWEEN_SAVES = 10
_FRESH_GAMES = 1000
_FREE_ON_RESUME = {"out", "generations", "resume", "entropy", "threads", "as_json"}


def register(app: typer.Typer) -> None:
    app.command(
        epilog=example(
            "sparring pacman train --stage normal --player rb --seed 1 --out team.json",
            "sparring pacman train --resume team.json --generations 2000 --out team.json",
            "sparring pacman train --start team.json --stage hard --out hard.json",
        )
    )(train)


def train(
    context: typer.Context,
    out: Annotated[Path, typer.Option(help="The team file to write. It also holds the run.")],
    stage: StageOption = "normal",
    player: PlayerOption = "rb",
    generations: Annotated[int, typer.Option(min=1, help="In all, counting resumed ones.")] = 1000,
    seed: SeedOption = 0,
    resume: Annotated[Path | None, typer.Option(help="Go on from this team file's run.")] = None,
    start: Annotated[
        str | None, typer.Option(metavar="TEAM", help="Breed a new run from this file, or trained.")
    ] = None,
    population: Annotated[int, typer.Option(help="Genomes in each generation.")] = 80,
    survival: Annotated[float, typer.Option(help="The share that lives on and breeds.")] = 0.1,
    mutation_rate: MutationRateOption = 0.02,
    weight_limit: Annotated[float, typer.Option(help="Genes are drawn from ± this.")] = 5.0,
    hidden: Annotated[
        int | None, typer.Option(help="Hidden neurons per ghost: 5, or the start's.")
    ] = None,
    games: Annotated[int, typer.Option(help="Games per genome in each generation.")] = 10,
    fitness_exponent: Annotated[float, typer.Option(help="Of the share of time saved.")] = 0.25,
    pace: Annotated[
        float | None,
        typer.Option(help="The share of steps on which ghosts move: 0.5, or the start's."),
    ] = None,
    inputs: InputsOption = "cells",
    entropy: EntropyOption = "stage",
    threads: ThreadsOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Evolve ghosts off-line to kill a player, then measure them on fresh games.

    Ctrl-C finishes the generation and saves the winner, from which --resume goes on. Against a
    player of your own, a run may take hours. Give that --player again to resume, since a team file
    never imports code.
    """
    from ....pacman import Training, evaluate
    from ....pacman.experiments.training import ghost_class
    from ....pacman.seeds import derive_seed

    check_output(out, saved_file("team"))
    settings = {k: v for k, v in context.params.items() if k not in _FREE_ON_RESUME}
    if resume:
        training = Training.resume(
            resume, player=player if ":" in player else None, threads=threads
        )
        _refuse_changes(context, training, resume)
    else:
        training = Training(**settings, threads=threads)
    training.stage.metric(entropy)  # a misspelt reading should fail before the work, not after
    _run(training, generations, out)

    fresh = derive_seed(training.seed, "fresh")
    result = evaluate(
        *(training.stage, out, training.player),
        games=_FRESH_GAMES,
        seed=fresh,
        entropy=entropy,
        threads=threads,
    )
    for caution in result.cautions:
        warn(caution)
    kind = ghost_class(result.spatial_diversity)
    if as_json:
        made = {"generations": training.generation, "class": kind, "out": str(out)}
        print_json({**result.to_dict(), **made})
        return
    print(f"Wrote {out}: {kind} ghosts, after {training.generation:,} generations. On fresh games:")
    print_interest(result)


def _refuse_changes(context: typer.Context, training: "Training", resume: Path) -> None:
    """A resumed run keeps its settings. Repeating them is fine; changing one is not."""
    from ....pacman import Stage

    for name, saved in training.settings.items():
        source, given = context.get_parameter_source(name), context.params[name]
        if source is None or source.name == "DEFAULT":
            continue
        if name == "player" and callable(training.player):
            continue  # `Training.resume` has checked it
        if not (
            Stage.load(given).text == training.stage.text if name == "stage" else given == saved
        ):
            option = f"--{name.replace('_', '-')}"
            used = f"no {option}" if saved is None else f"{option} {saved}"
            raise SparringError(
                f"{resume}: this run used {used}. Leave {option} out, or start a new run."
            )


def _run(training: "Training", generations: int, out: Path) -> None:
    began, first = time.monotonic(), training.generation + 1
    save_at = began + _SECONDS_BETWEEN_SAVES
    with stoppable() as stopped, progress("Generations", generations) as update:
        while training.generation < generations and not (training.generation and stopped()):
            fitness = training.step()
            if callable(training.player) and training.generation == first < generations:
                _forecast(time.monotonic() - began, generations - first)
            update(training.generation, f"best fitness {fitness:.3f}")
            if (now := time.monotonic()) > save_at:
                training.team().save(out)
                # A save holds a play-off, which against a Python player is slow.
                saved = time.monotonic()
                save_at = saved + max(_SECONDS_BETWEEN_SAVES, 10 * (saved - now))
        if callable(training.player):
            tell("The survivors now play off. The winner is then saved and measured.")
        training.team().save(out)


def _forecast(seconds: float, generations: int) -> None:
    tell(
        f"A generation against this Python player took {seconds:.1f} s. At that rate the other "
        f"{generations:,} take {timedelta(seconds=round(seconds * generations))} (h:mm:ss). "
        "Ctrl-C finishes the generation, and keeps the best so far."
    )
