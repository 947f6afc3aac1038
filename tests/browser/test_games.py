"""My games, on the front page."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.tables import BETS, address, held, hosted, keys, until
from tests.web.serving import Table

STORE = "(items) => Object.assign(localStorage, items)"


def rows(phone):
    return phone.role("region", "My games").get_by_role("link")


def as_released(table, **summary):
    """All that release 76dc752 kept of a table."""
    [(key, kept)] = keys(table, "Ann").items()
    return {key: kept | {"pending": None, "players": ["Ann"], "finished": False} | summary}


def test_what_the_last_release_stored_is_listed_in_full_and_opens(server, device):
    friends, real = hosted(server, "Bob"), hosted(server, "Bob", dice="real")
    real.play(*BETS, "Ann: throw 3 4")
    real.request("POST", "/end", "host")
    stored = as_released(friends) | as_released(real, finished=True) | {"hazard-best:salon": 80}
    stored["hazard:" + "0" * 32] = {"seats": {"Ann": "token"}, "title": "Lost", "visited": 1}
    ann = device(server.url, stored=stored, excused=["404"])
    for words in (
        r"With friends.*English.*Ann, Bob.*1970.*Round\s1.*In play",
        r"Real dice.*English.*1\sround.*Ann is the winner \(\+10s\)",
        r"Lost.*no longer there",
    ):
        expect(rows(ann).filter(has_text=re.compile(words))).to_be_visible()
    expect(ann.text("Your best: 80")).to_be_visible()
    rows(ann).filter(has_text="In play").click()
    expect(ann.page).to_have_url(address(friends))
    expect(ann.button("Pass the box")).to_be_visible()


def test_a_server_warns_before_it_forgets_a_seat_and_that_can_be_undone(server, device):
    table = hosted(server, "Bob")
    ann, kept = device(server.url, stored=keys(table, "Ann")), f"localStorage['hazard:{table.id}']"
    ann.button("Delete").dblclick()
    expect(ann.text("This game is not over")).to_be_visible()
    expect(ann.button("Keep it")).to_be_visible()
    ann.check_access()
    ann.button("Forget my seat").click()
    expect(ann.button("Undo")).to_be_focused()
    assert ann.page.evaluate(kept) is None
    ann.button("Undo").click()
    expect(rows(ann)).to_be_focused()
    assert table.tokens["Ann"] in ann.page.evaluate(kept)


def attempt(server):
    table = Table(server, **server.client.post("/api/challenges/first-lesson").json())
    seat = table.request("POST", "/seats", "host", json={"name": "Ann"})
    table.tokens["Ann"] = seat.raise_for_status().json()["token"]
    return table


def test_a_challenges_attempts_are_one_row(server, device):
    first, second = attempt(server), attempt(server)
    while not (state := until(first, lambda now: now["awaited"] or now["reckoning"]))["reckoning"]:
        [advice] = (seat["advice"] for seat in state["seats"] if seat["name"] == "Ann")
        first.play(f"Ann: {advice['words']}")
    score = first.request("GET", "/review").json()["challenge"]["score"]
    you = device(server.url, stored=as_released(first) | as_released(second, visited=2))
    expect(rows(you)).to_have_text([re.compile("Challenge.*A first lesson.*In play")])
    you.button(re.compile("2 attempts")).click()
    expect(rows(you).last).to_contain_text(f"Score: {score}.")
    you.button("Delete").last.click()
    expect(you.button(re.compile("1 attempt$"))).to_be_visible()


def test_no_button_looks_live_before_the_script_has_come(server, device):
    visitor, waiting = device(server.url), []
    visitor.page.route("**/front/games.js", lambda route: waiting.append(route))
    visitor.page.reload(wait_until="commit")
    [script] = held(visitor, waiting)
    for name in ("Play now", "Open the table"):
        expect(visitor.button(name)).to_be_disabled()
    script.continue_()
    expect(visitor.button("Play now")).to_be_enabled()


@pytest.mark.slow
def test_one_file_takes_games_and_scores_to_another_phone(app, device, tmp_path):
    old = device(app.url, app=app)
    table = hosted(app, "Bob", dice="real")
    table.play(*BETS)
    old.page.evaluate(STORE, {key: json.dumps(kept) for key, kept in as_released(table).items()})
    old.page.evaluate(STORE, {"hazard-best:salon": "80", "hazard-best:baden": "99 hinted"})
    with old.page.expect_download() as download:
        old.button("Save all games").click()
    download.value.save_as(file := tmp_path / "all.json")

    new = device(app.url, app=app)
    new.page.evaluate(STORE, {"hazard-best:salon": "70", "hazard-best:baden": "60"})
    for told in ("Added 1 game and 1 best score.", "Added 0 games and 0 best scores."):
        with new.page.expect_file_chooser() as chooser:
            new.button("Restore from a file").click()
        chooser.value.set_files(file)
        expect(new.text(told)).to_be_visible()
    expect(new.page.get_by_text("Your best")).to_have_text(["✓ Your best: 80", "✓ Your best: 60"])

    new.button("Delete").click()
    expect(new.text("Deleted.")).to_be_visible()
    assert table.request("GET", "").status_code == 404
    new.button("Undo").click()
    rows(new).filter(has_text="Real dice").click()
    expect(new.role("region", "Your move")).to_be_visible()
    until(table, lambda state: state["main"] == 7)
