"""Interest and kill rate against games played."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from sparring._report.plots import styled_figure
from sparring.interest import Episodes
from sparring.pacman import Stage

from .director_runs import GAMES, Run

Runs = Mapping[tuple[str, str], Sequence[Run]]
"""By stage and player, one for each seed."""

_WINDOW = 4
_STARTS = np.arange(0, GAMES, _WINDOW)


def draw(methods: Mapping[str, Runs], band: tuple[float, float], path: Path) -> None:
    with styled_figure(9.5, 3.4) as figure:
        axes = figure.subplots(1, 3, sharex=True)
        for name, runs in methods.items():
            interest, kill_rates = _curves(runs)
            curves = interest, kill_rates, np.abs(kill_rates - 0.5)
            for panel, curve in zip(axes, curves, strict=True):
                width = 2.6 if name == "director" else 1.3
                panel.plot(_STARTS + (_WINDOW + 1) / 2, curve.mean(axis=0), label=name, lw=width)
        axes[0].set(title="Interest")
        axes[1].set(title="Kill rate (shaded: an even game)", ylim=(0, 1))
        axes[1].axhspan(*band, color="#e6e8ee", zorder=0)
        axes[2].set(title="Mean distance from 0.5", ylim=(0, None))
        for panel in axes:
            panel.set(xlabel="games played", xlim=(0, GAMES))
        figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=5)
        path.parent.mkdir(parents=True, exist_ok=True)
        figure.savefig(path, dpi=140)


def _curves(runs: Runs) -> tuple[np.ndarray, np.ndarray]:
    """A row for each stage and player. A point pools a few games of every seed."""
    interest, kill_rates = [], []
    for (stage, _), seeds in runs.items():
        metric = Stage.load(stage).metric()
        windows = [
            Episodes.join([run.episodes[start : start + _WINDOW] for run in seeds])
            for start in _STARTS
        ]
        interest.append([metric.score(games) for games in windows])
        kill_rates.append([games.killed.mean() for games in windows])
    return np.array(interest), np.array(kill_rates)
