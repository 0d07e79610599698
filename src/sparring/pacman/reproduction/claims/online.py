"""Claims about on-line evolution."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from .. import gains
from ..estimates import median, share
from ..published import INTERESTING, RUNS, RUNS_ABOVE_FOLLOWER
from ..results import Learning, Run, grouped, over_runs
from .claim import Claim, Finding, nearly_all, with_interval

# Two results overlap, by the paper's average and widest intervals (±0.03 and ±0.05), up to these.
_SAME_LEVEL, _SAME_LEVEL_AT_WORST = 0.06, 0.10
_FEWEST_GAMES, _MOST_GAMES = 10**2.5, 10**3.5
_FEWEST_ABOVE_FOLLOWER = 0.25  # where the 95% interval of 15 in 36 begins


def _count(
    hits: Sequence[bool], of: str, enough: Callable[[int, int], bool], more: str = ""
) -> Finding:
    if not hits:
        return Finding(None, f"There were no {of}.")
    estimate = share(sum(hits), len(hits))
    evidence = f"{sum(hits)} of {len(hits)} {of}: {with_interval(estimate, '.0%')}. {more}"
    return Finding(enough(sum(hits), len(hits)), evidence.strip(), estimate)


def _dull_starts(learning: Learning) -> list[Run]:
    return [run for run in learning.runs if not run.evolved.start.interesting]


def _gains(part: gains.Gain, learning: Learning) -> Finding:
    estimate = gains.gain(learning.runs, part)
    evidence = f"{part.comparison.capitalize()}: {with_interval(estimate, '+z.3f')}."
    return Finding(estimate.clearly_positive, evidence, estimate)


def _raises_interest(learning: Learning) -> Finding:
    """The best team alone would prove little: the start is among the teams that it is best of."""
    best = gains.gain(learning.runs, gains.REAL)
    last = over_runs(
        learning.runs, lambda run: (run.evolved.last.interest - run.evolved.start.interest).value
    )
    evidence = (
        f"Best team {with_interval(best, '+z.3f')}. Last team {with_interval(last, '+z.3f')}."
    )
    return Finding(best.clearly_positive and last.clearly_positive, evidence, best)


def _all_interesting(learning: Learning) -> Finding:
    courses = [run.evolved for run in learning.runs]
    already = sum(course.start.interesting for course in courses)
    looked = sum(course.best_look >= INTERESTING for course in courses)
    more = f"{already} started there. By their best look, as the paper counts, {looked} get there."
    return _count([course.best.interesting for course in courses], "runs", int.__eq__, more)


def _lifts_dull_starts(learning: Learning) -> Finding:
    runs = _dull_starts(learning)
    more = f"Under drift, {sum(run.drift.best.interesting for run in runs)} do."
    return _count([run.evolved.best.interesting for run in runs], "dull starts", nearly_all, more)


def _beats_follower(learning: Learning) -> Finding:
    pairs = [(run.evolved, run.follower.value) for run in learning.runs]
    looked = sum(course.best_look > follower for course, follower in pairs)
    return _count(
        [course.best.interest.value > follower for course, follower in pairs],
        "runs",
        lambda hits, total: hits >= _FEWEST_ABOVE_FOLLOWER * total,
        f"By their best look, {looked}.",
    )


def _same_level(factor: str, key: Callable[[Run], str], learning: Learning) -> Finding:
    levels = {
        name: over_runs(runs, lambda run: run.evolved.best.interest.value)
        for name, runs in grouped(learning.runs, key).items()
    }
    if len(levels) < 2:
        return Finding(None, f"There was only one {factor}.")
    bottom, *_, top = sorted(levels, key=lambda name: levels[name].value)
    gap = levels[top] - levels[bottom]
    bounded = gap.interval is not None and gap.interval[1] <= _SAME_LEVEL_AT_WORST
    evidence = f"Widest gap {with_interval(gap)}: {top} over {bottom}."
    return Finding(gap.value <= _SAME_LEVEL and bounded, evidence, gap)


def _takes_a_thousand_games(learning: Learning) -> Finding:
    courses = [run.evolved for run in _dull_starts(learning)]
    if not courses:
        return Finding(None, "There were no dull starts.")
    games = median([course.games_to_stop or math.inf for course in courses])
    stopped = [course.stopped.interesting for course in courses if course.stopped]
    if math.isinf(games.value):
        evidence = f"Only {len(stopped)} of {len(courses)} dull starts get there at all."
        return Finding(False, evidence, games)
    evidence = (
        f"Median {with_interval(games, ',.0f')} over {len(courses)} dull starts. Of the "
        f"{len(stopped)} teams at that look, {sum(stopped)} hold {INTERESTING} on fresh games."
    )
    return Finding(_FEWEST_GAMES <= games.value <= _MOST_GAMES, evidence, games)


def _stays_high(learning: Learning) -> Finding:
    kept = [run.evolved.last.interesting for run in learning.runs if run.evolved.best.interesting]
    return _count(kept, f"runs that reached {INTERESTING}", nearly_all)


def _adapts(learning: Learning) -> Finding:
    courses = [run.switched for run in learning.runs]
    recovered = [course.best.interesting for course in courses if not course.start.interesting]
    more = f"The other {len(courses) - len(recovered)} had no need to adapt."
    return _count(recovered, f"teams below {INTERESTING} after the switch", nearly_all, more)


_ABOVE_ZERO = "The interval of the paired difference is above 0."
_LEVEL = (
    f"The highest and lowest means differ by at most {_SAME_LEVEL}, and the interval of that gap "
    f"ends by {_SAME_LEVEL_AT_WORST}."
)

CLAIMS: tuple[Claim[Learning], ...] = (
    Claim(
        "raises-interest",
        "On-line evolution raises interest",
        "Figure 4",
        "The best and the last team both gain on the start, with intervals above 0.",
        _raises_interest,
    ),
    Claim(
        "all-interesting",
        "Every run becomes interesting",
        "Section 6.1",
        f"Every run's best team has an interest of at least {INTERESTING}.",
        _all_interesting,
    ),
    Claim(
        "lifts-dull-starts",
        "It makes dull ghosts interesting",
        "Section 6.1",
        f"Five in six of the runs that start below {INTERESTING} get there.",
        _lifts_dull_starts,
    ),
    Claim(
        "beats-follower",
        f"It often beats the follower ({RUNS_ABOVE_FOLLOWER} of {RUNS} runs)",
        "Section 6.1",
        "At least a quarter do, which is where the interval of the paper's own count begins.",
        _beats_follower,
    ),
    Claim(
        "any-stage",
        "The level reached does not depend on the stage",
        "Section 6.1",
        _LEVEL,
        partial(_same_level, "stage", lambda run: run.stage),
    ),
    Claim(
        "any-player",
        "The level reached does not depend on the player",
        "Section 7",
        _LEVEL,
        partial(_same_level, "player", lambda run: run.player),
    ),
    Claim(
        "any-start",
        "The level reached does not depend on the starting class",
        "Section 7",
        _LEVEL,
        partial(_same_level, "class", lambda run: run.start.ghost_class),
    ),
    Claim(
        "thousand-games",
        "It takes on the order of 1,000 games",
        "Section 6.1",
        f"From a dull start, the median number of games until a look shows {INTERESTING} is "
        f"from {_FEWEST_GAMES:,.0f} to {_MOST_GAMES:,.0f}.",
        _takes_a_thousand_games,
    ),
    Claim(
        "stays-high",
        "Interest stays high while learning goes on",
        "Sections 1 and 5",
        f"Five in six of the runs that reach {INTERESTING} also end there.",
        _stays_high,
    ),
    Claim(
        "adapts",
        "The ghosts adapt to a new player",
        "Sections 1 and 7",
        f"Five in six of the teams below {INTERESTING} against the new player get there.",
        _adapts,
    ),
    Claim(
        "selection-helps",
        "Selecting for closing in on the player is what raises interest",
        "Section 7",
        _ABOVE_ZERO,
        partial(_gains, gains.SELECTION),
    ),
    Claim(
        "trial-helps",
        "Trying each offspring before accepting it helps",
        "Section 5, step 4",
        _ABOVE_ZERO,
        partial(_gains, gains.TRIAL),
    ),
)
