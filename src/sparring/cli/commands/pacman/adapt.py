"""`sparring pacman adapt`."""

from pathlib import Path
from typing import Annotated

import typer

from ...._core.errors import warn
from ...output import JsonFlag, SeedOption, example, print_interest, print_json, progress, stoppable
from ...overwriting import check_output, saved_file
from .options import EntropyOption, InputsOption, MutationRateOption, PlayerOption, StageOption

_FRESH_GAMES = 1000


def register(app: typer.Typer) -> None:
    app.command(
        epilog=example("sparring pacman adapt --ghosts trained --player adv --out adapted.json")
    )(adapt)


def adapt(
    out: Annotated[Path, typer.Option(help="The team file to write.")],
    stage: StageOption = "normal",
    player: PlayerOption = "rb",
    ghosts: Annotated[str, typer.Option(help="A team file to start from, or trained.")] = "trained",
    games: Annotated[int, typer.Option(min=1, help="The most games to learn from.")] = 2000,
    seed: SeedOption = 0,
    stop_at: Annotated[
        float, typer.Option(min=0, max=1, help="Stop at this interest; 1 plays every game.")
    ] = 0.7,
    test_every: Annotated[int, typer.Option(min=1, help="Games between measurements.")] = 100,
    test_games: Annotated[int, typer.Option(help="Games in each measurement.")] = 100,
    period: Annotated[int, typer.Option(help="Steps between judgements of the ghosts.")] = 50,
    mutation_rate: MutationRateOption = 0.02,
    mutation_scale: Annotated[float, typer.Option(help="Scales the size of a mutation.")] = 1.0,
    breeding_rate: Annotated[float, typer.Option(help="Scales the chance of breeding.")] = 1.0,
    inputs: InputsOption = "cells",
    paired_trial: Annotated[
        bool, typer.Option("--paired-trial", help="The worst ghost replays its rival's trial.")
    ] = False,
    fitness: Annotated[
        str | None, typer.Option(metavar="MODULE:NAME", help="Your own score for a ghost's period.")
    ] = None,
    entropy: EntropyOption = "stage",
    as_json: JsonFlag = False,
) -> None:
    """Evolve ghosts on-line toward interest, then measure the best team on fresh games.

    It says whether that team beats the starting one, by the test of `pacman compare`. Ctrl-C keeps
    the best team so far.
    """
    from ....pacman import Adaptation, Online, Stage, evaluate
    from ....pacman.experiments.verdicts import judge, score_of
    from ....pacman.ghosts.lineup import load_team
    from ....pacman.seeds import derive_seed

    check_output(out, saved_file("team"))
    maze = Stage.load(stage)
    online = Online(
        start=load_team(ghosts, maze),
        period=period,
        mutation_rate=mutation_rate,
        mutation_scale=mutation_scale,
        breeding_rate=breeding_rate,
        inputs=inputs,
        paired_trial=paired_trial,
        fitness=fitness,
    )
    run = Adaptation(maze, player, online, seed=seed, entropy=entropy, test_games=test_games)
    with stoppable() as stopped, progress("Games", games) as update:
        while run.games < games and not stopped():
            latest = run.step(min(test_every, games - run.games))
            update(run.games, f"interest {latest.interest:.3f}, best {run.best.interest:.3f}")
            if latest.interest >= stop_at:
                break

    team, fresh = run.best.team, derive_seed(seed, "fresh")
    made = {"stage": maze.name, "player": player, "seed": seed, "best_after": run.best.games}
    team.notes["adaptation"] = made
    team.save(out)
    # The look that chose the team was partly lucky, so any gain is judged on fresh games.
    before, result = (
        evaluate(maze, each, player, games=_FRESH_GAMES, seed=fresh, entropy=entropy)
        for each in (run.history[0].team, team)
    )
    scores = {"starting": score_of(before), "adapted": score_of(result)}
    (verdict,) = judge({(maze.name, player): scores})
    for caution in result.cautions:
        warn(caution)
    if as_json:
        history = [{"games": look.games, "interest": look.interest} for look in run.history]
        judged = {"start_interest": before.interest, "verdict": verdict.to_dict()}
        played = {"games_played": run.games, "history": history}
        print_json({**result.to_dict(), **made, **played, **judged})
        return
    print(f"Wrote {out}: the team after {run.best.games:,} of {run.games:,} games. On fresh games:")
    print_interest(result)
    print(f"The starting team scores {before.interest:.3f}. {verdict.describe()}")
