"""Each limit, set small, gives a clear refusal and harms nobody else."""

import json
import time
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from socket import create_connection

import pytest
from websockets.exceptions import ConnectionClosed

from tests.web.helpers import BETS, close_code, hear, refused, until
from tests.web.serving import Server

NEVER = 1e-6
SMALL = {
    "body_bytes": 500,
    "moves_by_token": [30, NEVER],
    "messages_by_socket": [3, NEVER],
    "seatings_by_table": [3, NEVER],
    "downloads_by_address": [2, NEVER],
    "sockets_by_table": 2,
    "sockets": 3,
    "side_bets_by_table": 2,
    "side_bets_by_seat": 1,
    "token_within": 0.5,
    "request_within": 1,
    "moves_by_table": 12,
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("limits") / "db", limits=SMALL) as server:
        yield server


def assert_flood(reply, limit):
    assert refused(reply) == (429, "too-many")
    assert str(limit) in reply.json()["message"]
    assert "retry-after" in reply.headers


def test_oversized_bodies(server):
    assert server.client.post("/api/tables", content=b"{}".ljust(500)).status_code == 201
    for body in (b"{}".ljust(501), iter([b" " * 300] * 2)):
        assert refused(server.client.post("/api/tables", content=body)) == (413, "too-large")


def test_sockets_at_a_table_and_in_all(server, table):
    other = server.table()
    with ExitStack() as held:
        for full, room_for in ((table, 2), (other, 1)):
            for _ in range(room_for):
                hear(held.enter_context(full.socket()))
            with full.socket() as extra:
                assert close_code(extra) == 4429

    def admitted():
        with table.socket() as socket:
            try:
                return hear(socket)
            except ConnectionClosed:
                return None

    until(admitted)


def test_oversized_or_too_many_messages(table):
    with table.socket() as socket:
        socket.send("x" * 501)
        assert close_code(socket) == 1009
    with table.socket() as socket:
        for _ in range(4):
            socket.send(json.dumps({"type": "ping"}))
        assert close_code(socket) == 4429


def test_moves_by_one_token(table):
    assert {table.move("Bob", "pass").status_code for _ in range(30)} == {409}
    assert_flood(table.move("Bob", "pass"), 30)
    table.play("Ann: stake 10")


def test_a_flood_of_arrivals_does_not_hinder_the_host(table):
    table.sit("Cat")
    assert_flood(table.sit("Dan"), 3)
    assert table.request("POST", "/bots", "host").status_code == 201
    assert table.request("POST", "/end", "host").status_code == 200


def test_downloads(table):
    assert [table.request("GET", path).status_code for path in ("/record", "/share")] == [200, 200]
    assert_flood(table.request("GET", "/record"), 2)


def test_side_bets_and_a_429_is_not_remembered(table):
    table.play("Ann: stake 10", *["Bob: offer 1 to 1 on win"] * 2)
    assert_flood(table.move("Bob", "offer 1 to 1 on win", id="third"), 2)
    table.sit("Cat")
    table.play("Cat: offer 1 to 1 on win", "Cat: cancel 3", "Bob: cancel 1")
    assert table.move("Bob", "offer 1 to 1 on win", id="third").status_code == 200


def test_a_table_at_its_last_move_launches_no_dice_and_can_still_end(table):
    table.play(*BETS)
    assert_flood([table.move("Bob", "buy 1") for _ in range(12)][-1], 12)
    assert_flood(table.move("Ann", "throw"), 12)
    assert table.request("POST", "/end", "host").status_code == 200
    assert table.request("POST", "/rematch", "Ann").status_code == 200


def test_undoing_and_redoing_counts_towards_the_last_move(server):
    table = server.table("Ann", "Bob", dice="real")
    replies = [table.move("Ann", move) for move in ["stake 1", "undo"] * 5 + ["stake 1"]]
    assert [reply.status_code for reply in replies] == [200] * 10 + [429]


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nX-",
        b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{",
        b"GET /api/choices HTTP/1.1\r\nHost: localhost\r\n\r\nGET /api/",
        b"GET /api/choices HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n",
    ],
    ids=["nothing", "headers", "body", "second-request", "unread-body"],
)
def test_half_a_request_is_not_held(server, sent):
    with create_connection(("127.0.0.1", server.port), timeout=20) as line:
        line.sendall(sent)
        with suppress(ConnectionResetError):
            heard = b"".join(iter(lambda: line.recv(65536), b""))
            assert (b"200 OK" in heard) == sent.endswith(b"GET /api/")


def test_a_socket_and_a_kept_connection_outlast_the_time_for_a_request(server, table):
    with table.socket() as socket, closing(HTTPConnection("127.0.0.1", server.port)) as kept:
        hear(socket)
        for pause in (1.5, 0):
            kept.request("GET", "/api/choices")
            assert kept.getresponse().read()
            time.sleep(pause)
        table.play("Ann: stake 10")
        assert hear(socket)["moves"] == ["Ann: stake 10"]


def test_new_tables(tmp_path):
    with Server(tmp_path / "db", limits={"tables_by_address": [2, NEVER]}) as server:
        server.table()
        server.table()
        assert_flood(server.client.post("/api/tables"), 2)
