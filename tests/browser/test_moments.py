"""Sounds, lessons, and keeping pace with bots."""

import re

from playwright.sync_api import expect

from tests.browser.party import Party
from tests.browser.tables import BETS, hosted, page_of, until

LISTEN = """window.sounds = window.buzzes = 0;
const { resume } = AudioContext.prototype;
AudioContext.prototype.resume = function () {
    return resume.call(this).then(() => { window.audible = true; });
};
navigator.vibrate = () => buzzes++;
for (const kind of [OscillatorNode, AudioBufferSourceNode]) {
    const start = kind.prototype.start;
    kind.prototype.start = function (at) { sounds++; start.call(this, at); };
}"""


def test_one_switch_silences_the_coins_and_the_buzz(server, device):
    table = hosted(server, "Bob")
    bob = page_of(device, table, "Bob", script=LISTEN)
    bob.button("Table").click()  # Sounds are fetched at the first redraw after a tap.
    bob.button("Done").click()
    bob.page.wait_for_function("() => window.audible")
    table.play("Ann: stake 10")
    bob.page.wait_for_function("() => sounds > 0 && buzzes === 1")

    bob.role("switch", "Sounds").click()
    bob.page.reload()
    expect(bob.role("switch", "Sounds")).not_to_be_checked()
    bob.button("Sit out").click()
    until(table, lambda state: state["awaited"] == ["Ann"])
    table.play("Ann: stake 20")
    expect(bob.button("Sit out")).to_be_visible()
    bob.settle()
    assert bob.page.evaluate("sounds + buzzes") == 0


def test_each_word_is_explained_once_and_a_nick_is_cheered(server, device):
    table = hosted(server, "Bob", dice="real")
    ann = page_of(device, table, "Ann")
    news = ann.role("region", "The latest")
    table.play(*BETS)
    expect(news).to_contain_text("7 is the main.")
    table.play("Ann: throw 3 4")
    expect(news).to_contain_text("A nick: the caster wins at once")
    expect(ann.page.locator("#cheer")).to_have_text("A nick!")

    ann.page.reload()
    expect(ann.text("Round 2")).to_be_visible()
    table.play(*BETS)
    expect(news).to_contain_text("Ann calls 7")
    expect(news).not_to_contain_text("7 is the main.")
    table.play("Ann: throw 1 3")
    expect(news).to_contain_text("Now the caster needs 4 again before 7.")


def test_one_tap_skips_a_slow_bots_round(patient, device):
    table = hosted(patient, set={"dice_calls": 0})
    table.request("POST", "/bots", "host", json={"character": "cautious"})
    ann = page_of(device, table, "Ann")
    table.play("Ann: pass")
    ann.button(re.compile(r"^Cover £")).click()
    ann.button("Skip to the result").click()
    assert until(table, lambda state: state["round"] == 2)["last_round"]["caster"] == "Prudence"


def test_a_bots_offer_is_a_question_with_both_answers(server, device):
    table = hosted(server, set={"dice_calls": 0, "outs_to_pass": 99})
    for character in ("shrewd", "plunger", "shrewd"):
        table.request("POST", "/bots", "host", json={"character": character})
    table.play("Ann: pass")
    while not (state := until(table, lambda state: state["awaited"]))["question"]:
        table.play("Ann: out" if state["caster"] != "Ann" else "Ann: pass")
    ann = page_of(device, table, "Ann")
    expect(ann.role("region", "Your move")).to_contain_text(re.compile("bets .* The odds "))
    expect(ann.button("No thanks")).to_be_visible()
    Party(server, {"Ann": ann}).move("Ann", "Take the bet")
    assert f"Ann: take {state['question']}" in table.record()
