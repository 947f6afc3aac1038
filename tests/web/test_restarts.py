"""The server is killed outright, and nothing that it acknowledged is lost or done twice."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.web.helpers import BETS, assert_replays, hear, lasting, next_move, refused
from tests.web.serving import Server, restart


def play_until_killed(table, answered, progress):
    """Note each acknowledged move, and give the one that got no answer, if any."""
    for _ in range(2000):
        request = None
        try:
            state = table.state()
            request = (*next_move(state), f"after-{state['seq']}")
            reply = table.move(request[0], request[1], id=request[2])
        except httpx.TransportError:
            return request
        assert reply.status_code == 200, reply.text
        answered[request] = reply.json()
        progress.release()
    raise AssertionError("the server was never killed")


@pytest.mark.slow
def test_kills_at_random_moments_lose_and_double_nothing(tmp_path):
    luck = random.Random(1654)
    with Server(tmp_path / "db", air=0.01) as server, ThreadPoolExecutor(3) as pool:
        games = {server.table("Ann", "Bob", turn_timer=0): {} for _ in range(3)}
        for _ in range(5):
            progress = threading.Semaphore(0)
            playing = [pool.submit(play_until_killed, *game, progress) for game in games.items()]
            for _ in range(luck.randint(3, 30)):
                assert progress.acquire(timeout=20)
            threading.Event().wait(luck.uniform(0, 0.02))
            server.kill()
            unanswered = [future.result() for future in playing]
            server.start()
            for (table, answered), request in zip(games.items(), unanswered, strict=True):
                made = [line for reply in answered.values() for line in reply["moves"]]
                assert moves_of(table)[: len(made)] == made
                if request:
                    answered[request] = table.move(request[0], request[1], id=request[2]).json()
        for table, answered in games.items():
            for (who, move, move_id), first in answered.items():
                assert table.move(who, move, id=move_id).json() == first
            assert moves_of(table) == [line for r in answered.values() for line in r["moves"]]
            assert_replays(table)


def moves_of(table):
    lines = [line.partition("#")[0].strip() for line in table.record().splitlines()]
    return [line for line in lines if line.startswith(("Ann: ", "Bob: ")) and ": sit" not in line]


def test_seats_tokens_deadlines_and_replies_outlive_a_restart(tmp_path):
    with Server(tmp_path / "db") as server:
        timed = server.table("Ann", "Bob", "Cat", turn_timer=3000)
        casting = server.table("Ann", "Bob", turn_timer=3000)
        casting.play(*BETS)
        real = server.table("Ann", "Bob", dice="real")
        real.play(*BETS, "Ann: throw 1 4", "Ann: undo")
        requests = [
            (timed, "Bob", "cover 10"),  # Refused now, though it would be allowed later.
            (timed, "Cat", "leave"),
            (timed, "Ann", "stake 10"),
            (real, "Ann", "throw 2 2"),
        ]

        def send_all():
            replies = [table.move(who, move, id="same") for table, who, move in requests]
            return [(reply.status_code, reply.json()) for reply in replies]

        first = send_all()
        assert [status for status, _ in first] == [409, 200, 200, 200]
        before = [lasting(timed, "Bob"), lasting(real, "Ann"), real.record()]
        restart(server, hours_later=1)
        state = casting.state("Bob")
        assert 2900 < state["countdown"] - state["now"] <= 3000
        assert send_all() == first
        assert [lasting(timed, "Bob"), lasting(real, "Ann"), real.record()] == before
        assert refused(timed.move("Cat", "pass")) == (401, "bad-token")
        assert refused(real.move("Ann", "throw 1 1", seen=1)) == (409, "stale")
        with timed.socket(after=before[0]["seq"]) as socket:
            timed.play("Bob: cover 10")
            assert hear(socket)["seq"] == before[0]["seq"] + 1
        with timed.socket(after=1) as socket:
            assert hear(socket)["type"] == "snapshot"
        assert timed.request("POST", "/bots", "host").status_code == 201
