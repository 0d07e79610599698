"""How many arena matches one study server holds, with 99% of ticks under 10 ms late.

The server is a real one in its own process, and stores every match as it is played. The players
share the machine with it: each reads every frame, and sends new controls with each. In every trial
one more player stops reading altogether. A single match is the peer: its lateness is the machine's.
"""

import asyncio
import json
import math
import multiprocessing
import socket
import tempfile
import time
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from threading import Thread
from typing import NamedTuple

import numpy as np
from websockets.asyncio.client import connect

from sparring.study.design import Times
from sparring.study.folder import Study
from sparring.web.serving import address, listen, serve
from sparring.web.study.app import study_app
from sparring.web.study.client import Client
from sparring.web.study.service import open_service

from .targets import verdict

TARGET_MATCHES = 50
TARGET_MS = 10
TICKS_A_SECOND = 30
WARM_UP_SECONDS = 4
TARGET_SECONDS = 20
SEARCH_SECONDS = 8
SEARCH_PRECISION = 13
SEARCH_UP_TO = 250
SMALL_BUFFER = 4096
"""So that the stalled player's line fills within seconds, and the server feels it."""


class Trial(NamedTuple):
    matches: int
    median_ms: float
    p99_ms: float
    slowest_rate: float
    """The frames a second of the reading player who got fewest."""
    server_load: float
    """The share of one core."""

    @property
    def holds(self) -> bool:
        return self.p99_ms < TARGET_MS and self.slowest_rate > 0.98 * TICKS_A_SECOND


def run_server(folder: Path, line: Connection) -> None:
    """Answers each message with the ticks' lateness and the processor time since the last."""
    study = Study.create(folder, "arena")
    design = replace(study.design, background=(), practice=None, times=Times(), capacity=1000)
    lateness = array("d")

    def report() -> None:
        while True:
            began = time.process_time()
            line.recv()
            line.send((lateness[:], time.process_time() - began))
            del lateness[:]

    with open_service(replace(study, design=design)) as service, listen("127.0.0.1", 0) as listener:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SMALL_BUFFER)
        line.send(address(listener))
        Thread(target=report, daemon=True).start()
        # Timed to the tick's end, and not by uvloop's clock, which stands still while it is busy.
        app = study_app(service, on_tick=lambda tick: lateness.append(time.monotonic() - tick.due))
        serve(app, listener)


@contextmanager
def server() -> Iterator[Connection]:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    with tempfile.TemporaryDirectory() as folder:
        process = context.Process(target=run_server, args=(Path(folder), theirs))
        process.start()
        theirs.close()
        try:
            yield ours
        finally:
            process.kill()
            process.join()


class Player:
    def __init__(self, url: str, seed: int, *, stalls: bool = False) -> None:
        self.frames = 0
        self._url = url
        self._stalls = stalls
        self._rng = Random(seed)
        self._client = Client(url)
        self._client.post("consent", {})

    async def play(self) -> None:
        line = socket.socket()
        if self._stalls:
            line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, SMALL_BUFFER)
        line.connect(("127.0.0.1", int(self._url.rstrip("/").rpartition(":")[2])))
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        page = await connect(f"ws{self._url.removeprefix('http')}api/match", sock=line)
        try:
            await page.send(
                json.dumps({"type": "hello", "token": self._client.token, "position": 1})
            )
            await page.send('{"type": "resume"}')
            if self._stalls:
                page.transport.pause_reading()
                await asyncio.Event().wait()
            async for message in page:
                if str(message).startswith('{"type":"frame"'):
                    self.frames += 1
                    await page.send(self._controls())
        finally:
            page.transport.abort()

    def _controls(self) -> str:
        """Runs in circles, firing all about."""
        angle = self.frames / 20
        aim = [self._rng.uniform(0, 40), self._rng.uniform(0, 25)]
        controls = {"move": [math.cos(angle), math.sin(angle)], "aim": aim, "fire": "long"}
        return json.dumps({"type": "controls", "controls": controls})


async def measure(line: Connection, matches: int, seconds: float) -> Trial:
    url = line.recv()
    players = [Player(url, seed) for seed in range(matches)]
    everyone = [*players, Player(url, matches, stalls=True)]
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(player.play()) for player in everyone]
        while not all(player.frames for player in players):
            await asyncio.sleep(0.1)
        await asyncio.sleep(WARM_UP_SECONDS)
        line.send("discard")
        line.recv()
        before, began = [player.frames for player in players], time.monotonic()
        await asyncio.sleep(seconds)
        elapsed = time.monotonic() - began
        fewest = min(player.frames - count for player, count in zip(players, before, strict=True))
        line.send("report")
        lateness, busy = line.recv()
        for task in tasks:
            task.cancel()
    median, p99 = np.percentile(lateness, [50, 99]) * 1000
    return Trial(matches, median, p99, fewest / elapsed, busy / elapsed)


def trial(matches: int, seconds: float) -> Trial:
    with server() as line:
        result = asyncio.run(measure(line, matches, seconds))
    print(
        f"{matches:7}{result.median_ms:11.2f}{result.p99_ms:9.2f}{result.slowest_rate:17.1f}"
        f"{result.server_load:13.0%}  {'holds' if result.holds else 'does not hold'}",
        flush=True,
    )
    return result


def most_held(target: Trial) -> int:
    """Halves the range between a count that holds and one that is taken not to."""
    low, high = (TARGET_MATCHES, SEARCH_UP_TO) if target.holds else (0, TARGET_MATCHES)
    while high - low > SEARCH_PRECISION:
        middle = (low + high) // 2
        low, high = (middle, high) if trial(middle, SEARCH_SECONDS).holds else (low, middle)
    return low


def main() -> None:
    print("matches  median ms   99% ms  fewest frames/s  server load")
    alone = trial(1, SEARCH_SECONDS)
    target = trial(TARGET_MATCHES, TARGET_SECONDS)
    most = most_held(target)
    print(
        f"\n{TARGET_MATCHES} matches and a stalled player: 99% of ticks within "
        f"{target.p99_ms:.1f} ms, {target.p99_ms / alone.p99_ms:.1f} times a single match's. "
        f"Target, under {TARGET_MS} ms: {verdict(target.holds)}."
    )
    print(f"The most that held: {most} (searched up to {SEARCH_UP_TO}).")


if __name__ == "__main__":
    main()
