"""Seats in a browser whose storage is full or blocked."""

import json

from playwright.sync_api import expect

from tests.browser.party import open_table
from tests.browser.tables import address, hosted, keys

FILL = """if (location.host) for (let size = 1 << 23; size; size >>= 1) {
    try { localStorage.setItem(`filler${size}`, "x".repeat(size)); } catch {}
}"""
BLOCK = """for (const area of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, area, {
        get() { throw new DOMException("blocked", "SecurityError"); },
    });
}"""


def test_with_storage_full_a_seat_lasts_as_long_as_the_tab(server, device):
    ann = open_table(device, server.url, script=FILL)
    ann.page.reload()
    expect(ann.text("Your seat lasts until you close this tab")).to_be_visible()
    expect(ann.button("Add a bot")).to_be_visible()
    assert ann.page.evaluate("window.name") == ""
    ann.button("OK").click()
    expect(ann.text("Your seat lasts")).to_be_hidden()
    ann.role("link", "Hazard").click()
    expect(ann.role("region", "My games")).to_contain_text("Ann")


def test_with_storage_blocked_a_guest_sits_and_a_host_is_told(server, device):
    bob = device(address(hosted(server)), script=BLOCK)
    bob.role("textbox", "Your name").fill("Bob")
    bob.button("Sit down").click()
    expect(bob.text("Your seat lasts until you reload or leave this page")).to_be_visible()
    expect(bob.button("Sit down")).to_be_hidden()
    bob.role("link", "Hazard").click()
    expect(bob.role("radio", "English")).to_be_visible()  # The script has run.
    bob.button("Play now").click()
    expect(bob.text("cannot keep your seat")).to_be_visible()
    assert bob.page.evaluate("window.name") == ""


def test_seats_that_the_first_release_left_in_the_tabs_name_are_moved(server, device):
    table = hosted(server)
    left = {key: json.dumps(value) for key, value in keys(table, "Ann").items()}
    ann = device(server.url)
    name = json.dumps({"hazard": left | {"hazard:secret": "known"}})
    ann.page.evaluate("(name) => { window.name = name; }", name)
    ann.page.goto(address(table))
    expect(ann.button("Add a bot")).to_be_visible()
    assert ann.page.evaluate("window.name") == ""
    assert table.tokens["Ann"] in ann.page.evaluate(f"localStorage['hazard:{table.id}']")
    assert ann.page.evaluate("localStorage['hazard:secret']") is None
    expect(ann.text("storage is full or blocked")).to_be_hidden()
