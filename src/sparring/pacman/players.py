"""The scripted players."""

import functools
from dataclasses import KW_ONLY, dataclass

from .._core.errors import SparringError, require_number, unknown_name
from .kernels.records import PLAYER, Record, new_record
from .names import PLAYERS

_EXPERT_FORESIGHT = 10


@dataclass(frozen=True)
class Player:
    """A scripted player, whose `strategy` is "cb", "rb", "adv" or "expert".

    "cb" goes to the cheapest open neighbour, which costs 100 with a ghost on it, 50 with a ghost
    beside it, 0 with a pellet, and else 10. "rb" also heads for far pellets when every neighbour
    costs 10. "adv" also flees ghosts in its line of sight. "expert" is not in the paper: it looks
    ahead for cells that it can reach before any ghost.

    With probability `mistakes`, from 0 to 1, a step goes any open way instead.
    """

    strategy: str
    _: KW_ONLY
    mistakes: float = 0.0

    def __post_init__(self) -> None:
        if self.strategy not in PLAYERS:
            raise unknown_name("player", self.strategy, PLAYERS)
        require_number("The mistake rate", self.mistakes, 0, 1)

    def __str__(self) -> str:
        """The name that commands take, such as `rb` or `rb@0.2`."""
        return f"{self.strategy}@{self.mistakes:g}" if self.mistakes else self.strategy

    @functools.cached_property
    def _record(self) -> Record:
        record = new_record(PLAYER)
        record["strategy"], record["mistakes"] = PLAYERS.index(self.strategy), self.mistakes
        record["foresight"] = _EXPERT_FORESIGHT
        return record


def scripted_player(player: object) -> Player:
    """For work that plays millions of games, where a Python function would take hours."""
    if isinstance(player, Player):
        return player
    if not isinstance(player, str) or ":" in player:
        raise SparringError(f"This needs a built-in player. Choose from: {', '.join(PLAYERS)}.")
    return _named_player(player)


@functools.lru_cache(maxsize=64)
def _named_player(name: str) -> Player:
    strategy, marked, rate = name.partition("@")
    try:
        mistakes = float(rate) if marked else 0.0
    except ValueError:
        raise SparringError(f"{name!r}: after @, give a mistake rate such as rb@0.2.") from None
    return Player(strategy, mistakes=mistakes)
