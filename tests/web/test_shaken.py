import json
import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import httpx
import pytest

from hazard import Game
from hazard.live.shaken.proofs import commitment
from hazard.live.shaken.verifying import verify
from tests.web.helpers import refused, until
from tests.web.serving import Server, restart

READY = ("Ann: stake 10", "Bob: cover", "Ann: main 7")
NO_CALLS = {"dice_calls": 0}


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def start(tmp_path, stack):
    def start(house=NO_CALLS, **pace):
        server = stack.enter_context(Server(tmp_path / "tables.sqlite", **{"reveal": 60} | pace))
        table = server.table("Ann", "Bob", dice="shaken", set=house)
        table.play(*READY)
        return table

    return start


class Page:
    """One seat's part in the shaking, a step at a time."""

    def __init__(self, stack, table, name):
        self.stack, self.table, self.name, self.heard = stack, table, name, []
        self.seat = list(table.state()["purses"]).index(name)
        self.connect()

    def connect(self):
        self.socket = self.stack.enter_context(self.table.socket())
        self.say("hello", tokens=[self.table.tokens[self.name]])

    def say(self, kind, **message):
        """Send a message, and wait until the server has dealt with it."""
        self.socket.send(json.dumps({"type": kind, **message}))
        self.socket.send('{"type": "ping"}')
        self.until(lambda message: message["type"] == "pong")

    def until(self, wanted):
        while True:
            self.heard.append(self.socket.recv(timeout=30))
            if wanted(message := json.loads(self.heard[-1])):
                return message

    def commit(self, seat=None, again=False):
        seat = self.seat if seat is None else seat
        self.attempt = self.table.state()["shake"]["attempt"]
        self.secret = self.secret if again else os.urandom(32)
        self.pledged = commitment(
            bytes.fromhex(self.table.id), self.attempt, seat, self.secret
        ).hex()
        self.say("commit", attempt=self.attempt, seat=seat, value=self.pledged)

    def reveal(self, secret=None):
        self.say(
            "reveal", attempt=self.attempt, seat=self.seat, value=(secret or self.secret).hex()
        )

    def throw(self):
        """Throw without waiting for the reply, and give the shake once it is pinned."""

        def post():
            with suppress(httpx.TransportError):
                return self.table.move("Ann", "throw", id=f"throw {self.attempt}")

        pool = ThreadPoolExecutor(1)
        self.reply = pool.submit(post)
        pool.shutdown(wait=False)
        return self.until(lambda m: m["type"] == "change" and m["state"]["shake"]["pinned"])[
            "state"
        ]["shake"]


def attempts(table):
    return verify(table.record(), "record")


def servers_secret(table):
    with closing(sqlite3.connect(table.server.db)) as database:
        [(standing,)] = database.execute("SELECT standing FROM tables")
    return json.loads(standing)["clocks"]["shake"]["secret"]


def test_a_script_that_only_posts_moves_plays_on(start):
    table = start(house={})
    while not table.state()["rounds"]:
        table.play("Ann: throw")
    assert {tuple(each.proof.secrets) for each in attempts(table)} == {(255,)}
    assert Game.from_record(table.record()).purses == table.state()["purses"]


def test_no_secret_shows_anywhere_until_all_are_published(start, stack):
    table = start()
    ann, bob = Page(stack, table, "Ann"), Page(stack, table, "Bob")
    ann.commit()
    bob.commit()
    hidden = [servers_secret(table), ann.secret.hex(), bob.secret.hex()]
    ahead = table.state()["shake"]["commitments"]
    assert ann.throw()["commitments"] == {"0": ann.pledged, "1": bob.pledged} | ahead
    ann.reveal()
    bob.reveal(os.urandom(32))
    paths = ("", "/record", "/proofs/1", "/winnings", "/odds")
    seen = [table.request("GET", path, who).text for path in paths for who in ("host", "Ann")]
    seen += [*ann.heard, *bob.heard, table.move("Bob", "leave").text, table.server.log.read_text()]
    assert not [secret for secret in hidden if secret in "".join(seen)]
    bob.reveal()
    proof = ann.until(lambda message: "proof" in message)["proof"]
    assert sorted(proof["secrets"].values()) == sorted(hidden)
    assert ann.reply.result().json()["moves"] == ["Ann: throw {} {}".format(*proof["faces"])]
    assert table.request("GET", "/proofs/1").json().items() >= proof.items()
    assert servers_secret(table) not in "".join([*ann.heard, table.record(), *hidden])


def test_a_call_is_final_before_any_secret_is_taken_and_is_revealed_too(start, stack):
    table = start(house={}, air=600)
    ann = Page(stack, table, "Ann")
    ann.commit()
    assert ann.throw()["verdict"] is None
    ann.reveal()  # Too early to count.
    table.play("Bob: call-dice")
    assert table.state()["shake"]["verdict"] == {"caller": "Bob"}
    assert table.move("Ann", "call-dice").json()["code"] == "not-in-the-air"
    ann.reveal()
    assert ann.reply.result().json()["moves"] == ["Bob: call-dice"]
    assert attempts(table)[0].proof.faces is not None


def test_a_missing_secret_costs_one_throw_and_is_counted(start, stack):
    table = start(reveal=0.3)
    bob = Page(stack, table, "Bob")
    bob.commit()
    assert table.play("Ann: throw")["moves"] == ["Ann: no-throw unshaken"]
    assert "@unshaken 1 Bob\n" in table.record()
    bob.commit()
    assert table.play("Ann: throw")["moves"][0].startswith("Ann: throw")
    shake = table.state()["shake"]
    assert (shake["lost"], shake["missed"], shake["benched"]) == (1, {"Bob": 1}, [])
    assert [each.proof.missing for each in attempts(table)] == [[1], []]
    proofs = [table.request("GET", f"/proofs/{n}").json() for n in (1, 2)]
    assert [(each["missing"], each["faces"] is None) for each in proofs] == [
        (["Bob"], True),
        ([], False),
    ]
    assert {refused(table.request("GET", f"/proofs/{n}")) for n in (-1, 0, 3)} == {
        (404, "no-proof")
    }


@pytest.mark.parametrize("how", ["withdraws", "takes another's seat"])
def test_only_a_seats_own_waking_page_shakes_for_it(start, stack, how):
    table = start()
    bob = Page(stack, table, "Bob")
    bob.commit(seat=1 if how == "withdraws" else 0)
    if how == "withdraws":
        bob.say("withdraw")
    table.play("Ann: throw")
    assert list(attempts(table)[0].proof.commitments) == [255]


@pytest.mark.slow
def test_a_kill_at_each_step_resumes_the_same_attempt(start, stack):
    table = start(house={}, air=600)
    ann, bob = Page(stack, table, "Ann"), Page(stack, table, "Bob")

    def kill():
        before = table.state()["shake"]
        restart(table.server)
        ann.connect()
        bob.connect()
        if before["pinned"]:
            assert table.state()["shake"] == before
        assert table.state()["shake"]["attempt"] == before["attempt"]

    ann.commit()
    kill()
    ann.commit(again=True)
    bob.commit()
    pinned = ann.throw()["commitments"]
    kill()
    table.play("Bob: call-dice")
    kill()
    ann.reveal()
    kill()
    ann.reveal()
    bob.reveal()
    assert table.move("Ann", "throw", id="throw 1").json()["moves"] == ["Bob: call-dice"]
    kill()
    [attempt] = attempts(table)
    assert {str(seat): each.hex() for seat, each in attempt.proof.commitments.items()} == pinned
    assert (len(attempt.proof.secrets), table.state()["shake"]["attempt"]) == (3, 2)


def test_bots_and_a_rematch_keep_the_proofs_whole(start):
    table = start()
    table.request("POST", "/bots", "host")
    table.request("POST", "/end", "host")
    table.id = table.request("POST", "/rematch", "Ann").json()["id"]
    table.path = f"/api/tables/{table.id}"
    table.state("Bob")  # Or he is away, and the bot need not wait for him.
    table.play("Ann: stake 10", "Bob: cover 5", "Ann: main 7", "Ann: throw")
    assert attempts(table)[0].proof.table.hex() == table.id


def test_an_ordinary_table_has_no_shake(start):
    table = start().server.table("Ann", "Bob")
    table.play(*READY, "Ann: throw")
    assert table.state()["shake"] is None
    assert table.request("GET", "/proofs/1").status_code == 404


def test_a_table_that_reaches_its_limit_in_mid_air_still_gives_the_verdict(start, stack):
    table = start(house={}, air=600, limits={"moves_by_table": 10})
    ann = Page(stack, table, "Ann")
    ann.commit()
    ann.throw()
    until(lambda: table.move("Bob", "buy 1").status_code == 429)
    table.play("Bob: call-dice")
    ann.reveal()
    assert ann.reply.result().json()["moves"] == ["Bob: call-dice"]
    assert table.request("POST", "/end", "host").status_code == 200
