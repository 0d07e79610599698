"""The interest metric of Yannakakis and Hallam, equations 4 to 8."""

from dataclasses import KW_ONLY, asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.errors import SparringError, require_integer, require_number, unknown_name, warn
from .._core.fields import JsonObject
from .episodes import Episodes

Floats = NDArray[np.float64]
Interval = tuple[float, float]

READINGS = {"stage": 1.0, "visited": 4.0, "printed": 4.0}
"""Each reading of the spatial term, with its default exponent."""
FIGURES = ("interest", "challenge", "behaviour_diversity", "spatial_diversity", "kill_rate")

FEW_GAMES = 20
_RESAMPLES = 1000
_LARGEST_RESAMPLE = 2000


@dataclass(frozen=True)
class Interest:
    """A measurement, with the metric that made it."""

    interest: float
    challenge: float
    behaviour_diversity: float
    spatial_diversity: float
    kill_rate: float
    games: int
    intervals: dict[str, Interval]
    """A 95% bootstrap interval for each of the five figures above, by name."""
    metric: "Metric"

    @property
    def interval(self) -> Interval:
        return self.intervals["interest"]

    def to_dict(self) -> JsonObject:
        return {
            **{name: getattr(self, name) for name in FIGURES},
            "interval": list(self.interval),
            "intervals": {name: list(span) for name, span in self.intervals.items()},
            "games": self.games,
            **asdict(self.metric),
        }


@dataclass(frozen=True)
class Metric:
    """The limits of a game and the parameters of the metric."""

    t_min: float
    """The quickest possible kill."""
    t_max: float
    """The length given to a game that the player survives."""
    cells: int
    """How many cells opponents can stand on."""
    _: KW_ONLY
    entropy: str = "stage"
    weights: tuple[float, float, float] = (1, 2, 3)
    """Of challenge, behaviour diversity and spatial diversity."""
    challenge_exponent: float = 0.5
    behaviour_exponent: float = 1
    spatial_exponent: float | None = None
    """By default 1 for the `stage` reading and 4 for the others."""

    def __post_init__(self) -> None:
        if require_number("t_min", self.t_min, 0) >= require_number("t_max", self.t_max, 0):
            raise SparringError(
                f"t_min ({self.t_min:g}) must be less than t_max ({self.t_max:g}). Set one or both."
            )
        require_integer("cells", self.cells, 0, 2**62)
        if self.entropy not in READINGS:
            raise unknown_name("entropy reading", self.entropy, READINGS)
        weights = [require_number("Each weight", weight, 0) for weight in self.weights]
        if len(weights) != 3 or not sum(weights):
            raise SparringError("weights must be three numbers, not all 0.")
        for exponent in (self.challenge_exponent, self.behaviour_exponent, self._spatial_power):
            require_number("Each exponent", exponent, 0.001)

    @property
    def _spatial_power(self) -> float:
        return READINGS[self.entropy] if self.spatial_exponent is None else self.spatial_exponent

    def lengths(self, episodes: Episodes) -> Floats:
        """Each game's t_k: the time of the kill, or else t_max."""
        ends = np.where(episodes.killed, episodes.steps, self.t_max)
        return np.minimum(ends, self.t_max, dtype=np.float64)

    def spatial_terms(self, episodes: Episodes) -> Floats:
        """Each game's own spatial diversity (equation 7)."""
        terms: Floats = self._spatial(episodes.entropy, episodes.visits, episodes.cells_visited)
        return terms

    def spatial_term(self, entropy: float, visits: float, cells_visited: int) -> float:
        """The same for one game, finished or not, from its entries in `Episodes`."""
        return float(self._spatial(entropy, visits, cells_visited))

    def _spatial(self, entropy: Any, visits: Any, cells_visited: Any) -> Any:
        base = {"stage": self.cells, "visited": cells_visited, "printed": visits}[self.entropy]
        share = np.minimum(abs(entropy) / np.log(np.maximum(base, 2)), 1)
        return share**self._spatial_power * ((visits >= 2) & (base >= 2))

    def score(self, episodes: Episodes) -> float:
        """Interest alone, without the cost of intervals: for use inside a search."""
        return float(self._figures(*self._columns(episodes))[0])

    def measure(self, episodes: Episodes, *, seed: int = 0, quiet: bool = False) -> Interest:
        """Interest and its terms, with intervals. Warns of too few games unless `quiet`."""
        figures = self._figures(*self._columns(episodes))
        if len(episodes) < FEW_GAMES and not quiet:
            warn(f"Only {len(episodes)} games: interest is rough below {FEW_GAMES}. Play more.")
        low, high = np.percentile(self.resample(episodes, seed=seed), [2.5, 97.5], axis=1)
        return Interest(
            **dict(zip(FIGURES, figures.tolist(), strict=True)),
            games=len(episodes),
            intervals={n: (float(low[i]), float(high[i])) for i, n in enumerate(FIGURES)},
            metric=self,
        )

    def resample(self, episodes: Episodes, *, seed: int = 0) -> Floats:
        """Bootstrap replicates: a row for each of interest, its three terms and the kill rate."""
        columns = self._columns(episodes)
        games = len(episodes)
        size = min(games, _LARGEST_RESAMPLE)
        # Sorted, so that the order in which games were logged does not move the interval.
        order = np.lexsort((columns[1].round(9), columns[2], columns[0]))
        picks = order[np.random.default_rng(seed).integers(games, size=(_RESAMPLES, size))]
        drawn = [column[picks] for column in columns]
        if size == games:
            return self._figures(*drawn)
        # An m-out-of-n bootstrap keeps the cost flat: resample fewer games, then shrink the
        # spread to the full count. The longest game is held, as it does not shrink that way.
        replicates = self._figures(*drawn, longest=columns[0].max())
        spread = replicates - replicates.mean(axis=1, keepdims=True)
        centre = self._figures(*columns)[:, None]
        shrunk: Floats = np.clip(centre + spread * np.sqrt(size / games), 0, 1)
        return shrunk

    def _columns(self, episodes: Episodes) -> tuple[Floats, Floats, Floats]:
        if len(episodes) < 2:
            raise SparringError(f"Interest needs at least 2 games, not {len(episodes)}. Play more.")
        return self.lengths(episodes), self.spatial_terms(episodes), episodes.killed.astype(float)

    def _figures(
        self, lengths: Floats, spatial: Floats, killed: Floats, *, longest: float | None = None
    ) -> Floats:
        """The five FIGURES, over the last axis."""
        games = lengths.shape[-1]
        top = lengths.max(axis=-1) if longest is None else longest
        shortfall = (np.expand_dims(top, -1) - lengths).mean(axis=-1) / np.where(top > 0, top, 1)
        challenge = shortfall**self.challenge_exponent
        widest = 0.5 * np.sqrt(games / (games - 1)) * (self.t_max - self.t_min)
        behaviour = np.minimum(1, lengths.std(axis=-1, ddof=1) / widest) ** self.behaviour_exponent
        terms = np.array([challenge, behaviour, spatial.mean(axis=-1)])
        interest = np.average(terms, axis=0, weights=self.weights)
        return np.array([interest, *terms, killed.mean(axis=-1)])
