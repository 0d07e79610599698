"""Brings pressure in waves, after Michael Booth's talk "The AI Systems of Left 4 Dead"."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

from .._core.chance import describe_random, new_random, restore_random
from .._core.errors import require_integer, require_number, require_step
from .._core.fields import Field, JsonObject
from .._core.files import PathLike
from .._core.formats import Format
from .._core.journals import attach

if TYPE_CHECKING:
    from ..journal import Journal

PACER_FORMAT = Format("sparring.pacer", 1)
"""`length` is the most that the phase may last. `stressed` is the intensity at the last stress,
and `quiet` the time since."""
PHASES = ("build_up", "sustain", "fade", "relax")
LONGEST = 86_400
"""Any time, in seconds."""

_NUMBERS = ("peak", "calm", "linger", "cooling", "ramp", "fade")
_SPANS = ("build_up", "sustain", "relax")
_USUAL_FIGHT = 120.0
_FIRST_THREAT = 0.25
_MOST_WAVES = 1000  # in one step, so that a long one is quick however short the waves are
_TOLD_EVERY = 1.0  # a journal hears of each new phase, and otherwise this often
_SLACK = 1e-9  # five stresses of 0.2 must make a peak, and sixty frames of 1/60 a second


class Pacer:
    """Builds up until the player's intensity peaks, sustains it, lets it fade, and then relaxes.

    Times are in seconds, or whatever unit `advance` is given, and none may exceed a day. At the
    default `fight`, `linger` is 2, `cooling` 12, `ramp` 15, `build_up` (0, 60), `sustain` (3, 5),
    `fade` 20 and `relax` (30, 45).

    Args:
        fight: How long a fight lasts. Each time that is left out is a share of this, such that a
            build-up and its rest fit in one fight.
        peak: The intensity, up to 1, that ends a build-up.
        calm: The intensity that ends a fade, once the stress has stopped.
        linger: How long after a stress the intensity starts to fall.
        cooling: How long it takes to fall from 1 to 0.
        ramp: How long the threat takes to rise from 0.25 to 1 in a build-up.
        build_up: The shortest and the longest build-up. The longest ends without a peak, so that a
            player who is never stressed still gets rests.
        sustain: The shortest and the longest time at the peak. Chance picks between them.
        fade: The longest fade, so that a player who is always stressed cannot stall it.
        relax: The shortest and the longest rest. Chance picks between them.
        seed: The same seed and calls give the same waves.
        journal: A `Journal` to tell what it does.
    """

    def __init__(
        self,
        *,
        fight: float = 120.0,
        peak: float = 1.0,
        calm: float = 0.3,
        linger: float | None = None,
        cooling: float | None = None,
        ramp: float | None = None,
        build_up: Sequence[float] | None = None,
        sustain: Sequence[float] | None = None,
        fade: float | None = None,
        relax: Sequence[float] | None = None,
        seed: int | None = None,
        journal: "Journal | None" = None,
    ) -> None:
        scale = require_number("fight", fight, 2, LONGEST) / _USUAL_FIGHT

        def time(name: str, given: float | None, usual: float, least: float = 0) -> float:
            return usual * scale if given is None else require_number(name, given, least, LONGEST)

        self._peak = require_number("peak", peak, 0.01, 1)
        self._calm = require_number("calm", calm, 0, self._peak)
        self._linger, self._ramp = time("linger", linger, 2), time("ramp", ramp, 15)
        self._cooling, self._fade = time("cooling", cooling, 12, 0.001), time("fade", fade, 20)
        self._build_up = (0.0, 60 * scale) if build_up is None else _span("build_up", build_up, 1)
        self._sustain = (3 * scale, 5 * scale) if sustain is None else _span("sustain", sustain, 0)
        self._relax = (30 * scale, 45 * scale) if relax is None else _span("relax", relax, 0)
        self._random = new_random(seed)
        self._phase, self._elapsed, self._length = "build_up", 0.0, self._build_up[1]
        self._stressed = self._quiet = 0.0
        self._peaked = False
        self._journal: Journal | None = None
        attach(journal, self)

    @property
    def phase(self) -> str:
        """One of "build_up", "sustain", "fade" and "relax"."""
        return self._phase

    @property
    def intensity(self) -> float:
        """How pressed the player is, from 0 to 1."""
        return max(self._stressed - max(self._quiet - self._linger, 0.0) / self._cooling, 0.0)

    @property
    def threat(self) -> float:
        """How much to throw at the player now, from 0 to 1. It is 0 in a fade and in a rest."""
        if self._phase == "build_up" and self._elapsed < self._ramp:
            return _FIRST_THREAT + (1 - _FIRST_THREAT) * self._elapsed / self._ramp
        return 1.0 if self._phase in ("build_up", "sustain") else 0.0

    def tokens(self, most: int) -> int:
        """How many enemies may attack at once now: `most` at the peak, and 1 in a rest.

        Give it to `limit` as `at_once`, so that a rest thins the attack and empties no room.
        """
        return 1 + int((require_integer("most", most, 1, 10**6) - 1) * self.threat + 0.5 + _SLACK)

    def stress(self, amount: float) -> None:
        """Reports a hit, a near miss or an enemy close by. An `amount` of 1 is a peak's worth."""
        if require_number("stress", amount, 0) > 0:
            self._stressed, self._quiet = min(self.intensity + float(amount), 1.0), 0.0
            if self._phase == "build_up" and self._stressed >= self._peak - _SLACK:
                self._peaked = True
                self.advance(0)

    def advance(self, dt: float) -> None:
        """Moves the clock on by `dt` seconds. One long step gives the same as many short ones.

        A negative step counts as 0. The longest is a day, or 1,000 waves if that is less.
        """
        wave = self._build_up[1] + self._sustain[0] + self._relax[0]
        dt = require_step(dt, min(_MOST_WAVES * wave, LONGEST))
        phase, step = self._phase, dt
        while (left := self._time_left()) <= dt + _SLACK:
            self._quiet += left
            dt = max(dt - left, 0.0)
            self._begin(PHASES[(PHASES.index(self._phase) + 1) % len(PHASES)])
        self._elapsed += dt
        self._quiet += dt
        if self._journal:
            self._clock += step
            if phase != self._phase or self._clock - self._told >= _TOLD_EVERY - _SLACK:
                self._tell(self._journal)

    def to_dict(self) -> JsonObject:
        """The settings and the present moment, as plain JSON data."""
        times = {name: getattr(self, f"_{name}") for name in _NUMBERS}
        spans = {name: list(getattr(self, f"_{name}")) for name in _SPANS}
        return PACER_FORMAT.stamp(
            {
                "settings": times | spans,
                "phase": self._phase,
                "elapsed": self._elapsed,
                "length": self._length,
                "stressed": self._stressed,
                "quiet": self._quiet,
                "peaked": self._peaked,
                "random": describe_random(self._random),
            }
        )

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """The pacer in `data`, which `to_dict` gave."""
        return cls._restore(PACER_FORMAT.open(data, "Saved pacer"))

    def save(self, path: PathLike) -> None:
        """Writes `to_dict` to the file at `path`, whole or not at all."""
        PACER_FORMAT.save(path, self.to_dict())

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """The pacer saved at `path`."""
        return cls._restore(PACER_FORMAT.load(path))

    @classmethod
    def _restore(cls, saved: Field) -> Self:
        settings = saved["settings"].only(_NUMBERS + _SPANS)
        given: dict[str, Any] = {name: settings[name].number() for name in _NUMBERS}
        given |= {name: settings[name].numbers(2, 0, LONGEST) for name in _SPANS}
        with settings.blamed():
            pacer = cls(**given)
        pacer._phase = saved["phase"].choice("phase", PHASES)
        pacer._elapsed = saved["elapsed"].number(0, LONGEST)
        pacer._length = saved["length"].number(0, LONGEST)
        pacer._stressed, pacer._quiet = saved["stressed"].number(0, 1), saved["quiet"].number(0)
        pacer._peaked = saved["peaked"].flag()
        restore_random(pacer._random, saved["random"])
        return pacer

    def _attach(self, journal: "Journal", name: str | None) -> None:
        self._journal, self._clock = journal, 0.0
        self._of = journal._introduce("pacer", name, {"peak": self._peak, "calm": self._calm})
        self._tell(journal)

    def _tell(self, journal: "Journal") -> None:
        self._told = self._clock
        now = {"phase": self._phase, "intensity": self.intensity, "threat": self.threat}
        journal._write({"type": "pace", "of": self._of, "time": self._clock, **now})

    def _time_left(self) -> float:
        """Until this phase ends, if no more stress comes."""
        left = self._length - self._elapsed
        if self._phase == "build_up" and self._peaked:
            left = self._build_up[0] - self._elapsed
        elif self._phase == "fade":
            cooled = self._linger + max(self._stressed - self._calm, 0.0) * self._cooling
            left = min(left, cooled - self._quiet)
        return max(left, 0.0)

    def _begin(self, phase: str) -> None:
        self._phase, self._elapsed, self._peaked = phase, 0.0, False
        if phase in ("sustain", "relax"):
            shortest, longest = self._sustain if phase == "sustain" else self._relax
            self._length = shortest + (longest - shortest) * self._random.random()
        else:
            self._length = self._fade if phase == "fade" else self._build_up[1]


def _span(name: str, span: object, least_longest: float) -> tuple[float, float]:
    first, second = Field(span, f"{name} (shortest, longest)").items(2, 2)
    shortest = first.number(0, LONGEST)
    return shortest, second.number(max(shortest, least_longest), LONGEST)
