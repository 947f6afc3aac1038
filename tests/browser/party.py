"""People at one table. The API says whose move it is, and the move is made on that one's page."""

import re
import time

from playwright.sync_api import expect

from hazard.core.rules import Rules
from hazard.records.money import show_amount
from tests.browser.device import PATIENCE
from tests.web.serving import Table

_BUTTONS = {
    "stake": r"Stake [£\d]",
    "cover": r"Cover [£\d]",
    "raise": r"Raise [£\d]",
    "buy": r"Buy [£\d]",
    "main": r"Call \d as the main",
    "throw": "Throw$",
    "in": "I.m in",
    "out": "(Sit out|No thanks)",
    "take": "Take the bet",
    "pass": "Pass the box",
    "withdraw": "Withdraw",
}
_POLL_MS = 15
_MOST_MOVES = 400


def open_table(device, url, name="Ann", rules="English", dice="The box", **options):
    """Fill in the front page's form, and return the host's device at the new table."""
    host = device(url, **options)
    host.role("textbox", "Your name").fill(name)
    host.role("radio", rules).check()
    host.role("radio", re.compile(dice)).check()
    # The usual purse comes with the description of the rules.
    card = host.page.get_by_text("Print these rules as a card")
    expect(card).to_have_attribute("href", re.compile(rf"card.*\?rules={rules.lower()}$"))
    host.button("Open the table").click()
    host.page.wait_for_url("**/t/*")
    return host


class Party:
    """`press` is how a button is worked, if not by a click."""

    def __init__(self, server, devices, press=lambda button: button.click()):
        self.server, self.devices, self.press = server, devices, press
        self.page = next(iter(devices.values())).page
        self.table = Table(server, self.page.url.rpartition("/")[2], None)

    def record(self):
        return self.table.record()

    def until(self, holds):
        """The first state of which this holds."""
        deadline = time.monotonic() + PATIENCE
        while not holds(state := self.table.state()):
            assert time.monotonic() < deadline, f"stuck after:\n{self.record()}"
            self.page.wait_for_timeout(_POLL_MS)
        return state

    def at_rest(self):
        """The state once only a person can move it on, and every page has caught up with it."""
        state = self.until(lambda s: s["awaited"] and all(seat["present"] for seat in s["seats"]))
        calls = [each["call"] for each in reversed(self.server.snapshot(self.table)["calls"][-2:])]
        for device in dict.fromkeys(self.devices.values()):
            expect(device.page.locator("#log > :nth-child(-n + 2)")).to_have_text(calls)
        return state

    def move(self, name, button, at_rest=None):
        """Press a button that makes a move, and wait for the table to take it."""
        before, device = at_rest or self.at_rest(), self.devices[name]
        self.press(device.role("region", "Your move").get_by_role("button", name=button))
        if any(seat["bot"] for seat in before["seats"]):
            device.settle()  # Or a bot's move might pass for this one.
        self.until(lambda state: state["seq"] > before["seq"])

    def throw(self, name, first, second):
        """Key in real dice, and give the state that follows."""
        state = self.at_rest()
        self.devices[name].button(f"First die {first}").click()
        self.move(name, f"Second die {second}", state)
        return self.at_rest()

    def follow_advice(self, state):
        """`state` is one that `at_rest` has just given."""
        name = state["awaited"][0]
        advice = next(seat["advice"] for seat in state["seats"] if seat["name"] == name)
        button = (
            f"{advice['words'].capitalize()}$" if advice["is_test"] else _BUTTONS[advice["verb"]]
        )
        self.move(name, re.compile(f"^{button}"), state)

    def play_until(self, holds):
        for _ in range(_MOST_MOVES):
            if holds(state := self.at_rest()):
                return state
            self.follow_advice(state)
        raise AssertionError(f"it never came about in:\n{self.record()}")

    def finish_round(self):
        begun = self.at_rest()["round"]
        return self.play_until(lambda state: state["round"] > begun)

    def check_pages(self):
        """Every page shows the table's purses, and why the last round ended."""
        state = self.at_rest()
        rules = Rules(money=state["about"]["rules"]["settings"]["money"])
        for device in dict.fromkeys(self.devices.values()):
            expect(device.role("list", "Calls, latest first")).to_be_attached()
            seats = device.role("list", "Players").get_by_role("listitem")
            for name, purse in state["purses"].items():
                seat = seats.filter(has=device.page.get_by_text(name, exact=True))
                sums = seat.get_by_text(show_amount(purse, rules), exact=True)
                expect(sums.first).to_be_visible()
            if state["last_round"] and state["betting_open"]:
                expect(device.text(state["last_round"]["why"])).to_be_visible()
