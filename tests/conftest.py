import gc
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests import forked
from tests.chromium import launch_chromium

_PATIENT = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=60, derandomize=True, **_PATIENT)
settings.register_profile("long", max_examples=5000, **_PATIENT)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

# Without a GPU, drawing a game 60 times a second takes a whole core from the other tests.
SLOW_DISPLAY = """
window.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 160);
window.cancelAnimationFrame = (frame) => clearTimeout(frame);
"""


def pytest_collection_modifyitems(items):
    """Browser tests wait a lot, so their files are dealt among the others, and end well before."""
    waiting = sorted({item.path for item in items if "browser" in item.fixturenames})
    busy = sorted({item.path for item in items}.difference(waiting))
    turns = {path: n / len(busy) for n, path in enumerate(busy)}
    turns |= {path: 0.6 * n / len(waiting) for n, path in enumerate(waiting)}
    items.sort(key=lambda item: (turns[item.path], item.path))


def pytest_collection_finish():
    gc.freeze()  # or every full collection walks through all the tests and libraries again


class Command:
    """Runs `sparring` as a user would, in a scratch folder."""

    def __init__(self, folder, run=forked.run):
        self.folder, self.run = folder, run

    def __call__(self, *words, expect=0):
        done = self.run(words, self.folder)
        assert done.returncode == expect, done.stderr
        assert "Traceback" not in done.stderr
        return done

    def json(self, *words):
        return json.loads(self(*words, "--json").stdout)

    def error(self, *words):
        """The one line that bad input gets."""
        lines = self(*words, expect=2).stderr.splitlines()
        assert lines[-1].startswith("Error: ")
        return lines[-1]


@pytest.fixture
def cli(tmp_path):
    return Command(tmp_path)


@pytest.fixture
def fresh_cli(tmp_path):
    """Starts a new Python each time, which takes the test's environment."""

    def run(words, folder):
        line = [sys.executable, "-m", "sparring", *map(str, words)]
        return subprocess.run(line, cwd=folder, capture_output=True, text=True, timeout=300)

    return Command(tmp_path, run)


@pytest.fixture(scope="session")
def samples():
    """A sample of each version of each stored format."""
    return Path(__file__).parent / "fixtures"


@pytest.fixture(scope="session")
def reference_data():
    folder = os.environ.get("SPARRING_REFERENCE_DATA")
    if not folder:
        pytest.skip("SPARRING_REFERENCE_DATA is not set")
    return Path(folder)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A laptop-sized page. Any console error fails the test, unless it is taken from `errors`."""
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    context.add_init_script(SLOW_DISPLAY)
    page = context.new_page()
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
    yield page
    errors = list(page.errors)
    context.close()
    assert errors == []
