"""The interest of a play log: of all its games, of each version, and their differences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from .._core.errors import SparringError, shown, warn
from .._core.fields import JsonObject
from .._core.files import PathLike, write_text
from .advice import Advice, advise
from .cautions import find_cautions
from .comparison import compare
from .limits import Limits
from .log_findings import LogFindings
from .log_format import require_cell_size
from .log_options import log_options

if TYPE_CHECKING:
    from .log_reader import PlayLog


@dataclass(frozen=True)
class LogInterest(LogFindings):
    """What `measure_log` found.

    `differences` has an entry for each pair of versions: the `figures` of `version` minus those of
    `baseline`, their `intervals`, and whether the gap in interest is `clear`. Both are scored on
    the same number of `games`, so it need not equal the gap between their own figures. The
    intervals of all pairs hold at once, with 95% confidence.
    """

    _log: "PlayLog" = field(repr=False, compare=False)

    @property
    def plane(self) -> str:
        """The two axes that were taken as the ground, such as "xz"."""
        return self._log.plane

    def advice(self, version: str = "") -> Advice:
        """Which term holds down the score of `version`, or of the whole log, and what helps.

        It is a pair of texts: `finding` and `remedy`.
        """
        if version:
            return advise(self.versions[version], self._log.versions[version].episodes)
        return advise(self.overall, self._log.episodes)

    def to_dict(self) -> JsonObject:
        """All that was found, as `sparring interest --json` prints it.

        The top level has the keys of `Interest.to_dict`, for all games together, and this class's
        other fields but `source`. `games_cut_off` counts games left out for having no end.
        """
        return {
            **self.overall.to_dict(),
            "plane": self.plane,
            "games_cut_off": self._log.games_cut_off,
            "cell_size": self.cell_size,
            "inferred": list(self.inferred),
            "versions": {name: result.to_dict() for name, result in self.versions.items()},
            "differences": [difference.to_dict() for difference in self.differences],
            "cautions": self.cautions,
        }

    def write_report(self, path: PathLike) -> None:
        """Writes one self-contained HTML page to `path`."""
        from .report import render  # Matplotlib is slow to import

        write_text(path, render(self, self._log))


def measure_log(
    path: PathLike,
    *,
    t_min: float | None = None,
    t_max: float | None = None,
    cells: int | None = None,
    cell_size: float | None = None,
    entropy: str = "stage",
    columns: Mapping[str, str] | None = None,
    plane: str | None = None,
    opponents: Sequence[str] | None = None,
    killed: str | None = None,
) -> LogInterest:
    """Measures the play log at `path`. Limits that are left out are inferred from the whole log.

    `t_min` and `t_max` are the quickest possible kill and the length of a survived game, in the
    units of the log's steps. `cells` counts the cells that opponents can reach, each `cell_size`
    wide in the units of x and y; that too is inferred if left out. `entropy` is the reading of the
    spatial term, as for `Metric`.

    `columns` gives the log's own names, as in `{"game": "match_id"}`. `plane` is the ground of 3D
    positions: "xy", "xz" or "yz". `opponents` names the pairs of columns to read where each row is
    a frame, as in `["Ghost*"]`. `killed` stands in for that column: "all", or such as "lives=0".
    """
    from .log_reader import read_log  # a game that only records never needs DuckDB

    limits = Limits(t_min, t_max, cells, entropy)
    options = log_options(columns, plane, opponents, killed)
    size = None if cell_size is None else require_cell_size(cell_size)
    log = read_log(path, size, limits, options)
    _require_two_games(log, str(path))
    episodes = log.episodes
    if options.killed_when and not episodes.killed.any():
        raise SparringError(
            f"{path}: no row has {shown(killed)}, so no game would count as a kill. Correct "
            "--killed, or if there was no kill, add a column 'killed' that holds 0."
        )
    try:
        metric = limits.metric(episodes, log.cells_seen)
    except SparringError as error:
        raise SparringError(f"{path}, column 'step': {error}") from None
    overall = metric.measure(episodes, quiet=True)
    versions = {
        name: metric.measure(version.episodes, quiet=True)
        for name, version in log.versions.items()
        if name
    }
    cautions = [*log.notes, *find_cautions(log, metric, cells)]
    if len(versions) > 1:
        for name, result in versions.items():
            cautions += (f"In version {shown(name)}, {caution}" for caution in result.cautions)
    else:
        cautions += overall.cautions
    for caution in cautions:
        warn(f"{path}: {caution}")
    return LogInterest(
        overall=overall,
        versions=versions,
        differences=compare({name: log.versions[name].episodes for name in versions}, metric),
        inferred=(*limits.inferred, *(["cell_size"] if size is None else [])),
        cautions=cautions,
        cell_size=log.cell_size,
        source=str(path),
        _log=log,
    )


def _require_two_games(log: "PlayLog", source: str) -> None:
    for name, version in log.versions.items():
        if len(version.episodes) < 2:
            holder = f"version {shown(name)}" if name else "the log"
            game = "game that was not cut off" if log.games_cut_off else "game"
            raise SparringError(
                f"{source}, column 'game': {holder} has only one {game}, and interest needs at "
                "least 2. Log more games, each with its own name or number."
            )
