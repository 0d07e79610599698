import logging
import socket

import pytest
from fastapi import Request, Response, WebSocket
from websockets.exceptions import ConnectionClosed, InvalidStatus

from sparring import SparringError
from sparring.web.channel import MESSAGE_BURST, Channel
from sparring.web.serving import MAX_MESSAGE_BYTES, listen, new_app, new_server, read_body
from tests.web.servers import request, running, socket_to


def echo_app():
    app = new_app()

    @app.post("/upload")
    @app.post("/open/upload")
    async def upload(request: Request):
        return len(await read_body(request, 100))

    @app.get("/own-policy")
    async def own_policy():
        return Response(headers={"content-security-policy": "sandbox"})

    @app.websocket("/echo")
    async def echo(websocket: WebSocket):
        async with Channel(websocket) as channel:
            while (message := await channel.receive()) is not None:
                if message["type"].value == "echo":
                    channel.send(message.value)

    return app


@pytest.fixture(scope="module")
def url():
    with running(echo_app(), public_url="https://play.test:443/a/", open_paths=["/open/"]) as url:
        yield url


def test_a_busy_port_gets_its_cause_and_mend():
    with listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(SparringError, match=rf"Port {port} is in use.*--port"):
            listen("127.0.0.1", port)


def test_a_port_out_of_range_is_refused():
    with pytest.raises(SparringError, match="--port must be"):
        listen("127.0.0.1", 70_000)


def test_the_listener_names_its_protocol_so_that_frames_are_not_held_back():
    with listen("127.0.0.1", 0) as listener:
        assert listener.proto == socket.IPPROTO_TCP


def test_static_files_come_with_security_headers(url):
    response = request(url + "static/shared/dom.js")
    assert response.headers["content-type"].startswith("text/javascript")
    assert "default-src 'self'" in response.headers["content-security-policy"]
    assert response.headers["x-content-type-options"] == "nosniff"
    assert request(url + "own-policy").headers["content-security-policy"] == "sandbox"


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:1", 200), ("[::1]:1", 200), ("PLAY.test", 200), ("other.test", 403), ("[", 403)],
)
def test_a_loopback_server_answers_only_to_its_own_names(url, host, status):
    assert request(url + "own-policy", headers={"host": host}).status_code == status


@pytest.mark.parametrize(
    ("path", "origin", "status"),
    [
        ("upload", "https://play.test", 200),
        ("upload", "https://other.test", 403),
        ("upload", "http://127.0.0.1:1", 403),
        ("upload", "null", 403),
        ("open/upload", "https://other.test", 200),
    ],
)
def test_other_sites_cannot_post(url, path, origin, status):
    assert request(url + path, "POST", headers={"origin": origin}).status_code == status


def test_other_sites_cannot_open_a_socket(url):
    with pytest.raises(InvalidStatus, match="403"), socket_to(url + "echo", origin="http://o.test"):
        pass
    with socket_to(url + "echo", origin=url.rstrip("/")) as page:
        page.until("ping")
        assert not page.connection.protocol.extensions


def test_an_upload_past_the_limit_is_refused(url):
    assert request(url + "upload", "POST", content=b"x" * 100).json() == 100
    response = request(url + "upload", "POST", content=b"x" * 101)
    assert response.status_code == 400
    assert "larger than the limit" in response.json()["error"]


def test_a_message_past_the_limit_closes_the_socket(url):
    with socket_to(url + "echo") as page:
        page.send("echo", text="x" * (MAX_MESSAGE_BYTES - 100))
        page.until("echo")
        page.send("echo", text="x" * MAX_MESSAGE_BYTES)
        with pytest.raises(ConnectionClosed):
            page.until("echo")


def test_a_burst_of_messages_passes_but_not_a_flood(url):
    with socket_to(url + "echo") as page:
        for _ in range(MESSAGE_BURST - 10):
            page.send("quiet")
        page.send("echo")
        page.until("echo")
        with pytest.raises(ConnectionClosed):  # noqa: PT012
            for _ in range(100 * MESSAGE_BURST):
                page.send("quiet")
        assert "messages a second" in page.until("error")["message"]


@pytest.mark.parametrize("text", ["", "{", "[]", '{"type": 1}', "[" * 5000, b"\xff"], ids=len)
def test_a_message_that_is_no_typed_object_gets_an_error(url, text):
    with socket_to(url + "echo") as page:
        page.connection.send(text)
        assert page.until("error")["fatal"]


def test_no_address_is_logged(capfd):
    with running(echo_app()) as url, socket_to(url + "echo") as page:
        page.until("ping")
        request(url + "own-policy")
    assert capfd.readouterr() == ("", "")

    with listen("127.0.0.1", 0) as listener:
        new_server(echo_app(), listener)
    logging.getLogger("asyncio").error("Lost raddr=('192.0.2.7', 5) and ('2001:db8::7', 5)")
    assert capfd.readouterr().err == "Lost raddr=('(address)', 5) and ('(address)', 5)\n"
