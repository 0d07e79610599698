"""What the enemies have learned, in a player's words.

A lesson shows what they now do. It does not prove that this pays.
"""

from collections.abc import Mapping
from typing import NamedTuple

from ..rules import Squad

_NOTABLE_GAIN = 10
_USUALLY = 50

_EVENTS = {
    "player_far": "{you} keep{s} {own} distance",
    "player_near": "{you} get{s} close",
    "player_lost": "{you} slip{s} out of sight",
    "badly_hurt": "{you} hurt{s} them badly",
    "help_called": "one shouts for help",
    "timeout": "time drags on",
}
_EVENTS_WITH_FACTS: dict[tuple[str, str | bool], dict[str, str]] = {
    ("footwork", "charging"): {
        "player_far": "{you} charge{s} from afar",
        "player_near": "{you} charge{s} in close",
    },
    ("footwork", "dodging"): {
        "player_far": "{you} dodge{s} about at a distance",
        "player_near": "{you} dodge{s} about up close",
    },
    ("footwork", "still"): {
        "player_far": "{you} stand{s} still at a distance",
        "player_near": "{you} stand{s} still up close",
    },
    ("range", "mid"): {"player_far": "{you} stay{s} just out of reach"},
    ("range", "long"): {"player_far": "{you} stay{s} far away"},
}
_FACTS: dict[tuple[str, str | bool], str] = {
    ("footwork", "charging"): "{you} {are} charging",
    ("footwork", "dodging"): "{you} {are} dodging",
    ("footwork", "still"): "{you} stand{s} still",
    ("bubble", True): "{your} bubble is up",
    ("bubble", False): "{your} bubble is down",
    ("range", "mid"): "{you} {are} at mid range",
    ("range", "long"): "{you} {are} far away",
}
_MOVES = {
    "patrol": "walk on",
    "call_help": "shout for help",
    "assist": "come to help",
    "run_to_player": "rush {you}",
    "attack_long": "fire a volley",
    "attack_short": "lunge at {you}",
    "shield": "raise a bubble",
    "hide": "run for cover",
}


class Subject(NamedTuple):
    """The player as a sentence names them: a person is "you", and a bot has its name."""

    bot: str | None = None

    def say(self, text: str) -> str:
        """Fills in each word in braces. Any other braces, as in a stored fact, stay as they are."""
        forms = {
            "{You}": ("You", self.bot),
            "{you}": ("you", self.bot),
            "{your}": ("your", f"{self.bot}’s"),
            "{own}": ("your", "its"),
            "{are}": ("are", "is"),
            "{s}": ("", "s"),
        }
        for blank, (for_person, for_bot) in forms.items():
            text = text.replace(blank, str(for_bot) if self.bot else for_person)
        return text


YOU = Subject()


class Gain(NamedTuple):
    """A move that has grown more likely. The weights are in percent."""

    state: str
    event: str
    situation: Mapping[str, str | bool]
    move: str
    usual: float
    weight: float

    @property
    def habit(self) -> tuple[object, ...]:
        """What it is about, whatever the weights."""
        return self.state, self.event, self.situation, self.move

    @property
    def words(self) -> str:
        return self.about(YOU)

    def about(self, who: Subject) -> str:
        occasion = _EVENTS.get(self.event, f"“{_spoken(self.event)}” happens")
        for fact in self.situation.items():
            joined = _EVENTS_WITH_FACTS.get(fact, {}).get(self.event)
            occasion = joined or f"{occasion} and {_clause(*fact)}"
        # Patrolling is what they do between other things, and an event of [any] has no state.
        doing = "" if self.state in ("patrol", "") else f" as they {_verb(self.state)}"
        move = "keep it up" if self.move == self.state != "patrol" else _verb(self.move)
        if (self.event, move) == ("player_lost", "rush {you}"):
            move = "hunt {you} down"
        often = "" if self.weight >= _USUALLY else " more often"
        return who.say(f"When {occasion}{doing}, they now {move}{often}.")


def gains(squad: Squad, learner: str, count: int | None = None) -> list[Gain]:
    """The strongest first, with no two about the same move on the same event."""
    chosen: dict[tuple[str, str], Gain] = {}
    for gain in _lessons(squad) if learner == "tactician" else _changed_weights(squad):
        if gain.weight - gain.usual >= _NOTABLE_GAIN:
            chosen.setdefault((gain.event, gain.move), gain)
    return list(chosen.values())[:count]


def _lessons(squad: Squad) -> list[Gain]:
    return [Gain(*(getattr(lesson, name) for name in Gain._fields)) for lesson in squad.lessons()]


def _changed_weights(squad: Squad) -> list[Gain]:
    """For the learners that draw no lessons of their own."""
    changes = [
        Gain(state, event, {}, move, designed, squad.weights(state, event)[move])
        for state, event in squad.rulebook.families
        for move, designed in squad.rulebook.weights(state, event).items()
    ]
    return sorted(changes, key=lambda gain: gain.usual - gain.weight)


def _clause(name: str, value: str | bool) -> str:
    if name == "last_move":
        return f"their last answer was to {_verb(str(value))}"
    # A memory is the browser's to keep, so it may hold facts that this arena never gives.
    return _FACTS.get((name, value), f"“{_spoken(name)}” is “{value}”")


def _verb(state: str) -> str:
    return _MOVES.get(state, f"try “{_spoken(state)}”")


def _spoken(name: str) -> str:
    return name.replace("_", " ")
