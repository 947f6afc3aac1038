"""A seat belongs to a person, and the scorekeeper can record what really happened."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.party import open_table
from tests.browser.tables import BETS, COVER, address, hosted, keys, names, page_of, until
from tests.web.serving import LONG_WAIT, Server, Table

STAKE = re.compile(r"^Stake [£\d]")

# A tab hears of another's writes only between its own tasks.
NOTE_ROUND_WHEN_BUSY = """() => {
    const request = new XMLHttpRequest();
    request.open("GET", "/busy", false);
    request.send();
    keys.saveKeys("t", {round: 2});
}"""


def sit_down(page, name):
    page.get_by_role("textbox", name="Your name").fill(name)
    page.get_by_role("button", name="Sit down").click()


def lose_reply(route):
    route.fetch()
    route.abort()


def seat_link(device, button):
    device.button("Table").click()
    device.button(button).click()
    expect(device.role("dialog", f"Move a seat: {button.partition(': ')[2]}")).to_be_visible()
    return device.role("textbox", "The link").input_value()


def present(state):
    return [seat["name"] for seat in state["seats"] if seat["present"]]


@pytest.mark.parametrize("reload", [False, True], ids=["retried", "reloaded"])
def test_a_seat_outlives_a_lost_reply(server, device, reload):
    table = hosted(server, "Cat")
    table.play("Ann: stake 10")
    bob = page_of(device, table, excused=["ERR_FAILED"])
    bob.page.route("**/seats", lose_reply, times=4 if reload else 1)
    sit_down(bob.page, "Bob")
    if reload:
        expect(bob.text("The server cannot be reached")).to_be_visible()
        bob.page.reload()
    bob.button(COVER).click()
    state = until(table, lambda state: len(state["bets"]) == 2)
    assert (names(state), state["bets"][1]["player"]) == (["Ann", "Cat", "Bob"], "Bob")


def test_a_seat_moves_by_its_link_and_back(server, device):
    table = hosted(server, "Bob")
    table.play("Ann: stake 10")
    old = page_of(device, table, "Bob", excused=["401", "403"])
    link = seat_link(old, "Change device: Bob")
    new = device(link)
    new.button("Yes, play here").click()
    expect(new.button(COVER)).to_be_enabled()
    expect(new.page).to_have_url(address(table))
    expect(old.page.locator("#log")).to_contain_text("Bob has moved to another device.")
    assert table.move("Bob", "cover").json()["code"] == "bad-token"
    old.page.reload()
    expect(old.button("Sit down")).to_be_visible()

    old.page.goto(link)
    old.button("Yes, play here").click()
    expect(old.text("This link has been used")).to_be_visible()
    old.page.goto(seat_link(new, "Change device: Bob"))
    old.button("Yes, play here").click()
    old.button(COVER).click()
    until(table, lambda state: len(state["bets"]) == 2)
    expect(new.page.locator("#join")).to_be_visible()


def test_the_hosts_buttons_move_with_the_seat(server, device):
    table = hosted(server, "Bob")
    old = page_of(device, table, "Ann")
    new = device(seat_link(old, "Change device: Ann"))
    new.button("Yes, play here").click()
    new.button("Table").click()
    expect(new.button("End the game")).to_be_visible()
    old.page.reload()
    old.page.locator("#join-name").fill("Cat")
    old.button("Sit down").click()
    assert until(table, lambda state: "Cat" in names(state))["host"] == "Ann"
    old.button("Table").click()
    expect(old.button("Change device: Cat")).to_be_visible()
    expect(old.button("End the game")).to_be_hidden()


def test_a_game_ended_with_bets_down_shows_them_returned(server, device):
    table = hosted(server, "Bob", dice="real")
    ann = page_of(device, table, "Ann")
    ann.button("Table").click()
    row = ann.page.locator("#roster li").first
    before = row.locator("small").inner_text()
    table.play(*BETS)
    expect(row).not_to_contain_text(before)
    ann.button("End the game").click()
    ann.button("Yes, end it").click()
    expect(row).to_contain_text(before)
    expect(ann.page.locator("#seats .purse")).to_have_text(["£50", "£50"])
    expect(ann.page.locator("#seats .pile")).to_have_text(["", ""])


def test_the_host_gives_a_link_to_someone_away_who_later_stands_in_for_her(server, device):
    table = hosted(server, "Bob")
    table.play("Ann: stake 10")
    ann = page_of(device, table, "Ann")
    server.skip()
    bob = device(seat_link(ann, "Seat link: Bob"))
    bob.button("Yes, play here").click()
    bob.button(COVER).click()
    until(table, lambda state: len(state["bets"]) == 2)
    expect(ann.role("dialog")).to_be_hidden()
    ann.button("Table").click()
    expect(ann.role("list", "Seats")).to_be_visible()
    expect(ann.button("Seat link: Bob")).to_be_hidden()

    bob.button("Table").click()
    host = bob.role("list", "Seats").get_by_role("listitem").filter(has_text="host")
    expect(host).to_contain_text("Ann")
    expect(bob.button("End the game")).to_be_hidden()
    ann.page.close()
    # Her absence counts from when the server finds her socket closed.
    until(table, lambda state: state["host"] == "Bob" or server.skip())
    expect(host).to_contain_text("Bob")
    bob.button("End the game").click()
    bob.button("Yes, end it").click()
    until(table, lambda state: state["reckoning"])


def test_two_tabs_keep_both_their_seats(server, device):
    table = hosted(server)
    first = page_of(device, table)
    second = first.page.context.new_page()
    second.goto(address(table))
    second.get_by_role("button", name="Table", exact=True).click()
    second.get_by_role("textbox", name="Seat a player on this device").fill("Cat")
    sit_down(first.page, "Bob")
    expect(first.button("Sit down")).to_be_hidden()
    expect(second.locator("#roster")).to_contain_text("Bob")
    second.get_by_role("button", name="Seat player").click()
    seats = first.role("combobox", "Playing as").get_by_role("option")
    expect(seats).to_have_text(["Bob", "Cat"])
    second.close()
    first.page.reload()
    expect(seats).to_have_text(["Bob", "Cat"])


def test_a_tab_that_has_yet_to_hear_of_a_seat_does_not_write_over_it(server, device):
    first = device(f"{server.url}/card")
    second = first.page.context.new_page()
    second.goto(first.page.url)
    for tab in (first.page, second):
        tab.evaluate("async () => { window.keys = await import('/static/shared/keys.js') }")
    first.page.evaluate("keys.saveKeys('t', {seats: {Bob: 'b'}})")
    second.wait_for_function("() => keys.loadKeys('t').seats.Bob")

    def seat_cat(route):
        second.evaluate("keys.saveKeys('t', {seats: {Cat: 'c'}})")
        route.fulfill()

    first.page.route("**/busy", seat_cat)
    first.page.evaluate(NOTE_ROUND_WHEN_BUSY)
    second.wait_for_function("() => keys.loadKeys('t').round === 2")
    assert second.evaluate("keys.loadKeys('t').seats") == {"Bob": "b", "Cat": "c"}


@pytest.mark.parametrize("released", [False, True], ids=["sat-here", "stored-by-the-release"])
def test_a_friend_who_missed_the_rematch_follows_its_link(server, device, released):
    table = hosted(server)
    if released:
        table.sit("Bob")
        bob = device(server.url, stored=keys(table, "Bob"))
    else:
        bob = page_of(device, table)
        sit_down(bob.page, "Bob")
        expect(bob.button("Sit down")).to_be_hidden()
        bob.page.goto(server.url)
    table.request("POST", "/end", "host")
    rematch = Table(server, table.request("POST", "/rematch", "host").json()["id"], None)
    rematch.tokens = table.tokens
    bob.page.goto(address(rematch))
    if rematch.state()["caster"] == "Ann":
        rematch.play("Ann: pass")
    bob.button(STAKE).click()
    until(rematch, lambda state: [bet["player"] for bet in state["bets"]] == ["Bob"])


def test_a_frozen_page_is_away_until_it_thaws(tmp_path, device):
    with Server(tmp_path / "hazard.db", limits={"silent_for": 2 * LONG_WAIT}) as server:
        table = hosted(server, "Bob")
        # The page's clock stands still, so it sends no pings, and its socket stays open.
        ann = page_of(device, table, "Ann", clock="stopped")
        server.skip(LONG_WAIT)
        until(table, lambda state: present(state) == ["Ann"])
        server.skip(3 * LONG_WAIT)
        until(table, lambda state: not present(state))
        # The host may pass for a caster who is away, but not twice over for herself.
        ann.button("Table").click()
        expect(ann.page.locator("#roster li", has_text="away")).to_have_count(2)
        ann.page.keyboard.press("Escape")
        expect(ann.button(re.compile("^Pass"))).to_have_text(["Pass the box"])
        ann.page.clock.run_for(5000)
        until(table, lambda state: present(state) == ["Ann"])
        ann.page.close()


def test_french_rules_open_the_seating_dialog(server, device):
    scorer = open_table(device, server.url, rules="French", dice="Real dice")
    expect(scorer.role("textbox", "Seat a player on this device")).to_be_focused()


def test_tavern_takes_unequal_sums_and_warns_of_the_split(server, device):
    table = hosted(server, "Bob", "Cat", "Dan", rules="tavern", dice="real")
    table.play("Ann: stake 10")
    scorer = page_of(device, table, "Ann", "Bob", "Cat", "Dan")
    for name, amount in {"Bob": 5, "Cat": 10, "Dan": 15}.items():
        expect(scorer.role("combobox", "Playing as")).to_have_value(name)
        scorer.settle()  # The answer to the last cover would put this one's amount away.
        scorer.button("Cover…").click()
        scorer.role("spinbutton", re.compile("^Amount")).fill(str(amount))
        scorer.button(f"Cover {amount}").click()
    warning = "Dan puts in 15 and gets back only 13."
    expect(scorer.role("alertdialog")).to_contain_text(warning)
    assert len(table.state()["bets"]) == 3
    scorer.button("Yes, put it in").click()
    expect(scorer.role("region", "The latest")).to_contain_text(warning)
    assert [bet["amount"] for bet in table.state()["bets"]] == [10, 5, 10, 15]


def test_a_sterling_stake_is_typed_as_it_is_shown_and_its_chips_are_round(server, device):
    table = hosted(server, "Bob", dice="real")
    ann = page_of(device, table, "Ann")
    pounds, shillings = (ann.role("spinbutton", f"Amount: {u}") for u in ("pounds", "shillings"))
    expect(ann.page.locator(".chip")).to_have_text(["£1", "£3", "£6", "£12"])
    expect(pounds).to_have_value("3")
    pounds.fill("2")
    shillings.fill("25")
    shillings.blur()
    expect(pounds).to_have_value("3")
    expect(shillings).to_have_value("5")
    ann.button("Stake £3 5s").click()
    assert until(table, lambda state: state["bets"])["bets"][0]["amount"] == 65


def test_a_leaver_is_told_whom_to_pay(server, device):
    table = hosted(server, "Bob", "Cat", dice="real")
    table.play(*BETS, "Ann: throw 3 4")
    bob = page_of(device, table, "Bob")
    bob.button("Table").click()
    bob.button("Leave: Bob").click()
    expect(bob.role("alertdialog")).to_contain_text("would pay Ann 10s")
    bob.button("Yes, leave").click()
    told = bob.role("alertdialog", "Settling up")
    expect(told).to_contain_text("Bob leaves 10s down, and pays Ann 10s.")
    bob.check_access()


def test_a_stake_that_nobody_can_match_is_not_advised_again(server, device):
    table = hosted(server, rules="tavern", dice="real")
    table.sit("Bob", 50)
    scorer = page_of(device, table, "Ann", "Bob")
    scorer.role("spinbutton", re.compile("^Amount")).fill("1000")
    scorer.button("Stake 1,000").click()
    scorer.button("Sit out").click()
    expect(scorer.text("Nobody has covered so much")).to_be_visible()
    scorer.button("Withdraw").click()
    until(table, lambda state: not state["bets"])
    scorer.button(STAKE).click()
    assert until(table, lambda state: state["bets"])["bets"][0]["amount"] <= 50
    expect(scorer.button(re.compile("^I.m in"))).to_be_enabled()


def test_someone_removed_is_told_and_sits_again_with_a_purse_of_their_choice(server, device):
    table = hosted(server, "Bob", "Cat", dice="real")
    table.play(*BETS, "Ann: throw 3 4")
    table.request("POST", "/moves", "host", json={"id": "out", "move": "Bob: leave"})
    bob = page_of(device, table, "Bob", excused=["409"])
    expect(bob.role("alertdialog", "While you were away")).to_contain_text("Bob owes Ann 10s.")
    bob.button("Done").click()
    sit_down(bob.page, "cat")
    expect(bob.text("That name is taken")).to_be_visible()
    bob.role("spinbutton", "Purse: pounds").fill("12")
    bob.role("spinbutton", "Purse: shillings").fill("10")
    assert bob.page.locator("#notice").text_content() == ""
    sit_down(bob.page, "Bob")
    assert until(table, lambda state: "Bob" in names(state))["purses"]["Bob"] == 250
