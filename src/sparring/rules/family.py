"""The transitions that share a state and an event, and what a squad has learned about them."""

from collections.abc import Mapping

Odds = tuple[float, float, list[float]]
"""(floor, scale, appeal): move i weighs floor + scale × appeal[i].

In this form a judgement changes one move's appeal without recomputing the others. Odds are
replaced and never changed in place, so a decision can keep those it was drawn from.
"""


def odds_from(appeal: list[float], floor: float = 0.0) -> Odds:
    """Shares out what is left above the floor in proportion to appeal."""
    return floor, (100 - floor * len(appeal)) / sum(appeal), appeal


def weights_of(odds: Odds) -> list[float]:
    floor, scale, appeal = odds
    return [floor + scale * part for part in appeal]


class Family:
    """Each list has one entry per move: a next state that can be drawn."""

    __slots__ = (
        "designed",
        "event",
        "judged",
        "mean",
        "moves",
        "odds",
        "scores",
        "state",
        "variance",
    )

    def __init__(self, state: str, event: str, designed: Mapping[str, float]) -> None:
        self.state = state
        self.event = event
        # Sorted, so that a save goes on the same after a JSON writer has reordered its keys.
        self.moves = tuple(sorted(designed))
        self.designed = [designed[move] for move in self.moves]
        self.odds: Odds = (0.0, 1.0, self.designed)
        # The learner's opinion of each move, or None for a move not yet judged.
        self.scores: list[float | None] = [None] * len(designed)
        self.judged = 0
        # Of recent effectiveness, over all moves.
        self.mean = 0.0
        self.variance = 0.0

    def by_move(self, odds: Odds) -> dict[str, float]:
        return dict(zip(self.moves, weights_of(odds), strict=True))
