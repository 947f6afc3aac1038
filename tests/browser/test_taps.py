"""Every tap that is meant is taken, and no other. The page's clock moves only when told to."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.tables import (
    BETS,
    COVER,
    address,
    held,
    hosted,
    keys,
    middle,
    names,
    page_of,
    until,
)

GAP_MS, REST_MS = 280, 500
STOPPED = {"clock": "stopped"}
_SLOTS = """(buttons) => buttons.map((each) =>
    [each.offsetLeft, each.offsetTop, each.offsetWidth, each.offsetHeight])"""
# The stopped clock stamps an event when its time is first read.
_MADE_NOW = """([clientX, clientY]) => {
    const tap = new MouseEvent("click", {clientX, clientY, detail: 2});
    return tap.timeStamp && tap;
}"""


@pytest.fixture
def phone(device):
    return lambda table, *names: page_of(device, table, *names, **STOPPED)


def aim(device, name):
    """Where a button is, after a moment's thought."""
    expect(device.button(name)).to_be_visible()
    expect(device.button(name)).not_to_have_attribute("data-idle", "")
    device.settle()
    device.page.clock.run_for(REST_MS)
    return middle(device.button(name))


def tap(device, name):
    device.page.mouse.click(*(spot := aim(device, name)))
    return spot


def tap_again(device, spot, once=None):
    """The second tap of two, which may come `once` the first one's answer is shown."""
    if once:
        expect(once).to_be_visible()
    device.page.clock.run_for(GAP_MS)
    device.page.mouse.click(*spot)


def last_moves(table, count):
    return table.record().splitlines()[-count:]


def test_two_quick_taps_are_a_double_and_a_third_is_nothing(at_table):
    table, scorer = at_table("Bob", moves=BETS, dice="real", options=STOPPED)
    three = tap(scorer, "First die 3")
    tap_again(scorer, three)
    tap_again(scorer, three, once=scorer.role("img", "The dice show 3 and 3"))
    expect(scorer.button("First die 3")).to_be_disabled()
    tap(scorer, "First die 2")
    tap_again(scorer, four := middle(scorer.button("Second die 4")))
    tap_again(scorer, four, once=scorer.button("Repeat last bets"))
    repeat = scorer.button("Repeat last bets").bounding_box()
    assert repeat["y"] > four[1] + 20
    tap(scorer, "Stake…")
    tap(scorer, re.compile(r"^Stake [£\d]"))
    until(table, lambda state: state["bets"])
    assert [line for line in last_moves(table, 9) if "throw" in line or "cover" in line] == [
        "Bob: cover",
        "Ann: throw 3 3",
        "Ann: throw 2 4",
    ]


def test_a_shared_phone_keeps_its_places_and_makes_one_move_of_two_taps(at_table):
    table, both = at_table("Bob", set={"dice_calls": 0}, options=STOPPED)
    slots = both.page.locator("#lead button, #others button")
    places = slots.evaluate_all(_SLOTS)
    stake = re.compile(r"^Stake [£\d]")
    for name, following in [(stake, COVER), (COVER, "Call 7 as the main"), ("Main 7", "Throw")]:
        tap_again(both, tap(both, name), once=both.button(following))
        assert slots.evaluate_all(_SLOTS) == places
    tap(both, re.compile("^Undo"))
    tap_again(both, tap(both, "Call 7 as the main"), once=both.button("Throw"))
    expect(both.button("Throw")).to_be_disabled()
    tap(both, re.compile("^Undo"))
    expect(both.button("Call 7 as the main")).to_be_visible()
    assert [line.split()[1] for line in last_moves(table, 2)] == ["stake", "cover"]


def test_a_new_bet_rests_but_calling_dice_and_side_bets_do_not(patient, phone):
    table = hosted(patient, "Bob", "Cat", set={"main": "thrown"})
    bob = phone(table, "Bob")
    expect(bob.button("Call dice")).to_be_disabled()
    table.play("Ann: stake 20", "Cat: cover 10")
    expect(bob.button(COVER)).to_be_disabled()
    expect(bob.button("Sit out")).to_be_enabled()
    cover = aim(bob, COVER)
    with table.throwing("Ann"):
        expect(bob.button("Call dice")).to_be_enabled()
    bob.page.mouse.click(*cover)
    bob.button("Side bets").click()
    expect(bob.role("dialog", "Side bets")).to_contain_text("The dice are in the air")
    bob.page.keyboard.press("Escape")
    assert table.state()["lands_at"]
    bob.button("Call dice").click()
    until(table, lambda state: state["log"][-1]["kind"] == "dice-called")
    tap(bob, "Side bets")
    [offer] = [each for each in table.state()["seats"][1]["legal"] if each["verb"] == "offer"]
    for unit, part in zip(("pounds", "shillings"), divmod(offer["suggested"], 20), strict=True):
        expect(bob.role("spinbutton", f"I put up: {unit}")).to_have_value(str(part))
    expect(bob.role("dialog")).to_contain_text(re.compile(r"The odds favour you by \d"))


def test_a_double_tap_does_not_answer_the_dialog_that_it_opens(server, phone):
    table = hosted(server, "Bob", "Cat", "Dan", dice="real")
    table.play("Ann: stake 10")
    scorer = phone(table, "Ann", "Bob", "Cat", "Dan")
    tap_again(scorer, tap(scorer, "Table"), once=scorer.button("Leave: Ann"))
    question = scorer.role("alertdialog", "Is Ann leaving?")
    tap_again(scorer, tap(scorer, "Leave: Ann"), once=question)
    expect(question).to_contain_text("go back to their owners")
    settling = scorer.role("alertdialog", "Settling up")
    tap_again(scorer, tap(scorer, "Yes, leave"), once=settling)
    expect(settling).to_be_visible()
    assert names(table.state()) == ["Bob", "Cat", "Dan"]


def test_a_second_tap_that_a_slow_phone_hears_late_leaves_the_dialog_open(server, phone):
    bob = phone(hosted(server, "Bob"), "Bob")
    spot = tap(bob, "Side bets")
    bob.page.clock.run_for(GAP_MS)
    second = bob.page.evaluate_handle(_MADE_NOW, spot)
    bob.page.clock.run_for(REST_MS)
    bob.role("dialog").evaluate("(dialog, tap) => dialog.dispatchEvent(tap)", second)
    expect(bob.role("dialog")).to_be_visible()
    bob.page.mouse.click(*spot)
    expect(bob.role("dialog")).to_be_hidden()


def test_a_double_tap_neither_ends_the_game_nor_starts_another(server, phone):
    table = hosted(server, "Bob")
    table.play(*BETS)
    ann = phone(table, "Ann")
    tap(ann, "Table")
    tap(ann, "End the game")
    expect(ann.role("alertdialog")).to_contain_text("£1 on the table goes back")
    expect(ann.button("Yes, end it")).to_be_disabled()
    tap_again(ann, tap(ann, "Yes, end it"), once=ann.page.locator("#lead", has_text="reckoning"))
    expect(ann.page.locator("#ending-actions button").first).to_be_attached()
    ann.page.clock.run_for(1)
    expect(ann.button("Rematch")).to_be_disabled()
    assert (table.state()["rematch"], ann.page.url) == (None, address(table))


def test_a_slow_network_does_not_let_a_sum_into_the_pot_twice(server, phone):
    table = hosted(server, "Bob", "Cat", rules="tavern", dice="real")
    table.play("Ann: stake 40")
    bob, delayed = phone(table, "Bob"), []
    bob.page.route("**/preview?*", lambda route: delayed.append(route))
    tap(bob, "Cover…")
    bob.role("spinbutton", re.compile("^Amount")).fill("5")
    spot = tap(bob, "Cover 5")
    bob.page.clock.run_for(800)
    bob.page.mouse.click(*spot)
    expect(bob.button("Cover 5")).to_be_disabled()
    [route] = held(bob, delayed)
    route.continue_()
    expect(bob.button("Withdraw")).not_to_have_attribute("data-idle", "")
    assert [bet["amount"] for bet in table.state()["bets"]] == [40, 5]


def test_sitting_down_acts_once(server, phone):
    table = hosted(server, "Cat")
    table.play("Ann: stake 10")
    bob = phone(table)
    bob.role("textbox", "Your name").fill("Bob")
    tap_again(bob, tap(bob, "Sit down"))
    aim(bob, COVER)
    assert bob.page.locator("#notice").text_content() == ""
    state = table.state()
    assert (names(state), len(state["bets"])) == (["Ann", "Cat", "Bob"], 1)


def test_a_double_tap_does_not_reach_into_the_next_page(server, phone):
    table = hosted(server, "Bob")
    ann = phone(table, "Ann")
    tap(ann, "Pass the box")
    until(table, lambda state: state["caster"] == "Bob")
    table.play("Bob: pass")
    ann.page.reload()
    expect(ann.button("Pass the box")).to_be_disabled()
    aim(ann, "Pass the box")


def test_a_double_tap_on_undo_does_not_open_the_game_that_it_brings_back(server, device):
    ann = device(server.url, stored=keys(hosted(server, "Bob"), "Ann"), **STOPPED)
    game = ann.role("region", "My games").get_by_role("link")
    expect(game).to_contain_text("With friends")
    tap(ann, "Delete")
    tap(ann, "Forget my seat")
    tap_again(ann, tap(ann, "Undo"), once=game)
    expect(game).to_have_attribute("aria-disabled", "true")
    ann.page.clock.run_for(REST_MS)
    expect(game).to_be_enabled()
