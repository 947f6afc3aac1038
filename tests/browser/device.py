"""One person's browser, with its own storage, watched for errors and foreign requests."""

import json
from pathlib import Path
from urllib.parse import urlsplit

from tests.browser.app import Framed

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PATIENCE = 20
PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}

_SERIOUS_FINDINGS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .flatMap(({id, nodes}) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))"""
# A new or changed control takes a tap at once. At a table, the page's other short waits (a retry,
# the dice, the reckoning's curtain) pass ten times as fast. Pings and watchdogs keep their time.
_HURRY = r"""{
    const later = setTimeout, atTable = /\/t\/|table\.html/.test(location.pathname);
    window.setTimeout = (act, ms) => act.name === "release"
        ? queueMicrotask(act)
        : later(act, atTable && ms < 5000 ? ms / 10 : ms);
}"""


class Device:
    """`excused` holds parts of the console errors that a test means to cause.

    The page's waits take their real time only with `settling`. `stored` is in localStorage.
    """

    def __init__(
        self,
        browser,
        url,
        screen=PHONE,
        motion="reduce",
        excused=(),
        script=None,
        settling=False,
        stored=None,
        app=None,
    ):
        self.host, self.excused = urlsplit(url).netloc, list(excused)
        self.faults, self.paths = [], set()
        items = [{"name": key, "value": json.dumps(each)} for key, each in (stored or {}).items()]
        storage = {"origins": [{"origin": f"http://{self.host}", "localStorage": items}]}
        context = browser.new_context(
            viewport=screen,
            reduced_motion=motion,
            storage_state=storage if stored else None,
            ignore_https_errors=True,  # The tests' proxy signs its own certificate.
        )
        context.set_default_timeout(PATIENCE * 1000)
        context.on("console", self._logged)
        context.on("weberror", lambda raised: self.faults.append(raised.error.stack))
        context.on("request", self._requested)
        if not settling:
            context.add_init_script(_HURRY)
        if script:
            context.add_init_script(script)
        self.page = context.new_page()
        self.page.on("websocket", self._requested)
        if app:
            self.page = Framed(self.page, app)
        self.page.goto(url)

    def _logged(self, message):
        if message.type == "error" and not any(part in message.text for part in self.excused):
            self.faults.append(f"{message.text} at {message.location['url']}")

    def _requested(self, request):
        url = urlsplit(request.url)
        if url.scheme in ("data", "blob"):
            return
        if url.netloc != self.host:
            self.faults.append(f"a request to another host: {request.url}")
        else:
            self.paths.add(url.path)

    def role(self, role, name=None):
        return self.page.get_by_role(role, name=name, exact=True)

    def button(self, name):
        return self.role("button", name)

    def text(self, words):
        return self.page.get_by_text(words).filter(visible=True).first

    def screens(self, *sizes):
        """Take each size in turn, which costs far less than another device."""
        for size in sizes:
            self.page.set_viewport_size(size)
            yield size

    def check_access(self):
        """Nothing serious by axe-core, if that is installed, and nothing to scroll sideways for."""
        if AXE.is_file():
            if not self.page.evaluate("'axe' in window"):
                self.page.evaluate(AXE.read_text(encoding="utf-8"))
            assert self.page.evaluate(_SERIOUS_FINDINGS) == []
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def weight(self, server):
        """The bytes of all the files loaded so far, before compression."""
        files = (path for path in self.paths if not path.startswith("/api/"))
        return sum(len(server.client.get(path).content) for path in files)
