"""Runs `sparring` in a fork of a process that has already imported the slow libraries.

Most of a short command's time is imports. `tests/installed.py` starts each command from nothing.
"""

import multiprocessing
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

PATIENCE = 300
USUAL_UMASK = 0o022


def forking() -> Any:
    """A process has only one fork server, so all tests share its imports."""
    context = multiprocessing.get_context("forkserver" if os.name == "posix" else "spawn")
    context.set_forkserver_preload(["tests.preloaded", __name__])
    return context


class Running:
    def __init__(self, words: list[str], folder: Path, scratch: str) -> None:
        self.words, self.outputs = words, [Path(scratch, name) for name in ("out", "err")]
        for path in self.outputs:
            path.touch()
        self.process = forking().Process(target=_main, args=(words, folder, self.outputs))
        self.process.start()

    def says(self, pattern: str) -> str:
        """Waits until the command has printed this, to either stream."""
        deadline = time.monotonic() + PATIENCE
        while True:
            hopeful = self.process.is_alive() and time.monotonic() < deadline
            printed = "".join(map(Path.read_text, self.outputs))
            if found := re.search(pattern, printed):
                return found[0]
            assert hopeful, printed
            time.sleep(0.02)

    def address(self) -> str:
        return self.says(r"http://\S+(?=\s)")

    def interrupt(self) -> subprocess.CompletedProcess[str]:
        os.kill(self.process.pid, signal.SIGINT)
        return self.finish()

    def finish(self) -> subprocess.CompletedProcess[str]:
        self.process.join(PATIENCE)
        printed = map(Path.read_text, self.outputs)
        return subprocess.CompletedProcess(self.words, self.process.exitcode, *printed)


@contextmanager
def started(words: Iterable[object], folder: Path | None = None) -> Iterator[Running]:
    with tempfile.TemporaryDirectory() as scratch:
        running = Running([*map(str, words)], folder or Path.cwd(), scratch)
        try:
            yield running
        finally:
            running.process.kill()
            running.process.join()


def run(words: Iterable[object], folder: Path | None = None) -> subprocess.CompletedProcess[str]:
    with started(words, folder) as running:
        return running.finish()


def _main(words: list[str], folder: Path, outputs: list[Path]) -> None:
    from sparring.cli import main

    os.chdir(folder)
    os.umask(USUAL_UMASK)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    for stream, path in zip((sys.stdout, sys.stderr), outputs, strict=True):
        with path.open("w") as file:
            os.dup2(file.fileno(), stream.fileno())
    sys.argv = ["sparring", *words]
    main()
