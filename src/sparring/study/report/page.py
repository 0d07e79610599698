"""Sets the analysis on a page. The page shows the figures of the JSON, so the two agree."""

from ..._report.page import render_report
from ..results import Results
from .analysis import analyse
from .plots import efficiency_plot
from .published import question_tables


def render(results: Results) -> str:
    """One self-contained HTML page."""
    report = analyse(results)
    title = results.design.title
    return render_report(
        __package__,
        "study.html",
        title=f"Rehearsal: {title}" if results.rehearsal else title,
        report=report,
        tables=question_tables(report),
        efficiency_plot=efficiency_plot(report),
    )
