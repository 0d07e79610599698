"""Finds t_min and t_max for a stage that does not state them, as the paper did."""

from .._core.errors import SparringError
from .kernels.drivers import play_steps, start_game
from .kernels.records import GAME, NOWHERE, Record, new_record
from .layout import LONGEST_GAME, Layout
from .maze import build_maze
from .players import Player
from .team import Team

_GAMES = 1000
_STEP_BUDGET = 5_000_000  # a huge maze gets fewer games, so that it still loads in seconds


def quickest_clearance(layout: Layout, source: str) -> int:
    """The fewest steps in which `rb` eats every pellet, with no ghosts."""
    maze = build_maze(layout, LONGEST_GAME + 1)
    maze["ghost_starts"] = NOWHERE
    steps = _quickest(maze, Team("random"), pace=0.0, limit=LONGEST_GAME, by_kill=False)
    if steps is None:
        raise SparringError(
            f"{source}: the rb player cannot clear this maze in {LONGEST_GAME:,} steps, so t_max "
            "cannot be found. State it in a line such as '; t_max = 2000'."
        )
    return steps


def quickest_kill(layout: Layout, t_max: int) -> int:
    """The fewest steps in which near-optimal ghosts kill `rb`, or 0 if they never do."""
    team = Team("near-optimal")
    maze = build_maze(layout, t_max)
    return _quickest(maze, team, pace=team.pace, limit=t_max - 1, by_kill=True) or 0


def _quickest(maze: Record, team: Team, *, pace: float, limit: int, by_kill: bool) -> int | None:
    game, player = new_record(GAME), Player("rb")
    best, spent = None, 0
    for number in range(_GAMES):
        start_game(maze, game, pace, 0, number)
        spent += play_steps(maze, game, team._record, player._record, best or limit)
        if game["killed"] if by_kill else game["over"]:
            best = int(game["steps"])
        if spent > _STEP_BUDGET:
            break
    return best
