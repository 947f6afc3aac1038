import re

import pytest
from playwright.sync_api import expect

from hazard.core.rules import RULE_SETS
from tests.browser.party import Party, gather, open_table
from tests.web.run_server import LAN_HOST
from tests.web.serving import Server

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("blocked", "SecurityError"); },
})"""


@pytest.fixture
def own_server(chromium, tmp_path):
    """A server that may be killed, and whose dice stay in the air until they are called."""
    with Server(tmp_path / "hazard.db", air=600) as server:
        yield server


def offer_side_bet(party, name):
    """Offer terms that even a cautious bot will take."""
    before = party.at_rest()["seq"]
    device = party.devices[name]
    device.button(re.compile("^Side bets")).click()
    device.role("spinbutton", "I put up").fill("10")
    device.role("spinbutton", "The taker puts up").fill("1")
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


@pytest.mark.parametrize("rules", RULE_SETS)
def test_two_browsers_and_a_bot_play(server, device, rules):
    party = gather(server, device, rules.title())
    caster = party.play_to_a_chance()["caster"]
    [fader] = party.devices.keys() - {caster}
    if RULE_SETS[rules].odds != "none":
        party.devices[caster].button("Raise…").click()
        party.move(caster, re.compile(r"^Raise [£\d]"))
        state = party.play_until(lambda state: state["awaited"] == [caster])
        assert any(bet["kind"] == "raise" and bet["wins"] for bet in state["bets"])
    offer_side_bet(party, fader)
    party.until(lambda state: [offer["taker"] for offer in state["offers"]] == ["Prudence"])
    party.check_pages()
    assert "side-bet-won" in [event["kind"] for event in party.finish_round()["log"]]
    party.check_pages()

    # With the box at the bot, both people are faders, and may bet with each other.
    while (caster := party.at_rest()["caster"]) in party.devices:
        party.move(caster, "Pass the box")
    offer_side_bet(party, "Ann")
    party.devices["Bob"].button(re.compile("^Take offer")).click()
    party.until(lambda state: [offer["taker"] for offer in state["offers"]] == ["Bob"])
    assert party.finish_round()["last_round"]["caster"] == "Prudence"
    party.check_pages()


def test_a_throw_is_called_in_the_air(own_server, device):
    party = gather(own_server, device)
    ann, bob = party.devices.values()
    party.play_until(lambda state: state["main"])
    party.move("Ann", re.compile("^Throw$"))
    bob.button("Call dice").click()
    state = party.at_rest()
    assert (state["log"][-1]["kind"], state["dice"]) == ("dice-called", None)
    expect(ann.role("log", "Calls")).to_contain_text(state["log"][-1]["call"])

    party.move("Ann", re.compile("^Throw$"))
    expect(bob.role("img", "The dice are in the air")).to_be_attached()
    expect(bob.button("Call dice")).to_be_hidden()


def test_a_reload_in_mid_round_keeps_the_seats(server, device):
    party = gather(server, device)
    party.play_to_a_chance()
    for each in party.devices.values():
        each.page.reload()
    party.check_pages()
    party.finish_round()
    party.check_pages()


def test_open_pages_outlive_a_restart(own_server, device):
    # Nobody may call dice under these rules, so throws land at once.
    party = gather(own_server, device, "Gamester", excused=["WebSocket connection", "net::ERR_"])
    before, sockets = party.play_to_a_chance(), []
    party.page.on("websocket", lambda socket: sockets.append(socket))
    with party.page.expect_event("requestfailed", lambda asked: asked.url.endswith(party.table.id)):
        own_server.kill()
    for each in party.devices.values():
        expect(each.text("Connection lost")).to_be_visible()
    own_server.start()
    for each in party.devices.values():
        expect(each.text("Connection lost")).to_be_hidden()
    assert len(sockets) == 1  # Firefox would delay this one for each that had failed.
    assert party.at_rest()["bets"] == before["bets"]
    party.finish_round()
    party.check_pages()


def test_real_dice_with_repeat_and_undo(place, device):
    phone = open_table(device, place.url, dice="Real dice")
    phone.role("textbox", "Seat a player on this device").fill("Bob")
    phone.button("Seat player").click()
    phone.button("Done").click()
    party = Party(place, {"Ann": phone, "Bob": phone})

    def throw(first, second):
        phone.button(f"First die {first}").click()
        party.move("Ann", f"Second die {second}")
        return party.at_rest()

    laid = party.play_until(lambda state: state["main"] == 7)
    phone.check_access()
    phone.button("No throw").click()
    party.move("Ann", "On the floor")
    assert party.at_rest()["log"][-1]["kind"] == "throw-voided"
    assert not throw(1, 1)["last_round"]["won"]

    phone.button("Undo Ann's throw of 1 and 1").click()
    undone = party.until(lambda state: state["round"] == 1)
    assert (undone["purses"], undone["bets"]) == (laid["purses"], laid["bets"])
    phone.button("First die 3").click()
    phone.button("Second die 4").click()
    assert party.until(lambda state: state["round"] == 2)["last_round"]["won"]
    assert "throw 1 1" not in party.record()
    party.check_pages()

    phone.button("Repeat last bets").click()
    party.until(lambda state: state["bets"] == laid["bets"])
    party.move("Ann", "Main 6")
    assert throw(2, 2)["chance"] == 4
    party.check_pages()


def test_one_tap_starts_the_quick_game(place, device):
    you = device(place.url, motion="no-preference")
    you.button("Play now").click()
    you.page.wait_for_url("**/t/*")
    party = Party(place, {"You": you})
    state, quick = party.at_rest(), place.client.get("/api/choices").json()["quick"]
    assert [bool(seat["bot"]) for seat in state["seats"]] == [False] + [True] * quick["bots"]
    assert (state["about"]["rules"]["house_rules"], state["turn_timer"]) == (quick["set"], 0)
    party.finish_round()
    party.check_pages()


def test_the_quick_game_by_keyboard_alone_and_without_storage(server, device):
    you = device(server.url, script=BLOCK_STORAGE)
    press_by_keyboard(you.button("Play now"))
    you.page.wait_for_url("**/t/*")
    party = Party(server, {"You": you}, press_by_keyboard)
    party.finish_round()
    party.check_pages()


def test_an_ending_and_a_rematch(server, device):
    party = gather(server, device, "Gamester")
    ann, bob = party.devices.values()
    party.finish_round()
    ann.button("Table").click()
    ann.button("End the game").click()
    ann.button(re.compile("^Yes, end it")).click()
    headline = party.until(lambda state: state["reckoning"])["reckoning"]["headline"]
    for each in (ann, bob):
        expect(each.role("dialog", headline)).to_be_visible()
    ann.check_access()
    with bob.page.expect_download() as download:
        bob.role("link", "Download the record").click()
    assert download.value.path().read_text(encoding="utf-8") == party.record()

    finished = ann.page.url
    bob.role("dialog").get_by_role("button", name="Rematch").click()
    bob.page.wait_for_url(lambda url: url != finished)
    expect(ann.text("A rematch is open")).to_be_visible()
    assert ann.page.url == finished
    ann.button("Rematch").click()
    ann.page.wait_for_url(lambda url: url != finished)
    assert ann.page.url == bob.page.url
    rematch = Party(server, party.devices)
    assert [seat["net"] for seat in rematch.at_rest()["seats"]] == [0, 0, 0]
    rematch.play_until(lambda state: len(state["bets"]) > 1)
    rematch.check_pages()


def test_friends_pass_one_phone_to_the_reckoning_and_a_rematch(place, device):
    friend = "<img src=x onerror=alert(1)>"
    phone = open_table(device, place.url, rules="Gamester")
    phone.button("Table").click()
    phone.role("textbox", "Seat a player on this device").fill(friend)
    phone.button("Seat player").click()
    phone.button("Done").click()
    party = Party(place, {"Ann": phone, friend: phone})
    party.until(lambda state: len(state["seats"]) == 2)
    party.play_to_a_chance()
    phone.page.reload()
    party.finish_round()
    party.check_pages()

    phone.button("Table").click()
    phone.button("End the game").click()
    phone.button(re.compile("^Yes, end it")).click()
    headline = party.until(lambda state: state["reckoning"])["reckoning"]["headline"]
    expect(phone.role("dialog", headline)).to_contain_text(friend)
    finished = phone.page.url
    phone.role("dialog").get_by_role("button", name="Rematch").click()
    phone.page.wait_for_url(lambda url: url != finished)
    rematch = Party(place, party.devices)
    assert [seat["net"] for seat in rematch.at_rest()["seats"]] == [0, 0]
    rematch.play_until(lambda state: len(state["bets"]) > 1)
    rematch.check_pages()


def test_an_insecure_origin(server, device):
    party = gather(server, device, url=f"http://{LAN_HOST}:{server.port}")
    ann = party.devices["Ann"]
    assert not ann.page.evaluate("isSecureContext")
    party.play_until(lambda state: state["dice"])
    party.check_pages()
    ann.button("Invite").click()
    expect(ann.role("textbox", "The link")).to_have_value(ann.page.url)
    expect(ann.role("img", re.compile("QR code"))).to_be_visible()
    ann.button("Copy link").click()
    expect(ann.button("Copied")).to_be_visible()


def test_names_stay_text(server, device):
    names = ("<script>alert(1)</script>", "<img src=x onerror=alert(1)> שלום")
    party = gather(server, device, names=names)
    party.finish_round()
    party.check_pages()
    for each in party.devices.values():
        expect(each.page.locator("body script, img[onerror]")).to_have_count(0)
    host = party.devices[names[0]]
    host.page.goto(server.url)
    expect(host.role("region", "Back to your tables")).to_contain_text(names[0])


def test_the_table_is_light_and_accessible(server, device):
    party = gather(server, device)
    ann, bob = party.devices.values()
    party.play_until(lambda state: state["main"])
    watcher = device(ann.page.url)
    expect(watcher.button("Sit down")).to_be_visible()
    assert watcher.weight(server) < 150_000
    for each in (ann, bob, watcher):
        each.check_access()
    for each, name in [(ann, "Invite"), (ann, "How to play"), (ann, "Table"), (bob, "Side bets")]:
        each.button(name).click()
        expect(each.role("dialog")).to_be_visible()
        each.check_access()
        each.page.keyboard.press("Escape")


def test_an_unknown_table_says_so(place, device):
    visitor = device(f"{place.url}/t/{'0' * 32}")
    expect(visitor.text("There is no table at this address")).to_be_visible()
    visitor.check_access()
