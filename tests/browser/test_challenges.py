"""A challenge, from the front page to its score."""

import json
import re

from playwright.sync_api import expect

from tests.browser.app import App
from tests.browser.party import Party
from tests.web.run_server import LAN_HOST


def begin(server, you, title):
    you.button(re.compile(title)).click()
    you.page.wait_for_url("**/t/*")
    return Party(server, {"You": you})


def play_out(party):
    while not party.until(lambda state: state["awaited"] or state["reckoning"])["reckoning"]:
        party.follow_advice(party.at_rest())
    return party.table.request("GET", "/review").json()


def advance(party, holds=lambda _: False):
    """Follow the advice over the API, which is quicker, until this holds or the game ends."""
    kept = party.page.evaluate(f"localStorage['hazard:{party.table.id}']")
    party.table.tokens |= json.loads(kept)["seats"]
    while True:
        state = party.until(lambda state: state["awaited"] or state["reckoning"])
        if state["reckoning"] or holds(state):
            return state
        [advice] = (seat["advice"] for seat in state["seats"] if seat["name"] == "You")
        party.table.play(f"You: {advice['words']}")


def test_a_challenge_shows_its_chance_and_remembers_its_score(place, device):
    you = device(place.url)
    party = begin(place, you, "A first lesson")
    expect(you.text("Chance of success")).to_have_text("Chance of success 42%")
    expect(you.text("goal 30")).to_contain_text("Round 1 of 2")
    expect(you.button("Choose your stake")).to_be_disabled()
    you.check_access()
    review = play_out(party)
    best = f"Your best: {review['challenge']['score']}"
    expect(you.role("dialog")).to_contain_text(f"{review['players'][0]['sentence']} {best}.")
    problem = review["challenge"]["practice"][0]
    expect(you.text(problem["question"])).to_be_visible()
    for is_right in (False, True):
        answer = next(each for each in problem["answers"] if each["is_right"] == is_right)
        you.role("combobox", re.compile("^Try it again")).first.select_option(answer["words"])
        expect(you.text(answer["verdict"])).to_be_visible()
    you.check_access()

    first = you.page.url
    you.button("Try again").click()
    you.page.wait_for_url(lambda url: url != first)
    you.button("Hint").click()
    expect(you.role("region", "The latest")).to_contain_text("Best play: stake 1")
    assert advance(Party(place, {"You": you}))["challenge"]["hinted"]
    you.button("More challenges").click()
    expect(you.button(re.compile("A first lesson"))).to_contain_text(re.compile(f"✓ {best}$"))
    expect(you.button(re.compile("^2. .*Play this next$"))).to_be_in_viewport(ratio=1)
    assert "@retry" not in party.record()
    assert "@retry yes" in begin(place, you, "A first lesson").record()


def test_the_daily_explains_itself_is_copied_and_leads_on(place, device):
    # The server's name is not one that a browser trusts, so there is no clipboard API.
    you = device(place.url if isinstance(place, App) else f"http://{LAN_HOST}:{place.port}")
    party = begin(place, you, "The challenge of")
    you.button("How to play").click()
    expect(you.role("heading", "The score")).to_be_visible()
    expect(you.text(re.compile("sensible|losses running|as a card"))).to_have_count(0)
    you.button("Close").click()
    advance(party)
    line = party.table.request("GET", "/review").json()["challenge"]["daily_line"]
    you.button("Copy").click()
    expect(you.button("Copied")).to_be_visible()
    you.button(re.compile("^Next challenge: A first lesson")).click()
    expect(you.text("Turn 20 into 30 in 2 rounds")).to_be_visible()
    you.page.evaluate("document.body.prepend(document.createElement('textarea'))")
    you.page.locator("textarea").press("ControlOrMeta+v")
    expect(you.page.locator("textarea")).to_have_value(line)


def test_a_whole_hint_fits_a_small_phone_and_a_raise_is_told_by_the_goal(place, device):
    you = device(place.url, screen={"width": 320, "height": 568})
    party = begin(place, you, "A long night at Baden")
    you.button("Hint").click()
    hint = you.page.locator("#lesson")
    expect(hint).to_contain_text("Best play")
    expect(hint).to_be_in_viewport(ratio=1)
    you.settle()

    state = advance(party, lambda state: state["chance"])
    party.at_rest()
    expect(you.button("Hint")).to_be_visible()
    expect(you.button("Coax the dice")).to_have_count(0)
    expect(you.button("Raise, or throw?")).to_be_disabled()
    you.button(re.compile("^Raise at")).click()
    expect(you.button("Choose your raise")).to_be_disabled()
    expect(you.role("spinbutton", re.compile("^Amount"))).to_have_value("")
    you.role("spinbutton", re.compile("^Amount")).fill("1")
    outcome = state["challenge"]["raises"][1]
    told = f"you have {outcome['won']}: {70 - outcome['won']} short. Lose, and you have"
    expect(you.role("region", "Your move")).to_contain_text(f"{told} {outcome['lost']}.")
    party.move("You", "Raise 1")
    assert party.record().endswith("You: raise 1\n")
