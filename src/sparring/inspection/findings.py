"""Finds mistakes in how a game is wired, each with its evidence and its mend.

A "problem" is a fault in the wiring. A "note" tells of the design, or of this player. A forced
decision is no evidence of enough tries, of a fact's bearing or of a favourite move.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from duckdb import DuckDBPyConnection as Database
from scipy.special import bdtrc

from .._core.errors import listed, shown
from .._core.fields import JsonObject
from .findings_facts import fact_findings
from .findings_sample import Finding
from .learners import FORCED, WORTH, Family, Learner, place
from .moves import Tallies, barring_findings
from .records import Records

Learners = dict[int, Learner]

_MOST_OF_A_KIND = 5  # for one subject
_TRIES_TO_LEARN = 10  # for each move
_LONGEST_FRAME = 0.11  # seconds


def findings(records: Records, learners: Learners, tallies: Tallies) -> list[JsonObject]:
    database = records.database
    found = [*_dial_pinned(database), *fact_findings(database, learners, tallies)]
    found += barring_findings(tallies)
    for check in (_clock, _no_hits, _few_decisions, _every_frame, _unreported, _uncredited):
        found += check(database, learners)
    found.sort(key=lambda finding: (finding.severity != "problem", finding.subject, finding.kind))
    told: Counter[tuple[int, str]] = Counter()
    report = []
    for finding in found:
        told[finding.subject, finding.kind] += 1
        if told[finding.subject, finding.kind] <= _MOST_OF_A_KIND:
            report.append(finding._asdict() | {"subject": records.subjects[finding.subject].label})
    return report


def _rows(database: Database, learners: Learners, query: str) -> Iterator[tuple[Any, ...]]:
    """The query's first column is a subject, which is given as its learner."""
    for subject, *rest in database.execute(query).fetchall():
        if subject in learners:
            yield learners[subject], *rest


def _clock(database: Database, learners: Learners) -> Iterator[Finding]:
    query = """
        SELECT subject, sum(drawn) FROM (
            SELECT subject, count(*) AS drawn, max(time) - min(time) AS span
            FROM decisions GROUP BY subject, thing
        ) WHERE subject NOT IN (SELECT subject FROM learned GROUP BY subject, thing
            HAVING max(time) > min(time))
        GROUP BY ALL HAVING sum(drawn) >= 30 AND max(span) = 0"""
    for learner, drawn in _rows(database, learners, query):
        yield Finding(
            "clock_stopped",
            learner.number,
            f"The squad made {drawn:,} decisions and its clock never moved, so it cannot tell "
            "which one earned a hit. Call advance() with the time that has passed, on each frame "
            "or turn.",
        )


def _no_hits(database: Database, learners: Learners) -> Iterator[Finding]:
    query = f"""
        SELECT subject, count(*), subject IN (SELECT subject FROM outcomes),
            subject IN (SELECT subject FROM hits)
        FROM decisions WHERE subject NOT IN (
            SELECT subject FROM hits JOIN goals USING (subject) WHERE {WORTH} != 0
            UNION SELECT subject FROM outcomes WHERE amount != 0
            UNION SELECT subject FROM states JOIN goals USING (subject)
                WHERE cause = 'died' AND dealt = 0
        ) GROUP BY subject"""
    for learner, drawn, has_zeros, has_others in _rows(database, learners, query):
        if learner.is_squad:
            call = "dealt()" if learner.goal.dealt else "received()"
            what = "no hit that counts for its goal" if has_others else "no hit"
            what, mend = f"{what} was reported", f"Call {call} or reward() on the agent at each hit"
        elif has_zeros:
            what, mend = "every outcome was 0", "Report what each attempt earned"
        else:
            what, mend = "no outcome was reported", "Call report() on each attempt as it ends"
        if drawn >= (100 if learner.is_squad or has_zeros else 30):
            yield Finding(
                "no_hits",
                learner.number,
                f"In {drawn:,} decisions, {what}, so there is nothing to learn from. {mend}.",
                "problem" if learner.learns else "note",
            )


def _few_decisions(database: Database, learners: Learners) -> Iterator[Finding]:
    drawn: dict[int, Counter[Family]] = defaultdict(Counter)
    query = f"SELECT subject, state, event, count(*) FROM decisions WHERE NOT {FORCED} GROUP BY ALL"
    for learner, state, event, count in _rows(database, learners, query):
        drawn[learner.number][learner.family(state, event)] += count
    # It forgets if its copies all begin alike, though more than one went on to learn something.
    query = """
        WITH lives AS (
            SELECT subject, any_value(run) AS run, arg_min(hash(families), seq) AS began,
                min(hash(families)) != max(hash(families)) AS moved, max(steps) AS steps,
                max(seconds) - min(seconds) AS seconds, bool_or(learning) AS learning
            FROM learned GROUP BY subject, thing
        ), played AS (
            SELECT subject, count(DISTINCT round) AS rounds FROM learned GROUP BY ALL
        )
        SELECT subject, if(count(DISTINCT began) = 1 AND count_if(moved) > 2, count(*), 1)
        FROM lives JOIN played USING (subject) GROUP BY subject, rounds
        HAVING bool_or(learning) AND (rounds >= 10 OR sum(seconds) >= 300 OR sum(steps) >= 10000)"""
    for learner, copies in _rows(database, learners, query):
        counts = drawn[learner.number]
        slow = [
            family
            for family, moves in learner.families.items()
            if counts[family] / copies < _TRIES_TO_LEARN * len(moves)
        ]
        if learner.learns and slow:
            yield _too_few(learner, sorted(slow, key=lambda f: (-counts[f], f)), counts, copies)


def _too_few(learner: Learner, slow: list[Family], counts: Counter[Family], copies: int) -> Finding:
    need = f"Learning takes at least {_TRIES_TO_LEARN} tries of each move."
    everywhere = len(slow) == len(learner.families)
    if copies > 1:
        message = (
            f"The {learner.kind} began afresh {copies:,} times, and made about "
            f"{counts.total() / copies:,.0f} free decisions each time. {need} Keep one "
            f"{learner.kind}, or give each new one the last one's memory()."
        )
    else:
        places = listed((f"{counts[family]:,}{place(family)}" for family in slow), most=4)
        mend = "Decide more often, or offer fewer moves."
        if learner.is_squad:
            mend = "Send these events more often, or let states share one family under [any]."
        message = f"In all this play few decisions had a choice of moves: {places}. {need} {mend}"
    return Finding("few_decisions", learner.number, message, "problem" if everywhere else "note")


def _every_frame(database: Database, learners: Learners) -> Iterator[Finding]:
    query = """
        WITH gaps AS (
            SELECT subject, event, step - lag(step) OVER turns AS gap,
                time - lag(time) OVER turns AS dt
            FROM sample WINDOW turns AS (PARTITION BY thing, agent, event ORDER BY seq)
        ), pace AS (
            SELECT subject, sum(steps) AS steps, sum(seconds) AS seconds FROM (
                SELECT subject, max(steps) AS steps, max(seconds) - min(seconds) AS seconds
                FROM learned GROUP BY subject, thing
            ) GROUP BY ALL
        )
        SELECT subject, event, count_if(gap = 1) / count(*), median(dt) FILTER (gap = 1),
            seconds >= 2 AND steps BETWEEN 20 * seconds AND 250 * seconds
        FROM gaps JOIN pace USING (subject) WHERE gap > 0 AND dt IS NOT NULL
        GROUP BY subject, event, steps, seconds HAVING count_if(gap = 1) >= 100 ORDER BY ALL"""
    for learner, event, share, dt, at_frame_rate in _rows(database, learners, query):
        # A decision on each step is right when steps are turns, however fast a bot plays them.
        if share >= 0.8 and (0 < dt <= _LONGEST_FRAME or (at_frame_rate and dt != 1)):
            yield Finding(
                "event_every_frame",
                learner.number,
                f"{share:.0%} of the decisions on {shown(event)} came one frame after the agent's "
                "last, so no move lasts long enough to be judged. Send the event once, when it "
                "happens, and not on each frame that it lasts.",
            )


def _unreported(database: Database, learners: Learners) -> Iterator[Finding]:
    # Attempts after the last one that was reported may still be open.
    query = """
        WITH tallies AS (
            SELECT subject, move, count(*) AS tried, count(*) - count(amount) AS lost
            FROM decisions JOIN (SELECT thing, max(n) AS last FROM outcomes GROUP BY ALL)
            USING (thing) LEFT JOIN (SELECT thing, n, amount FROM outcomes) USING (thing, n)
            WHERE n <= last GROUP BY ALL
        )
        SELECT subject, move, tried, lost, sum(tried) OVER whole, sum(lost) OVER whole,
            count(*) OVER whole
        FROM tallies WINDOW whole AS (PARTITION BY subject) ORDER BY ALL"""
    for learner, move, tried, lost, all_tried, all_lost, moves in _rows(database, learners, query):
        others = (all_lost - lost) / max(all_tried - tried, 1)
        if moves < 2 or lost / tried - others < 0.15:
            continue
        if bdtrc(lost - 1, all_lost, tried / all_tried) * moves < 0.002:
            yield Finding(
                "unreported_attempts",
                learner.number,
                f"{lost / tried:.0%} of {tried:,} attempts at {shown(move)} were never reported, "
                f"against {others:.0%} of the others. If those were its failures, it looks better "
                "than it is. Report every attempt, with 0 for one that misses or is cut short.",
            )


def _uncredited(database: Database, learners: Learners) -> Iterator[Finding]:
    query = """
        SELECT subject, fsum(amount) FILTER (credit = []) / fsum(amount), count_if(credit = [])
        FROM hits WHERE kind = 'dealt' AND amount > 0 GROUP BY ALL"""
    for learner, share, hits in _rows(database, learners, query):
        if hits >= 20 and share >= 1 / 3 and learner.learns:
            yield Finding(
                "uncredited_damage",
                learner.number,
                f"{share:.0%} of the damage ({hits:,} hits) followed no decision, so it taught "
                "nothing. Report each hit on the agent that chose the attack, and not on a new "
                "one from the pool. If the learner has a window, make it long enough for the hit "
                "to land.",
            )


def _dial_pinned(database: Database) -> Iterator[Finding]:
    query = """
        WITH latest AS (
            FROM strains QUALIFY row_number() OVER (PARTITION BY subject ORDER BY seq DESC) <= 10
        )
        SELECT subject, arg_max_null(pinned, seq) AS side, count(*), avg(strain), avg(target)
        FROM latest GROUP BY ALL
        HAVING count(pinned) >= 8 AND count(DISTINCT pinned) = 1 AND side IS NOT NULL"""
    for subject, side, rounds, strain, target in database.execute(query).fetchall():
        end, wanted = ("easiest", "an easier") if side == "easiest" else ("hardest", "a harder")
        if strain > target if side == "easiest" else strain < target:
            yield Finding(
                "dial_pinned",
                subject,
                f"The dial wants to go past its {end} level. Over the last {rounds} rounds, strain "
                f"was {strain:.0%} against a target of {target:.0%}. Give the game {wanted} "
                "setting for players like this one, or widen the dial's bounds.",
                "note",  # it tells of one player, and the wiring may be sound
            )
