"""One person's browser, with its own storage, watched for errors and foreign requests."""

import json
import re
import time
from pathlib import Path
from urllib.parse import urlsplit

from tests.browser.app import Framed

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PATIENCE = 20
PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}

# Colours are judged as they end up, not half-way through a fade.
_SERIOUS_FINDINGS = """async () => {
    for (const each of document.getAnimations()) {
        if (each.effect.getComputedTiming().endTime < Infinity) each.finish();
    }
    return (await axe.run({resultTypes: ["violations"]})).violations
        .filter(({impact}) => impact === "serious" || impact === "critical")
        .flatMap(({id, nodes}) => nodes.map((it) => `${id}: ${it.html} ${it.failureSummary}`));
}"""
# A new or changed control takes a tap at once. At a table, the page's other short waits (a retry,
# the dice, the reckoning's curtain) pass ten times as fast, and its long ones (a notice, a ping, a
# watchdog) outlast any test.
_HURRY = r"""{
    const later = setTimeout, atTable = /\/t\/|table\.html/.test(location.pathname);
    window.setTimeout = (act, ms) => act.name === "release"
        ? queueMicrotask(act)
        : later(act, !atTable ? ms : ms < 5000 ? ms / 10 : ms * 100);
}"""
# Playwright's own `storage_state` would load another page to do this.
_STORE_ONCE = """if (location.host && !localStorage.stored) {{
    Object.assign(localStorage, {items}, {{stored: 1}});
}}"""
# A new observer is told last, after the next frame, even if the page's clock is stopped.
_MOUNTED_AND_DRAWN = """async (parts) => {
    await Promise.all(parts.map((part) => import(part)));
    await new Promise((done) => new IntersectionObserver((_, own) => done(own.disconnect()))
        .observe(document.body));
}"""
_TABLES_PART = re.compile(r"/static/(table|shaken)/[\w-]+\.js$")


class Device:
    """`excused` holds parts of the console errors that a test means to cause.

    The page's `clock` is "hurried", "real", or "stopped" until the test runs it on. `stored` is
    in localStorage.
    """

    def __init__(
        self,
        browser,
        url,
        screen=PHONE,
        motion="reduce",
        excused=(),
        script=None,
        clock="hurried",
        stored=None,
        app=None,
    ):
        self.host, self.excused = urlsplit(url).netloc, list(excused)
        self.faults, self.paths = [], set()
        self._asked, self._unanswered = [], set()
        context = browser.new_context(
            viewport=screen,
            reduced_motion=motion,
            ignore_https_errors=True,  # The tests' proxy signs its own certificate.
        )
        context.set_default_timeout(PATIENCE * 1000)
        context.on("console", self._logged)
        context.on("weberror", lambda raised: self.faults.append(raised.error.stack))
        context.on("request", self._requested)
        if clock == "hurried":
            context.add_init_script(_HURRY)
        elif clock == "stopped":  # Before any page, whose real timers it could not clear.
            context.clock.install(time=0)
            context.clock.pause_at(time.time())
        if stored:
            items = {key: json.dumps(each) for key, each in stored.items()}
            context.add_init_script(_STORE_ONCE.format(items=json.dumps(items)))
        if script:
            context.add_init_script(script)
        self.page = context.new_page()
        self.page.on("websocket", self._requested)
        self.page.on("request", self._begun)
        for event in ("requestfinished", "requestfailed"):
            self.page.on(event, lambda request: self._unanswered.discard(request))
        for event in ("framenavigated", "close"):
            self.page.on(event, self._left)
        if app:
            self.page = Framed(self.page, app)
        self.page.goto(url)

    def _begun(self, request):
        self._asked.append(request.url)
        # A throw is not answered while its dice are in the air.
        if request.method != "POST" or '"move":"throw"' not in (request.post_data or ""):
            self._unanswered.add(request)

    def _left(self, _):
        self._asked, self._unanswered = [], set()

    def settle(self):
        """Wait until the page has drawn all that it has asked for, and asks for no more."""
        deadline = time.monotonic() + PATIENCE
        while True:
            asked, was_waiting = list(self._asked), bool(self._unanswered)
            self.page.evaluate(_MOUNTED_AND_DRAWN, list(filter(_TABLES_PART.search, asked)))
            if not was_waiting and asked == self._asked:
                return
            assert time.monotonic() < deadline, f"still waiting for {self._unanswered}"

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
        self.settle()
        if AXE.is_file():
            if not self.page.evaluate("'axe' in window"):
                self.page.evaluate(AXE.read_text(encoding="utf-8"))
            assert self.page.evaluate(_SERIOUS_FINDINGS) == []
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def weight(self, server):
        """The bytes of all the files loaded so far, before compression."""
        self.settle()
        files = (path for path in self.paths if not path.startswith("/api/"))
        return sum(len(server.client.get(path).content) for path in files)
