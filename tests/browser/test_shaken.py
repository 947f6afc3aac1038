import hashlib
import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from hazard.core.errors import FileError
from hazard.play.proofs import commitment, faces_of
from hazard.play.verifying import verify
from tests.browser.device import DESKTOP, LAN_HOST, PATIENCE
from tests.browser.party import Party
from tests.web.serving import Server, restart

SHOOK, CONSISTENT = "You shook this", "Consistent"
OUTAGE = ["WebSocket connection", "net::ERR_"]
VECTORS = {
    1: ["0035dfb4773815599ae35d8d6b3c08c1464d681a4627380aa1947909f59f51a1", [1, 6]],
    2: ["cf2ba1221592a88fff5bd435f23c6f240527c38fb552060e26843158ed3307a6", [4, 2]],
    108: ["fc08e97d95cc1c6d41f4a01348b74a58cd5c63980a3686484655562061d75c81", [3, 6]],
}
# Notes what a page sends, and can keep it from hearing anything, as if it were asleep.
TAP = """window.sent = [];
window.WebSocket = class extends WebSocket {
    constructor(url) {
        super(url);
        window.socket = this;
        this.addEventListener("message", (event) => {
            if (window.asleep) event.stopImmediatePropagation();
        });
    }
    send(text) { sent.push(JSON.parse(text)); super.send(text); }
}"""
# The server takes a socket's messages in order, so a pong shows that it has had all the others.
FLUSH = """() => new Promise((done) => {
    socket.addEventListener("message", ({data}) => JSON.parse(data).type === "pong" && done());
    socket.send('{"type": "ping"}');
})"""
HIDE = """(value) => {
    Object.defineProperty(document, "hidden", {value, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def cheating(chromium, tmp_path_factory):
    """Honest to Ann, and patient enough for a slow machine."""
    prelude = f"sys.path.append({str(Path(__file__).parent)!r}); import cheats; cheats.install()"
    db = tmp_path_factory.mktemp("cheating") / "hazard.db"
    with Server(db, prelude=prelude, reveal=PATIENCE) as server:
        yield server


@pytest.fixture
def slow(chromium, tmp_path):
    """A server that may be killed. It waits for a call of dice, and for every secret."""
    with Server(tmp_path / "hazard.db", air=600, reveal=600) as server:
        yield server


class Game:
    """A shaken table at which moves go over the API, while pages shake and check."""

    def __init__(self, server, device, caster="Ann", calls=0):
        self.server, self.device, self.caster = server, device, caster
        rules = {"dice_calls": calls, "outs_to_pass": 3}
        self.table = server.table(caster, "Bob", dice="shaken", turn_timer=0, set=rules)

    def open(self, name=None, **options):
        seats = {name: self.table.tokens[name]} if name else {}
        keys = f"localStorage['hazard:{self.table.id}'] = JSON.stringify({{seats: {seats!r}}});"
        url = f"http://{LAN_HOST}:{self.server.port}/t/{self.table.id}"
        opened = self.device(url, script=f"if (location.host) {keys} {TAP}", **options)
        expect(mark(opened)).to_be_visible()
        return opened

    def until(self, device, holds):
        return Party(self.server, {"": device}).until(holds)

    def ready(self, *shakers):
        """Lay bets if they are needed, and wait until the server has these pages' commitments."""
        if not self.table.state()["bets"]:
            self.table.play(f"{self.caster}: stake 10", "Bob: cover", f"{self.caster}: main 7")
        attempt = self.table.state()["shake"]["attempt"]
        for each in shakers:
            await_sent(each, "commit", attempt)

    def throw(self, *shakers):
        self.ready(*shakers)
        return self.table.play(f"{self.caster}: throw")["moves"]

    def launch(self, device):
        """Throw from the caster's page, as the API would not answer until the dice had landed."""
        device.button("Throw").click()
        return self.until(device, lambda state: state["shake"]["pinned"])["shake"]

    def attempts(self):
        return verify(self.table.record(), "record")


def mark(device):
    return device.page.locator("#proof-mark")


def alarm(device):
    return device.role("alert").filter(has_text="Do not trust these dice")


def explanation(device):
    mark(device).click()
    return device.role("dialog", "Shaken dice")


def sent(device, kind):
    return [each for each in device.page.evaluate("sent") if each["type"] == kind]


def await_sent(device, kind, attempt):
    is_sent = "([kind, n]) => sent.some((each) => each.type === kind && each.attempt === n)"
    device.page.wait_for_function(is_sent, arg=[kind, attempt], polling=20)
    device.page.evaluate(FLUSH)


def test_the_hash_and_the_vectors(server, device):
    page = device(server.url).page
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


def test_one_switch_on_the_front_page(server, device):
    host = device(server.url)
    for shaken in (False, True):
        host.page.goto(server.url)
        switch = host.role("switch", re.compile("^Shaken dice"))
        host.role("textbox", "Your name").fill("Ann")
        host.role("radio", re.compile("Real dice")).check()
        expect(switch).to_be_hidden()
        host.role("radio", re.compile("The box")).check()
        switch.set_checked(shaken)
        host.button("Open the table").click()
        expect(host.role("list", "Players")).to_contain_text("Ann")
        expect(mark(host)).to_be_visible(visible=shaken)


def test_players_shake_and_a_watcher_checks(cheating, device):
    game = Game(cheating, device)
    ann = game.open("Ann", motion="no-preference")
    bob, watcher = game.open("Bob", screen=DESKTOP), game.open()
    assert not ann.page.evaluate("isSecureContext")
    for _ in range(2):
        [move] = game.throw(ann, bob)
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
    assert watcher.weight(cheating) < 150_000


def test_the_explanation_does_not_give_away_a_coaxed_throw(cheating, device):
    game = Game(cheating, device)
    bob = game.open("Bob", motion="no-preference")
    game.ready(bob)
    # The page's clock stands still, so the dice stay in the air until it is moved on.
    bob.page.clock.install()
    bob.page.clock.pause_at(bob.page.evaluate("Date.now() / 1000 + 1"))
    game.table.play("Ann: throw coaxed")
    await_sent(bob, "commit", 2)
    story = bob.page.locator("#proof-story")
    assert "checked no throw yet" in story.text_content()
    bob.page.clock.run_for(3000)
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
    assert game.throw() == ["Ann: no-throw unshaken"]
    expect(mark(watcher)).to_have_text("Secret missing 1 throw lost")
    expect(watcher.role("img", "The dice, not yet thrown")).to_be_attached()
    for _ in range(2):
        assert game.throw()[0].startswith("Ann: throw")
    expect(mark(watcher)).to_have_text(f"✓ {CONSISTENT} 1 throw lost")
    expect(explanation(watcher)).to_contain_text("Secrets missing: Bob 1.")
    bob.page.reload()
    game.throw(bob)
    expect(mark(bob)).to_have_text(f"✓ {SHOOK} 1 throw lost")


def test_a_called_throw_outlives_a_reload_and_a_kill(slow, device):
    game = Game(slow, device, calls=1)
    ann, bob = (game.open(name, excused=OUTAGE) for name in ("Ann", "Bob"))
    game.ready(ann, bob)
    pinned = game.launch(ann)["commitments"]
    expect(bob.button("Call dice")).to_be_visible()
    assert not sent(ann, "reveal") + sent(bob, "reveal")
    restart(slow)
    bob.page.reload()
    bob.button("Call dice").click()
    for each in (ann, bob):
        expect(mark(each)).to_contain_text(SHOOK)
    [called] = game.attempts()
    assert {str(seat): each.hex() for seat, each in called.proof.commitments.items()} == pinned
    would = "Bob called dice; it would have been {} and {}.".format(*called.proof.faces)
    expect(explanation(ann)).to_contain_text(would)


def test_a_secret_is_sent_again_and_a_missed_proof_is_fetched(slow, device):
    game = Game(slow, device)
    ann, bob = (game.open(name, excused=OUTAGE) for name in ("Ann", "Bob"))
    game.ready(ann, bob)
    bob.page.evaluate("window.asleep = true")
    game.launch(ann)
    await_sent(ann, "reveal", 1)
    ann.page.evaluate("sent.length = 0")
    restart(slow)
    await_sent(ann, "reveal", 1)
    address = ann.page.url
    ann.page.goto(address.partition("/t/")[0])
    bob.page.reload()
    expect(mark(bob)).to_have_text(f"✓ {SHOOK}")
    with ann.page.expect_response("**/proofs/1"):
        ann.page.goto(address)
    expect(mark(ann)).to_have_text(f"✓ {SHOOK}")
    assert [len(each.proof.secrets) for each in game.attempts()] == [3]


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        ({"status": 504, "body": "<h1>Gateway Time-out</h1>"}, SHOOK),
        ({"status": 404, "json": {"code": "no-proof", "message": ""}}, "Check failed"),
    ],
)
def test_a_missed_proof_is_asked_for_until_it_is_given_or_denied(slow, device, reply, words):
    game = Game(slow, device)
    ann, bob = game.open("Ann", excused=["Failed to load"]), game.open("Bob")
    game.ready(ann, bob)
    bob.page.evaluate("window.asleep = true")
    game.launch(ann)
    await_sent(ann, "reveal", 1)
    address = ann.page.url
    ann.page.goto(address.partition("/t/")[0])
    bob.page.reload()
    expect(mark(bob)).to_contain_text(SHOOK)
    ann.page.route("**/proofs/1", lambda route: route.fulfill(**reply), times=2)
    ann.page.goto(address)
    expect(mark(ann)).to_contain_text(words)


def test_a_page_that_was_cut_off_does_not_blame_the_host(server, device):
    game = Game(server, device)
    bob = game.open("Bob", excused=OUTAGE)
    game.ready(bob)
    bob.page.evaluate("window.asleep = true")
    assert game.throw() == ["Ann: no-throw unshaken"]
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


def test_no_secret_is_revealed_while_a_move_is_open(cheating, device):
    game = Game(cheating, device, "unlocked")
    caster = game.open("unlocked")
    game.ready(caster)
    assert game.launch(caster)["verdict"]
    caster.page.evaluate(FLUSH)
    assert not sent(caster, "reveal")


@pytest.mark.parametrize(
    ("cheat", "cause", "in_record"),
    [
        ("faces", "not what the secrets make", "not these faces"),
        ("secret", "A secret was swapped", "not the one that was committed to"),
        ("list", "list of shakers was changed", "not the one that was committed to"),
        ("skip", "A throw was skipped", "attempt 2 is due, not 3"),
        ("void", "voided with no secret missing", "should have stood"),
        ("bare", "came with no proof", "no proofs"),
        # These leave a consistent record, so only a page that was there can tell.
        ("drop", "list of shakers was changed", None),
        ("reroll", "list of shakers was changed", None),
        ("call", "call of dice was changed", None),
        ("uncounted", "miscounted", None),
    ],
)
def test_a_dishonest_server_is_caught(cheating, device, cheat, cause, in_record):
    game = Game(cheating, device, cheat, calls=int(cheat == "call"))
    player = game.open(cheat)
    game.throw(player)
    expect(alarm(player)).to_contain_text(cause)
    if cheat == "skip":
        game.throw()
    if in_record:
        with pytest.raises(FileError, match=in_record):
            game.attempts()
    else:
        assert len(game.attempts()) == 1


def test_a_watcher_sees_a_failure_that_stays_and_the_record_shows_it(cheating, device):
    game = Game(cheating, device, "faces")
    watcher = game.open()
    game.throw()
    expect(alarm(watcher)).to_be_in_viewport(ratio=1)
    watcher.page.reload()
    expect(alarm(watcher)).to_contain_text("not what the secrets make")
    watcher.check_access()
    with watcher.page.expect_download() as download:
        explanation(watcher).get_by_role("link", name="Download the record").click()
    command = [sys.executable, "-m", "hazard", "verify", download.value.path()]
    verified = subprocess.run(command, capture_output=True, text=True, check=False)
    assert verified.returncode == 1
    assert "the secrets make" in " ".join(verified.stderr.split())


def test_a_page_says_so_when_blamed_for_a_secret_that_it_sent(cheating, device):
    game = Game(cheating, device, "blame")
    player = game.open("blame")
    game.throw(player)
    expect(mark(player)).to_have_text("Secret sent, not used 1 throw lost")
    expect(explanation(player)).to_contain_text("But this page did send its secret.")
    assert len(game.attempts()) == 1
