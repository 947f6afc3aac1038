"""People tap at random, and the game can still be brought to a reckoning that all agree on.

The seed fixes the taps' luck, but not the box or the timing, so a failure prints what was done.
HAZARD_EVENINGS=10 plays that many seeds.
"""

import os
import random
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from hazard import Game
from hazard.records.money import show_amount, show_gain
from tests.browser.device import DESKTOP, PHONE
from tests.browser.tables import address, hosted, page_of, until
from tests.web.serving import Server

SEEDS = range(int(os.environ.get("HAZARD_EVENINGS", "1")))
RULES = ["english", "tavern", "french", "gamester"]
LEAST_STEPS, MOST_STEPS, LEAST_ROUNDS = 60, 600, 2
# How much likelier than another a button is to be tapped. The ending is kept for the end.
WEIGHTS = {
    r"Yes, end it|Rematch": 0,
    r"(Stake|Cover|Raise|Buy) £?\d|Call \d|Throw$|I.m in|Repeat|Sit down": 20,
    r"(First|Second) die|Close|Done|Cancel$|Back": 6,
    r"Undo|Table|Yes": 2,
}
BUTTONS = """() => {
    const front = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    window.buttons = [...front.querySelectorAll("button")].filter((each) => each.offsetWidth);
    return buttons.map((each) => each.ariaLabel ?? each.textContent);
}"""
AIM = """(at) => {
    buttons[at].scrollIntoView({block: "nearest"});
    const {x, y, width, height} = buttons[at].getBoundingClientRect();
    return width ? [x + width / 2, y + height / 2] : null;
}"""


@pytest.fixture(scope="module")
def parlour(chromium, tmp_path_factory):
    """A server that soon misses people, and leaves time to call dice."""
    limits = {"present_for": 1, "host_away_for": 2}
    db = tmp_path_factory.mktemp("parlour") / "hazard.db"
    with Server(db, limits=limits, air=0.3, offer=10) as server:
        yield server


def weight(label):
    return next((each for words, each in WEIGHTS.items() if re.match(words, label)), 1)


class Guest:
    """Someone with a device, who pays little attention."""

    def __init__(self, device, table, luck, *names, screen=PHONE):
        self.name, self.url, self.luck = names[0], address(table), luck
        # A move may be overtaken by another's, and be refused.
        options = {"screen": screen, "clock": "real", "excused": ["status of 409"]}
        self.device = page_of(device, table, *names, **options)
        self.page = self.device.page

    def arrive(self):
        self.page.goto(self.url)
        expect(self.page.locator("#room")).to_be_visible()

    def act(self):
        """Do something, and say what."""
        whim = self.luck.random()
        if self.page.url != self.url:
            if whim > 0.25:
                return "stays away"
            self.arrive()
            return "returns"
        if whim < 0.03:
            self.page.goto("about:blank")
            return "goes away"
        if whim < 0.06:
            self.page.reload()
            return "reloads"
        return self.tap(twice=whim < 0.3)

    def tap(self, twice):
        labels = self.page.evaluate(BUTTONS)
        if not any(weights := [weight(label) for label in labels]):
            return "waits"
        [at] = self.luck.choices(range(len(labels)), weights)
        if labels[at] == "Sit down":
            self.page.evaluate(
                "name => document.querySelector('#join-name').value = name", self.name
            )
        if not (place := self.page.evaluate(AIM, at)):
            return "misses"
        self.page.mouse.click(*place)
        if twice:
            self.page.wait_for_timeout(self.luck.uniform(200, 400))
            self.page.mouse.click(*place)
        # The tap may have landed on a link.
        self.page.wait_for_timeout(80)
        return f"{'double-taps' if twice else 'taps'} {labels[at]}"

    def put_dialogs_away(self):
        self.page.evaluate("document.querySelectorAll('dialog').forEach((each) => each.close())")

    def end_the_game(self, table):
        self.put_dialogs_away()
        self.device.button("Table").click()
        self.device.button("End the game").click()
        yes, reckoning = self.device.button("Yes, end it"), self.page.locator("#ending[open]")
        # The question is put again if the bets have changed meanwhile.
        for _ in range(20):
            expect(yes.or_(reckoning).first).to_be_visible()
            if table.state()["reckoning"]:
                return
            yes.click()
        raise AssertionError("the question was put for ever")

    def check(self, state, rules):
        reckoning = self.device.role("dialog", state["reckoning"]["headline"])
        lines = reckoning.locator("#reckoning").get_by_role("listitem")
        for at, (name, net) in enumerate(state["reckoning"]["nets"].items()):
            expect(lines.nth(at)).to_contain_text(name)
            expect(lines.nth(at).locator("b")).to_have_text(show_gain(net, rules))
        for name, purse in ((seat["name"], seat["worth"]) for seat in state["seats"]):
            seat = self.page.locator(f'#seats [data-key="{name}"]')
            expect(seat.get_by_text(show_amount(purse, rules), exact=True)).to_be_attached()


def spend_evening(table, guests, luck):
    done = Counter()
    for step in range(MOST_STEPS):
        state = table.state()
        if state["reckoning"] or (step >= LEAST_STEPS and state["round"] > LEAST_ROUNDS):
            break
        guest = luck.choices(
            guests, [4 if each.name in state["awaited"] else 1 for each in guests]
        )[0]
        print(guest.name, deed := guest.act())
        done[deed.split()[0]] += 1
    else:
        raise AssertionError(f"play never got going:\n{table.record()}")
    print(done, table.record(), sep="\n")


def reckon(table, guests):
    """End the game from a friend's page, with the host gone, if any friend still has a seat."""
    host, *friends = guests
    host.page.goto("about:blank")
    for guest in friends:
        if guest.page.url != guest.url:
            guest.arrive()
    if not (state := table.state())["reckoning"]:
        seated = {guest.name: guest for guest in friends if guest.name in state["purses"]}
        if seated:
            ender = seated[until(table, lambda state: state["host"] in seated)["host"]]
        else:
            (ender := host).arrive()
        ender.end_the_game(table)
    host.arrive()
    state, replayed = table.state(), Game.from_record(table.record())
    assert (replayed.purses, replayed.on_table) == (state["purses"], state["on_table"])
    # Bets that the ending found on the table count as their owners'.
    worth = sum(seat["worth"] for seat in state["seats"])
    assert worth == sum(replayed.purses.values()) + replayed.on_table
    assert sum(state["reckoning"]["nets"].values()) + state["reckoning"]["house"] == 0
    for guest in guests:
        guest.check(state, replayed.rules)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.slow
def test_three_pages_and_a_bot(parlour, device, seed):
    luck = random.Random(seed)
    table = hosted(parlour, "Bob", "Cat", rules=RULES[seed % 4])
    table.request("POST", "/bots", "host")
    screens = {"Ann": PHONE, "Bob": DESKTOP, "Cat": PHONE}
    guests = [Guest(device, table, luck, name, screen=each) for name, each in screens.items()]
    spend_evening(table, guests, luck)
    reckon(table, guests)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.slow
def test_a_scorekeeper_and_a_friend(parlour, device, seed):
    luck = random.Random(seed)
    table = hosted(parlour, "Bob", "Cat", "Dan", rules=RULES[(seed + 1) % 4], dice="real")
    guests = [Guest(device, table, luck, "Ann", "Cat", "Dan"), Guest(device, table, luck, "Bob")]
    spend_evening(table, guests, luck)
    reckon(table, guests)
