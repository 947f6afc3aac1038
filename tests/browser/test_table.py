import re

import pytest
from playwright.sync_api import expect

from hazard.core.rules import RULE_SETS
from tests.browser.device import DESKTOP, PHONE
from tests.browser.party import Party, open_table
from tests.browser.tables import BETS, hosted, page_of, visit
from tests.web.run_server import LAN_HOST

MARKUP = ("<script>alert(1)</script>", "<img src=x onerror=alert(1)> שלום")
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("blocked", "SecurityError"); },
})"""


def gather(server, device, names):
    """A host on a phone, a friend on a desktop, and a bot that springs no surprises.

    They come by plain HTTP, as on a home network, where a browser withholds some of its features.
    """
    host = open_table(device, f"http://{LAN_HOST}:{server.port}", names[0])
    assert not host.page.evaluate("isSecureContext")
    host.button("Invite").click()
    expect(host.role("textbox", "The link")).to_have_value(host.page.url)
    expect(host.role("img", re.compile("QR code"))).to_be_visible()
    host.button("Copy link").click()
    expect(host.button("Copied")).to_be_visible()
    host.page.keyboard.press("Escape")

    friend = device(host.page.url, screen=DESKTOP)
    friend.role("textbox", "Your name").fill(names[1])
    friend.button("Sit down").click()
    party = Party(server, dict(zip(names, (host, friend), strict=True)))
    assert party.until(lambda state: len(state["seats"]) == 2)["about"]["rebuy"]
    host.button("Table").click()
    host.role("combobox", re.compile("character")).select_option("cautious")
    host.role("dialog").get_by_role("button", name="Add a bot").click()
    # With no timer, a slow machine cannot change the course of a game.
    host.role("combobox", "Turn timer").select_option("Off")
    host.button("Done").click()
    party.until(lambda state: len(state["seats"]) == 3 and not state["turn_timer"])
    expect(host.page.locator("#proof-mark")).to_be_hidden()  # Dice are shaken only if asked for.
    return party


def make_a_raise(party, caster):
    party.devices[caster].settle()  # The answer to the throw would put the amount away.
    party.devices[caster].button("Raise…").click()
    party.move(caster, re.compile(r"^Raise [£\d]"))
    state = party.play_until(lambda state: state["awaited"] == [caster])
    assert any(bet["kind"] == "raise" and bet["wins"] for bet in state["bets"])


def end_the_game(party, host):
    """Give the name of the reckoning's dialog."""
    host.button("Table").click()
    host.button("End the game").click()
    host.button(re.compile("^Yes, end it")).click()
    return party.until(lambda state: state["reckoning"])["reckoning"]["headline"]


def offer_side_bet(party, name):
    """Offer terms that even a cautious bot will take."""
    before = party.at_rest()["seq"]
    device = party.devices[name]
    device.button(re.compile("^Side bets")).click()
    for side, shillings in (("I put up", "10"), ("The taker puts up", "1")):
        device.role("spinbutton", f"{side}: pounds").clear()
        device.role("spinbutton", f"{side}: shillings").fill(shillings)
    device.button("Offer the bet").click()
    party.until(lambda state: state["seq"] > before)
    expect(device.role("dialog")).to_be_hidden()


def press_by_keyboard(button):
    expect(button).to_be_enabled()
    for _ in range(50):
        if button.evaluate("button => button === document.activeElement"):
            return button.page.keyboard.press("Enter")
        button.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {button}")


def test_two_friends_and_a_bot_play_from_the_invitation_to_a_rematch(server, device):
    party = gather(server, device, MARKUP)
    ann, bob = party.devices.values()
    party.play_until(lambda state: state["main"])
    offer_side_bet(party, MARKUP[1])
    party.until(lambda state: [offer["taker"] for offer in state["offers"]] == ["Prudence"])
    bob.page.reload()
    party.check_pages()
    assert "side-bet-won" in [event["kind"] for event in party.finish_round()["log"]]
    party.check_pages()

    # With the box at the bot, both people are faders, and may bet with each other.
    while (caster := party.at_rest()["caster"]) in party.devices:
        party.move(caster, "Pass the box")
    offer_side_bet(party, MARKUP[0])
    bob.button(re.compile("^Take offer")).click()
    party.until(lambda state: [offer["taker"] for offer in state["offers"]] == [MARKUP[1]])
    assert party.finish_round()["last_round"]["caster"] == "Prudence"
    party.check_pages()

    headline = end_the_game(party, ann)
    for each in (ann, bob):
        expect(each.role("dialog", headline)).to_contain_text(MARKUP[1])
        expect(each.page.locator("body script, img[onerror]")).to_have_count(0)
    ann.check_access()
    with bob.page.expect_download() as download:
        bob.role("link", "Download the record").click()
    assert download.value.path().read_text(encoding="utf-8") == party.record()

    finished = ann.page.url
    bob.role("dialog").get_by_role("button", name="Rematch").click()
    bob.page.wait_for_url(lambda url: url != finished)
    expect(ann.text("A rematch has been called")).to_be_visible()
    assert ann.page.url == finished
    ann.button("Rematch").click()
    ann.page.wait_for_url(bob.page.url)
    rematch = Party(server, party.devices)
    assert [seat["net"] for seat in rematch.at_rest()["seats"]] == [0, 0, 0]
    rematch.play_until(lambda state: len(state["bets"]) > 1)
    ann.role("link", "Hazard").click()
    expect(ann.role("region", "My games")).to_contain_text(MARKUP[0])


@pytest.mark.parametrize("rules", RULE_SETS)
def test_one_phone_makes_the_bets_of_each_rule_set(server, device, rules):
    table = hosted(server, "Bob", rules=rules, dice="real")
    phone = page_of(device, table, "Ann", "Bob")
    party = Party(server, {"Ann": phone, "Bob": phone})
    while not (state := party.at_rest())["chance"]:
        if state["awaited"] == ["Ann"] and state["seats"][0]["advice"]["words"] == "throw":
            party.throw("Ann", *((2, 2) if state["main"] else (3, 4)))
        else:
            party.follow_advice(state)
    if RULE_SETS[rules].odds != "none":
        make_a_raise(party, "Ann")
    assert party.throw("Ann", 1, 3)["last_round"]["won"]
    party.check_pages()


def test_a_throw_is_called_in_the_air(patient, device):
    table = hosted(patient, "Bob")
    table.play(*BETS)
    ann, bob = (page_of(device, table, name) for name in ("Ann", "Bob"))
    party = Party(patient, {"Ann": ann, "Bob": bob})
    party.move("Ann", re.compile("^Throw$"))
    bob.button("Call dice").click()
    state = party.at_rest()
    assert (state["log"][-1]["kind"], state["dice"]) == ("dice-called", None)
    expect(ann.role("log", "Calls")).to_contain_text(state["log"][-1]["call"])

    party.move("Ann", re.compile("^Throw$"))
    expect(bob.role("img", "The dice are in the air")).to_be_attached()
    expect(bob.button("Call dice")).to_be_disabled()


def test_an_open_page_outlives_a_restart(patient, device):
    table = hosted(patient, "Bob", dice="real")
    table.play(*BETS)
    phone = page_of(device, table, "Ann", "Bob", excused=["WebSocket connection", "net::ERR_"])
    party, sockets = Party(patient, {"Ann": phone, "Bob": phone}), []
    party.at_rest()
    phone.page.on("websocket", lambda socket: sockets.append(socket))
    try:
        with phone.page.expect_event("requestfailed", lambda asked: asked.url.endswith(table.id)):
            patient.kill()
        expect(phone.text("Connection lost")).to_be_visible()
    finally:
        patient.start()
    expect(phone.text("Connection lost")).to_be_hidden()
    assert len(sockets) == 1  # Firefox would delay this one for each that had failed.
    assert party.throw("Ann", 3, 4)["last_round"]["won"]
    party.check_pages()


def test_a_scorekeeper_undoes_repeats_and_goes_on_to_a_rematch(place, at_table):
    table, phone = at_table("Bob", moves=BETS, dice="real")
    party = Party(place, {"Ann": phone, "Bob": phone})
    laid = party.at_rest()
    phone.check_access()
    phone.button("No throw").click()
    phone.button("On the floor").click()
    party.until(lambda state: state["log"][-1]["kind"] == "throw-voided")
    assert not party.throw("Ann", 1, 1)["last_round"]["won"]

    phone.button("Undo Ann's throw of 1 and 1").click()
    undone = party.until(lambda state: state["round"] == 1)
    assert (undone["purses"], undone["bets"]) == (laid["purses"], laid["bets"])
    phone.button("First die 3").click()
    phone.button("Second die 4").click()
    assert party.until(lambda state: state["round"] == 2)["last_round"]["won"]
    assert "throw 1 1" not in table.record()

    phone.button("Repeat last bets").click()
    party.until(lambda state: state["bets"] == laid["bets"])
    party.move("Ann", "Main 6")
    assert party.throw("Ann", 2, 2)["chance"] == 4
    party.check_pages()

    finished = phone.page.url
    reckoning = phone.role("dialog", end_the_game(party, phone))
    reckoning.get_by_role("button", name="Rematch").click()
    phone.page.wait_for_url(lambda url: url != finished)
    rematch = Party(place, party.devices)
    assert [seat["net"] for seat in rematch.at_rest()["seats"]] == [0, 0]
    rematch.play_until(lambda state: len(state["bets"]) > 1)
    rematch.check_pages()


def test_one_tap_starts_the_quick_game_and_a_wrong_address_says_so(place, device):
    you = device(place.url, motion="no-preference")
    you.button("Play now").click()
    you.page.wait_for_url("**/t/*")
    party = Party(place, {"You": you})
    state, quick = party.at_rest(), place.client.get("/api/choices").json()["quick"]
    assert [bool(seat["bot"]) for seat in state["seats"]] == [False] + [True] * quick["bots"]
    assert (state["about"]["rules"]["house_rules"], state["turn_timer"]) == (quick["set"], 0)
    party.finish_round()
    party.check_pages()

    you.page.goto(f"{place.url}/t/{'0' * 32}")
    expect(you.text("There is no table at this address")).to_be_visible()
    you.check_access()


def test_the_quick_game_by_keyboard_alone_and_without_storage(server, device):
    you = device(server.url, script=BLOCK_STORAGE)
    press_by_keyboard(you.button("Play now"))
    you.page.wait_for_url("**/t/*")
    party = Party(server, {"You": you}, press_by_keyboard)
    party.play_until(lambda state: state["dice"])
    party.check_pages()


def check_dialog(device, button):
    device.button(button).click()
    expect(device.role("dialog")).to_be_visible()
    device.check_access()
    device.page.keyboard.press("Escape")


def test_the_table_is_light_and_accessible(server, device):
    table = hosted(server, "Bob", "Cat")
    table.play(*BETS)
    watcher = page_of(device, table)
    expect(watcher.button("Sit down")).to_be_in_viewport(ratio=1)
    assert watcher.weight(server) < 150_000
    watcher.check_access()
    ann = visit(watcher, table, "Ann")
    expect(ann.button("Throw")).to_be_visible()
    for _ in ann.screens(DESKTOP, PHONE):
        ann.check_access()
    for name in ("Invite", "How to play", "Table"):
        check_dialog(ann, name)
    check_dialog(visit(ann, table, "Bob"), "Side bets")
