"""Builds a roster for a stage: one search for each niche, then fresh games for all."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from ..._core.errors import require_integer
from ...director import Roster
from ..batch import thread_count
from ..seeds import checked_seed
from ..stage import Stage, StageLike
from ..team import Team
from .measuring import measure_roster
from .models import STATUE
from .niches import plan_search
from .search import import_cma, search_team
from .trials import play_trial

SEARCHES = 90
MOST_SEARCHES = 900
_FRESH_GAMES = 200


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
            return search_team(self.stage, *plan_search(number, self._seed), stop.is_set)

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
