"""Finds the level at which this player feels the strain that the designer wants."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

from .._core.errors import SparringError, require_number, warn
from .._core.fields import Field, JsonObject
from .._core.files import PathLike
from .._core.formats import Format
from .._core.journals import attach
from .._core.memory import open_memory, stamp_memory
from .calibration import Calibration
from .estimate import TARGETS, Curve, Estimate
from .places import Place, Places
from .scale import MAX_NAME, Scale, Setting

if TYPE_CHECKING:
    from ..journal import Journal

DIAL_FORMAT = Format("sparring.dial", 2)
"""Version 1 lacks `calibration`. `picked` awaits a report, and `played` was the last reported."""

_OVERSHOOT = 0.15  # how far past an end the estimate may go, so that it soon comes back
_PINNED_BY, _ROUNDS_TO_SETTLE = 0.05, 5


class Dial:
    """Picks a level before each round, and moves it by the strain that the round gave.

    It draws no random numbers.

    Args:
        target: The mean strain to aim for, from 0.01 to 0.99. If strain is whether the player
            failed, this is the share of rounds that they should fail.
        presets: Two or more names, from the easiest to the hardest. If the right level lies between
            two, they take turns, a few rounds at a time.
        knobs: In place of presets: for each name, its easiest and its hardest value. If both are
            ints, so are its values.
        start: The first level, from 0 to 1.
        bounds: The lowest and the highest level to pick.
        max_step: The most that one report may move the level. Less is smoother, and slower to fit.
            Entering or leaving a place can move it by more.
        calibration: The path or the data of what `sparring levels --out` wrote. If its log had a
            knob, it sets the first level. If not, `start` is taken for the level that was played.
            Each logged level becomes a place of that name, whose offset only a hint overrules.
        memory: What `memory()` gave in an earlier run, or a save. It takes the place of `start`.
        journal: A `Journal` to tell what it does.
    """

    def __init__(
        self,
        target: float = 0.3,
        *,
        presets: Sequence[str] | None = None,
        knobs: Mapping[str, Sequence[float]] | None = None,
        start: float = 0.4,
        bounds: Sequence[float] = (0.0, 1.0),
        max_step: float = 0.25,
        calibration: PathLike | Mapping[str, Any] | None = None,
        memory: Mapping[str, Any] | None = None,
        journal: "Journal | None" = None,
    ) -> None:
        self._target = require_number("target", target, *TARGETS)
        self._scale = Scale.given(presets, knobs)
        low, high = Field(bounds, "bounds").items(2, 2)
        self._low = low.number(0, 1)
        self._high = high.number(self._low, 1)
        self._max_step = require_number("max_step", max_step, 0.001, 1)
        self._level = self._bounded(start := require_number("start", start, 0, 1))
        self._calibrate(None if calibration is None else Calibration.given(calibration))
        self._estimate = Estimate(self._level - self._lift(), self._curve.first_doubt)
        if self._calibration:
            self._estimate.skill = self._calibration.first_skill(start)
            self._level = self._bounded(self._wanted())
        self._places = Places()
        self._picked: tuple[float, str | None] | None = None
        self._played: tuple[float, str | None] | None = None
        if memory is not None:
            self._recall(open_memory(memory, "dial", DIAL_FORMAT))
        self._journal: Journal | None = None
        attach(journal, self)

    @property
    def target(self) -> float:
        """It may be changed at any time. The level follows from the next report on."""
        return self._target

    @target.setter
    def target(self, target: float) -> None:
        self._target = require_number("target", target, *TARGETS)

    @property
    def level(self) -> float:
        """What an ordinary place would get now, from 0 to 1."""
        return self._level

    @property
    def rounds(self) -> int:
        """How many have been reported."""
        return self._estimate.rounds

    @property
    def pinned(self) -> str | None:
        """The end, "easiest" or "hardest", beyond which this player needs a level. Else None."""
        if self.rounds >= _ROUNDS_TO_SETTLE:
            if self._wanted() < self._low - _PINNED_BY:
                return "easiest"
            if self._wanted() > self._high + _PINNED_BY:
                return "hardest"
        return None

    def hint(self, place: str, *, offset: float | None = None, target: float | None = None) -> None:
        """Says what is known of a place. Give your hints in every run.

        One that is unchanged keeps what was learned. With a new offset, the place is learned anew.

        Args:
            place: Its name, as given to `pick`.
            offset: How much harder than an ordinary place it is, in levels, from −1 to 1.
            target: Its own mean strain, as for a boss that should win more often.
        """
        offset = None if offset is None else require_number("offset", offset, -1, 1)
        target = None if target is None else require_number("target", target, *TARGETS)
        self._places.hint(place, offset, target)

    def pick(self, place: str | None = None) -> Setting:
        """What to play next. Until a report, asking again gives the same.

        It opens a round, so read `level` for a menu. If that round is never reported, the next pick
        replaces it.

        Args:
            place: Names a part of the game that may be harder or easier than the rest. It gets an
                offset of its own, so that a boss does not make the next corridor trivial. The dial
                remembers the last 1,000 places, and keeps hinted ones longest.
        """
        level = self._level
        if place is not None:
            known = self._places.visit(place)
            measured = self._measured(place, known)
            offset = known.offset if measured is None else measured
            level += self._lift(known.target) - self._lift() - offset
            if self._played and self._played[1] == place:
                level = self._stepped(self._played[0], level)
        again, self._picked = self._picked, (self._bounded(level), place)
        setting = self._scale.at(self._picked[0])
        if self._journal and again != self._picked:
            picked = {"level": setting.level, "place": place, "preset": setting.preset}
            self._journal._write({"type": "pick", "of": self._of, **picked})
        return setting

    def report(self, strain: float | bool) -> None:
        """How the last pick went. `strain` is from 0 to 1, or True if the player failed."""
        if type(strain).__name__ in ("bool", "bool_"):  # a comparison in NumPy gives its own kind
            strain = float(strain)
        try:
            strain = require_number("strain", strain, 0, 1)
        except SparringError as error:
            raise SparringError(f"{error} Give a share, such as lost / full health.") from None
        if self._picked is None:
            raise SparringError("There is no round to report. Call pick() before each round.")
        (level, name), estimate = self._picked, self._estimate
        known = None if name is None else self._places.visit(name)
        target = (known and known.target) or self._target
        if known and (offset := self._measured(name, known)) is not None:
            self._places.learn(None, self._curve, estimate, strain, level + offset, target)
        else:
            self._places.learn(name, self._curve, estimate, strain, level, self._target)
        wanted = min(max(self._wanted(), self._low - _OVERSHOOT), self._high + _OVERSHOOT)
        estimate.skill = wanted - self._lift()
        self._level = self._bounded(self._stepped(self._level, wanted))
        self._picked, self._played = None, self._picked
        if self._journal:
            played = {"level": level, "place": name, "strain": strain, "target": target}
            after = {"next": self._level, "pinned": self.pinned}
            self._journal._write({"type": "strain", "of": self._of, **played, **after})

    def quit(self) -> None:
        """The player walked out of the round, which counts as a failure.

        With no round open it does nothing, so a game may call it on every exit.
        """
        if self._picked is not None:
            self.report(True)

    def describe(self) -> str:
        """Where the dial stands, in a sentence for the designer."""
        setting = self._scale.at(self._level)
        hundredths = int(self._level * 100 + 0.5)
        named = "" if setting.preset is None else f" ({setting.preset})"
        level = f"Level {hundredths // 100}.{hundredths % 100:02}{named}"
        if self.pinned == "easiest":
            return f"{level} is the easiest, and still too hard. Add an easier setting."
        if self.pinned == "hardest":
            return f"{level} is the hardest, and still too easy. Add a harder setting."
        if self.rounds < _ROUNDS_TO_SETTLE:
            return f"{level}, while it gets to know this player."
        return f"{level}, after {self.rounds} rounds."

    def memory(self) -> JsonObject:
        """What it has learned of the player, as plain JSON data for the next run's `memory=`.

        It leaves out a round that is still open, so a crash is not held against the player.

        It holds no settings. After a change of `target` or `bounds`, the dial starts at the level
        that they give this player, however far that is. After a change of `presets` or `knobs`, it
        keeps its level. `start` applies only to a player who has finished no round.
        """
        return stamp_memory(
            "dial",
            {
                "level": self._level,
                # How far `max_step` has held the level back. A save has none, which counts as 0.
                "lag": abs(self._bounded(self._wanted()) - self._level),
                "estimate": self._estimate.describe(),
                **self._places.learned().describe(),
            },
        )

    def to_dict(self) -> JsonObject:
        """The settings and all that is known of the player, as plain JSON data."""
        picked, played = (
            turn and {"level": turn[0], "place": turn[1]} for turn in (self._picked, self._played)
        )
        return DIAL_FORMAT.stamp(
            {
                "target": self._target,
                **self._scale.describe(),
                "bounds": [self._low, self._high],
                "max_step": self._max_step,
                "calibration": self._calibration and self._calibration.describe(),
                "level": self._level,
                "estimate": self._estimate.describe(),
                **self._places.describe(),
                "picked": picked,
                "played": played,
            }
        )

    @classmethod
    def from_dict(
        cls,
        data: Mapping[str, Any],
        *,
        presets: Sequence[str] | None = None,
        knobs: Mapping[str, Sequence[float]] | None = None,
    ) -> Self:
        """The dial in `data`, which `to_dict` gave.

        Give today's `presets` or `knobs` to use them. If they differ from the saved ones, the level
        is kept as a first guess, with a warning.
        """
        return cls._restore(DIAL_FORMAT.open(data, "Saved dial"), presets, knobs)

    def save(self, path: PathLike) -> None:
        """Writes `to_dict` to the file at `path`, whole or not at all."""
        DIAL_FORMAT.save(path, self.to_dict())

    @classmethod
    def load(
        cls,
        path: PathLike,
        *,
        presets: Sequence[str] | None = None,
        knobs: Mapping[str, Sequence[float]] | None = None,
    ) -> Self:
        """The dial saved at `path`. `presets` and `knobs` are as for `from_dict`."""
        return cls._restore(DIAL_FORMAT.load(path), presets, knobs)

    @classmethod
    def _restore(
        cls,
        saved: Field,
        presets: Sequence[str] | None,
        knobs: Mapping[str, Sequence[float]] | None,
    ) -> Self:
        scale = None if presets is None and knobs is None else Scale.given(presets, knobs)
        with saved.blamed():
            dial = cls(
                saved["target"].value,
                start=saved["level"].number(0, 1),
                bounds=saved["bounds"].value,
                max_step=saved["max_step"].value,
            )
        dial._calibrate(Calibration.read(saved["calibration"]) if "calibration" in saved else None)
        dial._scale, dial._estimate = Scale.restore(saved), Estimate.restore(saved["estimate"])
        dial._places = Places.restore(saved)
        dial._picked, dial._played = _read_turn(saved["picked"]), _read_turn(saved["played"])
        if scale is not None and scale != dial._scale:
            warn(f"{saved.place}: the presets or knobs have changed, so its level is only a guess.")
            dial._estimate.doubt = max(dial._estimate.doubt, dial._curve.first_doubt / 2)
        dial._scale = scale or dial._scale
        return dial

    def _attach(self, journal: "Journal", name: str | None) -> None:
        fields = {"target": self._target, "bounds": [self._low, self._high], "level": self._level}
        self._journal, self._of = journal, journal._introduce("dial", name, fields)

    def _recall(self, memory: Field) -> None:
        estimate = Estimate.restore(memory["estimate"])
        self._places = Places.restore(memory).learned()
        level, lag = memory["level"].number(0, 1), memory.get("lag", 0).number(0, 1)
        if estimate.rounds:  # or else it holds only an earlier `start`
            self._estimate = estimate
            estimate.doubt = min(estimate.doubt, self._curve.first_doubt)
            # Today's settings give the goal. The level trails it by no more than it did before.
            goal = self._bounded(self._wanted())
            self._level = self._bounded(min(max(level, goal - lag), goal + lag))

    def _calibrate(self, calibration: Calibration | None) -> None:
        self._calibration = calibration
        self._curve = calibration.curve() if calibration else Curve()

    def _measured(self, name: str | None, place: Place) -> float | None:
        """A calibration's offset rests on many players, so only a hint overrules it."""
        return self._calibration.offset(name) if self._calibration and place.hint is None else None

    def _lift(self, target: float | None = None) -> float:
        return self._curve.lift(target or self._target)

    def _wanted(self) -> float:
        return self._estimate.skill + self._lift()

    def _bounded(self, level: float) -> float:
        return min(max(level, self._low), self._high)

    def _stepped(self, start: float, goal: float) -> float:
        level = min(max(goal, start - self._max_step), start + self._max_step)
        return start if self._scale.lingers(start, level, goal) else level


def _read_turn(saved: Field) -> tuple[float, str | None] | None:
    if saved.value is None:
        return None
    return saved["level"].number(0, 1), saved["place"].text(MAX_NAME) if "place" in saved else None
