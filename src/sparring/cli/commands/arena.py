"""`sparring arena`: Paint Arena without a screen."""

from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..output import JsonFlag, SeedOption, example, print_json, print_table, progress, tell
from ..overwriting import check_output, saved_file

if TYPE_CHECKING:
    from ...arena import Simulation
    from ...rules import Squad

_CHANGES_SHOWN = 6
_EXAMPLE = example("sparring arena simulate --enemies learning --player sniper --matches 10")

group = typer.Typer(help="Paint Arena without a screen.", no_args_is_help=True, epilog=_EXAMPLE)


@group.command(epilog=_EXAMPLE)
def simulate(
    enemies: Annotated[
        str, typer.Option(help="reactive, weighted, learning or adaptive.")
    ] = "learning",
    player: Annotated[
        str, typer.Option(help="rusher, sniper, camper, novice or dodger.")
    ] = "rusher",
    matches: Annotated[int, typer.Option(help="How many matches to play in turn.")] = 10,
    minutes: Annotated[float, typer.Option(help="The length of each match.")] = 5,
    seed: SeedOption = 0,
    level: Annotated[str, typer.Option(help="main, practice or a level file.")] = "main",
    rulebook: Annotated[Path | None, typer.Option(help="Your own rulebook (TOML or JSON).")] = None,
    learner: Annotated[
        str, typer.Option(help="tactician, dynamic, or the paper's softmax.")
    ] = "dynamic",
    balance: Annotated[
        float | None, typer.Option(help="The share of all damage to aim for, such as 0.5.")
    ] = None,
    difficulty: Annotated[
        str | None, typer.Option(help="For adaptive enemies: gentle, even (the default) or tough.")
    ] = None,
    forget: Annotated[
        bool, typer.Option("--forget", help="Start every match from the designer's weights.")
    ] = False,
    save: Annotated[
        Path | None, typer.Option(help="Save the squad here, for `sparring rules draw`.")
    ] = None,
    journal: Annotated[
        Path | None, typer.Option(help="Add the decisions to this file, for `sparring inspect`.")
    ] = None,
    trial: Annotated[
        bool,
        typer.Option("--trial", help="Toss a coin each round for designed or learned weights."),
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Play matches between a scripted player and the enemies.

    A journal's round is 20 seconds, or for adaptive enemies a wave. The coin of --trial ignores
    --seed, so that a second run adds new evidence to the journal.
    """
    from ... import SparringError, arena
    from ...journal import Journal

    check_output(save, saved_file("squad"))
    if save and enemies == "reactive":
        raise SparringError("Reactive enemies have no squad to save. Remove --save.")
    if trial and not journal:
        raise SparringError("A trial's result is read from its journal. Add --journal FILE.")
    if save and journal and save.resolve() == journal.resolve():
        raise SparringError(f"{save}: the squad would replace the journal. Name two files.")
    result = arena.Simulation()
    # The tosses ignore the seed: a run repeated exactly would count twice in the same journal.
    with (
        Journal(journal, trial=trial) if journal else nullcontext() as opened,
        progress("Matches", matches) as update,
    ):

        def on_match(so_far: arena.Simulation) -> None:
            nonlocal result
            result = so_far
            update(len(so_far.matches), "")

        try:
            arena.simulate(
                enemies=enemies,
                player=player,
                matches=matches,
                minutes=minutes,
                seed=seed,
                level=level,
                learner=learner,
                rulebook=rulebook,
                balance=balance,
                difficulty=difficulty,
                forget=forget,
                journal=opened,
                on_match=on_match,
            )
        except KeyboardInterrupt:
            if not result.matches:
                raise
            tell(f"Stopped after {len(result.matches):,} matches.")
    if save and result.squad:
        result.squad.save(save)
    if as_json:
        print_json(result.to_dict())
    else:
        learner = "tactician" if enemies == "adaptive" else learner
        _print_summary(result, f"{enemies} enemies against {player}", learner)


def _print_summary(result: "Simulation", title: str, learner: str) -> None:
    from ...arena.lessons import gains

    def mean(total: str) -> str:
        return f"{sum(match[total] for match in result.matches) / len(result.matches):,.1f}"

    time = max(result.states.total(), 1)
    states = ", ".join(f"{state} {n / time:.0%}" for state, n in result.states.most_common())
    rows = [
        ("matches", f"{len(result.matches):,}, computed in {result.seconds:.1f} s"),
        ("damage dealt", f"{result.dealt:,}"),
        ("damage received", f"{result.received:,}"),
        ("dealt / received", "-" if result.ratio is None else f"{result.ratio:.2f}"),
        ("share of all damage", "-" if result.share is None else f"{result.share:.2f}"),
        ("player, per match", f"{mean('kills')} kills, {mean('deaths')} deaths"),
        ("time in each state", states),
    ]
    print_table((title, ""), rows)
    if result.squad and (changes := _largest_changes(result.squad)):
        print()
        print_table(("in state", "on event", "move", "designed", "learned"), changes)
    if result.squad and (lessons := gains(result.squad, learner, _CHANGES_SHOWN)):
        print()
        chances = [(gain.words, f"{gain.usual:.0f}% to {gain.weight:.0f}%") for gain in lessons]
        print_table(("as the player meets it", "chance"), chances)


def _largest_changes(squad: "Squad") -> list[tuple[str, ...]]:
    gains = [
        (squad.weights(state, event)[move] - weight, state, event, move, weight)
        for state, event in squad.rulebook.families
        for move, weight in squad.rulebook.weights(state, event).items()
    ]
    return [
        (state, event, move, f"{weight:.0f}", f"{weight + gain:.0f}")
        for gain, state, event, move, weight in sorted(gains, reverse=True)[:_CHANGES_SHOWN]
        if gain >= 1
    ]


def register(app: typer.Typer) -> None:
    app.add_typer(group, name="arena")
