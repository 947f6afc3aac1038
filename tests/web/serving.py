"""A real server in its own process, on loopback, and a small client for it."""

import json
import multiprocessing
import os
import re
import signal
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import count
from pathlib import Path

import httpx
from websockets.sync.client import connect

from tests.web import run_server

QUICK = {"bot": 0.02, "bot_throw": 0.05, "result": 0.02, "air": 0.05}
# However slow the machine, nobody runs out of time unless the test skips a LONG_WAIT.
LONG_WAIT = 300
_PATIENT_PACE = dict.fromkeys(("betting", "offer", "reveal"), LONG_WAIT)
_PATIENT_LIMITS = {"present_for": LONG_WAIT, "host_away_for": LONG_WAIT, "silent_for": 10**9}

# Nearly all of a start is imports, so servers are forked from a process that has made them.
_processes = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
_processes.set_forkserver_preload(
    ["pytest", "hazard.web.server", "uvicorn.protocols.websockets.auto", "anyio._backends._asyncio"]
)
_ids = count()


class Server:
    """`pace` and `limits` override the tests' usual ones. A `seed` fixes the box and the bots."""

    def __init__(self, db, limits=None, seed=None, cheating=False, nohup=False, url=None, **pace):
        self.db, self.port, self.process = Path(db), 0, None
        self.log = self.db.with_suffix(".log")
        self.settings = {
            "pace": QUICK | _PATIENT_PACE | pace,
            "limits": _PATIENT_LIMITS | (limits or {}),
            "ahead": 0,
            "seed": seed,
            "cheating": cheating,
            "nohup": nohup,
            "url": url,
        }

    def __enter__(self):
        self.start()
        fresh = httpx.Limits(keepalive_expiry=1)  # Or the server might close one as it was used.
        self.client = httpx.Client(base_url=self.url, timeout=30, limits=fresh, trust_env=False)
        return self

    def __exit__(self, *_):
        self.client.close()
        self.kill()

    def start(self):
        """Start, or start again on the same port."""
        self._line, far_end = _processes.Pipe()
        place = (far_end, self.db, self.port)
        self.process = _processes.Process(
            target=run_server.main, args=place, kwargs=self.settings, daemon=True
        )
        with far_end:
            self.process.start()
        try:
            self._line.recv()
        except EOFError:
            raise AssertionError(self.log.read_text()) from None
        banner = self.db.with_suffix(".out").read_bytes()
        self.port = int(re.search(rb"127\.0\.0\.1:(\d+)", banner)[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def kill(self):
        self.process.kill()
        self.process.join()
        self._line.close()

    def stop(self, how=signal.SIGTERM):
        """Send a signal, and give the exit status."""
        os.kill(self.process.pid, how)
        self.process.join(30)
        return self.process.exitcode

    def skip(self, seconds=LONG_WAIT):
        """Put the clock forward, for every table."""
        self._line.send(seconds)
        self._line.recv()
        self.settings["ahead"] += seconds

    def snapshot(self, table):
        with table.socket() as socket:
            return json.loads(socket.recv(30))

    def table(self, *names, **body):
        """Open a table, and seat these players with 1,000 each."""
        reply = self.client.post("/api/tables", json=body)
        assert reply.status_code == 201, reply.text
        table = Table(self, **reply.json())
        for name in names:
            assert table.sit(name).status_code == 201
        return table


class Table:
    def __init__(self, server, id, host_token):
        self.server, self.id, self.path = server, id, f"/api/tables/{id}"
        self.tokens = {"host": host_token}

    def request(self, method, path="", who=None, **options):
        headers = {"Authorization": f"Bearer {self.tokens.get(who, who)}"} if who else {}
        return self.server.client.request(method, self.path + path, headers=headers, **options)

    def sit(self, name, purse=1000):
        reply = self.request("POST", "/seats", json={"name": name, "purse": purse})
        if reply.status_code == 201:
            self.tokens[name] = reply.json()["token"]
        return reply

    def move(self, who, move, **body):
        return self.request(
            "POST", "/moves", who, json={"id": f"m{next(_ids)}", "move": move} | body
        )

    @contextmanager
    def throwing(self, who, move="throw"):
        """Throw, and go on without the answer, which comes only once the dice have landed."""
        body = json.dumps({"id": f"m{next(_ids)}", "move": move})
        headers = {"Authorization": f"Bearer {self.tokens[who]}"}
        with closing(HTTPConnection("127.0.0.1", self.server.port)) as line:
            line.request("POST", f"{self.path}/moves", body, headers)
            yield

    def play(self, *lines):
        """Make moves such as "Ann: stake 10", all of which must be accepted."""
        for line in lines:
            reply = self.move(*line.split(": ", 1))
            assert reply.status_code == 200, reply.text
        return reply.json()

    def state(self, who=None):
        return self.request("GET", who=who).json()

    def record(self):
        return self.request("GET", "/record").text

    def socket(self, after=None, **options):
        query = "" if after is None else f"?after={after}"
        url = f"ws://127.0.0.1:{self.server.port}{self.path}/events{query}"
        return connect(url, proxy=None, **options)


def restart(server, hours_later=0):
    """Kill a server outright and start it again, perhaps with its clock put forward."""
    server.kill()
    server.settings["ahead"] += hours_later * 3600
    server.start()
