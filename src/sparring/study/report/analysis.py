"""Every figure in the report, as one JSON object.

Versions and questions go by their names in `study.toml`, and a figure that the answers cannot give
is null. Shares are tested against one half. Until the planned number have finished, no pair is
`decided`.
"""

from dataclasses import asdict

from ..._core.fields import JsonObject
from ..._core.formats import Format
from ..design import Design
from ..results import Results, count_doubts
from ..statistics.agreement import metric_agreement
from ..statistics.efficiency import upgrades
from ..statistics.power import plan_power
from ..statistics.preference import Preference, fit_preference
from ..statistics.tally import Tally
from ..statistics.verdict import reach_verdict
from .cautions import find_cautions
from .event_log import summarise_log
from .hypotheses import weigh_hypotheses
from .participation import summarise_participation
from .published import published_figures
from .questions import summarise_background, summarise_question, tally_votes

_FORMAT = Format("sparring.study-report", 1)


def analyse(results: Results) -> JsonObject:
    design = results.design
    tally = tally_votes(results, design.primary)
    model = fit_preference(tally) if len(tally.groups()) == 1 else None
    verdict = _verdict(results, tally)
    questions = {each.id: summarise_question(results, each) for each in design.questions}
    is_arena = design.template == "arena"
    interim = verdict["outcome"] == "interim"
    return _FORMAT.stamp(
        {
            "title": design.title,
            "rehearsal": results.rehearsal,
            "verdict": verdict,
            "cautions": find_cautions(results, tally),
            "versions": _versions(results),
            "hours_source": design.hours_source,
            "primary": design.primary,
            "preference": _preference(model) if model else None,
            "efficiency": _efficiency(design, model) if model else None,
            "agreement": _agreement(results, tally),
            "questions": questions,
            "hypotheses": weigh_hypotheses(questions, interim=interim) if is_arena else [],
            "published": published_figures() if is_arena else None,
            "event_log": summarise_log(results),
            "outside_matches": count_doubts(design, results.outside_matches),
            "participants": summarise_participation(results),
            "background": {q.id: summarise_background(results, q) for q in design.background},
            "power": plan_power(design.planned, len(design.versions)).to_dict(),
        }
    )


def _verdict(results: Results, tally: Tally) -> JsonObject:
    labels = {version.id: version.label for version in results.design.versions}
    finished, planned = len(results.participants), results.design.planned
    reached = reach_verdict(tally, labels, finished=finished, planned=planned)
    if results.later:
        note = (
            f"This rests on the planned number of finishers, {planned:,}. "
            f"{len(results.later):,} more finished later, and cannot change it."
        )
        reached = reached._replace(detail=f"{reached.detail} {note}")
    verdict = reached.to_dict()
    if results.rehearsal:
        verdict["text"] = f"Rehearsal, with made-up answers. {verdict['text']}"
    return verdict


def _versions(results: Results) -> JsonObject:
    letters = {first: order[0] for order, (first, _) in results.design.orders.items()}
    interest = {
        version: {**asdict(each), "interval": list(each.interval), "players": list(each.players)}
        for version, each in results.interest.items()
    }
    return {
        version.id: {
            "letter": letters[version.id],
            "label": version.label,
            "hours": version.hours,
            "interest": interest.get(version.id),
        }
        for version in results.design.versions
    }


def _preference(model: Preference) -> JsonObject:
    order = model.order_effect
    return {
        **model.to_dict(),
        "chances": {name: each.as_chance().to_dict() for name, each in model.strengths.items()},
        "first_chance": order.as_chance().to_dict() if order else None,
        "tie_chance": model.tie_chance,
    }


def _efficiency(design: Design, model: Preference) -> JsonObject | None:
    hours = {version.id: version.hours for version in design.versions if version.hours is not None}
    steps = upgrades(model, hours)
    if not steps:
        return None
    cheapest = steps[0].cheaper
    return {
        "cheapest": cheapest,
        "chances": {name: model.lead(name, cheapest).as_chance().to_dict() for name in hours},
        "upgrades": [step.to_dict() for step in steps],
    }


def _agreement(results: Results, tally: Tally) -> JsonObject | None:
    measured = results.interest
    interest = {name: measured[name].interest for name in tally.versions if name in measured}
    return metric_agreement(tally, interest) if len(interest) > 1 else None
