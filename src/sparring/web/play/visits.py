"""The matches of the play page: one for each open tab, kept for a while if it is cut off.

Each message on the socket is a JSON object with a `type`. The page sends:

    open           first: `visit` (a known one rejoins its match), `game`, [`settings`, `memory`]
    resume, pause  each round begins paused
    controls       `controls`, which hold until the next
    start          for a new round
    speed          `speed`
    replay         for this round's, or with `finished` for that of the last round to end
    pong           in answer to `ping`

The server sends:

    waiting    `message`, while a game is slow to load
    opened     `remembers` (whether `memory` messages will follow), unless the page rejoined
    forgotten  if the `memory` that was sent could not be used
    round      `scene`, `snapshot`, `begun` and `result`, on joining and at each new round
    frame      `snapshot`, `events` and `seconds`. A slow page misses snapshots, but no events.
    insight    `insight`, for the panel
    result     `result`, when a round ends
    memory     `memory`, after a round: what to send in the next `open`
    replay     `text`
    paused     when the server stops the clock
    error      `message` and `fatal`. After a fatal one, the socket closes.
    ping
"""

import asyncio

from ..._core.errors import SparringError
from ..._core.fields import Field, JsonObject
from ..._live.protocol import LiveGame
from ..channel import Channel
from ..games import GAMES
from ..match import Commands, Match
from .menu import Menus, create_game

MAX_OPEN = 16
MAX_KEPT = 3
MAX_SPEED = 10_000

_PATIENCE_SECONDS = 0.2
_WAITING = {
    "type": "waiting",
    "message": "Loading. On first use, this computer compiles the game, which takes some seconds.",
}


class Visits:
    def __init__(self, menus: Menus) -> None:
        self._menus = menus
        self._matches: dict[str, Match] = {}

    async def host(self, channel: Channel) -> None:
        """Opens the game that the page asks for, or the one it had, and plays until it goes."""
        request = await channel.receive()
        if request is None:
            return
        request["type"].choice("first message", ["open"])
        visit = request["visit"].text(64)
        match = self._matches.get(visit) or await self._open(request, channel)
        self._matches.pop(visit, None)
        self._matches[visit] = match
        try:
            await match.attend(channel, _commands(match))
        finally:
            self._drop_old_matches()

    async def _open(self, request: Field, channel: Channel) -> Match:
        if sum(match.attended for match in self._matches.values()) >= MAX_OPEN:
            raise SparringError(f"{MAX_OPEN} games are open already. Close a tab, then reload.")
        name = request["game"].choice("game", GAMES)
        notice = asyncio.get_running_loop().call_later(_PATIENCE_SECONDS, channel.send, _WAITING)
        try:
            async with channel.listening():
                game, forgot = await asyncio.to_thread(self._create, name, request)
        finally:
            notice.cancel()
        channel.send({"type": "opened", "remembers": game.memory() is not None})
        if forgot:
            channel.send({"type": "forgotten"})

        def remember(_result: JsonObject) -> None:
            if (memory := game.memory()) is not None:
                match.send({"type": "memory", "memory": memory})

        match = Match(game, insight=True, record_as=name, on_result=remember)
        return match

    def _create(self, name: str, request: Field) -> tuple[LiveGame, bool]:
        """The game, and whether the page's memory had to be left out of it."""
        settings = self._menus.settings(name, request.get("settings", {}))
        if "memory" not in request:
            return create_game(name, settings), False
        try:
            return create_game(name, {**settings, "memory": request["memory"].value}), False
        except SparringError:
            return create_game(name, settings), True

    def _drop_old_matches(self) -> None:
        left = [visit for visit, match in self._matches.items() if not match.attended]
        for visit in left[:-MAX_KEPT]:
            del self._matches[visit]


def _commands(match: Match) -> Commands:
    def set_speed(message: Field) -> None:
        match.speed = message["speed"].number(0.25, MAX_SPEED)

    def send_replay(message: Field) -> None:
        finished = match.finished_recording if message.get("finished", False).flag() else None
        if recording := finished or match.recording:
            match.send({"type": "replay", "text": recording.text()})

    return {"start": lambda _: match.start(), "speed": set_speed, "replay": send_replay}
