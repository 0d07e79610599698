"""Claims about off-line evolution, judged on the final champions of all passes."""

from statistics import fmean

from ..estimates import mean, share
from ..published import CLASSES
from ..results import Learning, grouped
from .claim import FEWEST_OF_A_KIND, Claim, Finding, decide, positive, with_interval

_RARE = 0.05  # the paper does not say how many trainings it picked from, so allow it twenty
_NEGLIGIBLE_SHORTFALL = 0.05


def _classes_emerge(learning: Learning) -> Finding:
    champions = learning.champions
    if not champions:
        return Finding(None, "No training was run.")
    cases = grouped(champions, lambda c: (c.stage, c.player)).values()
    complete = sum({c.ghost_class for c in case} == set(CLASSES) for case in cases)
    counts = {name: sum(c.ghost_class == name for c in champions) for name in CLASSES}
    rarest = share(min(counts.values()), len(champions))
    evidence = (
        f"All three in {complete} of {len(cases)} cases. Of {len(champions)} trainings: "
        f"{', '.join(f'{count} {name}' for name, count in counts.items())}. "
        f"The rarest is {with_interval(rarest, '.1%')}."
    )
    verdict = decide(shown=complete == len(cases), refuted=rarest.high < _RARE)
    return Finding(verdict, evidence, rarest)


def _hybrids_kill_less(learning: Learning) -> Finding:
    shortfalls = []
    for peers in grouped(learning.champions, lambda c: (c.stage, c.player)).values():
        others = [c.measured.kill_rate for c in peers if c.ghost_class != "hybrid"]
        for hybrid in (c for c in peers if others and c.ghost_class == "hybrid"):
            shortfalls.append(fmean(others) - hybrid.measured.kill_rate)
    if not shortfalls:
        return Finding(None, "No hybrid emerged beside a ghost of another class.")
    shortfall = mean(shortfalls)
    evidence = (
        f"Hybrids: {len(shortfalls)}. Other ghosts' kill rate minus theirs: "
        f"{with_interval(shortfall, '+z.2f')}."
    )
    if len(shortfalls) < FEWEST_OF_A_KIND:
        return Finding(None, evidence, shortfall)
    return Finding(positive(shortfall, _NEGLIGIBLE_SHORTFALL), evidence, shortfall)


CLAIMS: tuple[Claim[Learning], ...] = (
    Claim(
        "three-classes",
        "Off-line evolution gives blocking, aggressive and hybrid ghosts",
        "Section 6",
        "Reproduced if all three emerge for every stage and player. Not if the interval of the "
        f"rarest class's share of all trainings is below {_RARE:.0%}.",
        _classes_emerge,
    ),
    Claim(
        "weak-hybrids",
        "Hybrids are poor killers",
        "Section 6",
        f"Needs {FEWEST_OF_A_KIND} hybrids or more. Reproduced if the interval of their deficit in "
        "kill rate, against other ghosts of the same stage and player, is above 0. Not if it is "
        f"below {_NEGLIGIBLE_SHORTFALL}.",
        _hybrids_kill_less,
    ),
)
