"""A tap does what its button said. These tap at fixed places, and wait the controls' real time."""

import re
import time
from contextlib import suppress
from functools import partial, wraps

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.tables import BETS, COVER, address, hosted, middle, names, page_of, until

NOTE_TAPS = """window.taps = [];
addEventListener("pointerdown", () => taps.push(performance.now()), true)"""


class TooSlowError(AssertionError):
    """The machine stalled, so that two taps were no double tap."""


def in_good_time(test):
    """Start again if the taps could not be made in time. Any other failure stands."""

    @wraps(test)
    def attempts(**fixtures):
        for _ in range(3):
            with suppress(TooSlowError):
                return test(**fixtures)
        return test(**fixtures)

    return attempts


@pytest.fixture
def phone(device):
    return partial(page_of, device, settling=True, script=NOTE_TAPS)


def double_tap(control, gap=0.3, then_at=None):
    """Tap twice, and leave time for whatever the second tap does."""
    page, place = control.page, middle(control)
    due = time.monotonic() + gap
    page.mouse.click(*place)
    time.sleep(max(0, due - time.monotonic()))
    page.mouse.click(*then_at or place)
    first, second = page.evaluate("taps.slice(-2)")
    if second - first > 480:
        raise TooSlowError(f"the taps were {second - first:.0f} ms apart")
    page.wait_for_timeout(400)


def assert_no_complaint(device):
    assert device.page.locator("#notice").text_content() == ""


@pytest.mark.parametrize("verb", ["Cover", "Buy"])
def test_a_tap_meant_for_a_bet_does_not_call_dice(patient, phone, verb):
    table = hosted(patient, "Bob", "Cat", set={"main": "thrown"})
    bob = phone(table, "Bob")
    table.play("Ann: stake 20", "Cat: cover 10")
    if verb == "Buy":
        bob.button("Table").click()
        bob.button("Buy more: Bob").click()
    place = middle(bob.button(re.compile(f"^{verb} £?\\d")))
    # A throw is not answered while its dice are in the air.
    with suppress(httpx.ReadTimeout):
        table.request("POST", "/moves", "Ann", json={"id": 1, "move": "throw"}, timeout=0.1)
    bob.button("Call dice").wait_for()
    bob.page.mouse.click(*place)
    bob.page.wait_for_timeout(400)
    assert table.state()["lands_at"]
    bob.button("Call dice").click()
    until(table, lambda state: state["log"][-1]["kind"] == "dice-called")


def test_the_big_button_does_not_turn_into_rematch(server, phone):
    table = hosted(server, "Bob")
    bob = phone(table, "Bob")
    table.play("Ann: stake 10")
    place = middle(bob.button(COVER))
    table.request("POST", "/end", "host")
    bob.button("The reckoning").wait_for()
    bob.page.mouse.click(*place)
    expect(bob.role("dialog")).to_be_visible()
    assert (table.state()["rematch"], bob.page.url) == (None, address(table))


@in_good_time
def test_opening_the_reckoning_does_not_leave_it(server, phone):
    table = hosted(server, "Bob")
    table.request("POST", "/end", "host")
    bob = phone(table, "Bob")
    rematch = middle(bob.button("Rematch"))
    bob.page.keyboard.press("Escape")
    double_tap(bob.button("The reckoning"), then_at=rematch)
    expect(bob.role("dialog")).to_be_visible()
    assert table.state()["rematch"] is None


@in_good_time
def test_ending_the_game_does_not_confirm_itself(server, phone):
    table = hosted(server, "Bob")
    table.play(*BETS)
    ann = phone(table, "Ann")
    ann.button("Table").click()
    double_tap(ann.button("End the game"), 0.2)
    expect(ann.role("alertdialog")).to_contain_text("£1 on the table goes back")
    yes = middle(ann.button("Yes, end it"))
    ann.button("Cancel").click()
    # As on a screen where the one comes up just where the other was.
    double_tap(ann.button("End the game"), then_at=yes)
    assert not table.state()["reckoning"]
    double_tap(ann.button("Yes, end it"))
    headline = until(table, lambda state: state["reckoning"])["reckoning"]["headline"]
    expect(ann.role("dialog", headline)).to_be_visible()
    assert table.state()["rematch"] is None
    assert_no_complaint(ann)


@in_good_time
def test_leave_removes_one_player_and_asks_first(server, phone):
    table = hosted(server, "Bob", "Cat", "Dan", dice="real")
    table.play("Ann: stake 10")
    scorer = phone(table, "Ann", "Bob", "Cat", "Dan")
    scorer.button("Table").click()
    double_tap(scorer.button("Leave: Ann"))
    expect(scorer.role("alertdialog", "Is Ann leaving?")).to_contain_text("go back to their owners")
    assert len(table.state()["seats"]) == 4
    double_tap(scorer.button("Yes, leave"))
    expect(scorer.role("alertdialog", "Settling up")).to_be_visible()
    assert names(table.state()) == ["Bob", "Cat", "Dan"]


@in_good_time
def test_the_last_die_does_not_repeat_the_bets(server, phone):
    table = hosted(server, "Bob", dice="real")
    table.play(*BETS, "Ann: throw 5 6")
    scorer = phone(table, "Ann", "Bob")
    repeat = middle(scorer.button("Repeat last bets"))
    table.play(*BETS)
    scorer.button("First die 3").click()
    double_tap(scorer.button("Second die 4"), 0.4, then_at=repeat)
    expect(scorer.button("Repeat last bets")).to_be_enabled()
    state = table.state()
    assert (state["round"], state["bets"], state["dice"]) == (3, [], [3, 4])


@in_good_time
def test_one_die_tapped_twice_is_not_a_pair(server, phone):
    table = hosted(server, "Bob", dice="real")
    table.play(*BETS)
    scorer = phone(table, "Ann", "Bob")
    double_tap(scorer.button("First die 2"))
    assert table.state()["dice"] is None
    scorer.button("Second die 2").click()
    until(table, lambda state: state["chance"] == 4)


@in_good_time
def test_cover_does_not_cover_for_the_next_player(server, phone):
    table = hosted(server, "Bob", "Cat", dice="real")
    table.play("Ann: stake 40", "Bob: cover 10")
    scorer = phone(table, "Ann", "Bob", "Cat")
    for_cat = middle(scorer.button(COVER))
    table.play("Bob: undo")
    expect(scorer.role("combobox", "Playing as")).to_have_value("Bob")
    scorer.role("spinbutton", re.compile("^Amount")).fill("10")
    double_tap(scorer.button("Cover 10s"), 0.35, then_at=for_cat)
    expect(scorer.role("combobox", "Playing as")).to_have_value("Cat")
    expect(scorer.button(COVER)).to_be_enabled()
    assert [bet["player"] for bet in table.state()["bets"]] == ["Ann", "Bob"]


def test_a_slow_network_does_not_let_a_sum_into_the_pot_twice(server, phone):
    table = hosted(server, "Bob", "Cat", rules="tavern", dice="real")
    table.play("Ann: stake 40")
    bob, delayed = phone(table, "Bob"), []
    bob.page.route("**/preview?*", lambda route: delayed.append(route))
    bob.button("Cover…").click()
    bob.role("spinbutton", re.compile("^Amount")).fill("5")
    place = middle(bob.button("Cover 5"))
    for _ in range(2):
        bob.page.mouse.click(*place)
        bob.page.wait_for_timeout(800)
    for route in delayed:
        route.continue_()
        bob.page.wait_for_timeout(400)
    state = until(table, lambda state: len(state["bets"]) > 1)
    assert [bet["amount"] for bet in state["bets"]] == [40, 5]


@in_good_time
def test_calling_the_main_does_not_throw(server, phone):
    table = hosted(server, "Bob")
    table.play("Ann: stake 10", "Bob: cover")
    ann = phone(table, "Ann")
    double_tap(ann.button("Call 7 as the main"))
    expect(ann.button("Throw")).to_be_enabled()
    assert table.record().splitlines()[-1] == "Ann: main 7"


@in_good_time
def test_sitting_down_acts_once(server, phone):
    table = hosted(server, "Cat")
    table.play("Ann: stake 10")
    bob = phone(table)
    bob.role("textbox", "Your name").fill("Bob")
    double_tap(bob.button("Sit down"))
    expect(bob.button(COVER)).to_be_enabled()
    assert_no_complaint(bob)
    state = table.state()
    assert (names(state), len(state["bets"])) == (["Ann", "Cat", "Bob"], 1)
