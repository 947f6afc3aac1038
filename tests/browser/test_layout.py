"""The table fits a phone, either way up, however full it is."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from hazard.records.money import unbroken
from tests.browser.tables import address

SCREENS = [(320, 568), (390, 760), (568, 320), (760, 390), (1280, 800)]
NAMES = [
    "Alexandra Smith",
    "Alexandra Jones",
    "Bartholomew Fitzwilliam",
    "Christopherson",
    "Christophersen",
    "Wilhelmina Montague",
    "Ann",
    "Maximilian the Younger",
    "Maximilian the Elder",
    "Prudence",
    "Lady Featherstonehaugh",
    "Bob",
]
SMITH, JONES, BART = NAMES[:3]
_MEASURES = Path(__file__).with_name("measures.js").read_text(encoding="utf-8")


def seated(server, count, **body):
    """The first player is the host."""
    table = server.table(turn_timer=0, **body)
    reply = table.request("POST", "/seats", "host", json={"name": SMITH, "purse": 1976})
    table.tokens[SMITH] = reply.json()["token"]
    for name in NAMES[1:count]:
        table.sit(name, 1976)
    return table


def join(device, table, names):
    keys = {"host": table.tokens["host"], "seats": {name: table.tokens[name] for name in names}}
    phone = device(address(table), script=_MEASURES, stored={f"hazard:{table.id}": keys})
    expect(seat(phone, SMITH)).to_contain_text("host")
    return phone


def seat(phone, name):
    return phone.role("list", "Players").get_by_role("listitem").filter(has_text=name)


def check(phone, measure="tableFaults"):
    phone.settle()
    faults = {}
    for width, height in SCREENS:
        phone.page.set_viewport_size({"width": width, "height": height})
        faults[width, height] = phone.page.evaluate(f"{measure}()")
    assert {screen: found for screen, found in faults.items() if found} == {}


def places(phone):
    phone.settle()
    rows = (".options", "#lead", "#others")
    return [phone.page.locator(row).evaluate("(row) => row.offsetTop") for row in rows]


@pytest.mark.parametrize("count", [2, 6, 12])
def test_a_scorekeepers_round_fits(server, device, count):
    table = seated(server, count, dice="real", turns=3, target=3000)
    faders = NAMES[1:count]
    phone = join(device, table, NAMES[:count])
    expect(phone.text("turn 1 of 3 · first to £150")).to_be_visible()
    before = places(phone)

    table.play(f"{SMITH}: stake {32 * len(faders)}")
    expect(phone.button("Sit out")).to_be_visible()
    check(phone)

    table.play(*(f"{name}: cover 32" for name in faders), f"{SMITH}: main 7")
    has_side_bet = count > 2
    if has_side_bet:
        table.play(f"{JONES}: offer 180 to 180 on win", f"{BART}: take 1")
        expect(seat(phone, JONES)).to_contain_text("side £9")
    table.play(f"{SMITH}: throw 4 4")
    expect(phone.role("img", "The dice show 4 and 4")).to_be_visible()
    expect(phone.button("First die 6")).to_be_visible()
    check(phone)

    table.play(f"{SMITH}: throw 5 3")
    result = "+£7 8s" if has_side_bet else "-£1 12s"
    expect(seat(phone, JONES)).to_contain_text(result)
    expect(phone.page.locator("#call")).to_contain_text(f"{JONES} {unbroken(result)}")
    expect(phone.role("img", "The dice, not yet thrown")).to_be_attached()
    check(phone)
    phone.page.set_viewport_size({"width": 360, "height": 640})
    assert places(phone) == before

    table.play(f"{SMITH}: stake 20", f"{JONES}: cover 20")
    expect(seat(phone, JONES)).not_to_contain_text(result)
    table.play("host: undo")
    expect(phone.page.locator("#call")).to_contain_text("Undone")


@pytest.mark.parametrize("count", [2, 12])
def test_a_table_whose_players_are_away_fits(server, device, count):
    table = seated(server, count, dice="shaken")
    phone = join(device, table, [SMITH])
    server.skip()
    away = seat(phone, "away")
    expect(away).to_have_count(count - 1)
    check(phone)
    table.play(f"{SMITH}: stake {32 * (count - 1)}")
    table.play(*(f"{name}: cover 32" for name in NAMES[1:count]))
    # A move makes its player present for a while, and a seat is fullest once that has passed.
    server.skip()
    expect(away.filter(has_text="£1 12s")).to_have_count(count - 1)
    check(phone)
    table.play(f"{SMITH}: main 7")
    pairs = list(zip(NAMES[1:count:2], NAMES[2:count:2], strict=False))
    for number, (offerer, taker) in enumerate(pairs, 1):
        table.play(f"{offerer}: offer 180 to 180 on win", f"{taker}: take {number}")
    server.skip()
    expect(phone.button("Throw")).to_be_visible()
    expect(away.filter(has_text="side £9")).to_have_count(2 * len(pairs))
    check(phone)


def test_a_warning_stays_in_view(server, device):
    table = seated(server, 3, rules="tavern", dice="real")
    table.play(f"{SMITH}: stake 5", f"{JONES}: cover 1", f"{BART}: cover 15")
    phone = join(device, table, NAMES[:3])
    expect(phone.page.locator("#warning")).to_have_text(table.state()["warning"])
    check(phone)


def test_calling_dice_has_a_place_of_its_own(patient, device):
    table = seated(patient, 3)
    table.play(f"{SMITH}: stake 64", f"{JONES}: cover 32", f"{BART}: cover 32")
    table.play(f"{SMITH}: main 7", f"{JONES}: offer 180 to 180 on win", f"{BART}: take 1")
    phone = join(device, table, NAMES[:3])
    phone.button("Throw").click()
    phone.role("combobox", "Playing as").select_option(JONES)
    expect(phone.button("Call dice")).to_be_enabled()
    # Playwright scrolls about while it waits for a button.
    phone.page.evaluate("scrollTo(0, 0)")
    check(phone)


def test_any_of_eleven_can_have_called_dice(server, device):
    table = seated(server, 12, dice="real")
    table.play(f"{SMITH}: stake 352", *(f"{name}: cover 32" for name in NAMES[1:]))
    table.play(f"{SMITH}: main 7")
    phone = join(device, table, NAMES)
    phone.button("No throw").click()
    check(phone, "dialogFaults")
    phone.button("Bob called dice").click()
    expect(phone.page.locator("#call")).to_contain_text("Bob")


def test_the_dialogs_can_be_read(server, device):
    table = seated(server, 6, dice="real", target=3000)
    table.play(f"{SMITH}: stake 32", f"{JONES}: cover 32", f"{SMITH}: main 7")
    table.play(f"{SMITH}: throw 4 3")
    phone = join(device, table, NAMES[:4])
    phone.button("Table").click()
    check(phone, "dialogFaults")
    for name, title in [(f"Change device: {JONES}", "#share"), ("End the game", "#confirm")]:
        phone.button(name).click()
        expect(phone.page.locator(title)).to_be_visible()
        check(phone, "dialogFaults")
        phone.page.keyboard.press("Escape")
    table.request("POST", "/end", "host")
    expect(phone.button("Rematch")).to_be_visible()
    check(phone, "dialogFaults")


def test_the_groom_porters_card_can_be_read(server, device):
    phone = device(f"{server.url}/odds", script=_MEASURES)
    expect(phone.page.locator("#card table")).to_be_visible()
    check(phone, "smallText")
