"""The interest metric of Yannakakis and Hallam, equations 4 to 8."""

from dataclasses import KW_ONLY, asdict, dataclass
from typing import Any

import numpy as np

from .._arrays import Floats
from .._core.errors import SparringError, require_integer, require_number, unknown_name, warn
from .._core.fields import JsonObject
from .episodes import Episodes

Interval = tuple[float, float]

READINGS = {"stage": 1.0, "visited": 4.0, "printed": 4.0}
"""Each reading of the spatial term, with its default exponent."""
FIGURES = ("interest", "challenge", "behaviour_diversity", "spatial_diversity", "kill_rate")

FEW_GAMES = 20
_RESAMPLES = 1000
_LARGEST_RESAMPLE = 2000
_FEWEST_TO_SHOW_SPREAD = 5
_ALIKE = 0.01  # of the range that a game's value could take

_EARLY_PART = 5
_MANY_EARLY = 0.25  # kills spread evenly over a game would give 0.2
_FEWEST_EARLY = 3  # one or two may be chance
_MANY_STALLED = 0.25


@dataclass(frozen=True)
class Interest:
    """A measurement of `games` games, with the metric that made it.

    `interest`, its three terms and `kill_rate` each run from 0 to 1.
    """

    interest: float
    challenge: float
    behaviour_diversity: float
    spatial_diversity: float
    kill_rate: float
    games: int
    intervals: dict[str, Interval]
    """A 95% bootstrap interval for each of the five figures above, by name.

    It treats games as independent, which is only roughly so for opponents that learn.
    """
    metric: "Metric"
    _: KW_ONLY
    early_kills: float | None = None
    """The share of kills that come in the first fifth of t_max. None if there was no kill."""
    stalled_turns: float | None = None
    """The share of the opponents' turns that get nowhere. None if the games cannot tell.

    Standing and shuffling count, even in a guard that is meant to stand. Waiting to set out,
    creeping and patrols of three cells or more do not.
    """

    @property
    def interval(self) -> Interval:
        """The 95% interval of `interest`."""
        return self.intervals["interest"]

    @property
    def cautions(self) -> list[str]:
        """Faults of play that the score hides, each in a sentence or two."""
        cautions = []
        early, stalled = self.early_kills or 0, self.stalled_turns or 0
        if early > _MANY_EARLY and round(early * self.kill_rate * self.games) >= _FEWEST_EARLY:
            cautions.append(
                f"{early:.0%} of kills come in the first fifth of t_max (by step "
                f"{self.metric.t_max / _EARLY_PART:g}). Interest rewards early kills, but they "
                "leave little to play. Start the opponents farther off, or hold them back at first."
            )
        if stalled > _MANY_STALLED:
            cautions.append(
                f"{stalled:.0%} of the opponents' turns get nowhere: they stand still, or go to "
                "and fro within three cells. Interest counts the cells that they fill, not whether "
                "they move. Watch a game to see where they stop."
            )
        return cautions

    def to_dict(self) -> JsonObject:
        """The figures, their intervals, the cautions and the metric, as plain JSON data."""
        return {
            **{name: getattr(self, name) for name in FIGURES},
            "interval": list(self.interval),
            "intervals": {name: list(span) for name, span in self.intervals.items()},
            "early_kills": self.early_kills,
            "stalled_turns": self.stalled_turns,
            "cautions": self.cautions,
            "games": self.games,
            **asdict(self.metric),
        }


@dataclass(frozen=True)
class Metric:
    """The limits of a game and the parameters of the metric.

    Args:
        t_min: The quickest possible kill, in the unit of the games' steps: turns or seconds.
        t_max: The length given to a game that the player survives, in the same unit.
        cells: How many cells opponents can stand on.
        entropy: The reading of the spatial term. The entropy of a game's visits is divided by the
            logarithm of `cells` for "stage", of the number of cells visited for "visited", and of
            the number of visits for "printed".
        weights: Of challenge, behaviour diversity and spatial diversity, on any scale.
        challenge_exponent: The power to which challenge is raised.
        behaviour_exponent: Likewise for behaviour diversity.
        spatial_exponent: Likewise for each game's spatial diversity. By default 1 for the "stage"
            reading and 4 for the others.
    """

    t_min: float
    t_max: float
    cells: int
    _: KW_ONLY
    entropy: str = "stage"
    weights: tuple[float, float, float] = (1, 2, 3)
    challenge_exponent: float = 0.5
    behaviour_exponent: float = 1
    spatial_exponent: float | None = None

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
        """For each game of `episodes`, its t_k: the time of the kill, or else t_max."""
        ends = np.where(episodes.killed, episodes.steps, self.t_max)
        return np.minimum(ends, self.t_max, dtype=np.float64)

    def spatial_terms(self, episodes: Episodes) -> Floats:
        """For each game of `episodes`, its own spatial diversity from 0 to 1 (equation 7)."""
        terms: Floats = self._spatial(episodes.entropy, episodes.visits, episodes.cells_visited)
        return terms

    def spatial_term(self, entropy: float, visits: float, cells_visited: int) -> float:
        """The spatial diversity of one game, finished or not, from 0 to 1.

        `entropy` (in nats), `visits` and `cells_visited` are its entries in `Episodes`.
        """
        return float(self._spatial(entropy, visits, cells_visited))

    def _spatial(self, entropy: Any, visits: Any, cells_visited: Any) -> Any:
        base = {"stage": self.cells, "visited": cells_visited, "printed": visits}[self.entropy]
        share = np.minimum(abs(entropy) / np.log(np.maximum(base, 2)), 1)
        return share**self._spatial_power * ((visits >= 2) & (base >= 2))

    def score(self, episodes: Episodes) -> float:
        """The interest of `episodes`, from 0 to 1, without the cost of intervals: for a search."""
        return float(self._figures(*self._columns(episodes))[0])

    def measure(self, episodes: Episodes, *, seed: int = 0, quiet: bool = False) -> Interest:
        """The interest of `episodes` and its terms, with intervals that are drawn from `seed`.

        It needs 2 games, and warns of fewer than 20 unless `quiet`.
        """
        figures = self._figures(*self._columns(episodes))
        if len(episodes) < FEW_GAMES and not quiet:
            warn(f"Only {len(episodes)} games: interest is rough below {FEW_GAMES}. Play more.")
        low, high = np.percentile(self.resample(episodes, seed=seed), [2.5, 97.5], axis=1)
        return Interest(
            **dict(zip(FIGURES, figures.tolist(), strict=True)),
            games=len(episodes),
            intervals={n: (float(low[i]), float(high[i])) for i, n in enumerate(FIGURES)},
            metric=self,
            early_kills=self._early_kills(episodes),
            stalled_turns=_stalled_turns(episodes),
        )

    def _early_kills(self, episodes: Episodes) -> float | None:
        kills = episodes.steps[episodes.killed.astype(bool)]
        return float(np.mean(kills <= self.t_max / _EARLY_PART)) if len(kills) else None

    def expected(self, episodes: Episodes, *, games: int, seed: int = 0) -> Floats:
        """What `games` of the `episodes` give on average, over draws from `seed`.

        There is an entry for each of interest, its three terms and the kill rate.
        """
        lengths, spatial, killed = self._columns(episodes)
        if require_integer("games", games, 2, len(episodes)) == len(episodes):
            return self._figures(lengths, spatial, killed)
        rng = np.random.default_rng(seed)
        draws = min(_RESAMPLES, 1 + _RESAMPLES * _LARGEST_RESAMPLE // games)
        lengths = np.sort(lengths)
        drawn = np.array([rng.choice(lengths, games, replace=False) for _ in range(draws)])
        # The other two figures are plain means, which the count does not move.
        means = (np.full((draws, 1), column.mean()) for column in (spatial, killed))
        average: Floats = self._figures(drawn, *means).mean(axis=1)
        return average

    def resample(self, episodes: Episodes, *, seed: int = 0, games: int | None = None) -> Floats:
        """Bootstrap replicates of `episodes`, drawn from `seed`, each of `games` games or of all.

        There is a row for each of interest, its three terms and the kill rate.
        """
        columns = self._columns(episodes)
        played = len(episodes)
        games = played if games is None else require_integer("games", games, 2, played)
        size = min(games, _LARGEST_RESAMPLE)
        # Sorted, so that the order in which games were logged does not move the interval.
        order = np.lexsort((columns[1].round(9), columns[2], columns[0]))
        rng = np.random.default_rng(seed)
        picks = order[rng.integers(played, size=(_RESAMPLES, size))]
        drawn = [column[picks] for column in columns]
        ranges = ((self.t_min, self.t_max), (0, 1), (0, 1))
        for column, draws, (low, high) in zip(columns, drawn, ranges, strict=True):
            if played < _FEWEST_TO_SHOW_SPREAD or np.ptp(column) <= _ALIKE * (high - low):
                # Games that are alike do not prove that the next will be. So draw as if there
                # were two more, one at each extreme, as Laplace's rule of succession does.
                extra = rng.integers(size + 2, size=draws.shape, dtype=np.int16)
                draws[extra == 0], draws[extra == 1] = low, high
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
        self, lengths: Floats, spatial: Floats, killed: Floats, *, longest: float = 0
    ) -> Floats:
        """The five FIGURES, over the last axis."""
        games = lengths.shape[-1]
        top = lengths.max(axis=-1, initial=longest)
        shortfall = (np.expand_dims(top, -1) - lengths).mean(axis=-1) / np.where(top > 0, top, 1)
        challenge = shortfall**self.challenge_exponent
        widest = 0.5 * np.sqrt(games / (games - 1)) * (self.t_max - self.t_min)
        behaviour = np.minimum(1, lengths.std(axis=-1, ddof=1) / widest) ** self.behaviour_exponent
        terms = np.array([challenge, behaviour, spatial.mean(axis=-1)])
        interest = np.average(terms, axis=0, weights=self.weights)
        return np.array([interest, *terms, killed.mean(axis=-1)])


def _stalled_turns(episodes: Episodes) -> float | None:
    if episodes.stalled is None:
        return None
    known = ~np.isnan(episodes.stalled)
    turns = episodes.visits[known]
    return float(np.average(episodes.stalled[known], weights=turns)) if turns.any() else None
