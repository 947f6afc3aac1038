"""The JSON that a program can read, as key paths and their types, from a scripted scenario."""

import json
import re
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.released.names import route_of
from tests.released.running import hazard
from tests.web.serving import Table

EXAMPLES = Path(__file__).parents[2] / "examples"
PATIENCE = 20
# Keys that are data, such as a player's name or a main, are written as *.
_DATA = re.compile(r"\d+|[A-Z][a-z]+")
_TYPES = {
    dict: "object",
    list: "array",
    str: "string",
    int: "integer",
    float: "float",
    bool: "boolean",
    type(None): "null",
}
# The call of sum keeps Numba from compiling this.
_STRATEGY = "def plain(purse, unit, gain, memory):\n    return sum([unit]), 0\n"
_EVERY_EVENT = """
    Cat: buy 5; Ann: stake 7; Ann: undo; Ann: stake 10; Cat: out; Bob: cover 4; Bob: withdraw
    Bob: cover; Cat: offer 2 to 3 on win; Bob: take 1; Cat: offer 1 to 5 on next 7 11
    Cat: cancel 2; Ann: main 7; Ann: no-throw floor; Bob: call-dice; Ann: throw 2 3 money
    Ann: raise 4; Bob: cover
""", """
    Ann: throw 1 4
    Ann: stake 10; Bob: cover; Ann: main 7; Ann: throw 3 4
    Ann: stake 10; Bob: cover; Ann: main 7; Ann: throw 5 6
    Ann: stake 10; Bob: cover; Ann: main 7; Ann: throw 1 1
    Ann: pass; Cat: leave
"""  # fmt: skip


class Shapes:
    """Every type that has been seen at each path."""

    def __init__(self):
        self._types = defaultdict(set)

    def facts(self):
        return ((path, " or ".join(sorted(types))) for path, types in self._types.items())

    def add(self, source, value, path=""):
        self._types[f"json {source} {path or '.'}"].add(_TYPES[type(value)])
        if isinstance(value, dict):
            for key, each in value.items():
                if source.startswith("socket") and (path, key) == ("", "state"):
                    self._types[f"json {source} .state"].add(_TYPES[type(each)])
                    self.add("socket-state", each)
                else:
                    self.add(source, each, f"{path}.{'*' if _DATA.fullmatch(key) else key}")
        elif path in (".log", ".events"):
            for event in value:
                self._types[f"json {source} {path}[]"].add("event")
                self.add(f"event {event['kind']}", event)
        elif isinstance(value, list):
            for each in value:
                self.add(source, each, f"{path}[]")

    def reply(self, reply):
        reply.read()
        source = f"{reply.request.method} {route_of(reply.url.path)} {reply.status_code}"
        if reply.headers["content-type"] == "application/json":
            self.add(source if reply.is_success else "refusal", reply.json())
        else:
            self.add(source, reply.text)

    def hear(self, socket, wanted):
        """Take in messages, up to the first for which `wanted` is true."""
        while True:
            message = json.loads(socket.recv(PATIENCE))
            self.add(f"socket {message['type']}", message)
            if wanted(message):
                return message

    def say(self, socket, *messages):
        """Send messages that must be accepted, and take in all that has come."""
        for message in (*messages, {"type": "ping"}):
            socket.send(json.dumps(message))
        assert self.hear(socket, lambda m: m["type"] in ("pong", "error"))["type"] == "pong"


def of_commands(folder):
    shapes, strategy = Shapes(), folder / "strategy.py"
    strategy.write_text(_STRATEGY)
    (folder / "empty.hazard").write_text("hazard 1\n")
    (folder / "few.csv").write_text("1,1\n")
    games = Path(__file__).with_name("799acb6")
    trials = ["--trials", 5, "--rounds", 5, "--seed", 1, "--goal", 3000, "--set", "box_fee=0"]
    trials += ["--strategy", f"{strategy}:plain"]
    for command, *runs in (
        ("rules", []),
        ("replay", [games / "friday.hazard"], [folder / "empty.hazard"]),
        ("verify", [EXAMPLES / "shaken.hazard"], [games / "shaken.hazard"]),
        ("odds", [], ["--explain"], ["--explain", "--rules", "tavern"]),
        ("odds --compare", []),
        ("review", [games / "friday.hazard"]),
        ("hand", [], ["--rules", "tavern"]),
        ("ruin --purse 3 --goal 8", ["--stake", 1], ["--stake", 1, "--rules", "tavern"]),
        ("ruin --best --purse 3 --goal 8", [], ["--rules", "tavern"]),
        ("simulate", trials),
        ("check-dice", [EXAMPLES / "wolf.csv"], [folder / "few.csv"]),
    ):
        for arguments in runs:
            output = json.loads(hazard(*command.split(), *arguments, "--json"))
            shapes.add(f"hazard {command.partition(' --purse')[0]}", output)
    compared = json.loads(
        hazard("simulate", *trials, f"--strategy={strategy}:plain,main=5", "--json")
    )
    for each in compared["strategies"].values():
        shapes.add("hazard simulate compared", compared | {"strategies": {"1": each}})
    return shapes.facts()


def of_server(server):
    """The server must hold dice in the air until they are called, and be brief with secrets."""
    shapes = Shapes()
    server.client.event_hooks = {"response": [shapes.reply]}
    for path in ("choices", "rules", "rules?rules=tavern", "odds", "odds?rules=tavern"):
        server.client.get(f"/api/{path}").raise_for_status()
    server.client.get("/api/odds/trial?rounds=10&seed=1").raise_for_status()
    for scene in (_real_dice, _thrown_main, _timer, _shaken_dice, _challenge):
        scene(server, shapes)
    return shapes.facts()


def _look(table, *paths):
    for path in ("", *paths):
        table.request("GET", path, "Ann").raise_for_status()


def _challenge(server, shapes):
    server.client.get("/api/challenges").raise_for_status()
    opened = server.client.post("/api/challenges/1").json()
    table = Table(server, opened["id"], opened["host_token"])
    table.sit("Ann", 20)
    table.play("Ann: stake 2")
    _look(table, "/review")


def _real_dice(server, shapes):
    table = server.table(dice="real", turns=9, set={"outs_to_pass": 2, "mains": [6, 7]})
    with table.socket() as socket:
        shapes.say(socket)
        table.state()
        for name in ("Ann", "Bob", "Cat"):
            table.sit(name)
        shapes.say(socket, {"type": "hello", "tokens": [table.tokens["Ann"], "unknown"]})
        for script in _EVERY_EVENT:
            for line in re.split(r"[;\n]", script.strip()):
                table.play(line.strip())
                _look(table)
                shapes.say(socket)
            _look(
                table,
                "/odds",
                "/winnings",
                "/record",
                "/review",
                "/share",
                "/terms?on=win",
                "/preview?move=end",
            )
        assert table.move("Ann", "main 7").status_code == 409
        table.sit("Dan")
        code = table.request("POST", "/links", "Dan").json()["code"]
        table.tokens["Dan"] = table.request("POST", "/claims", json={"code": code}).json()["token"]
        table.play("Bob: stake 10", "Dan: cover", "Bob: main 7", "Bob: throw 1 2")
        table.request("PATCH", "", "host", json={"turn_timer": 0}).raise_for_status()
        table.request("POST", "/end", "host").raise_for_status()
        _look(table, "/winnings")
        table.request("POST", "/rematch", "Ann").raise_for_status()
        _look(table)
        socket.send("{}")
        shapes.hear(socket, lambda message: message["type"] == "error")


def _thrown_main(server, shapes):
    table = server.table("Ann", "Bob", rules="tavern", dice="real", target=5000)
    with table.socket() as socket:
        shapes.say(socket)
        table.play("Ann: stake 10", "Bob: in")
        _look(table)
        shapes.say(socket)
    table = server.table("Ann", "Bob", rules="gamester", dice="real", set={"missed_main": "out"})
    table.play("Ann: stake 10", "Bob: cover", "Ann: throw 1 1", "Ann: leave", "Bob: leave")
    table.state()


def _timer(server, shapes):
    table = server.table("Ann", "Bob", turn_timer=600)
    with table.socket() as socket:
        shapes.say(socket)
        table.play("Ann: stake 10")
        _look(table)
        table.play("Ann: withdraw")
        table.request("POST", "/bots", "host", json={"character": "cautious"}).raise_for_status()
        _look(table)
        table.request("PATCH", "", "host", json={"turn_timer": 1}).raise_for_status()
        shapes.hear(socket, lambda m: any(e["kind"] == "timed-out" for e in m.get("events", ())))
        table.request("POST", "/end", "host").raise_for_status()


def _shaken_dice(server, shapes):
    """Two throws are called, one lacks a secret, and the fourth stands."""
    table = server.table("Ann", "Bob", dice="shaken", turn_timer=0)
    table.play("Ann: stake 10", "Bob: cover", "Ann: main 7")
    with table.socket() as socket, ThreadPoolExecutor() as pool:
        shapes.say(socket, {"type": "hello", "tokens": [table.tokens["Ann"]]}, {"type": "withdraw"})
        for attempt, caller in enumerate(("Bob", "Ann", None, None), start=1):
            if attempt == 3:
                pledge = {"attempt": attempt, "seat": 0, "value": "0" * 64}
                shapes.say(socket, {"type": "commit"} | pledge, {"type": "reveal"} | pledge)
            throw = pool.submit(table.play, "Ann: throw")
            if caller:
                shapes.hear(socket, lambda m: m["type"] == "change" and m["state"]["lands_at"])
                _look(table)
                table.play(f"{caller}: call-dice")
            shapes.hear(socket, lambda message: "proof" in message)
            throw.result()
            _look(table, f"/proofs/{attempt}")
