"""Installs Sparring into an empty, read-only environment elsewhere, and runs every command.

`python -m tests.installed` installs a freshly built wheel. With `git`, it installs the last commit
from this checkout's git URL.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import venv
from contextlib import contextmanager
from pathlib import Path

from tests import surface
from tests.web.servers import request, socket_to

ROOT = Path(__file__).resolve().parents[1]
# Root ignores permissions unless it gives that power up.
OBEY_PERMISSIONS = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
ENTRIES = {
    "js": "sparring/index.js",
    "godot": "addons/sparring/plugin.cfg",
    "csharp": "Sparring/package.json",
}
# Each command's behaviour has tests of its own. Here it need only find its code and data.
ERRANDS = """\
pacman compare --ghosts follower --ghosts trained --player rb --games 20 --report compare.html
pacman train --generations 2 --out team.json
pacman adapt --ghosts team.json --games 10 --out adapted.json
pacman roster --stage easy-a --searches 0 --out roster.json
pacman reproduce --out paper --quick --stage easy-a --player rb
arena simulate --matches 1 --minutes 1 --journal play.journal --save squad.json
inspect play.journal --report learning.html
interest play-log-v1.csv --report interest.html
votes votes-v1.csv
levels attempts.csv --report levels.html --out calibration.json
difficulty preview --knob count=3:12 --calibration calibration.json
rules check rulebook-v1.toml
rules draw rulebook-v1.toml
rules export rulebook-v1.toml
rules merge memory-squad-v1.json --out start.json
replay replay-v1.json --gif replay.gif
study check trial
study export trial --rehearsal
study payments trial
study backup trial
"""


def install(folder, source):
    if source == "git":
        requirement = f"git+{ROOT.as_uri()}"
    else:
        build = [sys.executable, "-m", "build", "--wheel", "--outdir", folder / "dist", ROOT]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        (requirement,) = (folder / "dist").glob("*.whl")
    venv.create(folder / "env")
    pip = [sys.executable, "-m", "pip", "--python", folder / "env/bin/python", "install", "--quiet"]
    subprocess.run([*pip, "--constraint", ROOT / "constraints.txt", requirement], check=True)


@contextmanager
def read_only(*folders):
    subprocess.run(["chmod", "-R", "a-w", *folders], check=True)
    try:
        yield
    finally:
        subprocess.run(["chmod", "-R", "u+w", *folders], check=True)


class User:
    def __init__(self, folder):
        self.folder = folder
        self.prefix = OBEY_PERMISSIONS if os.geteuid() == 0 else []
        environment = {"HOME": str(folder / "home"), "PATH": os.environ["PATH"]}
        self.options = {"cwd": folder / "work", "env": environment, "text": True}
        self.history = []

    def can_write(self, place):
        probe = [*self.prefix, "touch", self.folder / place / "probe"]
        return subprocess.run(probe, stderr=subprocess.DEVNULL).returncode == 0

    def start(self, words):
        print(f"sparring {words}", flush=True)
        self.history.append(f"sparring {words} ")
        command = [*self.prefix, self.folder / "env/bin/sparring", *words.split()]
        return subprocess.Popen(command, stdout=subprocess.PIPE, **self.options)

    def run(self, words):
        with self.start(words) as process:
            output = process.stdout.read()
        assert process.returncode == 0, words
        return output

    @contextmanager
    def serving(self, words):
        with self.start(f"{words} --port 0") as server:
            try:
                found = (re.search(r"http://[\d.:]+/", line) for line in server.stdout)
                url = next(filter(None, found))[0]
                assert "<html" in request(url).text
                yield url
            finally:
                server.terminate()


def play_both_games(user):
    with user.serving("play --no-browser") as url:
        for game in ("pacman", "arena"):
            assert request(f"{url}static/games/{game}/index.js").status_code == 200
            with socket_to(f"{url}api/match") as socket:
                socket.send("open", visit=game, game=game)
                assert socket.until("round", "error")["type"] == "round"
                socket.send("resume")
                assert socket.until("frame")["snapshot"]


def use(user):
    assert not user.can_write("home")
    assert not user.can_write("env")
    play_both_games(user)
    # That compiled with nowhere to keep the result. The rest need not compile again each time.
    user.options["env"]["NUMBA_CACHE_DIR"] = str(user.folder / "work" / "compiled")
    assert json.loads(user.run("pacman evaluate --ghosts trained --json"))["kill_rate"] > 0.7
    for runtime, entry in ENTRIES.items():
        user.run(f"runtime add {runtime} {runtime}")
        assert (user.folder / "work" / runtime / entry).exists()
    user.run("study new trial --template arena")
    assert json.loads(user.run("study rehearse trial --participants 6 --json"))["completed"] == 6
    user.run("study report trial --rehearsal")
    assert "<svg" in next((user.folder / "work").rglob("*.html")).read_text("utf-8")
    with user.serving("study serve trial"):
        pass
    for errand in ERRANDS.splitlines():
        user.run(errand)
    for context in surface.commands():
        assert any(line.startswith(f"{context.command_path} ") for line in user.history), (
            f"{context.command_path} was not run"
        )


def main(source="wheel"):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "home").mkdir()
        shutil.copytree(ROOT / "tests" / "fixtures", folder / "work")
        shutil.copy(ROOT / "examples" / "attempts.csv", folder / "work")
        install(folder, source)
        with read_only(folder / "env", folder / "home"):
            use(User(folder))
    print(f"The package installed from {source} works, with it and the home folder read-only.")


if __name__ == "__main__":
    main(*sys.argv[1:])
