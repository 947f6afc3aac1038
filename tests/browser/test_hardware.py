"""What a table asks of the phone, which may refuse. Any error on the page fails these too."""

import pytest

from tests.browser.tables import BETS, hosted, page_of, until

# As Safari's: granted only during a tap, and taken back when the page is hidden.
WAKE_LOCK = """Object.assign(window, { locks: [], refused: 0 });
window.held = () => locks.filter(({ released }) => !released).length;
const request = async () => {
    if (window.event?.type !== "click") throw new DOMException(`${++refused}`, "NotAllowedError");
    locks.push({ released: false, release() { this.released = true; } });
    return locks.at(-1);
};
Object.defineProperty(navigator, "wakeLock", { value: { request } });"""
BUZZ_REFUSED = "window.buzzes = 0; navigator.vibrate = () => { buzzes++; return false; };"
SOUND_REFUSED = """AudioContext.prototype.resume = async () => {
    window.asked = true;
    throw new DOMException("", "InvalidStateError");
};"""


def test_the_scorekeepers_screen_is_kept_awake_from_a_tap_until_the_end(server, device):
    table = hosted(server, "Bob", dice="real")
    table.play(*BETS)
    ann = page_of(device, table, "Ann", "Bob", script=WAKE_LOCK)
    ann.page.wait_for_function("() => refused")
    for granted in (1, 2):
        ann.page.evaluate("locks.at(-1)?.release()")
        ann.button("Table").click()
        ann.button("Done").click()
        assert ann.page.evaluate("[held(), locks.length]") == [1, granted]
    table.play("Ann: throw 3 4")
    table.request("POST", "/end", "host").raise_for_status()
    ann.page.wait_for_function("() => !held()")


@pytest.mark.parametrize("has_sound", [True, False])
def test_play_goes_on_if_sound_and_the_buzz_are_refused(server, device, has_sound):
    table = hosted(server, "Bob")
    script = BUZZ_REFUSED + (SOUND_REFUSED if has_sound else "delete window.AudioContext")
    bob = page_of(device, table, "Bob", script=script)
    bob.page.evaluate("window.isSamePage = true")
    bob.button("Table").click()
    bob.button("Done").click()
    if has_sound:
        bob.page.wait_for_function("() => window.asked")
    table.play("Ann: stake 10")
    if has_sound:
        bob.page.wait_for_function("() => buzzes")
    bob.button("Sit out").click()
    until(table, lambda state: state["awaited"] == ["Ann"])
    assert bob.page.evaluate("window.isSamePage")
