from itertools import pairwise

from playwright.sync_api import expect

from tests.browser.device import DESKTOP
from tests.browser.tables import held

SMALL = {"width": 320, "height": 568}
NAMES = ["Ann", "Bob", *(f"<b>Alexandra Featherstonehaugh {number}" for number in range(10))]
_TEXTS = """(chart) => [...chart.querySelectorAll("text, li")].map((each) =>
    parseFloat(getComputedStyle(each).fontSize) * (each.getScreenCTM?.().a ?? 1))"""
_TAGS = "(chart) => [...chart.querySelectorAll('tspan')].map((t) => t.getBoundingClientRect().y)"
# Observers of size and visibility have all been told by the second frame after a change.
_DRAWN = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def test_the_chart_tells_twelve_players_and_their_purchases_apart(server, device):
    table = server.table(*NAMES, dice="real")
    table.play("Ann: stake 40", "Bob: cover", "Ann: main 7", "Ann: throw 3 4")
    watcher = device(f"{server.url}/t/{table.id}", screen=SMALL)
    chart = watcher.page.locator("#chart")
    # The odds come first, and push the chart off the screen before it has asked for anything.
    late = []
    watcher.page.route("**/chart.js", lambda route: late.append(route))
    chart.scroll_into_view_if_needed()
    [script] = held(watcher, late)
    expect(watcher.page.locator("#odds table")).to_be_attached()
    watcher.page.evaluate(_DRAWN)
    script.continue_()
    expect(chart.get_by_role("listitem")).to_have_count(12)
    table.play("Bob: buy 2000")
    expect(watcher.page.locator("#log")).to_contain_text("£100")
    chart.scroll_into_view_if_needed()  # The longer log may have pushed it off the screen.
    expect(chart.get_by_role("listitem").last).to_have_text("12 Bob -\u2060£2, bought £100")
    expect(chart.locator("circle")).to_have_count(1)
    expect(chart.get_by_role("img")).to_have_accessible_name(
        "Winnings over 1 round, between -£2 and +£2"
    )
    expect(chart).to_contain_text(NAMES[-1])
    watcher.check_access()
    for _ in watcher.screens(SMALL, DESKTOP):
        chart.scroll_into_view_if_needed()
        watcher.page.evaluate(_DRAWN)
        assert min(chart.evaluate(_TEXTS)) >= 12
        tags = chart.evaluate(_TAGS)
        assert len(tags) == 12
        assert min(below - above for above, below in pairwise(tags)) >= 13
