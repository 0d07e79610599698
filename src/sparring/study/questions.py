"""The kinds of question. A new one is a class here, and an entry in the page's `questions.js`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from .._core.fields import Field, JsonObject

Answer = bool | int | str

COMPARISONS = ("first", "second", "tie")
RATINGS = range(1, 6)
NEUTRAL_RATING = 3
LONGEST_TEXT = 5000


class Options(NamedTuple):
    """The list that a kind takes in `study.toml`."""

    key: str
    fewest: int
    most: int
    usual: tuple[str, ...] = ()


class Layout(NamedTuple):
    """A kind's wording in the report. Jinja fragments are filled from the report's JSON."""

    brief: str
    """A summary, in a line."""
    title: str = ""
    """Of its table by version. A kind without one has its answers quoted in full."""
    caption: str = ""
    scale: str = ""
    figure: str = "{{ share | percent }}"
    """A summary in that table, above its `basis`. If this is empty, `brief` stands there."""
    basis: str = "{{ count }} of {{ total }}"
    pair_columns: tuple[tuple[str, str], ...] = ()
    """Each heading, with its cell for a pair of versions."""
    pair_caption: str = ""


@dataclass(frozen=True)
class Question:
    """Its methods suit a kind whose answers are words, picked from `allowed`."""

    id: str
    text: str
    per_version: bool = False
    """Asked once about each of the two versions played."""
    required: bool = True
    options: tuple[str, ...] = ()

    kind: ClassVar[str]
    hint: ClassVar[str] = ""
    """What a new `study.toml` says of the kind."""
    layout: ClassVar[Layout]
    takes: ClassVar[Options | None] = None
    usually_required: ClassVar[bool] = True
    compares: ClassVar[bool] = False
    """The answer is a vote between the two versions played."""
    groups: ClassVar[bool] = False
    """The answer can be a participant's category."""
    widest_gap: ClassVar[int] = 0
    """How far apart two answers can be, if they are numbers."""

    @property
    def positions(self) -> tuple[int, ...]:
        """The matches that it is asked about, or 0 if it is asked once."""
        return (1, 2) if self.per_version else (0,)

    def allowed(self) -> Sequence[Answer]:
        return self.options

    def checked(self, value: Field) -> Answer:
        return value.choice("answer", [*map(spelled, self.allowed())])

    def examples(self, participant: int) -> Sequence[Answer]:
        """What a scripted participant draws from."""
        return self.allowed()

    def legend(self) -> str:
        """The possible answers, for the codebook."""
        return " | ".join(map(spelled, self.allowed()))

    def summarise(self, answers: Sequence[Answer]) -> JsonObject:
        counts = dict.fromkeys(map(spelled, self.allowed()), 0) | Counter(map(spelled, answers))
        return {"total": len(answers), "counts": counts}


class YesNo(Question):
    kind = "yes_no"
    groups = True
    widest_gap = 1
    layout = Layout(
        brief="{{ share | percent }} said yes ({{ count }} of {{ total }})",
        title="yes-or-no questions",
        caption="The share who said yes.",
        pair_columns=(
            ("Yes only for one", "{{ higher }} to {{ lower }}"),
            ("People", "{{ total }}"),
        ),
        pair_caption="Among people who played both, how many said yes only for the version named "
        "first, and only for the other.",
    )

    def checked(self, value: Field) -> Answer:
        return value.flag()

    def allowed(self) -> Sequence[Answer]:
        return True, False

    def summarise(self, answers: Sequence[Answer]) -> JsonObject:
        from .statistics.exact import Share  # SciPy is slow to import, and only reports need it

        return Share(sum(map(bool, answers)), len(answers)).to_dict()


class Rating(Question):
    kind = "rating"
    hint = "1 to 5; `ends` words the two ends"
    takes = Options("ends", 2, 2, ("Strongly disagree", "Strongly agree"))
    widest_gap = RATINGS[-1] - RATINGS[0]
    layout = Layout(
        brief="mean {{ mean | fixed }} (n&nbsp;=&nbsp;{{ total }}"
        "{% if interval %}, 95% interval {{ interval | span }}{% endif %})",
        title="ratings",
        caption="The mean on a scale of 1 to 5, with the standard deviation in brackets.",
        scale="1 = {{ options[0] }}, 5 = {{ options[-1] }}",
        figure="{{ mean | fixed }}{% if deviation is not none %} "
        '<span class="spread">({{ deviation | fixed }})</span>{% endif %}',
        basis="n = {{ total }}",
        pair_columns=(
            (
                "Mean difference",
                "{{ mean | fixed }}{% if interval %}<small>{{ interval | span }}</small>"
                "{% endif %}",
            ),
            ("People", "{{ total }}"),
        ),
        pair_caption="Each person’s rating of the version named first, less their rating of the "
        "other, with the 95% interval.",
    )

    def checked(self, value: Field) -> Answer:
        return value.integer(RATINGS[0], RATINGS[-1])

    def allowed(self) -> Sequence[Answer]:
        return RATINGS

    def legend(self) -> str:
        return "1 ({}) to 5 ({})".format(*self.options)

    def summarise(self, answers: Sequence[Answer]) -> JsonObject:
        from .statistics.exact import describe, sign_flip_test

        ratings = [int(answer) for answer in answers]
        return {
            **describe(ratings, within=(RATINGS[0], RATINGS[-1])),
            "counts": {str(rating): ratings.count(rating) for rating in RATINGS},
            "p_value": sign_flip_test([rating - NEUTRAL_RATING for rating in ratings]),
        }


class Comparison(Question):
    kind = "comparison"
    hint = "the first game, the second, or no difference"
    compares = True
    layout = Layout(
        brief="",  # it is always shown by version
        title="comparisons",
        caption="Of the people who played a version, the share who chose it over the other that "
        "they played.",
        pair_columns=(
            (
                "Chosen by",
                "{{ wins }} to {{ losses }}{% if ties %}<small>{{ ties }} tied</small>{% endif %}",
            ),
            (
                "Share",
                "{{ share | percent }}{% if wins or losses %}"
                "<small>{{ interval | map('percent') | join(' to ') }}</small>{% endif %}",
            ),
        ),
        pair_caption="The share is that of the version named first, with its 95% interval.",
    )

    def allowed(self) -> Sequence[Answer]:
        return COMPARISONS

    def examples(self, participant: int) -> Sequence[Answer]:
        return "first", "second", *COMPARISONS  # ties are the rarest


class Choice(Question):
    kind = "choice"
    hint = "one of `options`"
    takes = Options("options", 2, 300)
    groups = True
    layout = Layout(
        brief="{% for option, count in counts.items() %}"
        "{{ option }}&nbsp;({{ count }}){% if not loop.last %}<br>{% endif %}{% endfor %}",
        title="choices",
        caption="How many chose each option.",
        figure="",
    )


class Text(Question):
    kind = "text"
    hint = f"free text, up to {LONGEST_TEXT:,} characters"
    usually_required = False
    layout = Layout(brief="{{ total }} answered; see the export")

    def checked(self, value: Field) -> Answer:
        return value.text(LONGEST_TEXT)

    def examples(self, participant: int) -> Sequence[Answer]:
        return [f"A made-up comment from scripted participant {participant}."]

    def legend(self) -> str:
        return "free text"

    def summarise(self, answers: Sequence[Answer]) -> JsonObject:
        written = [text for answer in answers if (text := str(answer).strip())]
        return {"total": len(written), "answers": written}


KINDS: dict[str, type[Question]] = {
    each.kind: each for each in (Comparison, Rating, YesNo, Choice, Text)
}
"""In the order of the report's tables."""


def spelled(answer: Answer) -> str:
    """Needs no question, since a pilot's may have been changed or removed."""
    return ("yes" if answer else "no") if isinstance(answer, bool) else str(answer)
