"""Claims about on-line evolution, and our controls of it."""

import math
from collections.abc import Sequence
from functools import partial

from .. import gains
from ..estimates import Estimate, median, share
from ..published import INTERESTING, RUNS, RUNS_ABOVE_FOLLOWER
from ..results import Learning, Run, count_families, over_runs
from .claim import (
    FEWEST_OF_A_KIND,
    NEARLY_ALL,
    Claim,
    Finding,
    Origin,
    at_least,
    decide,
    positive,
    with_interval,
)

_NEGLIGIBLE_GAIN = 0.01  # a third of the paper's average margin of error
_MOST_GAMES = 10**3.5  # where the order of 1,000 ends
# Where the 95% intervals of the paper's own counts begin: 36 in 36, and 15 in 36.
_FEWEST_INTERESTING, _FEWEST_ABOVE_FOLLOWER = 0.9, 0.25


def _count(hits: Sequence[bool], of: str, bar: float, more: str = "") -> Finding:
    if not hits:
        return Finding(None, f"There were no {of}.")
    estimate = share(sum(hits), len(hits))
    evidence = f"{sum(hits)} of {len(hits)} {of}: {with_interval(estimate, '.0%')}. {more}"
    return Finding(at_least(estimate, bar), evidence.strip(), estimate)


def _dull_starts(learning: Learning) -> list[Run]:
    return [run for run in learning.runs if not run.evolved.start.interesting]


def _signed(estimate: Estimate) -> str:
    return with_interval(estimate, "+z.3f")


def _gains(part: gains.Gain, learning: Learning) -> Finding:
    estimate = gains.gain(learning.runs, part)
    evidence = f"{part.comparison.capitalize()}: {_signed(estimate)}."
    return Finding(positive(estimate, _NEGLIGIBLE_GAIN), evidence, estimate)


def _gain_at_stop(runs: Sequence[Run]) -> Estimate:
    """The best team would prove little: the start is among the teams that it is best of."""
    return over_runs(runs, lambda r: (r.evolved.at_stop.interest - r.evolved.start.interest).value)


def _raises_interest(learning: Learning) -> Finding:
    runs = learning.runs
    stop = _gain_at_stop(runs)
    last = over_runs(runs, lambda r: (r.evolved.last.interest - r.evolved.start.interest).value)
    evidence = (
        f"At the paper's stop {_signed(stop)}. Best team {_signed(gains.gain(runs, gains.REAL))}. "
        f"Last team {_signed(last)}."
    )
    return Finding(positive(stop, _NEGLIGIBLE_GAIN), evidence, stop)


def _hybrids_recover(learning: Learning) -> Finding:
    runs = [run for run in learning.runs if run.start.ghost_class == "hybrid"]
    if not runs:
        return Finding(None, "No start was a hybrid, so figure 4 could not be rerun.")
    hybrids, gain = count_families(runs), _gain_at_stop(runs)
    reached = share(sum(run.evolved.best.interesting for run in runs), len(runs))
    evidence = (
        f"Hybrids: {hybrids}. Runs from them: {len(runs)}, of which "
        f"{with_interval(reached, '.0%')} reach {INTERESTING}. At the paper's stop {_signed(gain)}."
    )
    if hybrids < FEWEST_OF_A_KIND:
        return Finding(None, evidence, gain)
    rises, arrives = positive(gain, _NEGLIGIBLE_GAIN), at_least(reached, 0.5)
    verdict = decide(shown=bool(rises and arrives), refuted=False in (rises, arrives))
    return Finding(verdict, evidence, gain)


def _all_interesting(learning: Learning) -> Finding:
    courses = [run.evolved for run in learning.runs]
    already = sum(course.start.interesting for course in courses)
    looked = sum(course.best_look >= INTERESTING for course in courses)
    more = f"{already} started there. By their best look, as the paper counts, {looked} get there."
    return _count([each.best.interesting for each in courses], "runs", _FEWEST_INTERESTING, more)


def _lifts_dull_starts(learning: Learning) -> Finding:
    runs = _dull_starts(learning)
    more = f"Under drift, {sum(run.drift.best.interesting for run in runs)} do."
    return _count([run.evolved.best.interesting for run in runs], "dull starts", NEARLY_ALL, more)


def _beats_follower(learning: Learning) -> Finding:
    pairs = [(run.evolved, run.follower.value) for run in learning.runs]
    looked = sum(course.best_look > follower for course, follower in pairs)
    return _count(
        [course.best.interest.value > follower for course, follower in pairs],
        "runs",
        _FEWEST_ABOVE_FOLLOWER,
        f"By their best look, {looked}.",
    )


def _takes_a_thousand_games(learning: Learning) -> Finding:
    courses = [run.evolved for run in _dull_starts(learning)]
    if not courses:
        return Finding(None, "There were no dull starts.")
    games = median([course.games_to_stop or math.inf for course in courses])
    stopped = [course.stopped.interesting for course in courses if course.stopped]
    evidence = (
        f"Median {with_interval(games, ',.0f')} over {len(courses)} dull starts. Of the "
        f"{len(stopped)} teams at that look, {sum(stopped)} hold {INTERESTING} on fresh games."
    )
    # A run that never got there might have done so just after its last game.
    too_slow = min(games.low, learning.parameters.games) > _MOST_GAMES
    return Finding(decide(shown=games.high <= _MOST_GAMES, refuted=too_slow), evidence, games)


def _stays_high(learning: Learning) -> Finding:
    kept = [run.evolved.last.interesting for run in learning.runs if run.evolved.best.interesting]
    return _count(kept, f"runs that reached {INTERESTING}", NEARLY_ALL)


def _adapts(learning: Learning) -> Finding:
    courses = [run.switched for run in learning.runs]
    recovered = [course.best.interesting for course in courses if not course.start.interesting]
    more = f"The other {len(courses) - len(recovered)} had no need to adapt."
    return _count(recovered, f"teams below {INTERESTING} after the switch", NEARLY_ALL, more)


def _share_criterion(of: str, bar: str) -> str:
    return f"Reproduced if the interval of the share of {of} is above {bar}. Not if it is below."


def _gain_criterion(of: str) -> str:
    return f"Reproduced if the interval of {of} is above 0. Not if it is below {_NEGLIGIBLE_GAIN}."


CLAIMS: tuple[Claim[Learning], ...] = (
    Claim(
        "raises-interest",
        "On-line evolution raises interest",
        "Section 6.1",
        _gain_criterion("the gain from the start to the team at the paper's stop"),
        _raises_interest,
    ),
    Claim(
        "hybrids-recover",
        "It makes hybrids interesting",
        "Figure 4",
        f"Needs {FEWEST_OF_A_KIND} hybrids or more. Reproduced if the interval of their gain at "
        f"the paper's stop is above 0, and that of the share that reach {INTERESTING} is above a "
        f"half. Not if the first is below {_NEGLIGIBLE_GAIN}, or the second below a half.",
        _hybrids_recover,
    ),
    Claim(
        "all-interesting",
        f"All runs, or nearly all, become interesting (the paper: {RUNS} of {RUNS})",
        "Section 6.1",
        _share_criterion(f"best teams that reach {INTERESTING}", f"{_FEWEST_INTERESTING:.0%}"),
        _all_interesting,
    ),
    Claim(
        "lifts-dull-starts",
        "It makes dull ghosts interesting",
        "Section 6.1",
        _share_criterion(f"starts below {INTERESTING} that get there", "five in six"),
        _lifts_dull_starts,
    ),
    Claim(
        "beats-follower",
        f"It often beats the follower (the paper: {RUNS_ABOVE_FOLLOWER} of {RUNS} runs)",
        "Section 6.1",
        _share_criterion("best teams that do", f"{_FEWEST_ABOVE_FOLLOWER:.0%}"),
        _beats_follower,
    ),
    Claim(
        "thousand-games",
        "It takes on the order of 1,000 games, or fewer",
        "Section 6.1",
        f"Reproduced if the interval of the median games from a dull start to a look of "
        f"{INTERESTING} is below {_MOST_GAMES:,.0f}. Not if it is above that, in runs that long.",
        _takes_a_thousand_games,
    ),
    Claim(
        "stays-high",
        "Interest stays high while learning goes on",
        "Abstract and section 1",
        _share_criterion(f"runs that end at {INTERESTING}, having reached it,", "five in six"),
        _stays_high,
        Origin.EARLIER,
    ),
    Claim(
        "adapts",
        "The ghosts adapt to a new player",
        "Sections 1 and 7",
        _share_criterion(f"teams that get to {INTERESTING} from below it", "five in six"),
        _adapts,
        Origin.EARLIER,
    ),
    Claim(
        "selection-helps",
        "Selecting for closing in on the player adds interest",
        "A control of steps 2 and 4 in section 5",
        _gain_criterion("the best team's lead over drift"),
        partial(_gains, gains.SELECTION),
        Origin.CONTROL,
    ),
    Claim(
        "trial-helps",
        "Trying each offspring before accepting it helps",
        "A control of step 4 in section 5",
        _gain_criterion("the best team's lead over random acceptance"),
        partial(_gains, gains.TRIAL),
        Origin.CONTROL,
    ),
)
