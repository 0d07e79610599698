"""What has been learned, in a form that a designer can read."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .effects import Effects
from .experience import Experience
from .situation import Facts, worded

_NOTICEABLE = 10.0  # points of weight
HINT = "hint"


class Lesson(NamedTuple):
    """A move that is drawn clearly more than it was, in a shift of 10 points of weight or more.

    `str(lesson)` says it in a sentence.

    Attributes:
        state: Where the decision is made. Empty for an event of `[any]`, and for a `Choice`.
        event: What prompts it. Empty for a `Choice`.
        situation: The one fact under which the lesson holds, or none if it always does. A lesson
            drawn from hints has `{"hint": "highest"}`, or "lowest".
        move: The move that has gained most.
        weight: Its weight now in that situation, out of 100, at full strength.
        usual: Its designed weight; or, with a fact, its weight where that fact is unknown.
        decisions: How many judged decisions in that situation drew the move.
    """

    state: str
    event: str
    situation: dict[str, str | bool]
    move: str
    weight: float
    usual: float
    decisions: int

    def __str__(self) -> str:
        parts = [f"in {self.state}"] if self.state else []
        parts += [f"on {self.event}"] if self.event else []
        parts += [f"when {name} is {worded(value)}" for name, value in self.situation.items()]
        usual = "in general" if self.situation else "as designed"
        parts.append(
            f"{self.move} pays off: it is drawn {int(self.weight + 0.5)}% of the time, against "
            f"{int(self.usual + 0.5)}% {usual} ({self.decisions} tries)."
        )
        sentence = ", ".join(parts)
        return sentence[0].upper() + sentence[1:] if len(parts) > 1 else sentence


def strongest_first(lessons: Iterable[Lesson]) -> list[Lesson]:
    """Rounded, so that the last bit of a float never decides the order."""
    return sorted(lessons, key=lambda lesson: int((lesson.usual - lesson.weight) * 1e6))


def lessons_of(experience: Experience, state: str = "", event: str = "") -> Iterator[Lesson]:
    """At most one for "always", one for each fact, and one for hints."""
    designed, general = experience.design.weights, experience.weights(())
    cases: list[tuple[Facts, list[float], list[float], Effects]] = [
        ((), general, designed, experience.general)
    ]
    for fact, effects in experience.sorted_facts():
        cases.append(((fact,), experience.weights((fact,)), general, effects))
    if experience.hints.evidence.belief:
        # Shown on the move that has most to gain, with its hint one usual spread from the rest.
        slope, weakest = experience.hints.slope, _first_largest([-weight for weight in general])
        hints = [0.0] * len(general)
        hints[weakest] = experience.hints.spread * (1 if slope > 0 else -1)
        fact = HINT, "highest" if slope > 0 else "lowest"
        cases.append(((fact,), experience.weights((), hints), general, experience.general))
    for facts, weights, usual, effects in cases:
        # A fact that only undoes a general lesson is no news.
        gains = [max(w - max(u, d), 0.0) for w, u, d in zip(weights, usual, designed, strict=True)]
        if sum(gains) >= _NOTICEABLE:
            move = _first_largest(gains)
            name, tries = experience.moves[move], effects.tries[move]
            yield Lesson(state, event, dict(facts), name, weights[move], usual[move], tries)


def _first_largest(values: list[float]) -> int:
    """The last bit of a float never settles a tie."""
    largest = max(values)
    return next(place for place, value in enumerate(values) if value > largest - 1e-6)
