"""The routes that give odds."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from hazard.exact import round_odds
from hazard.web.slow_lane import SlowLane
from tests.web.helpers import BETS, refused, until
from tests.web.serving import Server

LOADED = "rules=english&set=main=thrown&dice=fair/1,1,1,1,1,2.5"


def test_the_odds_are_the_librarys_with_their_working(server):
    odds, exact = server.client.get("/api/odds").json(), round_odds().as_json()
    assert (odds["win"], odds["shown"]["win"], odds["best"]) == ("244/495", "49.29%", [7])
    assert [line | {"shown": 0} for line in odds["card"]] == [
        line | {"shown": 0} for line in exact["card"]
    ]
    assert {str(each["main"]): each["total"] for each in odds["working"]} == {
        main: each["win"] for main, each in exact["mains"].items()
    }


@pytest.mark.parametrize("query", ["", LOADED, "dice=high-fulhams"])
def test_a_trial_comes_near_the_exact_chance(server, query):
    odds = server.client.get(f"/api/odds?{query}").json()
    path = f"/api/odds/trial?{query}&rounds=9999&seed=1"
    trial = server.client.get(path).json()
    assert trial == server.client.get(path).json()
    last = trial["points"][-1]
    assert (last["round"], last["rate"]) == (9999, round(trial["wins"] / 9999, 5))
    assert last["rate"] == pytest.approx(odds["decimal"], abs=0.02)
    assert last["low"] < odds["decimal"] < last["high"]
    assert trial["throws"] / 9999 == pytest.approx(float(odds["shown"]["throws"]), rel=0.05)
    assert len(trial["points"]) <= 501


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("odds?dice=wooden", "bad-dice"),
        ("odds?dice=0,0,0,0,0,0", "bad-dice"),
        ("odds?set=main=thrown&dice=1,0,0,0,0,0", "endless-round"),
        ("odds/trial?set=main=thrown&dice=1,0,0,0,0,0", "endless-round"),
        ("odds/trial?set=main=thrown&dice=99999999,0,0,1,0,0&rounds=10", "too-many-throws"),
        ("odds/trial?rounds=9", "malformed"),
        ("odds/trial?rounds=10001", "malformed"),
    ],
)
def test_bad_questions_are_refused(server, path, code):
    assert refused(server.client.get(f"/api/{path}")) == (422, code)


def test_a_class_at_one_address_is_never_refused(server):
    def pupil(seed):
        return [server.client.get(f"/api/odds/trial?rounds=10&seed={seed}") for _ in range(2)]

    with ThreadPoolExecutor(30) as pupils:
        replies = [reply for own in pupils.map(pupil, range(30)) for reply in own]
    assert [reply.status_code for reply in replies] == [200] * 60


def test_trials_that_nobody_waits_for_are_dropped(tmp_path):
    slow = "/api/odds/trial?rounds=10000&set=main=thrown&dice=99,1,1,0,0,0"
    with Server(
        tmp_path / "db", limits={"trials_by_address": 40, "throws_by_trial": 10**9}
    ) as server:
        for _ in range(40):
            with socket.create_connection(("127.0.0.1", server.port)) as line:
                line.sendall(f"GET {slow} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        until(lambda: server.client.get("/api/odds/trial?rounds=10").status_code == 200)
        with socket.create_connection(("127.0.0.1", server.port)) as line:
            line.sendall(f"GET {slow} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            assert server.client.get("/api/odds").status_code == 200
            assert server.stop() == 0
            assert b" 503 " in line.recv(100)
        assert "Traceback" not in server.log.read_text()


def test_a_short_job_passes_long_ones_and_one_address_cannot_fill_the_lane():
    finished, lane = [], SlowLane(most_by_address=3)

    def job(name, steps):
        yield from [None] * steps
        finished.append(name)

    async def waits():
        return False

    async def scene():
        asked = [
            ("long", 9, "A"),
            ("long", 9, "A"),
            ("short", 1, "A"),
            ("extra", 1, "A"),
            ("other", 9, "B"),
        ]
        runs = (lane.run(job(name, steps), client, waits) for name, steps, client in asked)
        return await asyncio.gather(*runs, return_exceptions=True)

    assert asyncio.run(scene())[3].code == "too-many"
    assert finished == ["short", "other", "long", "long"]


def test_a_tables_odds_follow_the_round(server, real):
    odds = real.request("GET", "/odds").json()
    assert (odds["win"], odds["bets"][0]["edge"]) == ("244/495", "-7/495")
    seq = real.play(*BETS, "Ann: throw 1 3")["seq"]
    odds = real.request("GET", "/odds").json()
    assert (odds["seq"], odds["win"]) == (seq, "1/3")
    assert odds["bets"][0]["shown"] == {"win": "33.33%", "pays": "2 to 1", "edge": "0"}
    assert server.client.get(f"/api/tables/{'0' * 32}/odds").status_code == 404
