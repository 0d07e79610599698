"""Every claim judged under every reading."""

from typing import Any, NamedTuple

from ...interest.metric import READINGS
from .claims import FIXED_CLAIMS, LEARNING_CLAIMS, Claim, Finding
from .results import Results
from .sweep import Parameters


class Judged(NamedTuple):
    claim: Claim[Any]
    findings: dict[str, Finding]
    """By entropy reading."""


def judge(results: Results, parameters: Parameters) -> list[Judged]:
    tables = {reading: results.table_1(reading) for reading in READINGS}
    learning = {each.reading: each for each in results.of_variant(parameters)}
    return [
        *(Judged(c, {r: c.judge(t) for r, t in tables.items()}) for c in FIXED_CLAIMS),
        *(Judged(c, {r: c.judge(e) for r, e in learning.items()}) for c in LEARNING_CLAIMS),
    ]


def headline(results: Results, reading: str) -> str:
    """The outcome for the first variant, in two sentences."""
    parameters = results.sweep.variants[0]
    verdicts = [judged.findings[reading].reproduced for judged in judge(results, parameters)]
    runs = next(each.runs for each in results.of_variant(parameters) if each.reading == reading)
    reached = sum(run.evolved.best.interesting for run in runs)
    already = sum(run.evolved.start.interesting for run in runs)
    drifted = sum(run.drift.best.interesting for run in runs)
    return (
        f"Under the {reading} reading, {verdicts.count(True)} of the "
        f"{len(verdicts) - verdicts.count(None)} claims tested are reproduced. On fresh games, "
        f"{reached} of {len(runs)} on-line runs reach 0.7; {already} started there, and {drifted} "
        "reach it with no selection at all."
    )
