"""One page's WebSocket. Sending never waits, so a stalled page slows nobody."""

import asyncio
import json
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Self

from starlette.websockets import WebSocket, WebSocketDisconnect

from .._core.errors import SparringError
from .._core.fields import Field, JsonObject
from .._core.formats import parse_json

MESSAGES_PER_SECOND = 200
MESSAGE_BURST = 1200
"""Enough for the input that piles up while a network stalls."""
MAX_WAITING = 500

_MOST_HELD = 100
_PING_SECONDS = 2.0
_FLUSH_SECONDS = 2.0
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Channel:
    """Use as `async with Channel(websocket) as channel`.

    A SparringError that leaves the block goes to the page as an "error" message.
    """

    def __init__(self, websocket: WebSocket) -> None:
        self.round_trips: deque[float] = deque(maxlen=1000)
        """Seconds from each recent "ping" to its "pong"."""
        self._websocket = websocket
        self._outbox: deque[JsonObject] = deque()
        self._held: deque[Field] = deque()
        self._wake = asyncio.Event()
        self._closing = False
        self._allowance = float(MESSAGE_BURST)
        self._last_message = _now()
        self._pinged_at: float | None = None

    async def __aenter__(self) -> Self:
        await self._websocket.accept()
        self._writer = asyncio.create_task(self._write())
        self._pinger = asyncio.create_task(self._ping())
        return self

    async def __aexit__(self, _kind: object, error: BaseException | None, _trace: object) -> bool:
        refused = isinstance(error, SparringError)
        self.close(str(error) if refused else None)
        self._pinger.cancel()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._writer, _FLUSH_SECONDS)
        return refused

    def send(self, message: JsonObject) -> None:
        """Queues a message. A "frame" that is still waiting gives way, and hands on its events."""
        if self._closing:
            return
        outbox = self._outbox
        if message["type"] == "frame" and outbox and outbox[-1]["type"] == "frame":
            message["events"] = outbox.pop()["events"] + message["events"]
        outbox.append(message)
        self._wake.set()
        if len(outbox) > MAX_WAITING:
            outbox.clear()
            self.close("The page has stopped reading. Reload it.")

    def close(self, error: str | None = None) -> None:
        """Hangs up once all that is queued has gone. The page does not reconnect."""
        if error is not None:
            self.send({"type": "error", "message": error, "fatal": True})
        self._closing = True
        self._wake.set()

    async def receive(self) -> Field | None:
        """The page's next message, which has a "type"; or None once the channel has closed."""
        if self._held and not self._closing:
            return self._held.popleft()
        return await self._read()

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        """Wrap any long wait in this. It holds the page's messages for `receive`.

        uvicorn reads no further than one unclaimed message, so it would miss the answer to its
        keep-alive and hang up.
        """

        async def hold() -> None:
            try:
                while len(self._held) < _MOST_HELD and (message := await self._read()) is not None:
                    self._held.append(message)
            except SparringError as error:
                self.close(str(error))

        holder = asyncio.create_task(hold())
        try:
            yield
        finally:
            holder.cancel()
            await asyncio.wait([holder])

    async def _read(self) -> Field | None:
        while not self._closing:
            packet = await self._websocket.receive()
            if packet["type"] == "websocket.disconnect" or self._closing:
                break
            self._spend_allowance()
            message = Field(parse_json(packet.get("text") or "", "message"), "message")
            if message["type"].text() != "pong":
                return message
            if self._pinged_at is not None:
                self.round_trips.append(_now() - self._pinged_at)
                self._pinged_at = None
        self.close()
        return None

    def _spend_allowance(self) -> None:
        now = _now()
        earned = (now - self._last_message) * MESSAGES_PER_SECOND
        self._allowance = min(self._allowance + earned, MESSAGE_BURST) - 1
        self._last_message = now
        if self._allowance < 0:
            raise SparringError(
                f"More than {MESSAGES_PER_SECOND} messages a second. Reload the page."
            )

    async def _ping(self) -> None:
        while True:
            if self._pinged_at is None:
                self._pinged_at = _now()
                self.send({"type": "ping"})
            await asyncio.sleep(_PING_SECONDS)

    async def _write(self) -> None:
        # Starlette and uvicorn raise these three, by turns, when the page has gone.
        with suppress(WebSocketDisconnect, RuntimeError, OSError):
            while self._outbox or not self._closing:
                if self._outbox:
                    await self._websocket.send_text(_encode(self._outbox.popleft()))
                else:
                    self._wake.clear()
                    await self._wake.wait()
            await self._websocket.close()


def _now() -> float:
    return asyncio.get_running_loop().time()
