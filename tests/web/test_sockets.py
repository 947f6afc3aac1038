"""The WebSocket, as the way to follow a table."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import AsyncMock

import pytest

from hazard.live.shaken.proofs import commitment
from hazard.web import sockets
from tests.web.helpers import BETS, hear, hello


def test_a_sleeper_returns_to_its_seat_with_no_gap(table):
    table.play(*BETS)
    with table.socket(after=3) as socket:
        table.play("Bob: buy 1")
        assert [hear(socket)["seq"] for _ in range(3)] == [4, 5, 6]
        assert hello(socket, table.tokens["Bob"], "dead")["seats"] == ["Bob", None]


def test_a_page_can_ping_and_is_told_when_it_talks_nonsense(table):
    with table.socket(after=2) as socket:
        for nonsense in ("stake 10", b"\xff", '{"type": "move"}'):
            socket.send(nonsense)
            assert hear(socket)["code"] == "malformed"
        socket.send(json.dumps({"type": "ping", "unknown": 1}))
        assert hear(socket) == {"type": "pong"}


def test_a_fault_behind_a_socket_is_not_taken_for_its_closing(monkeypatch):
    monkeypatch.setattr(sockets, "follow", AsyncMock(side_effect=RuntimeError("a fault")))
    with pytest.raises(RuntimeError, match="a fault"):
        asyncio.run(sockets.events(AsyncMock(), "table"))


def test_a_socket_carries_commitments_and_secrets(server):
    table, secret = server.table("Ann", "Bob", dice="shaken", set={"dice_calls": 0}), bytes(32)
    table.play(*BETS)
    pledged = commitment(bytes.fromhex(table.id), 1, 0, secret)
    with table.socket() as socket, ThreadPoolExecutor(1) as pool:
        hello(socket, table.tokens["Ann"])
        socket.send(json.dumps({"type": "commit", "attempt": 1, "seat": 0, "value": pledged.hex()}))
        socket.send('{"type": "ping"}')
        hear(socket, "pong")
        pool.submit(table.move, "Ann", "throw")
        hear(socket, "change")
        socket.send(json.dumps({"type": "reveal", "attempt": 1, "seat": 0, "value": secret.hex()}))
        assert hear(socket, "change")["proof"]["secrets"]["0"] == secret.hex()
    assert table.request("GET", "/proofs/1").json()["secrets"]["0"] == secret.hex()
