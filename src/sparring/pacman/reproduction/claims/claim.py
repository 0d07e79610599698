"""A claim, and what the evidence says of it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from ..estimates import Estimate

Evidence = TypeVar("Evidence")


@dataclass(frozen=True)
class Finding:
    reproduced: bool | None
    """None if the sweep holds nothing to test the claim on."""
    evidence: str
    estimate: Estimate | None = None

    @property
    def verdict(self) -> str:
        return {True: "reproduced", False: "not reproduced", None: "not tested"}[self.reproduced]


@dataclass(frozen=True)
class Claim(Generic[Evidence]):
    name: str
    statement: str
    source: str
    criterion: str
    judge: Callable[[Evidence], Finding]


def nearly_all(hits: int, total: int) -> bool:
    """Five in six, or 30 of 36."""
    return 6 * hits >= 5 * total


def with_interval(estimate: Estimate, pattern: str = "z.3f") -> str:
    def written(value: float) -> str:
        return "never" if math.isinf(value) else format(value, pattern).replace("-", "−")

    if estimate.interval is None:
        return f"{written(estimate.value)} (too few for an interval)"
    low, high = map(written, estimate.interval)
    return f"{written(estimate.value)} ({low} to {high})"
