"""Who took part, in which order, and who is left out."""

from collections import Counter
from dataclasses import asdict

from ..._core.fields import JsonObject
from ..results import Results


def summarise_participation(results: Results) -> JsonObject:
    design = results.design
    return {
        "planned": design.planned,
        "first_planned": results.first_planned,
        "finished": len(results.participants),
        "in_progress": results.in_progress,
        "pilots": results.pilots,
        "deleted": results.deleted,
        "dropped_out": len(results.dropped_out),
        "dropped_out_by_phase": dict(Counter(visit.phase for visit in results.dropped_out)),
        "excluded": [asdict(visit) for visit in results.excluded],
        "category": design.category or None,
        "orders": {order: _order(results, order) for order in design.orders},
    }


def _order(results: Results, order: str) -> JsonObject:
    first, second = results.design.orders[order]
    finished = [person for person in results.participants if person.order == order]
    categories = Counter(person.category for person in finished if person.category)
    return {
        "first": first,
        "second": second,
        "finished": len(finished),
        "dropped_out": sum(visit.order == order for visit in results.dropped_out),
        "excluded": sum(visit.order == order for visit in results.excluded),
        "categories": dict(sorted(categories.items())),
    }
