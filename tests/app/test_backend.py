"""The app's Python, on this Python, with a database in memory."""

import asyncio
import json
from datetime import date
from pathlib import Path

import pytest

from hazard import Game
from hazard.app.backend import Backend

RELEASED = Path(__file__).parents[1] / "released/799acb6"
FORMAT_1 = Path(__file__).with_name("format-1.json")


class Rows:
    def __init__(self, rows=()):
        self.rows = {(table, kind, number): value for table, kind, number, value in rows}

    async def write(self, rows):
        self.rows |= Rows(json.loads(rows)).rows
        return '{"rows": []}'

    async def read(self, *key):
        return json.dumps({"rows": [self.rows[k] for k in sorted(self.rows) if k[:2] == key]})

    async def remove(self, table):
        self.rows = {key: value for key, value in self.rows.items() if key[0] != table}
        return '{"rows": []}'


def run(scene, rows=None):
    async def running():
        backend = Backend(rows or Rows(), print)

        async def ask(method, path, body=None, token=""):
            reply = json.loads(await backend.request(method, path, json.dumps(body or {}), token))
            return reply["status"] < 300, reply["text"]

        try:
            return await scene(backend, ask)
        finally:
            backend.lobby.close()

    return asyncio.run(running())


async def evening(_, ask):
    """Every route that the app has, and the replies that hold no secret or time."""
    heard = {}
    for path in (
        "choices",
        "rules?set=mains=6,7",
        "odds?dice=langrets",
        "odds/trial?rounds=20&seed=1",
        f"challenges?day={date.today()}",
        "rules?rules=x",
    ):
        heard[path] = await ask("GET", f"/api/{path}")
    body = {"dice": "real", "set": {"box_fee": 0}, "purse": 90, "target": 400, "turn_timer": 0}
    opened = json.loads((await ask("POST", "/api/tables", body))[1])
    table, host = f"/api/tables/{opened['id']}", opened["host_token"]
    seats = {n: json.loads((await ask("POST", f"{table}/seats", {"name": n}))[1]) for n in "AB"}
    for line in (
        "A: stake 10",
        "B: cover",
        "A: main 7",
        "A: throw 1 1",
        "A: stake 999",
        "A: stake 5",
    ):
        move = {"id": line, "move": line[3:]}
        heard[line] = await ask("POST", f"{table}/moves", move, seats[line[0]]["token"])
    for path in (
        "odds",
        "terms?on=next&totals=4&totals=5&near=9",
        "preview?move=end",
        "winnings",
        "review",
        "record",
    ):
        heard[f"table/{path}"] = await ask("GET", f"{table}/{path}")
    for path in ("bots", "end"):
        heard[path] = await ask("POST", f"{table}/{path}", None, host)
    heard["rematch"] = (await ask("POST", f"{table}/rematch", None, host))[0], "{}"
    return {
        key: (ok, json.loads(text) if text[0] == "{" else text) for key, (ok, text) in heard.items()
    }


def test_the_app_answers_as_the_server_does(server):
    async def ask(method, path, body=None, token=""):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        reply = server.client.request(method, path, json=body, headers=headers)
        return reply.is_success, reply.text

    served = asyncio.run(evening(None, ask))
    assert run(evening) == served
    assert [key for key, (ok, _) in served.items() if not ok] == ["rules?rules=x", "A: stake 999"]


def test_what_needs_a_server_says_so_and_no_table_has_a_timer():
    async def scene(_, ask):
        table = f"/api/tables/{json.loads((await ask('POST', '/api/tables'))[1])['id']}"
        refused = [
            await ask("GET", f"{table}/share"),
            await ask("POST", "/api/tables", {"dice": "shaken"}),
        ]
        assert [json.loads(text)["code"] for _, text in refused] == ["needs-server"] * 2
        assert json.loads((await ask("GET", table))[1])["turn_timer"] == 0

    run(scene)


@pytest.mark.parametrize("name", ["friday.hazard", "shaken.hazard"])
def test_a_released_record_opens_with_its_purses_and_needs_no_server(name):
    async def scene(backend, ask):
        reply = json.loads(await backend.open_record((RELEASED / name).read_bytes(), name))
        return json.loads((await ask("GET", f"/api/tables/{json.loads(reply['text'])['id']}"))[1])

    state = run(scene)
    assert state["purses"] == Game.load(RELEASED / name).purses
    assert state["about"]["dice"] != "shaken"


def test_a_torn_record_opens_without_its_last_line_and_says_so():
    game = Game("english", {"Ann": 300, "Bob": 300})
    torn = game.record().encode() + b"Ann: stake 25"
    rows = Rows()

    async def scene(backend, ask):
        told = json.loads(json.loads(await backend.review_record(torn, "torn.hazard"))["text"])
        assert not rows.rows  # A game that is only looked at leaves no table behind.
        reply = json.loads(json.loads(await backend.open_record(torn, "torn.hazard"))["text"])
        return told["notices"], json.loads((await ask("GET", f"/api/tables/{reply['id']}"))[1])

    (notice,), state = run(scene, rows)
    assert (state["purses"], '"Ann: stake 25" is left out' in notice) == (game.purses, True)


def test_rows_of_format_1_open():
    rows = json.loads(FORMAT_1.read_text(encoding="utf-8"))

    async def scene(_, ask):
        return json.loads((await ask("GET", f"/api/tables/{rows[0][0]}"))[1])

    state = run(scene, Rows(rows))
    assert [state["purses"][name] for name in "AB"] == [75, 100]
    assert state["rematch"] == rows[-1][0]
