"""Kills a real study server while people write to it, and audits what it stored."""

import json
import socket
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from typing import NamedTuple

import httpx

from sparring._core.fields import JsonObject
from sparring._live.protocol import LiveGame
from sparring.study.folder import Study
from sparring.study.store.answers import answers_of
from sparring.study.store.database import Database, snapshot
from sparring.study.store.matches import MatchKey, matches_of
from sparring.web.serving import listen
from sparring.web.study.app import serve_study
from sparring.web.study.games import Games
from sparring.web.study.scripted import ScriptedParticipant
from sparring.web.study.service import open_service
from tests.forked import forking

MATCH_SECONDS = 2
MOST_UNDER_WAY = 40

# The arena's practice level is small, so that shots fly at once. No outside game is opened.
EVERY_KIND = f"""
format = "sparring.study"
version = 1
title = "A built-in game, a build and a web game"
planned = 10000
primary = "more_fun"
category = "programmer"
capacity = 24
times = {{ match = {MATCH_SECONDS}, break = 0 }}
texts.consent = "We keep your answers."
texts.contact = "guards@example.org"
versions.built_in = {{ game = "arena", settings.level = "practice" }}
versions.build.download = "http://127.0.0.1:9/build/"
versions.web.url = "http://127.0.0.1:9/web/"
background.programmer = {{ kind = "yes_no", text = "Do you program?" }}
questions.more_fun = {{ kind = "comparison", text = "Which was more fun?" }}
questions.fun = {{ kind = "rating", text = "How much fun?", per_version = true }}
questions.comments = {{ kind = "text", text = "Anything else?" }}
"""


class Audit(NamedTuple):
    people: int
    answers: int
    sent_events: int
    played_events: int
    """Those of built-in matches, each checked against the match played again from its seed."""
    faults: list[str]


def kill_repeatedly(folder: Path, kills: int, seed: int) -> Audit:
    """Most lives of the server last under 0.4 s. The last one lets everybody finish."""
    (folder / "study.toml").write_text(EVERY_KIND, encoding="utf-8")
    rng = Random(seed)
    crowd: list[ScriptedParticipant] = []
    visits: list[Future[str]] = []
    with reserved_port() as port, ThreadPoolExecutor(MOST_UNDER_WAY) as pool, ExitStack() as stack:
        for life in range(1, kills + 1):
            with doomed_server(folder, port):
                # Newcomers in every life, so that each kill meets people at every stage.
                for _ in range(min(2, MOST_UNDER_WAY - sum(not v.done() for v in visits))):
                    person = ScriptedParticipant(f"http://127.0.0.1:{port}/", Random(rng.random()))
                    stack.callback(setattr, person.client, "stopped", True)
                    crowd.append(person)
                    visits.append(pool.submit(person.take_part))
                # A built-in match begins again after each kill, and must some time get through.
                time.sleep(3 if life % 50 == 0 else rng.uniform(0.05, 0.4))
        with doomed_server(folder, port):
            codes = [visit.result() for visit in visits]
    return _audit(Study.open(folder, rehearsal=True), crowd, codes)


@contextmanager
def doomed_server(folder: Path, port: int) -> Iterator[None]:
    # Forked from a process that has done the imports, so that each life begins quickly.
    context = forking()
    listening, ready = context.Pipe(duplex=False)
    process = context.Process(target=_serve_rehearsal, args=(folder, port, ready))
    process.start()
    ready.close()
    try:
        listening.recv()
        httpx.get(f"http://127.0.0.1:{port}/api/ping", timeout=None, trust_env=False)
        yield
    finally:
        process.kill()
        process.join()


@contextmanager
def reserved_port() -> Iterator[int]:
    """Bound but not listening: the server can share it, and nobody else is given it."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


def _serve_rehearsal(folder: Path, port: int, ready: Connection) -> None:
    with (
        open_service(Study.open(folder, rehearsal=True)) as service,
        listen("127.0.0.1", port) as listener,
    ):
        ready.send(True)
        serve_study(service, listener, None)


def _audit(study: Study, crowd: list[ScriptedParticipant], codes: list[str]) -> Audit:
    games, faults, played = Games(study), [], 0
    with snapshot(study.database) as db:
        counts = {
            "finishers": len(study.results().participants),
            "completion codes": len(set(codes)),
            "visits": db.execute("SELECT count(*) FROM visits").fetchone()[0],
        }
        faults += [f"{n} {name}" for name, n in counts.items() if n != len(crowd)]
        for person in crowd:
            if answers_of(db, person.number) != person.answers:
                faults.append(f"the answers of participant {person.number}")
            for match in matches_of(db, person.number):
                version = study.design.version(match.version)
                if version.kind == "game":
                    sent = _played_again(games.create(version, match.seed, MATCH_SECONDS))
                    played += len(sent)
                else:
                    sent = [event for at, event in person.events if at == match.position]
                if _stored_events(db, match.key) != sent:
                    faults.append(f"the events of {match.key}")
    answers = sum(len(person.answers) for person in crowd)
    return Audit(len(crowd), answers, sum(len(person.events) for person in crowd), played, faults)


def _stored_events(db: Database, key: MatchKey) -> list[JsonObject]:
    query = "SELECT type, details FROM events WHERE visit = ? AND position = ? AND NOT superseded"
    rows = db.execute(f"{query} ORDER BY id", key)
    return [{"type": kind, **json.loads(details)} for kind, details in rows]


def _played_again(game: LiveGame) -> list[JsonObject]:
    """The events that a scripted match must have had, given its seed."""
    game.start()
    while game.result() is None:
        game.step()
    events = json.loads(json.dumps(game.events()))
    return [{key: value for key, value in event.items() if key != "time"} for event in events]
