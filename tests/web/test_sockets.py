"""Following a table: catching up, presence, and clients that go quiet."""

import json

from tests.web.helpers import BETS, hear, hello, present, until
from tests.web.serving import Server


def test_a_snapshot_is_followed_by_every_change_in_order(table):
    with table.socket() as first, table.socket() as second:
        snapshots = [hear(first), hear(second)]
        table.play(*BETS)
        for socket, snapshot in zip((first, second), snapshots, strict=True):
            assert (snapshot["type"], snapshot["seq"]) == ("snapshot", 2)
            changes = [hear(socket) for _ in BETS]
            assert [(c["seq"], *c["moves"]) for c in changes] == list(enumerate(BETS, 3))


def test_a_sleeper_returns_to_its_seat_with_no_gap(table):
    table.play(*BETS)
    with table.socket(after=3) as socket:
        table.play("Bob: buy 1")
        assert [hear(socket)["seq"] for _ in range(3)] == [4, 5, 6]
        assert hello(socket, table.tokens["Bob"], "dead")["seats"] == ["Bob", None]


def test_a_place_too_far_behind_or_ahead_gets_a_snapshot(table):
    seq = table.play(*["Bob: buy 1"] * 30)["seq"]
    for after in (0, -5, seq + 1):
        with table.socket(after=after) as socket:
            message = hear(socket)
        assert (message["type"], message["seq"]) == ("snapshot", seq)


def test_a_page_can_ping_and_is_told_when_it_talks_nonsense(table):
    with table.socket(after=2) as socket:
        for nonsense in ("stake 10", b"\xff", '{"type": "move"}'):
            socket.send(nonsense)
            assert hear(socket)["code"] == "malformed"
        socket.send(json.dumps({"type": "ping"}))
        assert hear(socket) == {"type": "pong"}


def test_presence_follows_the_sockets(table):
    with table.socket() as socket:
        hello(socket, table.tokens["Bob"])
        until(lambda: present(table) == ["Bob"])
    until(lambda: not present(table))


def test_the_heartbeat_finds_a_dead_socket(tmp_path):
    with Server(tmp_path / "db", limits={"heartbeat": 0.5, "present_for": 0.1}) as server:
        table = server.table("Ann")
        with table.socket(ping_interval=None, close_timeout=0) as socket:
            pings = []
            socket.protocol.receive_data = pings.append  # It hears, but never answers.
            socket.send(json.dumps({"type": "hello", "tokens": [table.tokens["Ann"]]}))
            until(lambda: any(data.startswith(b"\x89") for data in pings))
            until(lambda: not present(table))
            del socket.protocol.receive_data


def test_a_client_that_stops_reading_is_dropped_and_nobody_waits_for_it(tmp_path):
    limits = {"queued_by_socket": 4, "present_for": 0.05, "heartbeat": 600}
    with Server(tmp_path / "db", limits=limits) as server:
        # A long name on many offers makes messages large enough to fill the system's buffers.
        long_name = "🎲" * 40
        table = server.table("Ann", long_name, "Deaf", turn_timer=0)
        table.play("Ann: stake 10", *[f"{long_name}: offer 1 to 1 on win"] * 60)
        deaf = table.socket(max_queue=1, ping_interval=None, close_timeout=0)
        with deaf as stalled, table.socket() as reader:
            hello(stalled, table.tokens["Deaf"])
            hear(reader, "snapshot")
            for _ in range(1000):
                seq = table.play("Ann: buy 1")["seq"]
                change = hear(reader)
                assert change["seq"] == seq
                if not change["state"]["seats"][2]["present"]:
                    break
            else:
                raise AssertionError("the stalled client was never dropped")
