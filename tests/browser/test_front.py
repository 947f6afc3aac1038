import re
from itertools import cycle

from playwright.sync_api import expect

from hazard.core.rules import Rules
from hazard.records.money import show_amount, show_gain
from tests.browser.device import DESKTOP, PHONE
from tests.browser.shaking import mark


def open_table(server, host):
    """Send the form, and return the table that it opens."""
    host.button("Open the table").click()
    host.page.wait_for_url("**/t/*")
    return server.client.get(f"/api/tables/{host.page.url.rpartition('/')[2]}").json()


def test_the_front_page_is_light_and_accessible(server, device):
    visitor = device(server.url)
    for _ in visitor.screens(DESKTOP, PHONE):
        expect(visitor.button("Play now")).to_be_in_viewport(ratio=1)
    visitor.text("House rules").click()
    visitor.text("How these rules play").click()
    expect(visitor.text("The caster calls a main")).to_be_visible()
    for _ in visitor.screens(PHONE, DESKTOP):
        visitor.check_access()
    assert visitor.weight(server) < 150_000


def test_house_rules_are_described_and_outlast_a_refused_name_to_reach_the_table(place, device):
    host = device(place.url, excused=["422", "409"])
    host.role("textbox", "Your name").fill("Ann: the bold")
    host.role("radio", "Gamester").check()
    host.text("House rules").click()
    host.text("How these rules play").click()
    host.role("combobox", "The main is").select_option("called by the caster")
    expect(host.role("combobox", "A throw that is no main")).to_be_hidden()
    host.role("checkbox", "5").uncheck()
    host.role("checkbox", "9").uncheck()
    expect(host.text("The caster calls a main of 6, 7 or 8")).to_be_visible()
    expect(host.role("link", "Print these rules as a card")).to_have_attribute(
        "href", re.compile(r"card.*\?rules=gamester&set=main%3Dcalled&set=mains%3D6%2C7%2C8$")
    )
    host.role("spinbutton", "Purse").fill("300")
    host.role("combobox", "The game ends").select_option("at a winning purse")
    host.button("Open the table").click()
    expect(host.role("alert").filter(has_text="A name cannot hold a colon")).to_be_visible()
    host.role("textbox", "Your name").fill("Ann")

    table = open_table(place, host)
    assert not table["about"]["rebuy"]
    assert table["about"]["rules"]["house_rules"] == {"main": "called", "mains": [6, 7, 8]}
    assert (table["purses"], table["about"]["target"]) == ({"Ann": 300}, 600)

    address = host.page.url
    host.page.goto(place.url)
    expect(host.role("textbox", "Your name")).to_have_value("Ann")
    host.role("link", re.compile("Gamester.*Ann")).click()
    host.page.wait_for_url(address)


def test_buying_in_again_and_shaken_dice_are_offered_where_they_apply(server, device):
    host = device(server.url)
    again = host.role("checkbox", re.compile("buy in again"))
    shaken = host.role("switch", re.compile("^Shaken dice"))
    host.role("textbox", "Your name").fill("Ann")
    expect(host.role("spinbutton", "Purse: pounds")).to_have_value("100")
    expect(again).to_be_hidden()
    host.role("combobox", "The game ends").select_option("at a winning purse")
    again.check()
    host.role("radio", re.compile("Real dice")).check()
    expect(shaken).to_be_hidden()
    host.role("radio", re.compile("The box")).check()
    shaken.check()
    assert open_table(server, host)["about"]["rebuy"]
    expect(mark(host)).to_be_visible()


def test_money_reads_as_it_does_at_the_terminal(server, device):
    amounts = [0, 1, 19, 20, 25, -25, 20_000, -20_001, 10**12]
    shown = """async ([amounts, kind]) => {
        const {money, gain} = await import("/static/shared/money.js");
        return amounts.map((chips) => [money(chips, kind), gain(chips, kind)]);
    }"""
    page = device(f"{server.url}/api/choices").page
    for rules in (Rules(money="chips"), Rules(money="sterling")):
        expected = [[show_amount(chips, rules), show_gain(chips, rules)] for chips in amounts]
        assert page.evaluate(shown, [amounts, rules.money]) == expected


def test_an_old_browser_is_told_only_that(server, device):
    old = device(f"{server.url}/api/choices")
    whole, served = server.client.get("/static/base.css").text, {"content_type": "text/css"}
    old.page.route("**/base.css", lambda route: route.fulfill(**served))
    paths = ("/", "/odds", "/card", f"/t/{server.table().id}")
    for path, lacking in zip(paths, cycle([":has(a)", "container-type", "svh"])):
        served["body"] = whole.replace(lacking, ":unknown")
        old.page.goto(server.url + path)
        assert "too old" in old.page.evaluate("getComputedStyle(document.body, '::before').content")
        assert old.page.locator("body").inner_text() == ""
