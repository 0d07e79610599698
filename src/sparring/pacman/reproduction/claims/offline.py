"""Claims about off-line evolution."""

from statistics import fmean

from ..estimates import mean, share
from ..published import CLASSES
from ..results import Learning, grouped
from .claim import Claim, Finding, with_interval


def _classes_emerge(learning: Learning) -> Finding:
    cases = grouped(learning.candidates, lambda c: (c.replica, c.stage, c.player)).values()
    found = [{candidate.ghost_class for candidate in case} for case in cases]
    complete = sum(len(classes) == len(CLASSES) for classes in found)
    counts = ", ".join(f"{name} in {sum(name in c for c in found)}" for name in CLASSES)
    estimate = share(complete, len(found))
    percent = with_interval(estimate, ".0%")
    evidence = f"All three in {complete} of {len(found)} cases, {percent}: {counts}."
    return Finding(complete == len(found), evidence, estimate)


def _hybrids_kill_less(learning: Learning) -> Finding:
    shortfalls, families = [], []
    peers = grouped(learning.candidates, lambda c: (c.stage, c.player, c.champion.generation))
    for group in peers.values():
        others = [c.measured.kill_rate for c in group if c.ghost_class != "hybrid"]
        for hybrid in (c for c in group if others and c.ghost_class == "hybrid"):
            shortfalls.append(fmean(others) - hybrid.measured.kill_rate)
            families.append(hybrid.family)
    if not shortfalls:
        return Finding(None, "No hybrid emerged beside a ghost of another class.")
    shortfall = mean(shortfalls, families)
    evidence = (
        f"Other ghosts' kill rate minus that of {len(shortfalls)} hybrids: "
        f"{with_interval(shortfall, '+z.2f')}."
    )
    return Finding(shortfall.clearly_positive, evidence, shortfall)


CLAIMS: tuple[Claim[Learning], ...] = (
    Claim(
        "three-classes",
        "Off-line evolution gives blocking, aggressive and hybrid ghosts",
        "Section 6",
        "All three emerge for every stage and player.",
        _classes_emerge,
    ),
    Claim(
        "weak-hybrids",
        "Hybrids are poor killers",
        "Section 6",
        "Against other ghosts of the same stage, player and generation, the interval of their "
        "shortfall in kill rate is above 0.",
        _hybrids_kill_less,
    ),
)
