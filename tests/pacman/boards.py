"""Small boards drawn as text."""

import warnings
from collections import Counter
from textwrap import dedent

from sparring.pacman import Session, Stage


def board(drawing, t_max=50):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # small boards have dead ends
        return Stage.parse(f"; t_min = 0\n; t_max = {t_max}\n{dedent(drawing)}")


def marching(direction, pace=0.5):
    """Ghosts that all go one way."""

    def ghosts(game, rng):
        return [direction] * 4

    ghosts.pace = pace
    return ghosts


def start(drawing, ghosts=None, t_max=50):
    return Session(board(drawing, t_max), ghosts or marching(None), seed=0).new_game()


def player_odds(drawing, player, draws=6000):
    """How often `player` takes each direction from the drawn position."""
    game = start(drawing)
    counts = Counter(game.suggest(player) for _ in range(draws))
    return {direction: count / draws for direction, count in counts.items()}


def ghost_odds(drawing, team, ghost=0, draws=3000):
    """How often a ghost of a team at pace 1 goes to each cell, while the player stands still."""
    session = Session(board(drawing), team, seed=0)
    counts = Counter()
    for _ in range(draws):
        game = session.new_game()
        game.step(None)
        counts[game.ghosts[ghost]] += 1
    return {cell: count / draws for cell, count in counts.items()}
