"""A real server in its own process, on loopback, and a small client for it."""

import json
import re
import subprocess
import sys
from itertools import count
from pathlib import Path

import httpx
from websockets.sync.client import connect

QUICK = {"bot": 0.02, "bot_throw": 0.05, "result": 0.02, "air": 0.05, "betting": 5}
_ROOT = Path(__file__).parents[2]
_ids = count()


class Server:
    """`pace` and `limits` override the product's."""

    def __init__(self, db, quick=True, limits=None, cheating=False, url=None, **pace):
        self.db, self.port, self.process = Path(db), 0, None
        self.log = self.db.with_suffix(".log")
        self.settings = {
            "pace": (QUICK if quick else {}) | pace,
            "limits": limits or {},
            "hours_later": 0,
            "cheating": cheating,
            "url": url,
        }

    def __enter__(self):
        self.start()
        self.client = httpx.Client(base_url=self.url, timeout=30, trust_env=False)
        return self

    def __exit__(self, *_):
        self.client.close()
        self.kill()

    def start(self):
        """Start, or start again on the same port."""
        settings = json.dumps({"db": str(self.db), "port": self.port} | self.settings)
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "tests.web.run_server", settings],
                cwd=_ROOT,
                stdout=subprocess.PIPE,
                stderr=log,
            )
        found = re.search(rb"127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert found, self.log.read_text()
        self.port = int(found[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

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
    server.settings["hours_later"] += hours_later
    server.start()
