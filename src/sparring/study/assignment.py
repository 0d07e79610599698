"""Which order the next participant gets."""

from collections import Counter
from collections.abc import Iterable
from random import Random


def choose_order(
    orders: Iterable[str], taken: Iterable[tuple[str, str]], category: str, rng: Random
) -> str:
    """A least-filled order; among those, one with fewest of `category`; among those, any.

    `taken` holds the order and category of everyone who counts toward balance. The last tie is
    drawn, so that nobody who sends out the link can tell what the next person will get.
    """
    taken = list(taken)
    filled = Counter(order for order, _ in taken)
    alike = Counter(order for order, theirs in taken if theirs == category)
    return min(orders, key=lambda order: (filled[order], alike[order], rng.random()))
