"""The limits that the network meets, set small."""

import json
import time
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from socket import create_connection

import pytest

from hazard.web.deadline import MOST_AT_ONCE
from tests.web.helpers import close_code, hear, present, refused, until
from tests.web.serving import Server

NEVER = 1e-6
SMALL = {
    "body_bytes": 500,
    "messages_by_socket": [3, NEVER],
    "downloads_by_address": [1, NEVER],
    "request_within": 1,
    "idle_for": 5,
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("limits") / "db", limits=SMALL) as server:
        yield server


def test_oversized_bodies(server):
    assert server.client.post("/api/tables", content=b"{}".ljust(500)).status_code == 201
    for body in (b"{}".ljust(501), iter([b" " * 300] * 2)):
        assert refused(server.client.post("/api/tables", content=body)) == (413, "too-large")


def test_oversized_or_too_many_messages(table):
    with table.socket() as socket:
        socket.send("x" * 501)
        assert close_code(socket) == 1009
    with table.socket() as socket:
        for _ in range(4):
            socket.send(json.dumps({"type": "ping"}))
        assert close_code(socket) == 4429


def test_a_flood_is_told_when_to_try_again(table):
    _, reply = (table.request("GET", "/record") for _ in range(2))
    assert (*refused(reply), "retry-after" in reply.headers) == (429, "too-many", True)


def test_half_a_request_is_not_held(server):
    halves = [
        b"",
        b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nX-",
        b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{",
        b"GET /api/choices HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n",
        b"GET /api/choices HTTP/1.1\r\nHost: localhost\r\n\r\nGET /api/",
        b"GET /api/choices HTTP/1.1\r\nHost: localhost\r\n\r\n"
        b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{",
    ]
    with ExitStack() as held:
        kept = held.enter_context(closing(HTTPConnection("127.0.0.1", server.port, timeout=20)))
        kept.request("GET", "/api/choices")
        assert kept.getresponse().read()
        kept.send(b"GET /api/")
        lines = []
        for half in halves:
            lines.append(held.enter_context(create_connection(("127.0.0.1", server.port), 20)))
            lines[-1].sendall(half)
        assert [b"200 OK" in until_closed(line) for line in lines] == [False] * 4 + [True] * 2
        assert until_closed(kept.sock) == b""


@pytest.mark.parametrize(
    ("sent", "answered"), [(MOST_AT_ONCE, MOST_AT_ONCE), (MOST_AT_ONCE + 1, 0)]
)
def test_only_so_many_requests_may_be_sent_without_waiting(server, sent, answered):
    head = b"GET /none HTTP/1.1\r\nHost: localhost\r\n"
    with create_connection(("127.0.0.1", server.port), 20) as line:
        line.sendall((head + b"\r\n") * (sent - 1) + head + b"Connection: close\r\n\r\n")
        assert until_closed(line).count(b"HTTP/1.1 404") == answered


def until_closed(line):
    heard = b""
    with suppress(ConnectionResetError):
        while more := line.recv(65536):
            heard += more
    return heard


def test_the_heartbeat_finds_a_dead_socket(tmp_path):
    with Server(tmp_path / "db", limits={"heartbeat": 0.5, "present_for": 0.1}) as server:
        table = server.table("Ann", "Bob", turn_timer=0)
        with table.socket(ping_interval=None, close_timeout=0) as socket:
            pings = []
            socket.protocol.receive_data = pings.append  # It hears, but never answers.
            socket.send(json.dumps({"type": "hello", "tokens": [table.tokens["Ann"]]}))
            until(lambda: any(data.startswith(b"\x89") for data in pings))
            until(lambda: not present(table))
            del socket.protocol.receive_data


def test_a_socket_and_a_kept_connection_outlast_the_time_for_a_request(tmp_path):
    with (
        Server(tmp_path / "db", limits={"request_within": 1}) as server,
        (table := server.table("Ann", "Bob")).socket() as socket,
        closing(HTTPConnection("127.0.0.1", server.port)) as kept,
    ):
        hear(socket)
        for pause in (1.5, 0):
            kept.request("GET", "/api/choices")
            assert kept.getresponse().read()
            time.sleep(pause)
        table.play("Ann: stake 10")
        assert hear(socket)["moves"] == ["Ann: stake 10"]
