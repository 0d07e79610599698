"""Preference against hours."""

import math
import warnings
from itertools import cycle

from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from ..._core.fields import JsonObject
from ..._report.plots import inline_svg, styled_figure

_LONGEST_LABEL = 26
_LEGEND_CHARACTERS = 74  # about as many as fit across the figure
_MARKER_CHARACTERS = 8


def efficiency_plot(report: JsonObject) -> Markup | None:
    if report["efficiency"] is None:
        return None
    chances = report["efficiency"]["chances"]
    cheapest = report["versions"][report["efficiency"]["cheapest"]]
    names = {name: _legend_name(report["versions"][name]) for name in chances}
    columns = _LEGEND_CHARACTERS // (max(map(len, names.values())) + _MARKER_CHARACTERS)
    legend_rows = math.ceil(len(names) / columns)
    with styled_figure(5, 2.7 + 0.2 * legend_rows) as figure, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently")  # browsers set the text
        axes = figure.add_subplot()
        axes.axhline(0.5, color="#8a8f9c", linewidth=0.8, linestyle="--")
        for (name, chance), marker in zip(chances.items(), cycle("osD^v")):
            _draw_version(axes, names[name], report["versions"][name]["hours"], chance, marker)
        most_hours = max(report["versions"][name]["hours"] for name in chances)
        axes.set(xlim=(-0.02 * most_hours, 1.08 * most_hours), ylim=(0, 1))
        axes.set(xlabel="Hours to build", ylabel=f"Preferred to {cheapest['letter']}")
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.set_yticks([0, 0.25, 0.5, 0.75, 1])
        axes.grid(axis="y")
        figure.legend(loc="outside lower center", ncols=columns)
        return inline_svg(
            figure, f"How often each version is preferred to {cheapest['label']}, against its hours"
        )


def _legend_name(version: JsonObject) -> str:
    label = " ".join(version["label"].split())
    if len(label) > _LONGEST_LABEL:
        label = label[: _LONGEST_LABEL - 1] + "…"
    return f"{version['letter']}: {label}"


def _draw_version(axes: Axes, name: str, hours: float, chance: JsonObject, marker: str) -> None:
    (point,) = axes.plot(hours, chance["estimate"], marker, label=name, clip_on=False)
    axes.vlines(hours, *chance["interval"], color=point.get_color(), linewidth=1.6)
