"""Every claim judged under every reading, on all seeds together and on each alone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ...interest import READINGS
from .claims import FIXED_CLAIMS, LEARNING_CLAIMS, Claim, Finding, Origin
from .results import Results
from .sweep import Parameters


class Judged(NamedTuple):
    claim: Claim[Any]
    findings: dict[str, Finding]
    """By entropy reading, on all seeds together."""
    by_seed: dict[str, dict[int, Finding]]
    """By entropy reading, then by seed."""

    def seeds_agree(self, reading: str) -> bool:
        return len({finding.verdict for finding in self.by_seed[reading].values()}) == 1


def judge(results: Results, parameters: Parameters) -> list[Judged]:
    """The paper's own claims come first, then those of earlier work, then our controls."""
    together = _findings(results, parameters)
    alone = {seed: _findings(results.of_seed(seed), parameters) for seed in results.sweep.seeds}
    return [
        Judged(
            claim,
            findings,
            {reading: {s: alone[s][claim][reading] for s in alone} for reading in findings},
        )
        for origin in Origin
        for claim, findings in together.items()
        if claim.origin is origin
    ]


def _findings(results: Results, parameters: Parameters) -> dict[Claim[Any], dict[str, Finding]]:
    tables = {reading: results.table_1(reading) for reading in READINGS}
    learning = {each.reading: each for each in results.of_variant(parameters)}

    def allowed(finding: Finding) -> Finding:
        """A quick trial's ghosts are barely trained, and can show the opposite of a full run's."""
        return replace(finding, reproduced=None) if results.sweep.quick else finding

    return {
        **{c: {r: c.judge(table) for r, table in tables.items()} for c in FIXED_CLAIMS},
        **{c: {r: allowed(c.judge(it)) for r, it in learning.items()} for c in LEARNING_CLAIMS},
    }


def headline(results: Results, claims: Sequence[Judged], reading: str) -> str:
    """The outcome for the first variant, whose `claims` these are, in a few sentences."""
    verdicts = Counter(
        each.findings[reading].reproduced for each in claims if each.claim.origin is Origin.PAPER
    )
    runs = next(each.runs for each in results.learning if each.reading == reading)
    reached = sum(run.evolved.best.interesting for run in runs)
    already = sum(run.evolved.start.interesting for run in runs)
    drifted = sum(run.drift.best.interesting for run in runs)
    text = (
        f"Under the {reading} reading, of the {verdicts.total()} claims that this paper tests: "
        f"{verdicts[True]} reproduced, {verdicts[False]} not reproduced, {verdicts[None]} "
        f"inconclusive. On fresh games, {reached} of {len(runs)} on-line runs reach 0.7; "
        f"{already} started there, and {drifted} reach it with no selection at all."
    )
    if not any(run.start.ghost_class == "hybrid" for run in runs):
        text += " No start was a hybrid, so figure 4 could not be rerun."
    if len(results.sweep.seeds) > 1:
        split = [each.claim.name for each in claims if not each.seeds_agree(reading)]
        text += f" The seeds disagree on: {', '.join(split)}." if split else " The seeds all agree."
    return text
