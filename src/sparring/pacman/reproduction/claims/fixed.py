"""Claims about fixed ghosts, judged on our Table 1 under one reading."""

from functools import partial

from ..estimates import Estimate
from ..published import published_interest
from ..results import pooled
from .claim import Claim, Finding, nearly_all, with_interval

Table = dict[tuple[str, str, str], Estimate]

_WIDEST_GAP = 0.06


def _matches_table(table: Table) -> Finding:
    gaps = [
        Estimate.around(abs(ours.value - published), ours.margin)
        for entry, ours in table.items()
        if (published := published_interest(*entry)) is not None
    ]
    if not gaps:
        return Finding(None, "None of these stages and players is the paper's.")
    gap = pooled(gaps)
    evidence = f"Mean absolute gap {with_interval(gap)} over {len(gaps)} entries."
    return Finding(gap.value <= _WIDEST_GAP, evidence, gap)


def _ranks_above(upper: str, lower: str, table: Table) -> Finding:
    leads = [
        interest - table[stage, player, lower]
        for (stage, player, ghosts), interest in table.items()
        if ghosts == upper
    ]
    ahead, lead = sum(lead.value > 0 for lead in leads), pooled(leads)
    evidence = f"Ahead in {ahead} of {len(leads)} cases, by {with_interval(lead, '+z.3f')}."
    return Finding(nearly_all(ahead, len(leads)) and lead.clearly_positive, evidence, lead)


_AHEAD = "Ahead in five cases in six, with the mean lead's interval above 0."

CLAIMS: tuple[Claim[Table], ...] = (
    Claim(
        "table-1",
        "Fixed ghosts have the published interest",
        "Table 1",
        f"The mean absolute gap is at most {_WIDEST_GAP}.",
        _matches_table,
    ),
    Claim(
        "follower-first",
        "Followers are more interesting than near-optimal ghosts",
        "Table 1",
        _AHEAD,
        partial(_ranks_above, "follower", "near-optimal"),
    ),
    Claim(
        "random-last",
        "Near-optimal ghosts are more interesting than random ones",
        "Table 1",
        _AHEAD,
        partial(_ranks_above, "near-optimal", "random"),
    ),
)
