"""Tables that are set up over the API, and pages that already hold their tokens."""

import json
import re
import time

from playwright.sync_api import expect

from tests.browser.device import PATIENCE

BETS = ("Ann: stake 10", "Bob: cover", "Ann: main 7")
COVER = re.compile(r"^Cover [£\d]")


def hosted(server, *others, **body):
    """A table with no timer, at which Ann has the host's seat."""
    table = server.table(**{"turn_timer": 0} | body)
    for name in ("Ann", *others):
        asker = "host" if name == "Ann" else None
        seat = table.request("POST", "/seats", asker, json={"name": name, "purse": 1000})
        table.tokens[name] = seat.raise_for_status().json()["token"]
    return table


def address(table):
    return f"{table.server.url}/t/{table.id}"


def keys(table, *names):
    """What a device stores for these players, as the first release did. Ann's has the host's."""
    seats = {name: table.tokens[name] for name in names}
    host = table.tokens["host"] if "Ann" in names else None
    return {f"hazard:{table.id}": {"host": host, "seats": seats, "title": "Old", "visited": 1}}


def page_of(device, table, *names, **options):
    return arrived(device(address(table), stored=keys(table, *names), **options))


def arrived(opened):
    """Wait for a table's page, and for the parts of it that come later."""
    expect(opened.role("region", "Your move")).to_be_visible()
    opened.settle()
    return opened


def visit(opened, table, *names):
    """As `page_of`, on a device that is already at one of the same server's pages."""
    store = "([key, value]) => localStorage.setItem(key, value)"
    for key, value in keys(table, *names).items():
        opened.page.evaluate(store, [key, json.dumps(value)])
    opened.page.goto(address(table))
    return arrived(opened)


def until(table, holds):
    """The first state of which this holds."""
    deadline = time.monotonic() + PATIENCE
    while not holds(state := table.state()):
        assert time.monotonic() < deadline, f"stuck after:\n{table.record()}"
        time.sleep(0.03)
    return state


def held(opened, routes):
    """The list to which a route adds its requests, once it has one."""
    deadline = time.monotonic() + PATIENCE
    while not routes:
        assert time.monotonic() < deadline, "it was never asked for"
        opened.page.wait_for_timeout(10)
    return routes


def names(state):
    return [seat["name"] for seat in state["seats"]]


def middle(control):
    """Where to tap a control, once it will take a tap."""
    control.scroll_into_view_if_needed()
    expect(control).to_be_enabled()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
