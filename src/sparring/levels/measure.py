"""Measures a game's levels from a log of attempts."""

from collections.abc import Callable, Mapping
from itertools import count

from .._core.fields import JsonObject
from .._core.files import PathLike, write_text
from ..difficulty.calibration import CALIBRATION_FORMAT
from .calibrating import calibrate
from .model import fit_model
from .reader import read_attempts
from .summary import Summary, summarise


class LevelDifficulty:
    """What `measure_levels` found."""

    def __init__(self, summary: Summary) -> None:
        self._summary = summary

    def to_dict(self) -> JsonObject:
        """The figures, as `sparring levels --json` prints them.

        `levels` gives each level's `difficulty`, `interval`, `pass_rate` and `tries` (`weak`,
        `median`, `strong`), for its newest version at the knob's mean. Weak and strong are the
        10th and 90th percentiles. Findings are in `spikes`, `cliffs`, `stops` and `patches`.
        """
        summary, model = self._summary, self._summary.model
        slope_interval = model.slope_interval()
        return {
            "players": summary.players,
            "attempts": summary.attempts,
            "skill_deviation": model.fit.deviation if model.knows_spread else None,
            "slope": model.fit.slope,
            "slope_interval": slope_interval and list(slope_interval),
            "mean_knob": model.fit.knob,
            "left_out": dict(model.log.left_out),
            "levels": {
                name: _plain(level._asdict() | {"tries": level.tries._asdict()})
                for name, level in summary.levels.items()
            },
            "spikes": [spike._asdict() for spike in summary.spikes],
            "cliffs": [_plain(cliff._asdict()) for cliff in summary.cliffs],
            "stops": [stop._asdict() for stop in summary.stops],
            "patches": [_plain(patch._asdict()) for patch in summary.patches],
            "notes": [*model.log.notes, *summary.cautions],
        }

    def calibration(self) -> JsonObject:
        """The data for `Dial(calibration=...)`. Raises `SparringError` if the log gives none.

        That is so if a higher knob is not clearly harder, if the knob hardly varies within a level,
        if some levels share no player with the rest, or if under five players tried twice.
        """
        return calibrate(self._summary.model)

    def write_calibration(self, path: PathLike) -> None:
        """Writes the calibration to `path`, as JSON."""
        CALIBRATION_FORMAT.save(path, self.calibration())

    def write_report(self, path: PathLike) -> None:
        """Writes a report to `path`: one HTML page, which holds no player's id."""
        from .report import render  # Matplotlib is slow to import.

        write_text(path, render(self._summary))


def _plain(fields: JsonObject) -> JsonObject:
    return {key: list(item) if isinstance(item, tuple) else item for key, item in fields.items()}


def measure_levels(path: PathLike, *, columns: Mapping[str, str] | None = None) -> LevelDifficulty:
    """Finds how hard each level is, allowing for the skill of those who played it.

    Args:
        path: A table of attempts, or a journal.
        columns: The file's own name for each column, such as `{"player": "user_id"}`.
    """
    return LevelDifficulty(summarise_log(path, columns, lambda _stage: None))


def summarise_log(
    path: PathLike, columns: Mapping[str, str] | None, progress: Callable[[str], None]
) -> Summary:
    steps, passes = count(1), count(1)
    log = read_attempts(path, columns, lambda: progress(f"Reading: step {next(steps)} of 4"))
    return summarise(fit_model(log, lambda: progress(f"Fitting: pass {next(passes)} of about 8")))
