"""What a page shows depends on the table's state, and not on how the table came to it."""

import random

from playwright.sync_api import expect

from tests.browser.device import DESKTOP
from tests.browser.tables import BETS, hosted, page_of, until
from tests.web.serving import Table

# Any view's markup, with its attributes in order. The tap guard's marks are a matter of timing.
_MARKUP = """() => {
    const markup = (node) => node instanceof Text ? node.data : [
        node.nodeName,
        ...[...node.attributes].filter(({name}) => name !== "aria-disabled")
            .map(({name, value}) => `${name}=${value}`).sort(),
        ...[...node.childNodes].map(markup),
    ];
    const views = "progress seats marks house dice outlook last-round bets offers odds chart";
    return views.split(" ").map((id) => [id, markup(document.getElementById(id))]);
}"""


def random_line(state, luck):
    """An undo, a throw of real dice, or the move that someone is advised to make."""
    if state["undo"] and luck.random() < 0.25:
        return "host: undo"
    if state["host_throws"]:
        return f"{state['caster']}: throw {luck.randint(1, 6)} {luck.randint(1, 6)}"
    seat = next(seat for seat in state["seats"] if seat["name"] == state["awaited"][0])
    return f"{seat['name']}: {seat['advice']['words']}"


def views_once_caught_up(place, table, phone):
    calls = [each["call"] for each in reversed(place.snapshot(table)["calls"])]
    expect(phone.page.locator("#log li")).to_have_text(calls)
    phone.settle()
    for part in ("#chart", "#odds"):
        expect(phone.page.locator(part)).to_have_attribute("aria-busy", "false")
    return dict(phone.page.evaluate(_MARKUP))


def test_a_page_that_followed_play_and_undos_is_like_one_just_opened(place, at_table):
    table, phone = at_table("Bob", "Cy", dice="real", options={"screen": DESKTOP})
    phone.page.set_viewport_size(DESKTOP)
    luck = random.Random(3)
    for _ in range(30):
        table.play(random_line(table.state(), luck))
    table.play("host: undo")
    followed = views_once_caught_up(place, table, phone)
    phone.page.reload()
    assert views_once_caught_up(place, table, phone) == followed
    assert table.state()["round"] > 1


def test_the_reckoning_follows_a_corrected_throw_and_leads_with_the_payments(at_table):
    moves = (*BETS, "Ann: throw 3 4")
    table, phone = at_table("Bob", dice="real", rounds=1, moves=moves)
    ending = phone.page.locator("#ending")
    for winner, loser in (("Ann", "Bob"), ("Bob", "Ann")):
        if winner == "Bob":
            table.play("host: undo", "Ann: throw 1 1")
        for chart in ("#chart", "#final-chart"):
            expect(phone.page.locator(f"{chart} bdi")).to_have_text([winner, loser])
        expect(ending.locator("p:visible").first).to_have_text(f"{loser} pays {winner} 10s.")
        review = ending.locator("#review tr", has_text=winner).locator("td").first
        expect(review).to_have_text("+10s")


def test_a_lesson_goes_with_its_throw_and_comes_again_if_it_went_too_soon(server, device):
    table = server.table("Ann", "Bob", dice="real")
    watcher = page_of(device, table, clock="stopped")
    lesson = watcher.page.locator("#lesson")
    table.play(*BETS, "Ann: throw 1 1")
    expect(lesson).to_contain_text("Crabs")
    table.play(*BETS)
    expect(lesson).to_contain_text("7 is the main")
    table.play("Ann: throw 3 4")
    expect(lesson).to_contain_text("A nick")
    watcher.page.clock.run_for(4000)
    table.play("host: undo")
    expect(lesson).to_be_empty()
    table.play("Ann: throw 5 6")
    expect(watcher.text("Round 3")).to_be_visible()
    expect(lesson).to_be_empty()


def test_rematch_on_an_older_game_leads_to_one_that_can_be_played(place, at_table):
    table, phone = at_table("Bob", dice="real", rounds=1, moves=(*BETS, "Ann: throw 3 4"))
    second = Table(place, table.request("POST", "/rematch", "host").json()["id"], None)
    second.tokens = table.tokens
    second.play(*BETS, "Ann: throw 1 1")
    expect(phone.page.locator("#rematch-note")).not_to_be_empty()
    phone.button("Rematch").click()
    expect(phone.text("Round 1 of 1")).to_be_visible()
    assert phone.page.url.endswith(second.state()["rematch"])
    expect(phone.page.locator("#seats .purse")).to_have_text(["£100", "£100"])


def test_the_chart_and_the_odds_are_fetched_only_when_they_change(server, device):
    table, asked = server.table("Ann", "Bob", dice="real"), []
    watcher = device(f"{server.url}/t/{table.id}", screen=DESKTOP)
    views_once_caught_up(server, table, watcher)
    watcher.page.on("request", lambda request: asked.append(request.url.rsplit("/", 1)[-1]))
    for line in (*BETS, "Ann: throw 2 2", "Ann: throw 1 1", "Ann: throw 1 3"):
        table.play(line)
        views_once_caught_up(server, table, watcher)
    assert (asked.count("winnings"), asked.count("odds")) == (1, 3)


def test_how_to_play_holds_a_lone_players_question(server, device):
    table = hosted(server, set={"outs_to_pass": 1, "dice_calls": 0})
    for character in ("cautious", "shrewd", "plunger"):
        table.request("POST", "/bots", "host", json={"character": character}).raise_for_status()
    while not (state := until(table, lambda state: state["seats"][0]["advice"]))["question"]:
        move = "pass" if state["caster"] == "Ann" else "out"
        table.request("POST", "/moves", "Ann", json={"id": state["seq"], "move": move})
    phone = page_of(device, table, "Ann")

    def sending(move):
        return phone.page.expect_request(lambda sent: f'"move":"{move}"' in (sent.post_data or ""))

    with sending("hold"):
        phone.button("How to play").click()
    with sending("go-on"):
        phone.page.keyboard.press("Escape")
    expect(phone.button("No thanks")).to_be_enabled()
