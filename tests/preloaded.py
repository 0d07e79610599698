"""Does once, in the fork server, the slow work with which commands begin."""

import gc
import importlib

from sparring.pacman.session import warm_up

for name in (
    *("numba.np.arraymath", "scipy.optimize", "scipy.stats", "matplotlib.figure"),
    *("matplotlib.backends.backend_svg", "fastapi", "httpx", "sparring.cli"),
    *("sparring.arena.live", "sparring.pacman.reproduction", "tests.web.study.crashes"),
):
    importlib.import_module(name)
warm_up()
gc.freeze()
