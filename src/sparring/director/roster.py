"""How each opponent fares against each player model."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arrays import Floats
from .._core.errors import SparringError, require_number, shown, unknown_name
from .._core.fields import Field, JsonObject
from .._core.files import PathLike
from .._core.formats import Format
from ..interest import Episodes, Metric

ROSTER_FORMAT = Format("sparring.roster", 1)
PERIODS = 8
"""A game's length is cut into this many periods, and kills are counted in each."""
MOST_OPPONENTS = 1000
MOST_MODELS = 100
MOST_HABITS = 20
LONGEST_NAME = 100
MOST_GAMES = 10**9


class Matchup(NamedTuple):
    """The games of one opponent against one player model."""

    kills: tuple[int, ...]
    """In each period."""
    survivals: int
    spatial_diversity: float

    @property
    def kill_rate(self) -> float:
        return sum(self.kills) / (sum(self.kills) + self.survivals)


@dataclass(frozen=True, repr=False)
class Roster:
    """Opponents, and their record against player models. Make one with `from_episodes`.

    A player model is a bot that stands for a kind of player. Use a few, from clumsy to expert, and
    measure again when you rebalance the game. A roster holds up to 1,000 opponents, 100 models and
    20 habits, and its file up to 16 MB.

    Args:
        metric: The game's limits, by which interest is forecast.
        matchups: A summary of the games played, by opponent and then by model. Each has
            `kill_rate`, `kills` (in each of eight periods), `survivals` and `spatial_diversity`.
        prior: How likely a new player is to resemble each model, as weights on any scale.
        data: By opponent: any JSON that the game needs to field it.
        notes: Any JSON, such as how the roster was made.
        habits: By model, then by a kind of chance such as "dodges": the share of those chances that
            it takes, from 0 to 1. A game has one result but many such chances, so they tell the
            director more. Choose habits that rise with skill whatever the opponent.
    """

    metric: Metric
    matchups: Mapping[str, Mapping[str, Matchup]]
    prior: Mapping[str, float]
    data: Mapping[str, Any] = field(default_factory=dict)
    notes: Mapping[str, Any] = field(default_factory=dict)
    habits: Mapping[str, Mapping[str, float]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        _check_names("opponents", self.matchups, MOST_OPPONENTS)
        _check_names("player models", self.prior, MOST_MODELS)
        for model, weight in self.prior.items():
            require_number(f"The prior of {shown(model)}", weight, 1e-9, 1e9)
        for opponent, row in self.matchups.items():
            if unmatched := sorted(row.keys() ^ self.prior.keys(), key=str):
                raise SparringError(
                    f"{shown(opponent)} and the roster differ over the model "
                    f"{shown(unmatched[0])}. Play every opponent against every model."
                )
        for opponent in self.data:
            if opponent not in self.matchups:
                raise unknown_name("opponent", opponent, self.matchups, "data")
        self._check_habits()
        try:
            json.dumps([dict(self.data), dict(self.notes)], allow_nan=False)
        except (TypeError, ValueError, RecursionError) as error:
            raise SparringError(f"data and notes must be plain JSON ({error}).") from None

    def _check_habits(self) -> None:
        for model, shares in self.habits.items():
            if model not in self.prior:
                raise unknown_name("player model", model, self.prior, "habits")
            _check_names("habits", shares, MOST_HABITS)
            for habit, share in shares.items():
                require_number(f"The habit {shown(habit)} of {shown(model)}", share, 0, 1)
        for model in self.prior:
            if unmatched := sorted(self.habits.get(model, {}).keys() ^ set(self.habit_names)):
                raise SparringError(
                    f"{shown(model)} and the other models differ over the habit "
                    f"{shown(unmatched[0])}. Give every model the same habits."
                )

    @classmethod
    def from_episodes(
        cls,
        episodes: Mapping[str, Mapping[str, Episodes]],
        metric: Metric,
        *,
        prior: Mapping[str, float] | None = None,
        data: Mapping[str, Any] | None = None,
        notes: Mapping[str, Any] | None = None,
        habits: Mapping[str, Mapping[str, float]] | None = None,
    ) -> Self:
        """`episodes` holds the games of each pair, by opponent and then by model. 100 each is good.

        Every opponent must play every model. Give each pair a `Recorder`, and pass its `episodes`.
        `metric`, `prior`, `data`, `notes` and `habits` are as for `Roster`. Without a prior, all
        models are equally likely.
        """
        matchups = {
            opponent: {
                model: _summarise(games, metric, f"{shown(opponent)} against {shown(model)}")
                for model, games in row.items()
            }
            for opponent, row in episodes.items()
        }
        equal = {model: 1.0 for row in matchups.values() for model in row}
        extras = (dict(extra or {}) for extra in (data, notes, habits))
        return cls(metric, matchups, dict(prior or equal), *extras)

    @property
    def opponents(self) -> tuple[str, ...]:
        """The opponents' names."""
        return tuple(self.matchups)

    @property
    def models(self) -> tuple[str, ...]:
        """The player models' names."""
        return tuple(self.prior)

    @property
    def habit_names(self) -> tuple[str, ...]:
        """The kinds of chance that `Director.report` takes as habits."""
        return tuple(next(iter(self.habits.values()), ()))

    def __repr__(self) -> str:
        return f"<Roster: {len(self.matchups)} opponents, {len(self.prior)} player models>"

    def to_dict(self) -> JsonObject:
        """The whole roster, as plain JSON data."""
        opponents = [
            {
                "name": name,
                "kills": [list(row[model].kills) for model in self.prior],
                "survivals": [row[model].survivals for model in self.prior],
                "spatial_diversity": [row[model].spatial_diversity for model in self.prior],
                "data": self.data.get(name),
            }
            for name, row in self.matchups.items()
        ]
        models = [
            {"name": name, "prior": prior}
            | ({"habits": dict(self.habits[name])} if self.habits else {})
            for name, prior in self.prior.items()
        ]
        return ROSTER_FORMAT.stamp(
            {
                "metric": {**asdict(self.metric), "weights": list(self.metric.weights)},
                "models": models,
                "opponents": opponents,
                "notes": dict(self.notes),
            }
        )

    def save(self, path: PathLike) -> None:
        """Writes `to_dict` to the file at `path`, whole or not at all."""
        ROSTER_FORMAT.save(path, self.to_dict())

    @classmethod
    def from_dict(cls, data: object, *, source: str = "Saved roster") -> Self:
        """The roster in `data`, which `to_dict` gave. `source` names it in errors."""
        saved = ROSTER_FORMAT.open(data, source)
        models = _by_name(saved["models"], MOST_MODELS)
        opponents = _by_name(saved["opponents"], MOST_OPPONENTS)
        with saved.blamed():
            return cls(
                _read_metric(saved["metric"]),
                {name: _read_row(entry, list(models)) for name, entry in opponents.items()},
                {name: entry["prior"].number() for name, entry in models.items()},
                {name: entry["data"].value for name, entry in opponents.items() if "data" in entry},
                {key: note.value for key, note in saved.get("notes", {}).entries().items()},
                {
                    name: {
                        key: share.number(0, 1) for key, share in entry["habits"].entries().items()
                    }
                    for name, entry in models.items()
                    if "habits" in entry
                },
            )

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """The roster saved at `path`."""
        return cls.from_dict(ROSTER_FORMAT.load(path).value, source=str(path))


def period_edges(metric: Metric) -> Floats:
    """From t_min to t_max. Early periods are shorter, since kills bunch there."""
    return metric.t_min + (metric.t_max - metric.t_min) * np.linspace(0, 1, PERIODS + 1) ** 2


def period_of(steps: ArrayLike, metric: Metric) -> NDArray[np.intp]:
    return np.searchsorted(period_edges(metric)[1:-1], np.asarray(steps), side="right")


def _summarise(episodes: Episodes, metric: Metric, pair: str) -> Matchup:
    if not isinstance(episodes, Episodes) or not len(episodes):
        raise SparringError(f"{pair} has no games. Give Episodes, such as a Recorder's episodes.")
    kills = np.bincount(period_of(episodes.steps[episodes.killed], metric), minlength=PERIODS)
    spatial_diversity = round(float(metric.spatial_terms(episodes).mean()), 3)
    return Matchup(tuple(kills.tolist()), len(episodes) - int(kills.sum()), spatial_diversity)


def _check_names(kind: str, named: Mapping[str, object], most: int) -> None:
    if not 1 <= len(named) <= most:
        raise SparringError(f"A roster needs from 1 to {most:,} {kind}, not {len(named):,}.")
    for name in named:
        if not isinstance(name, str) or len(name) > LONGEST_NAME:
            raise SparringError(
                f"Name {kind} with text of at most {LONGEST_NAME} characters, not {shown(name)}."
            )


def _by_name(entries: Field, most: int) -> dict[str, Field]:
    named: dict[str, Field] = {}
    for entry in entries.items(1, most):
        name = entry["name"].text(LONGEST_NAME)
        if named.setdefault(name, entry) is not entry:
            raise entry.error(f"the name {shown(name)} is used twice. Rename one.")
    return named


def _read_metric(saved: Field) -> Metric:
    saved.only([option.name for option in fields(Metric)])
    options = {key: option.value for key, option in saved.entries().items()}
    options["entropy"] = saved["entropy"].text()
    options["weights"] = tuple(weight.number(0, 1e9) for weight in saved["weights"].items(3, 3))
    return Metric(**options | {key: saved[key].value for key in ("t_min", "t_max", "cells")})


def _read_row(entry: Field, models: list[str]) -> dict[str, Matchup]:
    columns = (entry[key].items(len(models), len(models)) for key in Matchup._fields)
    row = {}
    for model, kills, survivals, spatial_diversity in zip(models, *columns, strict=True):
        counts = tuple(count.integer(0, MOST_GAMES) for count in kills.items(PERIODS, PERIODS))
        fewest = 0 if any(counts) else 1
        row[model] = Matchup(
            counts, survivals.integer(fewest, MOST_GAMES), spatial_diversity.number(0, 1)
        )
    return row
