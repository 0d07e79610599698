"""Finds Chromium for the browser tests. Run as a script, it installs one if there is none."""

import os
import shutil
import subprocess
import sys

from playwright.sync_api import Error, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
SYSTEM_INSTALLS = {
    "apt-get": [
        ["apt-get", "update"],
        ["apt-get", "install", "-qq", "--no-install-recommends", "chromium", "fonts-liberation"],
    ],
    "dnf": [["dnf", "install", "-y", "chromium"]],
    "pacman": [["pacman", "-S", "--noconfirm", "chromium"]],
}


def launch_chromium(playwright):
    """The browser that SPARRING_CHROMIUM names, or one on PATH, or else Playwright's own."""
    on_path = next(filter(None, map(shutil.which, NAMES)), None)
    path = os.environ.get("SPARRING_CHROMIUM") or on_path
    return playwright.chromium.launch(executable_path=path, args=OFFLINE)


def chromium_starts():
    with sync_playwright() as playwright:
        try:
            launch_chromium(playwright).close()
        except Error:
            return False
    return True


def install_chromium():
    print("Installing Chromium for the browser tests.", flush=True)
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
    if chromium_starts():
        return
    manager = next(filter(shutil.which, SYSTEM_INSTALLS), None)
    for command in SYSTEM_INSTALLS.get(manager, []):
        subprocess.run(command if os.geteuid() == 0 else ["sudo", *command], check=False)
    if not chromium_starts():
        sys.exit(
            "Chromium could not be installed. Install it, or set SPARRING_CHROMIUM to its path."
        )


if __name__ == "__main__" and not chromium_starts():
    install_chromium()
