"""Shaken dice at a table: who commits, what is told when, and what a restart keeps."""

import json
import os

import pytest

from hazard import Game
from hazard.live.shaken.proofs import commitment
from hazard.live.shaken.verifying import verify
from tests.rooms.world import BETS, refusal


def ready(world, dice_calls=0):
    table = world.table("Ann", "Bob", dice="shaken", house={"dice_calls": dice_calls})
    table.play(*BETS)
    return table


class Shaker:
    """One seat's part in the shaking, a step at a time."""

    def __init__(self, table, name):
        self.table, self.page, self.secret = table, table.page(name), os.urandom(32)
        self.name, self.seat = name, list(table.state()["purses"]).index(name)

    def commit(self, seat=None):
        seat = self.seat if seat is None else seat
        self.attempt = self.table.state()["shake"]["attempt"]
        pledged = commitment(bytes.fromhex(self.table.id), self.attempt, seat, self.secret).hex()
        self.page.say("commit", attempt=self.attempt, seat=seat, value=pledged)
        return pledged

    def reveal(self, secret=None):
        value = (secret or self.secret).hex()
        self.page.say("reveal", attempt=self.attempt, seat=self.seat, value=value)


def throw(table):
    """Throw without waiting for the reply."""
    return table.world.start(table.request("Ann", "throw", id="throw"))


def attempts(table):
    return verify(table.record(), "record")


def servers_secret(table):
    return json.loads(table.world.store.tables[table.id]["state"])["clocks"]["shake"]["secret"]


def test_a_script_that_only_posts_moves_plays_on(world):
    table = ready(world, dice_calls=1)
    while not table.state()["rounds"]:
        table.play("Ann: throw")
    assert {tuple(each.proof.secrets) for each in attempts(table)} == {(255,)}
    assert Game.from_record(table.record()).purses == table.state()["purses"]


def test_no_secret_shows_anywhere_until_all_are_published(world, caplog):
    table = ready(world)
    ann, bob = Shaker(table, "Ann"), Shaker(table, "Bob")
    pledged = {"0": ann.commit(), "1": bob.commit()}
    hidden = [servers_secret(table), ann.secret.hex(), bob.secret.hex()]
    ahead = ann.page.heard("snapshot")[0]["state"]["shake"]["commitments"]
    reply = throw(table)
    ann.reveal()
    bob.reveal(os.urandom(32))
    world.wait(1)
    heard = ann.page.heard()
    assert heard[-1]["state"]["shake"]["commitments"] == pledged | ahead
    seen = [table.ask(each) for each in ("record", "chart", "table_odds")]
    seen += [table.state("host"), table.state("Ann"), heard, bob.page.heard(), caplog.text]
    assert not [secret for secret in hidden if secret in str(seen)]
    assert refusal(table.ask, "proof", 1) == "no-proof"
    bob.reveal()
    world.wait(1)
    proof = (published := ann.page.heard("change"))[-1]["proof"]
    assert sorted(proof["secrets"].values()) == sorted(hidden)
    assert reply.result()["moves"] == ["Ann: throw {} {}".format(*proof["faces"])]
    assert table.ask("proof", 1).items() >= proof.items()
    assert servers_secret(table) not in str([published, table.record(), hidden])


def test_a_call_is_final_before_any_secret_is_taken_and_is_revealed_too(world):
    table = ready(world, dice_calls=1)
    ann = Shaker(table, "Ann")
    ann.commit()
    reply = throw(table)
    assert table.state()["shake"]["verdict"] is None
    ann.reveal()  # Too early to count.
    table.play("Bob: call-dice")
    assert table.state()["shake"]["verdict"] == {"caller": "Bob"}
    assert refusal(table.move, "Ann", "call-dice") == "not-in-the-air"
    ann.reveal()
    world.wait(2)
    assert reply.result()["moves"] == ["Bob: call-dice"]
    assert attempts(table)[0].proof.faces is not None


def test_a_missing_secret_costs_one_throw_and_is_counted(world):
    table = ready(world)
    bob = Shaker(table, "Bob")
    bob.commit()
    assert table.play("Ann: throw")["moves"] == ["Ann: no-throw unshaken"]
    assert "@unshaken 1 Bob\n" in table.record()
    bob.commit()
    assert table.play("Ann: throw")["moves"][0].startswith("Ann: throw")
    shake = table.state()["shake"]
    assert (shake["lost"], shake["missed"], list(shake["benched"])) == (1, {"Bob": 1}, [])
    assert [each.proof.missing for each in attempts(table)] == [[1], []]
    proofs = [table.ask("proof", n) for n in (1, 2)]
    assert [(each["missing"], bool(each["faces"])) for each in proofs] == [(["Bob"], 0), ([], 1)]
    assert {refusal(table.ask, "proof", n) for n in (-1, 0, 3)} == {"no-proof"}


@pytest.mark.parametrize("how", ["withdraws", "takes another's seat"])
def test_only_a_seats_own_waking_page_shakes_for_it(world, how):
    table = ready(world)
    bob = Shaker(table, "Bob")
    bob.commit(seat=1 if how == "withdraws" else 0)
    if how == "withdraws":
        bob.page.say("withdraw")
    table.play("Ann: throw")
    assert list(attempts(table)[0].proof.commitments) == [255]


def test_a_restart_at_each_step_resumes_the_same_attempt(world):
    table = ready(world, dice_calls=1)
    ann, bob = Shaker(table, "Ann"), Shaker(table, "Bob")

    def restart():
        before = table.state()["shake"]
        world.restart()
        ann.page, bob.page = table.page("Ann"), table.page("Bob")
        if before["pinned"]:
            assert table.state()["shake"] == before
        assert table.state()["shake"]["attempt"] == before["attempt"]

    ann.commit()
    restart()
    pledged = [ann.commit(), bob.commit()]
    lost = throw(table)
    restart()
    assert refusal(lost.result) == "table-fault"
    table.play("Bob: call-dice")
    restart()
    ann.reveal()
    restart()
    ann.reveal()
    bob.reveal()
    assert table.move("Ann", "throw", id="throw")["moves"] == ["Bob: call-dice"]
    restart()
    [attempt] = attempts(table)
    assert [attempt.proof.commitments[seat].hex() for seat in (0, 1)] == pledged
    assert (len(attempt.proof.secrets), table.state()["shake"]["attempt"]) == (3, 2)


def test_bots_and_a_rematch_keep_the_proofs_whole(world):
    table = ready(world)
    table.ask("add_bot", table.tokens["host"])
    table.ask("end", table.tokens["host"])
    table.id = table.ask("rematch", table.tokens["Ann"])["id"]
    table.state("Bob")  # Or he is away, and the bot need not wait for him.
    table.play("Ann: stake 10", "Bob: cover 5", "Ann: main 7", "Ann: throw")
    assert attempts(table)[0].proof.table.hex() == table.id


def test_an_ordinary_table_has_no_shake(table):
    table.play(*BETS, "Ann: throw")
    assert (table.state()["shake"], refusal(table.ask, "proof", 1)) == (None, "no-proof")


def test_a_table_that_reaches_its_limit_in_mid_air_still_gives_the_verdict(make_world):
    table = ready(world := make_world(limits={"moves_by_table": 10}), dice_calls=1)
    ann = Shaker(table, "Ann")
    ann.commit()
    reply = throw(table)
    assert refusal(table.play, *["Bob: buy 1"] * 10) == "too-many"
    table.play("Bob: call-dice")
    ann.reveal()
    world.wait(2)
    assert reply.result()["moves"] == ["Bob: call-dice"]
    table.ask("end", table.tokens["host"])
