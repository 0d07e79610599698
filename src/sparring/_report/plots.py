"""One look for every plot, without touching Matplotlib's global state."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
from cycler import cycler
from markupsafe import Markup
from matplotlib.figure import Figure

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")

_STYLE: dict[Any, Any] = {
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#8a8f9c",
    "axes.titlesize": 10,
    "axes.axisbelow": True,
    "grid.color": "#e6e8ee",
    "font.size": 9,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "sparring",
    "text.parse_math": False,  # a user's label may hold dollar signs
}


@contextmanager
def styled_figure(width: float = 8, height: float = 3.2) -> Iterator[Figure]:
    """A figure, sized in inches. Draw it and call `inline_svg` inside the block."""
    with matplotlib.rc_context(_STYLE):
        yield Figure(figsize=(width, height), layout="constrained")


def inline_svg(figure: Figure, description: str) -> Markup:
    """The figure as markup, with `description` for screen readers."""
    text = io.StringIO()
    figure.savefig(
        text, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type"))
    )
    svg = text.getvalue()
    wrapper = Markup('<div class="plot" role="img" aria-label="{}">{}</div>')
    return wrapper.format(description, Markup(svg[svg.index("<svg") :]))
