"""One choice that learns, for a game that has its own behaviour tree or state machine."""

from collections.abc import Callable, Collection, Mapping
from math import fsum
from typing import TYPE_CHECKING, Any, Self

from .._core.chance import describe_random, new_random, restore_random
from .._core.errors import SparringError, require_number, shown
from .._core.fields import Field, JsonObject
from .._core.files import PathLike
from .._core.formats import Format
from .._core.journals import attach
from .._core.memory import open_memory, stamp_memory
from .controls import Keep, checked_learning, checked_strength, limit_change, warn_of_drops
from .design import draw
from .experience import Experience
from .family import excluded_names
from .hints import Hints, checked_hints
from .lessons import Lesson, lessons_of, strongest_first
from .limits import Limits, Usage, read_limits
from .outcomes import bounded
from .rulebook import MAX_STATES, MAX_WEIGHT
from .situation import MAX_NAME, FactChecker, Facts, Situation, with_last_move
from .tap import Tap, why_barred

if TYPE_CHECKING:
    from ..journal import Journal

CHOICE_FORMAT = Format("sparring.choice", 2)
"""Version 1 has only `weights`, `floor`, `experience` and `random`."""
_LIMITS = ("at_once", "in_a_row")  # a cooldown would need a clock


class Attempt:
    """One pick of a `Choice`. An attempt that is never reported teaches nothing.

    Args:
        move: What to do. It stays as an attribute.
        learn: Is given the outcome. `Choice.pick` supplies it.
    """

    __slots__ = ("_learn", "move")

    def __init__(self, move: str, learn: Callable[[float], object]) -> None:
        self.move = move
        self._learn: Callable[[float], object] | None = learn

    def report(self, outcome: float) -> None:
        """Says, once, how it went. `outcome` is in any unit, and more is better. Report 0 too."""
        outcome = bounded(require_number("An outcome", outcome))
        if self._learn is None:
            raise SparringError(
                f"This attempt at {shown(self.move)} has been reported. "
                "Add up its outcome, and report it once."
            )
        learn, self._learn = self._learn, None
        learn(outcome)

    def __repr__(self) -> str:
        return f"<Attempt: {self.move}>"


class Choice:
    """Draws one of a few moves, and learns as a `Tactician` does which pays off in each situation.

    Args:
        weights: The designer's weight for each move, on any scale. 0 switches a move off.
        floor: No move falls below this many points of 100, or below half its designed share.
        seed: The same seed and calls give the same picks.
        limits: By move, as for `limit`: `{"rush": {"in_a_row": 2}}`.
        memory: What `memory()` or `to_dict()` gave in an earlier run, to start from.
        journal: A `Journal` to tell what it does.
    """

    def __init__(
        self,
        weights: Mapping[str, float],
        *,
        floor: float = 5.0,
        seed: int | None = None,
        limits: Mapping[str, Mapping[str, int]] | None = None,
        memory: Mapping[str, Any] | None = None,
        journal: "Journal | None" = None,
    ) -> None:
        self._given = _read_weights(Field(weights, "The weights of a Choice"))
        total = fsum(self._given.values())
        designed = {move: 100 * w / total for move, w in sorted(self._given.items()) if w}
        self._experience = Experience(designed, require_number("floor", floor, 0, 25))
        self._limits = Limits({}, self._given, "move", _LIMITS)
        self._limits.change(Field({} if limits is None else limits, "Limits"))
        self._usage, self._facts, self._random = Usage(), FactChecker(), new_random(seed)
        self._strength, self._learning = 1.0, True
        self._last_move: str | None = None
        self._tap: Tap | None = None
        self._picks = 0
        if memory is not None:
            self._remember(open_memory(memory, "choice", CHOICE_FORMAT))
        attach(journal, self)

    @property
    def strength(self) -> float:
        """1 uses all that is learned, 0 the design, and -1 what the player handles best."""
        return self._strength

    @strength.setter
    def strength(self, strength: float) -> None:
        self._strength = checked_strength(strength)

    @property
    def learning(self) -> bool:
        """If false, an attempt that is picked or reported now teaches nothing."""
        return self._learning

    @learning.setter
    def learning(self, learning: bool) -> None:
        self._learning = checked_learning(learning)

    def limit(
        self,
        move: str,
        *,
        at_once: int | Keep | None = Keep.KEEP,
        in_a_row: int | Keep | None = Keep.KEEP,
    ) -> None:
        """Changes the limits on `move` that are given. None lifts one.

        Args:
            move: One of the moves.
            at_once: How many attempts at it may be open together, until they are reported.
            in_a_row: How many times running it may be picked.
        """
        self._limits.change(limit_change(move, at_once=at_once, in_a_row=in_a_row))

    def pick(
        self,
        situation: Situation | None = None,
        *,
        exclude: Collection[str] = (),
        hints: Hints | None = None,
    ) -> Attempt:
        """Draws a move. It must give one, so limits give way if they would leave none.

        Any number of attempts may be open at once.

        Args:
            situation: A few facts, each a name with text, true or false.
            exclude: Moves that are not possible just now.
            hints: Your own estimate of how good each move is just now, in any unit.
        """
        experience, limits, taught = self._experience, self._limits, self._learning
        allowed = self._allowed(exclude) if exclude or limits.by_move else None
        given, values = self._checked(situation, hints)
        facts = with_last_move(given, self._last_move)
        odds = experience.weights(facts, values, allowed, self._sway())
        number = draw(odds, self._random.random())
        move = self._last_move = experience.moves[number]
        limits.note(move, experience.moves, self._usage)
        limits.holding[move] += 1
        tap, pick, self._picks = self._tap, self._picks, self._picks + 1
        if tap:
            barred = None
            if allowed:
                excluded = excluded_names(exclude or (), self._given, "move")
                barred = why_barred(experience.moves, allowed, excluded)
            tap.decision({"n": pick, "move": move}, experience.moves, odds, given, values, barred)

        def learn(outcome: float) -> None:
            limits.holding[move] -= 1
            if taught and self._learning:
                experience.learn(number, odds, facts, values, outcome)
            if tap:
                tap.outcome(pick, outcome)

        return Attempt(move, learn)

    def weights(
        self, situation: Situation | None = None, *, hints: Hints | None = None
    ) -> dict[str, float]:
        """The present weights, given `situation` and `hints`, summing to 100."""
        weights = self._experience.weights(*self._checked(situation, hints), None, self._sway())
        now = dict(zip(self._experience.moves, weights, strict=True))
        return {move: now[move] for move in self._given if move in now}

    def lessons(self) -> list[Lesson]:
        """What it has learned, strongest first."""
        return strongest_first(lessons_of(self._experience))

    def memory(self) -> JsonObject:
        """Only what has been learned, as plain JSON data, for a later run's `memory=`."""
        return stamp_memory("choice", {"experience": self._experience.describe()})

    def to_dict(self) -> JsonObject:
        """The choice as plain JSON data. Attempts that are open are not part of it."""
        return CHOICE_FORMAT.stamp(
            {
                "weights": dict(self._given),
                "floor": self._experience.design.floor,
                "strength": self._strength,
                "learning": self._learning,
                "limits": {move: dict(limit) for move, limit in self._limits.changes.items()},
                "usage": self._usage.describe(),
                "last_move": self._last_move,
                "experience": self._experience.describe(),
                "random": describe_random(self._random),
            }
        )

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], weights: Mapping[str, float] | None = None) -> Self:
        """The choice in `data`, from `to_dict`. Given edited `weights`, it keeps what applies."""
        return cls._restore(CHOICE_FORMAT.open(data, "Saved choice"), weights)

    def save(self, path: PathLike) -> None:
        """Writes `to_dict` to the file at `path`, whole or not at all."""
        CHOICE_FORMAT.save(path, self.to_dict())

    @classmethod
    def load(cls, path: PathLike, weights: Mapping[str, float] | None = None) -> Self:
        """The choice saved at `path`. Given edited `weights`, it keeps what still applies."""
        return cls._restore(CHOICE_FORMAT.load(path), weights)

    def _attach(self, journal: "Journal", name: str | None) -> None:
        experience = self._experience
        designed = dict(zip(experience.moves, experience.design.weights, strict=True))
        fields = {"weights": designed, "floor": experience.design.floor}
        self._tap = Tap(journal, journal._introduce("choice", name, fields), self._summary)
        self._tap.sum_up()

    def _summary(self) -> JsonObject:
        weights = dict(zip(self._experience.moves, self._experience.weights(()), strict=True))
        return {
            "strength": self._strength,
            "learning": self._learning,
            "families": [{"state": "", "event": "", "weights": weights}],
            "lessons": [lesson._asdict() for lesson in self.lessons()],
        }

    def _sway(self) -> float:
        return 0.0 if self._tap and self._tap.journal._designed else self._strength

    def _allowed(self, exclude: Collection[str]) -> list[bool] | None:
        moves, excluded = self._experience.moves, excluded_names(exclude or (), self._given, "move")
        possible = [move not in excluded for move in moves]
        if not any(possible):
            raise SparringError("Every move is excluded. Leave at least one.")
        free = [not (m in excluded or self._limits.blocks(m, self._usage)) for m in moves]
        allowed = free if any(free) else possible
        return None if all(allowed) else allowed

    def _checked(
        self, situation: Situation | None, hints: Hints | None
    ) -> tuple[Facts, list[float] | None]:
        facts = () if situation is None else self._facts.check(situation)
        if hints is None:
            return facts, None
        return facts, checked_hints(hints, self._experience.moves, self._given, "move")

    def _remember(self, saved: Field) -> None:
        gone = set(self._experience.restore(saved["experience"])) - set(self._experience.moves)
        warn_of_drops(saved, "the moves have", [shown(move) for move in sorted(gone)])

    @classmethod
    def _restore(cls, saved: Field, weights: Mapping[str, float] | None) -> Self:
        original = _read_weights(saved["weights"])
        choice = cls(original if weights is None else weights, floor=saved["floor"].number(0, 25))
        saved["experience"]["general"].only([move for move, weight in original.items() if weight])
        restore_random(choice._random, saved["random"])
        if saved["version"].integer() > 1:
            choice._strength = saved["strength"].number(-1, 1)
            choice._learning = saved["learning"].flag()
            read_limits(saved["limits"], original, "move", _LIMITS)
            choice._limits.restore(saved["limits"])
            choice._usage.restore(saved["usage"], 0.0)
            if "last_move" in saved:
                choice._last_move = saved["last_move"].choice("move", original)
        choice._remember(saved)
        return choice


def _read_weights(table: Field) -> dict[str, float]:
    for move in table.value if isinstance(table.value, Mapping) else ():
        if not (isinstance(move, str) and move.isprintable() and 0 < len(move) <= MAX_NAME):
            raise table.error(f"{shown(move)} cannot be a move. Use 1 to {MAX_NAME} characters.")
    weights = {move: weight.number(0, MAX_WEIGHT) for move, weight in table.entries().items()}
    if not any(weights.values()) or len(weights) > MAX_STATES:
        raise table.error(f'give 1 to {MAX_STATES:,} moves a weight above 0, as in {{"rush": 60}}.')
    return {move: weight and max(weight, 1 / MAX_WEIGHT) for move, weight in weights.items()}
