"""Everything besides a job's inputs that its result depends on."""

import functools
import hashlib
from importlib.metadata import version
from pathlib import Path

from ... import __version__

Release = dict[str, str]

_PACKAGES = ("interest", "evolve", "pacman")
_LIBRARIES = ("numpy", "numba", "scipy")


@functools.cache
def this_release() -> Release:
    """The source is digested too, since an edited checkout keeps its version number."""
    root = Path(__file__).parents[2]
    paths = [path for package in _PACKAGES for path in (root / package).rglob("*.py")]
    source = "".join(path.read_text("utf-8") for path in sorted(paths, key=Path.as_posix))
    return {
        "sparring": __version__,
        "source": hashlib.sha256(source.encode()).hexdigest()[:12],
        **{library: version(library) for library in _LIBRARIES},
    }
