"""The app, served under a sub-path, and made to look to a test as the server does."""

import inspect
import json
import re
import time
from fnmatch import fnmatch
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urljoin

import httpx

from tests.web import luck
from tests.web.serving import QUICK, Table
from tools.build_app import build

SUB_PATH = "games/hazard"
STARTING = 40
# Of every table that a page plays at. Its rounds are short: 4 4, 3, 4 4, 7, 6 8 7, 7, 7.
SEED = 213_531
_ASK = "(values) => hazardShell.link.call('request', ...values)"
_SNAPSHOT = """(id) => new Promise((resolve) => {
    const say = hazardShell.link.follow(id, ({data}) => { say(""); resolve(data); });
})"""


def build_site(site):
    """Build the app, with the test server's bots and luck. Dice keep their time in the air."""
    [worker] = (site / SUB_PATH / build(site / SUB_PATH)).rglob("worker.js")
    script, first_line = worker.read_text(encoding="utf-8"), "from hazard.app.backend import"
    assert script.count(first_line) == 1
    pace = {key: QUICK[key] for key in ("bot", "bot_throw", "result")}
    quicken = "import dataclasses, hazard.rooms.limits as limits\n"
    quicken += f"limits.PACE = dataclasses.replace(limits.PACE, **{pace})\n"
    quicken += f"{inspect.getsource(luck)}fix_luck({SEED})\n"
    worker.write_text(script.replace(first_line, quicken + first_line), encoding="utf-8")


class _Files(SimpleHTTPRequestHandler):
    def end_headers(self):
        # Or the browser's own cache could stand in for the service worker's.
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_):
        pass


class App:
    """A plain file server for the folder `site`. Requests go to the worker of the latest `tab`."""

    def __init__(self, site):
        self.site, self.tab = site, None
        self._files = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=site))
        self.url = f"http://127.0.0.1:{self._files.server_port}/{SUB_PATH}"
        transport = httpx.MockTransport(self._answer)
        self.client = httpx.Client(base_url="http://app", transport=transport)

    def __enter__(self):
        Thread(target=self._files.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self._files.shutdown()
        self._files.server_close()

    def table(self, **body):
        return Table(self, **self.client.post("/api/tables", json=body).raise_for_status().json())

    def snapshot(self, table):
        return json.loads(self.tab.evaluate(_SNAPSHOT, table.id))

    def _answer(self, request):
        token = request.headers.get("authorization", "").partition(" ")[2]
        values = [request.method, request.url.raw_path.decode(), request.content.decode(), token]
        reply = self.tab.evaluate(_ASK, values)
        return httpx.Response(reply["status"], text=reply["text"])


class Framed:
    """A tab of the app. It takes and gives the server's addresses, and looks inside the frame."""

    def __init__(self, tab, app):
        self.tab, self.app, self._inside = tab, app, tab.frame_locator("#page")
        app.tab = tab

    def __getattr__(self, name):
        return getattr(self._inside if name.startswith(("get_by", "locator")) else self.tab, name)

    @property
    def url(self):
        route = self.tab.evaluate("location.hash.slice(1)")
        route = re.sub(r"^table\.html\?table=", "t/", route).replace(".html", "")
        return f"{self.app.url}/{route}"

    def goto(self, url):
        route = re.sub(r"^t/", "table?table=", url.removeprefix(self.app.url).lstrip("/"))
        route = re.sub(r"^(\w+)", r"\1.html", route)
        if frame := self.tab.frame("page"):  # As a link would, which does not start Python again.
            frame.goto(urljoin(frame.url, route or "front.html"))
        else:
            self.tab.goto(f"{self.app.url}/{route and '#'}{route}")
            self.started()

    def reload(self):
        self.tab.reload()
        self.started()

    def started(self):
        self.tab.wait_for_function("() => window.hazardShell", timeout=STARTING * 1000)
        self.tab.evaluate("hazardShell.link.ready")
        self._inside.locator("body > *").first.wait_for(state="attached")

    def evaluate(self, *script):
        return self.tab.frame("page").evaluate(*script)

    def wait_for_url(self, wanted):
        deadline = time.monotonic() + STARTING
        while not (
            wanted(self.url)
            if callable(wanted)
            else self.url == wanted or fnmatch(self.url, wanted)
        ):
            assert time.monotonic() < deadline, f"still at {self.url}"
            self.tab.wait_for_timeout(30)
