"""A seat belongs to a person, and a table always has a host."""

import pytest

from hazard.rooms.errors import TokenError
from tests.rooms.world import BETS, refusal

SECRET = "a long secret of the client's"


@pytest.fixture
def hosted(world):
    """Ann sat as the host. Each has a page open."""
    table = world.table(turn_timer=0)
    table.sit("Ann", token=table.tokens["host"])
    for name in ("Bob", "Cat"):
        table.sit(name)
    table.pages = {name: table.page(name) for name in ("Ann", "Bob", "Cat")}
    return table


def is_host(table, name):
    """Whether a seat's token has the host's powers, which all must be able to see."""
    try:
        table.ask("set_turn_timer", table.tokens[name], 0)
    except TokenError:
        assert table.state()["host"] != name
        return False
    assert table.state()["host"] == name
    return True


def test_the_same_secret_gets_the_same_seat_even_after_a_restart(world, table):
    first = table.ask("sit", "Cat", id=SECRET)
    world.restart()
    assert table.ask("sit", "Cat", id=SECRET) == first
    assert refusal(table.sit, "Cat", id=f"not {SECRET}") == "name-taken"
    assert table.move(first["token"], "buy 1")["moves"] == ["Cat: buy 1"]
    assert list(table.state()["purses"]) == ["Ann", "Bob", "Cat"]
    assert world.table().sit("Cat", id=SECRET) != first["token"]


def test_a_seat_moves_once_and_its_old_token_dies(world, table):
    old = table.sit("Cat", id=SECRET)
    code = table.ask("offer_seat", old, None)["code"]
    world.restart()
    page = table.page("Cat")
    table.play("Cat: buy 1")
    moved = table.ask("claim_seat", code, SECRET)
    heard = page.heard()
    assert heard[-2]["calls"] == [
        {"kind": "seat-moved", "call": "Cat has moved to another device."}
    ]
    assert heard[-1]["seats"] == [None]
    assert refusal(table.move, old, "buy 1") == "bad-token"
    assert refusal(table.sit, "Cat", id=SECRET) == "name-taken"
    assert table.ask("claim_seat", code, SECRET) == moved
    assert refusal(table.ask, "claim_seat", code, f"not {SECRET}") == "bad-code"
    world.restart()
    assert table.move(moved["token"], "buy 1")["moves"] == ["Cat: buy 1"]
    assert code not in str(world.store.tables)


@pytest.mark.parametrize("end", ["time", "leaving", "a newer link"])
def test_a_link_does_not_last(world, table, end):
    code = table.ask("offer_seat", table.tokens["Bob"], None)["code"]
    if end == "time":
        world.restart(3601)
    elif end == "leaving":
        table.play("Bob: leave")
        table.sit("Bob")
    else:
        table.ask("offer_seat", table.tokens["Bob"], None)
    assert refusal(table.ask, "claim_seat", code) == "bad-code"


def test_only_the_host_links_anothers_seat_and_only_while_they_are_away(hosted):
    ann, bob = hosted.tokens["Ann"], hosted.tokens["Bob"]
    assert refusal(hosted.ask, "offer_seat", ann, "Cat") == "player-present"
    hosted.pages["Cat"].close()
    assert refusal(hosted.ask, "offer_seat", bob, "Cat") == "not-host"
    code = hosted.ask("offer_seat", ann, "cat")["code"]
    back = hosted.page("Cat")
    assert refusal(hosted.ask, "claim_seat", code) == "player-present"
    back.close()
    assert hosted.ask("claim_seat", code)["name"] == "Cat"


def test_a_net_outlasts_leaving_and_the_leaver_is_told_whom_to_pay(real):
    page = real.page()
    real.play(*BETS, "Ann: throw 3 4")
    assert "would pay Ann 10s" in real.ask("preview", "cash-out", "bob")["warning"]
    real.play("Bob: leave")
    assert page.calls()[-1] == "Bob leaves 10s down, and pays Ann 10s."
    real.sit("BOB")
    real.ask("end", real.tokens["host"])
    assert real.seat("BOB")["net"] == real.state()["reckoning"]["nets"]["BOB"] == -10


def test_the_longest_seated_stands_in_for_a_host_who_is_away(world, hosted):
    assert [is_host(hosted, name) for name in hosted.pages] == [True, False, False]
    hosted.pages["Ann"].close()
    world.wait(55)
    assert not is_host(hosted, "Bob")
    world.wait(8)
    assert hosted.pages["Cat"].heard("presence")[-1]["state"]["host"] == "Bob"
    assert (is_host(hosted, "Bob"), is_host(hosted, "Cat")) == (True, False)
    assert hosted.move("Bob", "pass", player="Ann")["moves"] == ["Ann: pass"]
    hosted.page("Ann")
    assert (is_host(hosted, "Ann"), is_host(hosted, "Bob")) == (True, False)


def test_a_host_who_leaves_is_replaced_at_once_and_their_name_is_not_their_power(world, hosted):
    hosted.play("Ann: leave")
    assert is_host(hosted, "Bob")
    hosted.sit("Ann")
    world.restart()
    hosted.page("Cat", "Ann")
    assert (is_host(hosted, "Ann"), is_host(hosted, "Cat")) == (False, True)
    hosted.sit("Ann again", token=hosted.tokens["host"])
    assert is_host(hosted, "Ann again")


def test_a_rematch_keeps_its_host_and_a_long_absence_is_not_waited_out_again(world, hosted):
    hosted.ask("end", hosted.tokens["Ann"])
    hosted.id = hosted.ask("rematch", hosted.tokens["Bob"])["id"]
    assert (is_host(hosted, "Ann"), is_host(hosted, "Bob")) == (True, False)
    world.restart(3600)
    hosted.page("Bob")
    assert not is_host(hosted, "Bob")
    world.wait(13)
    assert is_host(hosted, "Bob")


def test_a_table_whose_host_never_sat_has_no_stand_in(world, table):
    table.page("Ann")
    world.wait(600)
    assert (table.state()["host"], is_host(table, "Ann")) == (None, False)


def test_ending_and_leaving_say_what_becomes_of_the_bets(table):
    table.play(*BETS[:2])
    assert "The £1 on the table goes back" in table.ask("preview", "end")["warning"]
    assert "Bets of £1 go back" in table.ask("preview", "cash-out", "Ann")["warning"]
    table.play(BETS[2])
    assert refusal(table.ask, "preview", "cash-out", "Bob") == "money-on-table"
    assert table.ask("preview", "throw", "Ann") == {"warning": None}
    table.play("Ann: undo")
    assert table.play("Bob: cash-out")["moves"] == ["Bob: withdraw", "Bob: leave"]


def test_a_link_for_someone_away_dies_if_they_look_in(world):
    table = world.table("Ann", "Bob")
    code = table.ask("offer_seat", table.tokens["host"], "Bob")["code"]
    world.wait(1)
    table.page("Bob").close()
    assert refusal(table.ask, "claim_seat", code) == "bad-code"


def move_seat(table, name):
    code = table.ask("offer_seat", table.tokens[name], None)["code"]
    table.tokens[name] = table.ask("claim_seat", code)["token"]


def test_the_hosts_powers_move_with_the_seat_and_none_stays_behind(world, hosted):
    old, phone = hosted.tokens["host"], hosted.page("host", "Ann")
    hosted.pages["Cat"].close()
    cats_link = hosted.ask("offer_seat", old, "Cat")["code"]
    move_seat(hosted, "Bob")
    assert phone.heard("presence")[-1]["host_token"] == 0
    move_seat(hosted, "Ann")
    assert phone.heard("presence")[-1]["host_token"] is None
    assert refusal(hosted.ask, "claim_seat", cats_link) == "bad-code"
    world.restart()
    assert refusal(hosted.ask, "end", old) == "bad-token"
    hosted.sit("Dan", token=old)
    hosted.sit("Eve")
    assert [is_host(hosted, name) for name in ("Ann", "Dan", "Eve")] == [True, False, False]
    hosted.ask("end", hosted.tokens["Ann"])
    hosted.id = hosted.ask("rematch", hosted.tokens["Bob"])["id"]
    assert refusal(hosted.ask, "end", old) == "bad-token"
    assert is_host(hosted, "Ann")
