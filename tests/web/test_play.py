"""Playing: races, stale bets, the host, bots, real dice and endings."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.web.helpers import BETS, assert_replays, hear, hello, refused, until
from tests.web.serving import Table


def at_once(*jobs):
    start = threading.Barrier(len(jobs))

    def run(job):
        start.wait(20)
        return job()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


@pytest.mark.parametrize(("stake", "accepted"), [(80, 8), (50, 5)])
def test_eight_faders_cover_at_once(server, stake, accepted):
    faders = [f"Fader {n}" for n in range(8)]
    table = server.table("Ann", *faders, turn_timer=0)
    seen = table.play(f"Ann: stake {stake}")["seq"]
    replies = at_once(*(lambda n=name: table.move(n, "cover 10", seen=seen) for name in faders))
    assert sorted(r.status_code for r in replies) == [200] * accepted + [409] * (8 - accepted)
    assert "stale" not in [reply.json().get("code") for reply in replies]
    state = table.state()
    assert (state["on_table"], sum(state["purses"].values())) == (2 * stake, 9000 - 2 * stake)
    assert_replays(table)


@pytest.mark.parametrize(("move", "changes"), [("buy 5", 1), ("throw", 2)])
def test_one_move_sent_many_times_at_once_acts_once(table, move, changes):
    seq = table.play(*BETS)["seq"]
    replies = at_once(*[lambda: table.move("Ann", move, id="once")] * 6)
    assert len({reply.text for reply in replies}) == 1
    assert replies[0].json()["seq"] == table.state()["seq"] == seq + changes


def test_one_name_asked_for_many_times_at_once_is_given_once(table):
    replies = at_once(*[lambda: table.sit("Cat")] * 6)
    assert sorted(reply.status_code for reply in replies) == [201] + [409] * 5


def test_ids_belong_to_a_seat_and_a_refusal_is_remembered(table):
    early = table.move("Bob", "cover 10", id=1)
    assert table.move("Ann", "stake 10", id=1).status_code == 200
    assert refused(table.move("Bob", "cover 10", id=1)) == (409, early.json()["code"])
    assert table.move("Bob", "cover 10", id=2).status_code == 200


def test_a_bet_from_before_a_throw_or_a_pass_is_stale(real):
    seen = real.play(*BETS)["seq"]
    thrown = real.play("Ann: throw 3 4")["seq"]
    assert refused(real.move("Ann", "stake 10", seen=seen)) == (409, "stale")
    passed = real.move("Ann", "pass", seen=thrown).json()["seq"]
    assert refused(real.move("Bob", "stake 10", seen=thrown)) == (409, "stale")
    assert real.move("Bob", "stake 10", seen=passed).status_code == 200


def test_only_the_host_has_the_hosts_powers(table):
    for method, path in (("POST", "/bots"), ("POST", "/end"), ("PATCH", "")):
        body = None if path else {"turn_timer": 0}
        assert refused(table.request(method, path, "Ann", json=body)) == (401, "not-host")
        assert refused(table.request(method, path, json=body)) == (401, "bad-token")


def test_the_host_passes_throws_and_leaves_for_the_absent_but_never_bets(table):
    assert refused(table.move("host", "stake 10", player="Ann")) == (409, "not-for-host")
    assert refused(table.move("host", "leave")) == (409, "no-player")
    assert table.move("host", "pass", player="Ann").json()["moves"] == ["Ann: pass"]
    table.sit("Cat")
    table.play("Bob: stake 10", "Cat: cover 10", "Cat: offer 1 to 1 on win")
    removal = table.move("host", "leave", player="Cat").json()["moves"]
    assert removal == ["Cat: cancel 1", "Cat: withdraw", "Cat: leave"]
    assert refused(table.move("Cat", "pass")) == (401, "bad-token")
    table.play("Ann: cover 10", "Bob: main 7")
    assert table.move("host", "throw", player="Bob").json()["moves"][0].startswith("Bob: throw ")


def test_the_host_cannot_move_for_someone_who_is_here(table):
    with table.socket() as socket:
        hello(socket, table.tokens["Ann"])
        for words in ("pass", "leave"):
            assert refused(table.move("host", words, player="Ann")) == (409, "player-present")


@pytest.mark.parametrize("rules", ["tavern", "gamester", "english", "french"])
def test_bots_play_a_watched_table_whose_record_replays(server, rules):
    table = server.table(rules=rules)
    with table.socket(max_queue=None):
        for _ in range(3):
            assert table.request("POST", "/bots", "host").status_code == 201
        until(lambda: len(table.state()["rounds"]) >= 1)
        until(lambda: table.request("POST", "/end", "host").status_code == 200)
    assert_replays(table)


def test_an_unknown_bot_is_refused(table):
    reply = table.request("POST", "/bots", "host", json={"character": "cheat"})
    assert refused(reply) == (409, "unknown-bot")


def test_real_dice_are_entered_undone_and_their_bets_repeated(real):
    real.play(*BETS)
    assert refused(real.move("Ann", "throw"))[0] == 409
    seq = real.play("Ann: no-throw floor", "Ann: throw 1 1")["seq"]
    with real.socket(after=seq) as socket:
        real.play("host: undo")
        assert hear(socket)["undone"] == ["Ann: throw 1 1"]
    real.play("host: throw 3 4")
    state = real.state()
    assert state["purses"] == {"Ann": 1010, "Bob": 990}
    real.play(*(f"{each['player']}: {each['move']}" for each in state["repeat"]))
    assert (real.state()["on_table"], real.state()["repeat"]) == (20, [])
    chart = real.request("GET", "/winnings").json()
    assert chart == {
        "rounds": [0, 1],
        "purses": {"Ann": [1000, 1010], "Bob": [1000, 990]},
        "nets": {"Ann": [0, 10], "Bob": [0, -10]},
        "bought": {"Ann": [0, 0], "Bob": [0, 0]},
    }
    assert_replays(real)


def test_the_boxs_dice_cannot_be_undone(table):
    table.play(*BETS, "Ann: undo", "Ann: main 6", "Ann: throw")
    for who in ("Ann", "host"):
        assert refused(table.move(who, "undo")) == (409, "cannot-undo")


def test_a_game_ends_and_everyone_is_sent_to_one_rematch(server, real):
    real.play(*BETS, "Ann: throw 3 4")
    assert refused(real.request("POST", "/rematch", "Ann")) == (409, "not-finished")
    assert real.request("POST", "/end", "host").status_code == 200
    assert real.state()["reckoning"]["nets"] == {"Ann": 10, "Bob": -10}
    assert refused(real.move("Ann", "stake 10")) == (409, "finished")
    assert refused(real.request("POST", "/rematch", "stranger")) == (401, "bad-token")
    asked = at_once(*(lambda w=who: real.request("POST", "/rematch", w) for who in real.tokens))
    assert {reply.json()["id"] for reply in asked} == {real.state()["rematch"]}
    again = Table(server, real.state()["rematch"], "")
    again.tokens = real.tokens
    assert len(set(again.state()["purses"].values())) == 1
    again.play(*BETS, "host: throw 3 4")


def test_the_last_throw_can_be_undone_until_there_is_a_rematch(server):
    table = server.table("Ann", "Bob", dice="real", purse=1000, target=1010)
    table.play(*BETS, "Ann: throw 3 4", "host: undo", "Ann: throw 5 6")
    assert table.request("POST", "/rematch", "Bob").status_code == 200
    assert refused(table.move("host", "undo")) == (409, "finished")
