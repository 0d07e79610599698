import json
import multiprocessing
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from random import Random

from sparring.study.store.answers import answers_of
from sparring.study.store.database import snapshot
from sparring.study.store.matches import matches_of
from sparring.web.study.games import Games
from sparring.web.study.scripted import ScriptedParticipant
from tests.study.studies import SMALL, write_study
from tests.web.study.served import serve_rehearsal

KILLS = 20
ARENA = 'game = "arena"\nsettings.level = "practice"'  # small, so that shots fly at once
EVERY_KIND = SMALL.replace('url = "http://127.0.0.1:9/1/"', ARENA).replace(
    'url = "http://127.0.0.1:9/2/"', 'download = "http://127.0.0.1:9/2/"'
)


@contextmanager
def doomed_server(folder, port):
    # Forked from a process that has done the imports, so that each life begins quickly.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["sparring.web.study.rehearsal", "sparring.arena.live", "httpx"])
    listening, ready = context.Pipe(duplex=False)
    process = context.Process(target=serve_rehearsal, args=(folder, port, ready))
    process.start()
    ready.close()
    try:
        listening.recv()
        yield
    finally:
        process.kill()
        process.join()


@contextmanager
def reserved_port():
    """Bound but not listening: the server can share it, and nobody else is given it."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


def test_twenty_kills_lose_nothing_and_double_nothing(tmp_path):
    study = replace(write_study(tmp_path, EVERY_KIND, match=2, capacity=24), rehearsal=True)
    rng, crowd, visits = Random(1), [], []
    with reserved_port() as port, ThreadPoolExecutor(KILLS * 2) as pool, ExitStack() as stack:
        for life in range(KILLS):
            with doomed_server(tmp_path, port):
                # Newcomers in every life, so that each kill meets people at every stage.
                for seed in (2 * life, 2 * life + 1):
                    crowd.append(ScriptedParticipant(f"http://127.0.0.1:{port}/", Random(seed)))
                    stack.callback(setattr, crowd[-1].client, "stopped", True)
                    visits.append(pool.submit(crowd[-1].take_part))
                time.sleep(rng.uniform(0.05, 0.6))
        with doomed_server(tmp_path, port):
            codes = [visit.result() for visit in visits]

    assert len(study.results().participants) == len(set(codes)) == len(crowd)
    games = Games(study)
    with snapshot(study.database) as db:
        assert db.execute("SELECT count(*) FROM visits").fetchone()[0] == len(crowd)
        played = "SELECT count(*) FROM matches WHERE version = 'sleepy' AND event_count"
        assert db.execute(played).fetchone()[0] > 0
        for person in crowd:
            assert answers_of(db, person.number) == person.answers
            for match in matches_of(db, person.number):
                version = study.design.version(match.version)
                if version.kind == "game":
                    sent = played_again(games.create(version, match.seed, 2))
                else:
                    sent = [event for at, event in person.events if at == match.position]
                assert stored_events(db, match.key) == sent


def stored_events(db, key):
    query = "SELECT type, details FROM events WHERE visit = ? AND position = ? AND NOT superseded"
    rows = db.execute(f"{query} ORDER BY id", key)
    return [{"type": kind, **json.loads(details)} for kind, details in rows]


def played_again(game):
    """The events that a scripted match must have had, given its seed."""
    game.start()
    while game.result() is None:
        game.step()
    events = json.loads(json.dumps(game.events()))
    return [{key: value for key, value in event.items() if key != "time"} for event in events]
