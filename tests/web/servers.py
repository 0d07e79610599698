"""Real servers on free loopback ports, and a stand-in for a page's socket."""

import json
import threading
from contextlib import contextmanager, suppress

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from sparring.web.serving import address, listen, new_server
from tests import forked

PATIENCE = 120


@contextmanager
def running(app, port=0, **options):
    """Serves `app` from a thread, and yields its address."""
    with listen("127.0.0.1", port) as listener:
        server = new_server(app, listener, **options)
        thread = threading.Thread(target=server.run, args=[[listener]])
        url = address(listener)
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def command(*words, cwd=None):
    """Runs a `sparring` command that serves a page, and yields the address that it prints."""
    with forked.started([*words, "--port", 0, "--no-browser"], cwd) as server:
        yield server.address()


@contextmanager
def study_serve(folder):
    with forked.started(["study", "serve", folder, "--port", 0]) as server:
        yield server.address()


def request(url, method="GET", **options):
    return httpx.request(method, url, trust_env=False, timeout=PATIENCE, **options)


class Socket:
    def __init__(self, connection):
        self.connection = connection

    def send(self, kind, **fields):
        self.connection.send(json.dumps({"type": kind, **fields}))

    def until(self, *kinds):
        """The next message of one of these types. Pings on the way are answered."""
        while True:
            message = json.loads(self.connection.recv(PATIENCE))
            if message["type"] == "ping":
                with suppress(ConnectionClosed):  # what it sent before closing is still to be read
                    self.send("pong")
            if message["type"] in kinds:
                return message


@contextmanager
def socket_to(url, **options):
    address = url.replace("http", "ws", 1)
    with connect(address, proxy=None, max_size=None, max_queue=None, **options) as connection:
        yield Socket(connection)
