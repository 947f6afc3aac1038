import hashlib

from playwright.sync_api import expect

from hazard.live.shaken.proofs import commitment, faces_of
from tests.browser.device import DESKTOP
from tests.browser.shaking import (
    CONSISTENT,
    FLUSH,
    SHOOK,
    Game,
    await_sent,
    explanation,
    mark,
    sent,
)
from tests.web.serving import restart

OUTAGE = ["WebSocket connection", "net::ERR_"]
VECTORS = {
    1: ["0035dfb4773815599ae35d8d6b3c08c1464d681a4627380aa1947909f59f51a1", [1, 6]],
    2: ["cf2ba1221592a88fff5bd435f23c6f240527c38fb552060e26843158ed3307a6", [4, 2]],
    108: ["fc08e97d95cc1c6d41f4a01348b74a58cd5c63980a3686484655562061d75c81", [3, 6]],
}
HIDE = """(value) => {
    Object.defineProperty(document, "hidden", {value, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_the_hash_and_the_vectors(server, device):
    page = device(f"{server.url}/api/choices").page
    lengths = [0, 1, 3, 54, 55, 56, 57, 63, 64, 65, 119, 120, 127, 128, 129, 460, 1000]
    texts = [bytes((at * 37 + 200) % 256 for at in range(length)) for length in lengths]
    hashes = """async (texts) => texts.map((await import("/static/shaken/sha256.js")).sha256)"""
    expected = [list(hashlib.sha256(text).digest()) for text in texts]
    assert page.evaluate(hashes, [list(text) for text in texts]) == expected

    def derive(name, *arguments):
        call = """async ([name, all]) => (await import("/static/shaken/derive.js"))[name](...all)"""
        return page.evaluate(call, [name, list(arguments)])

    table, secrets = bytes(range(16)), {"255": "aa" * 32, "3": "22" * 32, "0": "11" * 32}
    for attempt, vector in VECTORS.items():
        digest = derive("digest", table.hex(), attempt, secrets)
        assert [bytes(digest).hex(), derive("facesOf", digest)] == vector
    pledged = commitment(table, 2**40, 11, b"\x22" * 32).hex()
    assert derive("commitment", table.hex(), 2**40, "11", "22" * 32) == pledged
    for spent in (b"\xff" * 32, b"\xfc" * 31 + b"\xfb"):
        assert derive("facesOf", list(spent)) == list(faces_of(spent))


def test_players_shake_and_a_watcher_checks(cheating, device):
    game = Game(cheating, device)
    ann = game.open("Ann", motion="no-preference")
    bob, watcher = game.open("Bob", screen=DESKTOP), game.open()
    assert not ann.page.evaluate("isSecureContext")
    assert watcher.weight(cheating) < 150_000
    for _ in range(2):
        move = game.throw(ann, bob)
    assert [len(each.proof.secrets) for each in game.attempts()] == [3, 3]
    assert len({each["value"] for each in sent(ann, "reveal")}) == 2
    faces = " and ".join(move.split()[-2:])
    for each, words in ((ann, SHOOK), (bob, SHOOK), (watcher, CONSISTENT)):
        expect(explanation(each)).to_contain_text(
            f"Throw 2 was shaken by Ann, Bob and the server. Their secrets make {faces}"
        )
        expect(mark(each)).to_contain_text(words)
    ann.check_access()
    ann.page.keyboard.press("Escape")
    ann.check_access()
    expect(mark(ann)).to_be_in_viewport(ratio=1)


def test_the_explanation_does_not_give_away_a_coaxed_throw(cheating, device):
    game = Game(cheating, device)
    bob = game.open("Bob", motion="no-preference", clock="stopped")
    game.ready(bob)
    mark(bob).click()
    story = bob.page.locator("#proof-story")
    expect(story).to_contain_text("checked no throw yet")
    # The page's clock stands still, so the dice stay in the air until it is moved on.
    with game.table.throwing("Ann", "throw coaxed"):
        await_sent(bob, "commit", 2)
    assert "checked no throw yet" in story.text_content()
    bob.page.clock.run_for(4000)  # A throw that ends the round is left to lie a little.
    expect(story).to_contain_text("Their secrets make")


def test_a_hidden_page_withdraws_and_comes_back(cheating, device):
    game = Game(cheating, device)
    bob = game.open("Bob")
    game.ready(bob)
    bob.page.evaluate(HIDE, True)
    bob.page.evaluate(FLUSH)
    game.throw()
    expect(mark(bob)).to_contain_text(CONSISTENT)
    assert not sent(bob, "reveal")
    bob.page.evaluate(HIDE, False)
    game.throw(bob)
    expect(mark(bob)).to_have_text(f"✓ {SHOOK}")


def test_a_sleeping_page_costs_one_throw(server, device):
    game = Game(server, device)
    bob, watcher = game.open("Bob"), game.open()
    game.throw(bob)
    game.ready(bob)
    bob.page.evaluate("window.asleep = true")
    assert game.throw(in_vain=True) == "Ann: no-throw unshaken"
    expect(mark(watcher)).to_have_text("Secret missing 1 throw lost")
    expect(watcher.role("img", "The dice, not yet thrown")).to_be_attached()
    for _ in range(2):
        assert game.throw().startswith("Ann: throw")
    expect(mark(watcher)).to_have_text(f"✓ {CONSISTENT} 1 throw lost")
    expect(explanation(watcher)).to_contain_text("Secrets missing: Bob 1.")
    bob.page.reload()
    game.throw(bob)
    expect(mark(bob)).to_have_text(f"✓ {SHOOK} 1 throw lost")


def test_a_called_throw_outlives_a_reload_and_a_kill(patient, device):
    game = Game(patient, device, calls=1)
    ann, bob = (game.open(name, excused=OUTAGE) for name in ("Ann", "Bob"))
    game.ready(ann, bob)
    pinned = game.launch(ann)["commitments"]
    expect(bob.button("Call dice")).to_be_enabled()
    assert not sent(ann, "reveal") + sent(bob, "reveal")
    restart(patient)
    bob.page.reload()
    bob.button("Call dice").click()
    for each in (ann, bob):
        expect(mark(each)).to_contain_text(SHOOK)
    [called] = game.attempts()
    assert {str(seat): each.hex() for seat, each in called.proof.commitments.items()} == pinned
    would = "Bob called dice; it would have been {} and {}.".format(*called.proof.faces)
    expect(explanation(ann)).to_contain_text(would)


def miss_the_proof(ann, bob, reply):
    """Ann leaves while Bob's secret is awaited. When she is back, she twice gets this reply."""
    address = ann.page.url
    ann.page.goto(address.partition("/t/")[0] + "/api/choices")
    bob.page.reload()
    expect(mark(bob)).to_have_text(f"✓ {SHOOK}")
    ann.page.route("**/proofs/1", lambda route: route.fulfill(**reply), times=2)
    ann.page.goto(address)


def test_what_a_restart_loses_is_sent_again_and_a_missed_proof_is_fetched(patient, device):
    game = Game(patient, device)
    ann, bob = (game.open(name, excused=[*OUTAGE, "status of 504"]) for name in ("Ann", "Bob"))
    game.ready(ann, bob)
    before = game.table.state()["shake"]["commitments"]
    for each in (ann, bob):
        each.page.evaluate("sent.length = 0")
    restart(patient)  # The server makes a new secret, which is no cheating.
    game.ready(ann, bob)

    bob.page.evaluate("window.asleep = true")
    game.launch(ann)
    await_sent(ann, "reveal", 1)
    ann.page.evaluate("sent.length = 0")
    restart(patient)
    await_sent(ann, "reveal", 1)

    miss_the_proof(ann, bob, {"status": 504, "body": "<h1>Gateway Time-out</h1>"})
    expect(mark(ann)).to_have_text(f"✓ {SHOOK}")
    [attempt] = game.attempts()
    assert len(attempt.proof.secrets) == 3
    assert attempt.proof.commitments[255].hex() != before["255"]


def test_a_missed_proof_that_is_denied_fails_the_check(patient, device):
    game = Game(patient, device)
    ann, bob = game.open("Ann", excused=["status of 404"]), game.open("Bob")
    game.ready(ann, bob)
    bob.page.evaluate("window.asleep = true")
    game.launch(ann)
    await_sent(ann, "reveal", 1)
    miss_the_proof(ann, bob, {"status": 404, "json": {"code": "no-proof", "message": ""}})
    expect(mark(ann)).to_contain_text("Check failed")


def test_a_page_that_was_cut_off_does_not_blame_the_host(server, device):
    game = Game(server, device)
    bob = game.open("Bob", excused=OUTAGE)
    game.ready(bob)
    bob.page.evaluate("window.asleep = true")
    assert game.throw(in_vain=True) == "Ann: no-throw unshaken"
    bob.page.evaluate("socket.close(); window.asleep = false")
    expect(mark(bob)).to_have_text("Secret missing 1 throw lost")
    assert not sent(bob, "reveal")


def test_a_duplicated_tab_makes_a_secret_of_its_own(server, device):
    game = Game(server, device)
    bob = game.open("Bob")
    game.ready(bob)
    with bob.page.expect_popup() as opened:
        bob.page.evaluate("void open(location.href)")
    first_commitment = "() => window.sent?.find((each) => each.type === 'commit')?.value"
    twins = opened.value.wait_for_function(first_commitment, polling=20).json_value()
    assert twins != bob.page.evaluate(first_commitment)
