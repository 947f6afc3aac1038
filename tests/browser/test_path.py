"""A newcomer's way from the lesson, by the quick game, to a challenge."""

import re

from playwright.sync_api import expect

from tests.browser.app import App
from tests.browser.tables import held, hosted, page_of

ASKED = "#controls.deciding #lead .primary:not([aria-disabled])"


def table_path(you):
    return f"/api/tables/{you.page.url.rpartition('/')[2]}"


def test_the_lesson_leads_to_the_quick_game_and_that_to_a_challenge(place, device):
    you = device(place.url)
    page, sentence = you.page, you.page.locator("#advice")
    you.button("Learn it in two minutes").click()
    expect(you.role("link", "Leave the lesson")).to_be_visible()
    lesson = table_path(you)
    expect(page.locator("main").get_by_role("button")).to_have_text(["Stake 10"])
    you.check_access()
    while page.locator(ASKED).inner_text() != "Play the quick game":
        expect(you.text("Its dice are set")).to_be_in_viewport()
        said = sentence.inner_text()
        if said.startswith("That was crabs"):
            crabs = page.locator("#dice").get_attribute("aria-label")
        page.locator(ASKED).click()
        expect(sentence).not_to_have_text(said)
    assert crabs == "The dice show 1 and 1"
    you.button("Play the quick game").click()

    expect(you.text("The first to 500 wins")).to_be_in_viewport()
    expect(page.locator("#controls").get_by_role("button")).to_have_text(
        ["30", "60", "90", "Stake 30"]
    )
    you.button("90").click()
    you.button("Stake 90").click()
    expect(you.text("The first to 500 wins")).to_be_hidden()
    you.button("How to play").click()
    expect(page.locator("#help")).to_contain_text("at least an equal share")
    expect(page.locator("#help")).not_to_contain_text("Side bets")
    page.keyboard.press("Escape")
    # Its own endings take minutes to reach, and tests/rooms has them.
    for name in ("Table", "End the game", "Yes, end it"):
        you.button(name).click()
    ending = page.locator("#ending")
    expect(ending).to_have_text(re.compile(r"^\s*The game was called to an end"))
    first = place.client.get("/api/challenges").json()["challenges"][0]
    onward = you.button(f"Next challenge: {first['title']}")
    expect(onward).to_be_in_viewport()
    expect(ending).not_to_contain_text("settle")
    you.check_access()
    onward.click()
    expect(page.locator("#progress")).to_contain_text(first["title"])

    page.goto(place.url)
    expect(page.locator("#game-list b")).to_have_text(["Challenge", "Against bots"])
    expect(you.text("New to Hazard?")).to_be_hidden()
    if isinstance(place, App):
        assert place.client.get(lesson).status_code == 404


def test_the_lesson_can_be_waved_away_found_again_in_any_rules_and_left(place, device):
    you = device(place.url, excused=["400", "422"])
    you.button("No thanks").click()
    expect(you.text("New to Hazard?")).to_be_hidden()
    you.role("radio", "French").check()
    you.button("Learn these rules first").click()
    expect(you.page.locator("#progress")).to_contain_text("French")
    you.role("link", "Leave the lesson").click()
    expect(you.button("Play now")).to_be_enabled()
    expect(you.page.locator("#games, #newcomer").filter(visible=True)).to_have_count(0)

    front = f"{place.url}/front" if isinstance(place, App) else f"{place.url}/"
    you.page.goto(f"{front}?lesson=tavren")
    expect(you.text("no rule set")).to_be_in_viewport()
    you.page.goto(f"{place.url}/card?rules=english&set=main=thrown")
    you.role("link", "Learn these rules by playing").click()
    you.button("Stake 10").click()
    expect(you.text("Throw for a number, the main")).to_be_visible()


def test_the_ordinary_table_is_not_shown_while_the_lesson_is_fetched(server, device):
    you, waiting = device(server.url), []
    you.page.route("**/table/lesson.js", lambda route: waiting.append(route))
    you.button("Learn it in two minutes").click()
    [script] = held(you, waiting)
    expect(you.page.locator("#lobby")).to_be_hidden()
    expect(you.page.locator("#room")).to_have_css("opacity", "0")
    script.continue_()
    expect(you.page.locator("#room")).to_have_css("opacity", "1")


def test_an_uneven_end_of_a_range_has_a_word_on_its_chip(server, device):
    terms = {"always_in": True, "rebuy": False, "rounds": 5, "purse": 1000, "rising_stake": 30}
    house = {"money": "chips", "mains": [7], "dice_calls": 0}
    table = hosted(server, "Bob", "Cat", "Dan", set=house, **terms)
    table.play("Ann: stake 36")
    bob = page_of(device, table, "Bob")
    chips = bob.page.locator("#options .chip")
    expect(chips).to_have_text(["Least", "20", "30", "Most"])
    chips.last.click()
    expect(bob.button("Cover 36")).to_be_visible()
