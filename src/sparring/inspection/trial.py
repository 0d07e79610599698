"""Sums each round of a trial, and gives each squad's and choice's gain.

The gain compares the rate in learned rounds with that in designed ones, over the whole trial. A
squad's rate is what its goal counts for each unit of its clock, so a round may end when the player
dies. A choice's is its outcome for each attempt, or for each second if attempts have a span.
"""

import math
from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np
from duckdb import DuckDBPyConnection as Database

from .._core.fields import JsonObject
from .._holm import holm
from .learners import WORTH, Family, Learner
from .trial_estimate import Estimate, estimate
from .trial_verdict import NO_TRIAL, Habit, Reading, not_yet, sentences

_MOST_IN_VERDICT = 3
_FEWEST_DRAWS, _NARROWER, _SURE_Z = 30, 0.85, 3.0

# The newest round is left out until it ends. An older one that was cut off counts up to the cut.
_COUNTED = """counted AS (
    SELECT round, arm FROM rounds WHERE arm IS NOT NULL
    AND (round < (SELECT max(round) FROM rounds) OR round IN (SELECT round FROM ends))
)"""
# A squad sums up as each round ends, so its clock then is where the next round begins.
_SQUAD_ROUNDS = f"""WITH {_COUNTED},
events AS (
    SELECT subject, thing, round, time, 0 AS amount, 1 AS drawn FROM decisions
    UNION ALL SELECT subject, thing, round, time, 0, 0 FROM learned
    UNION ALL SELECT subject, thing, round, time, amount * {WORTH}, 0
        FROM hits JOIN goals USING (subject)
), spans AS (
    SELECT subject, round, fsum(amount) AS amount, sum(drawn) AS drawn, max(time) - coalesce(
        lag(max(time)) OVER (PARTITION BY thing ORDER BY round NULLS FIRST), min(time)) AS length
    FROM events SEMI JOIN goals USING (subject) GROUP BY subject, thing, round
)
SELECT subject, round, arm, fsum(amount), fsum(greatest(length, 0)), sum(drawn)
FROM spans JOIN counted USING (round) GROUP BY ALL ORDER BY round
"""
# An attempt that is never reported counts as a failure: 0, or the mean loss if there are losses.
_CHOICE_ROUNDS = f"""WITH {_COUNTED},
usual AS (
    SELECT subject, avg(amount) FILTER (amount < 0) AS loss, avg(span) AS usual_span
    FROM outcomes GROUP BY ALL
),
attempts AS (SELECT subject, thing, n, round FROM decisions ANTI JOIN goals USING (subject))
SELECT subject, round, arm, fsum(coalesce(amount, loss, 0)), fsum(coalesce(span, usual_span, 1)),
    count(*)
FROM attempts JOIN counted USING (round) LEFT JOIN usual USING (subject)
LEFT JOIN (SELECT thing, n, amount, span FROM outcomes) USING (thing, n) GROUP BY ALL ORDER BY round
"""
_DRAWS = f"""WITH {_COUNTED} SELECT subject, state, event, arm, move, count(*)
FROM decisions JOIN counted USING (round) GROUP BY ALL ORDER BY ALL"""
_STRENGTHS = f"""WITH {_COUNTED} SELECT subject, avg(strength)
FROM learned JOIN counted USING (round) WHERE arm = 'learned' GROUP BY ALL"""
_REPLACED = """
WITH lives AS (
    SELECT subject, kind, name, min(runs.seq) AS first, max(runs.seq) AS last
    FROM (SELECT DISTINCT subject, run FROM things) JOIN subjects USING (subject)
    JOIN (SELECT run, seq FROM runs) runs USING (run) GROUP BY ALL
) SELECT subject FROM lives QUALIFY last < max(first) OVER (PARTITION BY kind, name)
"""

Draws = dict[Family, dict[str, Counter[str]]]
"""How often each move was drawn, by family and arm."""


class Round(NamedTuple):
    round: int
    arm: str
    amount: float
    length: float
    decisions: int


def judge(database: Database, learners: dict[int, Learner]) -> tuple[str, JsonObject | None]:
    """The verdict, and the report's `trial`."""
    [(trials, tossed)] = database.execute(
        "SELECT (SELECT count(*) FROM runs WHERE trial), (SELECT count(arm) FROM rounds)"
    ).fetchall()
    if not (trials or tossed):
        return NO_TRIAL, None
    found = _readings(database, learners)
    if not found:
        return not_yet(tossed, bool(learners)), None
    subjects = [_figures(reading, rounds) for reading, rounds in found]
    # The first is chosen without a look at the gains. Any other must stand out among them all.
    sure = holm([reading.whole.p_value for reading, _ in found])
    news = [
        figures
        for place, ((reading, _), figures) in enumerate(zip(found, subjects, strict=True))
        if not place or (not reading.replaced and (sure[place] < 0.05 or reading.habit))
    ]
    verdict = " ".join(
        f"{figures['label']}: " * (len(found) > 1) + figures["verdict"]
        for figures in news[:_MOST_IN_VERDICT]
    )
    return verdict, subjects[0] | {"subjects": subjects}


def _readings(
    database: Database, learners: dict[int, Learner]
) -> list[tuple[Reading, list[Round]]]:
    """First comes the one that decides most, of those that learn and have not been redesigned."""
    played: dict[int, list[Round]] = defaultdict(list)
    for query in (_SQUAD_ROUNDS, _CHOICE_ROUNDS):
        for subject, *figures in database.execute(query).fetchall():
            played[subject].append(Round(*figures))
    draws: dict[int, Draws] = defaultdict(lambda: defaultdict(lambda: defaultdict(Counter)))
    for subject, state, event, arm, move, count in database.execute(_DRAWS).fetchall():
        if subject in learners:
            draws[subject][learners[subject].family(state, event)][arm][move] += count
    strengths = dict(database.execute(_STRENGTHS).fetchall())
    replaced = {subject for (subject,) in database.execute(_REPLACED).fetchall()}
    timed = database.execute("SELECT DISTINCT subject FROM outcomes WHERE span > 0").fetchall()

    found = []
    for subject, learner in learners.items():
        per = "unit of time" if learner.is_squad or (subject,) in timed else "attempt"
        rounds = played[subject]
        if not any(one.length for one in rounds):
            rounds, per = [one._replace(length=one.decisions) for one in rounds], "decision"
        rounds = [one for one in rounds if one.length or one.amount]
        if whole := _estimate(rounds):
            half = len(rounds) // 2
            reading = Reading(
                learner=learner,
                per=per,
                arms=Counter(one.arm for one in rounds if one.length),
                whole=whole,
                halves=(_estimate(rounds[:half]), _estimate(rounds[half:])),
                variety=_variety(draws[subject]),
                habit=_habit(draws[subject]),
                strength=strengths.get(subject, 1.0),
                replaced=subject in replaced,
            )
            found.append((reading, rounds))
    return sorted(
        found,
        key=lambda pair: (
            pair[0].replaced,
            not pair[0].learner.learns,
            -sum(one.decisions for one in pair[1]),
        ),
    )


def _estimate(rounds: list[Round]) -> Estimate | None:
    rows = [(one.amount, one.length, one.arm == "learned") for one in rounds]
    return estimate(*np.array(rows, float).reshape(-1, 3).T)


def _figures(reading: Reading, rounds: list[Round]) -> JsonObject:
    whole, learner = reading.whole, reading.learner
    return {
        "subject": learner.number,
        "label": learner.label,
        "measure": learner.goal.measure,
        "per": reading.per,
        "verdict": " ".join(sentences(reading)),
        "outcome": whole.outcome,
        "settled": whole.settled,
        "gain": whole.gain,
        "interval": whole.interval and list(whole.interval),
        "rounds": len(rounds),
        "designed_rounds": sum(one.arm == "designed" for one in rounds),
        "learned_rounds": sum(one.arm == "learned" for one in rounds),
        "designed": whole.designed,
        "learned": whole.learned,
        "more_rounds": whole.more_rounds if whole.outcome == "unclear" else None,
        "variety": reading.variety,
        "by_round": [
            {
                "round": one.round,
                "arm": one.arm,
                "amount": one.amount,
                "length": one.length,
                "rate": one.amount / one.length if one.length > 1e-30 else None,
            }
            for one in rounds
        ],
    }


def _moves_in_use(draws: Counter[str]) -> float:
    """So many equally likely moves would be as hard to guess."""
    total = draws.total()
    return math.exp(-sum(n / total * math.log(n / total) for n in draws.values()))


def _variety(draws: Draws) -> dict[str, float] | None:
    """Both arms weigh the families alike."""
    both = [arms for arms in draws.values() if len(arms) == 2]
    sizes = [sum(moves.total() for moves in arms.values()) for arms in both]
    if not both:
        return None
    return {
        arm: float(np.average([_moves_in_use(arms[arm]) for arms in both], weights=sizes))
        for arm in ("designed", "learned")
    }


def _habit(draws: Draws) -> Habit | None:
    """The move that most of all makes the learned rounds more repetitive, if they are."""
    variety, habits = _variety(draws), []
    if not variety or variety["learned"] > _NARROWER * variety["designed"]:
        return None
    for family, arms in draws.items():
        old, new = (arms.get(arm, Counter()) for arm in ("designed", "learned"))
        if min(old.total(), new.total()) >= _FEWEST_DRAWS:
            [(move, count)] = new.most_common(1)
            before, after = old[move] / old.total(), count / new.total()
            if after - before > _SURE_Z * math.sqrt(0.25 / old.total() + 0.25 / new.total()):
                habits.append(((after - before) * new.total(), Habit(family, move, before, after)))
    return max(habits)[1] if habits else None
