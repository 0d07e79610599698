"""Renders a package's report template inside the shared page."""

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from .. import __version__


def render_report(package: str, template: str, **context: object) -> str:
    """Renders `templates/<template>` of `package`. It extends "report.html" and gets a `title`."""
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader(__package__)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(fixed=_fixed, percent=_percent, span=_span)
    return environment.get_template(template).render(sparring_version=__version__, **context)


def _fixed(value: float | None, digits: int = 2) -> str:
    return "–" if value is None else f"{value:z,.{digits}f}".replace("-", "−")


def _percent(value: float | None) -> str:
    return "–" if value is None else f"{value:.0%}"


def _span(interval: tuple[float, float] | None, digits: int = 2) -> str:
    return "–" if interval is None else " to ".join(_fixed(end, digits) for end in interval)
