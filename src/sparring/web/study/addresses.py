"""Checks on the addresses that participants will open, made before the first one comes."""

from urllib.parse import urlsplit

from ..._core.errors import SparringError, shown, warn
from ...study.design import Design
from ...study.design_file import is_web_address


def checked_public_url(url: str) -> str:
    """`url` with a closing slash, on which the pages' relative links depend."""
    if not is_web_address(url) or "?" in url or "#" in url:
        raise SparringError(
            f"--public-url {shown(url)} is not the address of a page. Give it as participants "
            "will open it, such as https://example.org/playtest/."
        )
    return url.rstrip("/") + "/"


def warn_of_unplayable_versions(design: Design, study_url: str) -> None:
    study = urlsplit(study_url)
    for version in design.playable:
        game, framed = urlsplit(version.url), version.kind == "web"
        if version.url.startswith("https://example.org/game/"):
            warn(f"{version.id!r} still has the template's address. Put your game's in study.toml.")
        elif framed and game[:2] == study[:2]:
            warn(
                f"{version.id!r} will not be shown: on the study's own origin, it could read "
                "participants' answers. Serve it from another host name or port."
            )
        elif framed and (study.scheme, game.scheme) == ("https", "http"):
            warn(f"Browsers will not show {version.id!r} in an https page. Serve it by https too.")
