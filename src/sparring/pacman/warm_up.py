"""Loads the kernels ahead of live play, so that no tick waits for one."""

from .online import Online
from .session import Session


def warm_up() -> None:
    """Takes a moment from the cache, or some seconds the first time, which it announces."""
    game = Session(ghosts=Online(period=2, breeding_rate=1000), seed=0).new_game()
    for _ in range(2):
        game.step(game.suggest("rb"))
