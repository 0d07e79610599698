"""Gathers what a built-in game plays, until it is stored."""

import json
from collections import Counter

from ..._core.fields import JsonObject
from ...study.play import Stretch
from ...study.store.matches import Event
from ..match import Match, Tick

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class MatchRecorder:
    """Frames are kept as text: thousands of small objects would bring on the garbage collector."""

    def __init__(self, game_name: str, match: Match) -> None:
        self._game_name = game_name
        self._match = match
        self._frames: list[str] = []
        self._events: list[Event] = []
        self._play_log: list[object] = []
        self._totals: Counter[str] = Counter()
        self._stored_until = 0.0
        self.begin_round()

    @property
    def unstored_seconds(self) -> float:
        return self._match.seconds_played - self._stored_until

    def begin_round(self) -> None:
        match = self._match
        self._round_began = match.seconds_played
        self._add_frame(game=self._game_name, scene=match.scene, snapshot=match.game.snapshot())

    def add(self, tick: Tick, result: JsonObject | None) -> None:
        self._add_frame(snapshot=tick.snapshot, events=tick.events, result=result)
        self._events += (Event.of(e, self._round_began + e["time"]) for e in tick.events)
        self._play_log += self._match.game.play_log()
        if result:
            totals = result["totals"].items()
            self._totals.update({k: v for k, v in totals if isinstance(v, int | float)})

    def take(self, *, is_last: bool) -> Stretch:
        round_trip = self._match.round_trip
        stretch = Stretch(
            since=self._stored_until,
            until=self._match.seconds_played,
            events=self._events,
            play_log=_encode(self._play_log),
            frames=f"[{','.join(self._frames)}]",
            totals=dict(self._totals),
            round_trip_ms=None if round_trip is None else round(round_trip * 1000, 1),
            is_last=is_last,
        )
        self._stored_until = stretch.until
        self._frames, self._events, self._play_log = [], [], []
        return stretch

    def _add_frame(self, **entry: object) -> None:
        self._frames.append(_encode({"time": round(self._match.seconds_played, 6), **entry}))
