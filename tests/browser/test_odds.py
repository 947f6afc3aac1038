import re

from playwright.sync_api import expect

from tests.browser.device import DESKTOP, PHONE
from tests.browser.tables import page_of
from tests.web.helpers import BETS

# Holds back the reply about langrets until the test lets it go.
SLOW_LANGRETS = """const send = fetch;
window.fetch = async (path, options) => {
    const released = path.includes("langrets") && new Promise((go) => { window.letGo = go; });
    const reply = await send(path, options), text = await reply.text();
    await released;
    return {ok: reply.ok, status: reply.status, text: async () => text};
};"""
RELEASE = "() => { letGo(); delete window.letGo; }"
# Holds back the table's messages, as if its dice were still rolling.
SLOW_SOCKET = """window.held = null;
window.WebSocket = class extends WebSocket {
    constructor(url) {
        super(url);
        this.addEventListener("message", (event) => {
            if (!held) return;
            event.stopImmediatePropagation();
            held.push(() => this.dispatchEvent(new MessageEvent("message", {data: event.data})));
        });
    }
};"""


def test_the_odds_page_is_light_and_accessible_and_prints(server, device):
    reader = device(server.url)
    reader.role("link", re.compile("exact odds")).click()
    for _ in reader.screens(DESKTOP, PHONE):
        expect(reader.text("the caster wins 244/495, or 49.29%")).to_be_in_viewport()
    expect(reader.role("row", "Sum 244/495 0.492929")).to_be_visible()
    reader.button("Play 10,000").press("Enter")
    expect(reader.role("img", re.compile("after 10,000 rounds"))).to_be_visible()
    for _ in reader.screens(PHONE, DESKTOP):
        reader.check_access()
    assert reader.weight(server) < 150_000
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", reader.page.pdf(format=paper))) == 2


def test_the_address_holds_the_rules_and_dice_and_a_bad_one_can_be_mended(place, device):
    reader = device(f"{place.url}/odds", excused=["422"])
    reader.text("House rules").click()
    reader.role("combobox", "The main is").select_option("thrown with the dice")
    reader.role("checkbox", "Both dice are alike").uncheck()
    reader.role("spinbutton", "6").last.fill("2.123456789")
    query = "rules=english&set=main=thrown&dice=fair/1,1,1,1,1,2.123456789"
    reader.page.wait_for_url(lambda url: url == f"{place.url}/odds?{query}")
    win = place.client.get(f"/api/odds?{query}").json()["shown"]["win"]
    expect(reader.text(f"the caster wins {win}")).to_be_visible()
    reader.page.goto(reader.page.url)
    expect(reader.text(f"the caster wins {win}")).to_be_visible()
    expect(reader.role("spinbutton", "6").last).to_have_value("2.123456789")
    reader.check_access()

    bad = {"set=main=thrown&dice=1,0,0,0,0,0": "could never end", "rules=poker": "no rule set"}
    for query, words in bad.items():
        reader.page.goto(f"{place.url}/odds?{query}")
        expect(reader.text(words)).to_be_visible()
        reader.role("radio", "Langrets").check()
        expect(reader.text("The dice are langrets")).to_be_visible()


def test_a_handout_is_in_words_and_short_figures(server, device):
    dice = "low-fulhams/1,1,1,1,1,2.123456789012345"
    reader = device(f"{server.url}/odds?set=main=thrown&set=odds=none&dice={dice}")
    expect(reader.role("group", "Rules")).to_contain_text("Adapted from the Pall Mall Gazette")
    expect(reader.page.locator("#rules")).to_contain_text("the main is thrown; there are no raises")
    reader.page.emulate_media(media="print")
    expect(reader.text("House rules: the main is thrown; there are no raises.")).to_be_visible()
    expect(reader.text("a low fulham, loaded so that only 1, 2 and 3 come up")).to_be_visible()
    assert not re.search(r"[0-9]{14}|=", reader.page.locator("main").inner_text())
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", reader.page.pdf(format=paper))) == 2


def test_a_bad_number_takes_the_figures_away_until_it_is_mended(server, device):
    reader = device(f"{server.url}/odds", excused=["422"])
    reader.text("House rules").click()
    losses, whole = "Losses running before the box passes", "box passes: give a whole number from 1"
    for field, typed, words in [
        ("3", "", "Give face 3 a weight"),
        ("3", "e", "Give face 3 a weight"),
        ("3", "-1", "A weight is 0 or more"),
        *((losses, typed, whole) for typed in ("", "0", "1.5")),
    ]:
        reader.role("spinbutton", field).clear()
        reader.role("spinbutton", field).press_sequentially(typed)
        expect(reader.role("alert").filter(has_text=words)).to_be_in_viewport()
        expect(reader.text("49.29%")).to_be_hidden()
        reader.role("spinbutton", field).fill("1")
        expect(reader.text("the caster wins 244/495")).to_be_visible()
        expect(reader.text(words)).to_be_hidden()


def test_late_figures_replace_neither_newer_ones_nor_a_complaint(server, device):
    reader = device(f"{server.url}/odds?set=mains=7", script=SLOW_LANGRETS, clock="stopped")

    def choose(dice):
        reader.role("radio", dice).check()
        reader.page.clock.run_for(1000)  # Past the wait for more typing.
        reader.settle()

    expect(reader.text("the caster wins")).to_be_visible()
    choose("Langrets")
    choose("Low fulhams")
    expect(reader.text("The dice are low fulhams")).to_be_visible()
    reader.page.evaluate(RELEASE)
    assert reader.text("The dice are low fulhams").is_visible()

    reader.text("House rules").click()
    choose("Langrets")
    reader.role("checkbox", "7").uncheck()
    reader.page.evaluate(RELEASE)
    choose("Low fulhams")
    assert reader.text("Allow at least one main.").is_visible()
    assert reader.text("the caster wins").is_hidden()
    reader.role("checkbox", "8").check()
    expect(reader.text("The dice are low fulhams")).to_be_visible()


def test_the_panel_follows_the_table_and_does_not_run_ahead_of_the_dice(server, device):
    table = server.table("Ann", "Bob", dice="real")
    watcher = page_of(device, table, script=SLOW_SOCKET)
    for _ in watcher.screens(DESKTOP, PHONE):
        expect(watcher.button("Sit down")).to_be_in_viewport(ratio=1)
    panel = watcher.role("region", "The odds")
    panel.scroll_into_view_if_needed()
    expect(watcher.role("row", "Stake on 7 49.29% 1 to 1 -1.41%")).to_be_visible()
    watcher.settle()

    # The page hears of the bets only after the throw, so the odds that it then fetches are ahead.
    watcher.page.evaluate("held = []")
    table.play(*BETS, "Ann: throw 1 3")
    watcher.page.wait_for_function("() => held.length === 4")
    with watcher.page.expect_response("**/odds") as fetched:
        watcher.page.evaluate("late = held; held = null; for (const go of late.splice(0, 3)) go()")
    assert fetched.value.json()["win"] == "1/3"
    watcher.settle()
    assert "1/3" not in panel.inner_text()
    watcher.page.evaluate("late[0]()")
    expect(panel).to_contain_text("1/3")
    expect(watcher.role("row", "Raise 33.33% 2 to 1 0")).to_be_visible()
    expect(watcher.role("link", "See all the odds")).to_have_attribute(
        "href", f"{server.url}/odds?rules=english&table={table.id}"
    )
    watcher.check_access()
