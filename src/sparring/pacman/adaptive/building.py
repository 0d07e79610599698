"""Builds a roster for a stage: one search for each niche, then fresh games for all."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from ..._core.errors import require_integer
from ...director import Roster
from ..batch import thread_count
from ..seeds import checked_seed, derive_seed
from ..stage import Stage, StageLike
from ..team import Team
from .measuring import measure_roster
from .models import MODELS, STATUE
from .search import Niche, import_cma, search_team
from .trials import play_trial

SEARCHES = 80
MOST_SEARCHES = 900
_FRESH_GAMES = 200
_MODELS_PER_NICHE = 3
# Multiples of two unrelated irrationals fill a square evenly, however few are taken.
_SKILL_STRIDE, _PACE_STRIDE = 0.6180339887, 0.4142135624


def build_roster(
    stage: StageLike = "normal",
    *,
    searches: int = SEARCHES,
    seed: int = 0,
    threads: int | None = None,
) -> Roster:
    """Each search finds one team. The result does not depend on `threads`."""
    return RosterBuild(stage, searches=searches, seed=seed, threads=threads).run()


class RosterBuild:
    """A build that can be watched, and stopped early with a result."""

    def __init__(self, stage: StageLike, *, searches: int, seed: int, threads: int | None) -> None:
        self.searched = 0
        self.stage = Stage.load(stage)
        self._searches = require_integer("searches", searches, 0, MOST_SEARCHES)
        self._seed = checked_seed(seed)
        self._threads = thread_count(threads)

    def run(self, goes_on: Callable[[], bool] = lambda: True) -> Roster:
        """`goes_on` is asked several times a second, on the calling thread."""
        teams = self._search(goes_on)
        return measure_roster(
            self.stage, teams, games=_FRESH_GAMES, seed=self._seed, threads=self._threads
        )

    def _search(self, goes_on: Callable[[], bool]) -> list[Team]:
        # What loads on first use is loaded before the threads can race for it.
        import_cma()
        play_trial(self.stage, Team("random")._records, STATUE, 1, 0)
        stop = threading.Event()

        def search(number: int) -> Team | None:
            seed = derive_seed(self._seed, "search", number)
            return search_team(self.stage, _niche(number), seed, stop.is_set)

        with ThreadPoolExecutor(self._threads) as pool:
            searches = [pool.submit(search, number) for number in range(self._searches)]
            try:
                while goes_on() and self.searched < self._searches:
                    stop.wait(0.05)
                    self.searched = sum(search.done() for search in searches)
            finally:
                stop.set()
                pool.shutdown(cancel_futures=True)
        found = (search.result() for search in searches if not search.cancelled())
        return [team for team in found if team is not None]


def _niche(number: int) -> Niche:
    """Niches run from gentle teams for the weakest models to tough ones for the strongest."""
    skill = (0.5 + number * _SKILL_STRIDE) % 1
    speed = (0.5 + number * _PACE_STRIDE) % 1
    # The range overhangs both ends, which have no neighbours to borrow teams from.
    place = skill * (len(MODELS) + 4) - 3.5
    first = min(max(round(place), 0), len(MODELS) - _MODELS_PER_NICHE)
    kill_rate = min(max(0.5 + 0.1 * (place - first), 0.2), 0.8)
    pace = min(0.4 + 0.3 * skill + 0.35 * speed, 1)
    return Niche(MODELS[first : first + _MODELS_PER_NICHE], kill_rate, round(pace, 2))
