"""What only the app does: it keeps its games, opens files, prints and shares."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.app import Framed
from tests.browser.party import Party, open_table

pytestmark = pytest.mark.slow

FILL_THE_DISK = """() => {
    IDBObjectStore.prototype.save ??= IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
}"""
FREE_SOME_SPACE = "() => { IDBObjectStore.prototype.put = IDBObjectStore.prototype.save; }"
STYLED = """() => {
    const links = [...document.querySelectorAll("link[media=print]")];
    return links.length && links.every(({ sheet }) => sheet);
}"""
SHARING = """Object.assign(window, { shared: [], refusal: "" });
navigator.canShare = () => true;
navigator.share = async ({ url, files }) => {
    shared.push(url ?? files[0]);
    if (refusal) throw new DOMException(`Refused: ${refusal}`, refusal);
};"""


def keep_score(app, phone):
    """Open a table for real dice from the front page, and play to a chance of 4."""
    open_table(lambda *_: phone, app.url, dice="Real dice")
    phone.role("textbox", "Seat a player on this device").fill("Bob")
    phone.button("Seat player").click()
    phone.button("Done").click()
    party = Party(app, {"Ann": phone, "Bob": phone})
    party.play_until(lambda state: state["main"] == 7)
    party.throw("Ann", 1, 3)
    return party


def reopen(app, phone):
    """Close the tab, and come back by the front page."""
    context = phone.page.context
    phone.page.close()
    phone.page = Framed(context.new_page(), app)
    phone.page.goto(app.url)
    phone.role("region", "My games").get_by_role("link").first.click()
    phone.page.wait_for_url("**/t/*")
    return Party(app, {"Ann": phone, "Bob": phone})


def test_a_full_disk_and_a_second_tab_lose_nothing(app, device):
    phone = device(app.url, app=app)
    party = keep_score(app, phone)
    before, first = party.record(), phone.page.tab
    first.workers[0].evaluate(FILL_THE_DISK)
    phone.button("First die 2").click()
    phone.button("Second die 2").click()
    expect(phone.text("storage is full")).to_be_visible()
    expect(paused := first.get_by_text("so play has paused")).to_be_visible()
    assert party.record() == before
    first.workers[0].evaluate(FREE_SOME_SPACE)
    party.throw("Ann", 1, 4)
    expect(paused).to_be_hidden()

    phone.page = Framed(first.context.new_page(), app)
    phone.page.tab.goto(first.url)
    with phone.page.expect_event("load"):
        phone.page.tab.get_by_role("button", name="Play here instead").click()
    expect(first.get_by_text("Hazard is open in another tab")).to_be_visible()
    phone.page.started()
    assert Party(app, {"Ann": phone}).record() == f"{before}Ann: throw 1 4\n"


def test_a_tab_closed_in_mid_throw_finds_that_throw_made_once(app, device):
    phone = open_table(device, app.url, app=app)
    phone.button("Add a bot").click()
    party = Party(app, {"Ann": phone})
    party.until(lambda state: len(state["seats"]) == 2)
    party.play_until(lambda state: state["main"])
    phone.button("Throw").click()
    expect(phone.role("img", "The dice are in the air")).to_be_attached()
    party = reopen(app, phone)
    party.until(lambda state: state["dice"])
    assert party.record().count("Ann: throw") == 1


def test_a_file_is_reviewed_and_played_on_or_refused_as_the_command_would(app, device, tmp_path):
    phone = device(app.url, app=app)
    (bad := tmp_path / "bad.hazard").write_text("hazard 1\nAnn: sit 10\nAnn: stake 50\n")
    with phone.page.expect_file_chooser() as asked:
        phone.button("Choose a file").click()
    (chooser := asked.value.element).set_input_files(bad)
    command = [sys.executable, "-m", "hazard", "replay", bad.name]
    told = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr
    expect(phone.text(told.removeprefix("hazard: ").strip())).to_be_visible()

    bad.write_text("")
    chooser.set_input_files(bad)
    expect(phone.text("this record has no moves")).to_be_visible()

    lines = ["hazard 1", "Zoë: sit 100", "Bob: sit 100", "Zoë: stake 16", "Bob: cover"]
    lines += ["Zoë: main 7", "Zoë: throw 3 4"]
    bad.write_text("\n".join([*lines, "@loaded 1,1,1,1,1,2"]), encoding="utf-8")
    chooser.set_input_files(bad)
    expect(phone.text("There is no review")).to_be_visible()
    expect(phone.role("columnheader", "Luck")).to_have_count(0)

    for encoding in ("utf-16", "cp1252"):
        (good := tmp_path / f"{encoding}.hazard").write_bytes("\r\n".join(lines).encode(encoding))
        chooser.set_input_files(good)
        expect(phone.text("The dice gave Zoë 16s")).to_be_visible()
    phone.check_access()
    phone.button(re.compile("^Go to this game")).click()
    phone.page.wait_for_url("**/t/*")
    assert Party(app, {"Zoë": phone, "Bob": phone}).finish_round()["round"] == 3
    phone.role("link", "Hazard").click()
    expect(phone.role("region", "My games").get_by_role("link")).to_have_count(1)


def test_blocked_storage_is_named_and_the_odds_still_work(app, device):
    phone = device(app.url, app=app)
    phone.page.workers[0].evaluate(
        "() => { indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }; }"
    )
    phone.button("Play now").click()
    expect(phone.text("not letting Hazard save games")).to_be_visible()
    phone.role("link", re.compile("exact odds")).click()
    expect(phone.text("the caster wins 244/495")).to_be_visible()
    phone.page.evaluate(f"location.assign('table.html?table={'0' * 32}')")
    expect(phone.page.locator("#lobby-text")).to_contain_text("not letting Hazard save games")


def test_the_licences_are_a_tap_away_and_a_game_that_cannot_be_listed_says_so(app, device):
    full = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
    phone = device(app.url, app=app, script=full)
    phone.role("link", "Licences").click()
    phone.text("CPython (Python-2.0)").click()
    expect(phone.text("PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2").first).to_be_visible()
    phone.role("link", "Back to the front page").click()
    phone.button("Play now").click()
    expect(phone.text("Download the record before you go")).to_be_visible()


@pytest.mark.parametrize("feature", ["LockManager", "UserActivation"])  # As Safari 15.1 and 16.3.
def test_an_old_browser_is_told_so(app, device, feature):
    old = device(f"{app.url}/", script=f"delete window.{feature}")
    expect(old.text("This browser is too old")).to_be_visible()


def test_the_browsers_own_print_gives_the_whole_of_a_handout(app, device):
    reader = device(f"{app.url}/odds", app=app)
    for page, words, sheets in [("odds", "the caster wins 244/495", 2), ("card", "Setting up", 1)]:
        reader.page.goto(f"{app.url}/{page}")
        expect(reader.text(words)).to_be_visible()
        reader.page.wait_for_function(STYLED)
        assert len(re.findall(rb"/Type\s*/Page\b", reader.page.pdf(format="A4"))) == sheets
        expect(copy := reader.page.tab.get_by_text(words).first).to_be_hidden()
        reader.page.emulate_media(media="print")
        expect(copy).to_be_visible()
        reader.page.emulate_media(media="null")


def test_the_odds_and_a_record_are_shared_and_a_refusal_does_no_harm(app, device):
    phone = device(f"{app.url}/odds?rules=english&dice=fair", app=app, script=SHARING)
    phone.role("radio", "Langrets").check()
    phone.page.wait_for_url("**dice=langret*")
    phone.button("Share").click()
    [url] = phone.page.evaluate("shared")
    assert url.startswith(f"{app.url}/#odds.html?rules=english&dice=langret")
    for refusal, is_shown in [("AbortError", False), ("NotAllowedError", True)]:
        phone.page.evaluate(f"refusal = '{refusal}'")
        phone.button("Share").click()
        expect(field := phone.page.get_by_label("this address")).to_be_visible(visible=is_shown)
    expect(field).to_have_value(url)
    phone.check_access()

    phone.role("link", "Front page").click()
    party = keep_score(app, phone)
    phone.button("Table").click()
    for count, refusal in enumerate(["", "AbortError", "NotAllowedError"], 1):
        phone.page.evaluate(f"refusal = '{refusal}'")
        phone.role("link", "Share it").click()
        phone.page.tab.frame("page").wait_for_function(f"() => shared.length === {count}")
    assert phone.page.evaluate("shared[0].text()") == party.record()
    expect(phone.text("Refused: NotAllowedError")).to_be_visible()
    expect(phone.text("Refused: AbortError")).to_be_hidden()
