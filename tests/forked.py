"""Runs `sparring` in a fork of a process that has already imported the slow libraries.

Most of a short command's time is imports. `tests/installed.py` starts each command from nothing.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

PRELOADED = [
    *("numba.np.arraymath", "scipy.optimize", "scipy.stats", "matplotlib.figure"),
    *("matplotlib.backends.backend_svg", "fastapi", "httpx", "sparring.pacman", "sparring.cli"),
    *("sparring.arena.live", "uvloop", "tests.web.study.crashes"),
]
PATIENCE = 300


def forking() -> Any:
    """A process has only one fork server, so all tests share its list of imports."""
    context = multiprocessing.get_context("forkserver" if os.name == "posix" else "spawn")
    context.set_forkserver_preload([*PRELOADED, __name__])
    return context


def run(words: list[str], folder: Path) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as scratch:
        outputs = [Path(scratch, name) for name in ("out", "err")]
        process = forking().Process(target=_main, args=(words, folder, outputs))
        process.start()
        process.join(PATIENCE)
        process.kill()
        return subprocess.CompletedProcess(words, process.exitcode, *map(Path.read_text, outputs))


def _main(words: list[str], folder: Path, outputs: list[Path]) -> None:
    from sparring.cli import main

    os.chdir(folder)
    for stream, path in zip((sys.stdout, sys.stderr), outputs, strict=True):
        with path.open("w") as file:
            os.dup2(file.fileno(), stream.fileno())
    sys.argv = ["sparring", *words]
    main()
