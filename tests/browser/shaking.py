"""Pages at a table with shaken dice, and what they send and show."""

from playwright.sync_api import expect

from hazard.live.shaken.verifying import verify
from tests.browser.tables import until
from tests.web.run_server import LAN_HOST
from tests.web.serving import LONG_WAIT

SHOOK, CONSISTENT = "You shook this", "Consistent"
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


class Game:
    """A shaken table at which moves go over the API, while pages shake and check."""

    def __init__(self, server, device, caster="Ann", calls=0):
        self.server, self.device, self.caster = server, device, caster
        rules = {"dice_calls": calls, "outs_to_pass": 99}
        self.table = server.table(caster, "Bob", dice="shaken", turn_timer=0, set=rules)

    def open(self, name=None, **options):
        seats = {name: self.table.tokens[name]} if name else {}
        keys = f"localStorage['hazard:{self.table.id}'] = JSON.stringify({{seats: {seats!r}}});"
        url = f"http://{LAN_HOST}:{self.server.port}/t/{self.table.id}"
        opened = self.device(url, script=f"if (location.host) {keys} {TAP}", **options)
        expect(mark(opened)).to_be_visible()
        return opened

    def ready(self, *shakers):
        """Lay bets if they are needed, and wait until the server has these pages' commitments."""
        if not self.table.state()["bets"]:
            self.table.play(f"{self.caster}: stake 10", "Bob: cover", f"{self.caster}: main 7")
        attempt = self.table.state()["shake"]["attempt"]
        for each in shakers:
            await_sent(each, "commit", attempt)

    def throw(self, *shakers, in_vain=False):
        """Give the move that it came to. `in_vain` lets the wait for the secrets run out."""
        self.ready(*shakers)
        before = self.table.state()["seq"]
        with self.table.throwing(self.caster):
            if in_vain:
                until(self.table, lambda state: state["shake"]["verdict"])
                self.server.skip(4 * LONG_WAIT)  # A table that is newly loaded waits so long.
            until(self.table, lambda state: state["seq"] > before and not state["lands_at"])
        lines = (line.partition("#")[0].strip() for line in self.table.record().splitlines())
        return [line for line in lines if line.startswith(f"{self.caster}: ")][-1]

    def launch(self, device):
        """Throw from the caster's page, and leave the dice in the air."""
        device.button("Throw").click()
        return until(self.table, lambda state: state["shake"]["pinned"])["shake"]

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
