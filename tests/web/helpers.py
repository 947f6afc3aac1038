"""Waiting, listening and playing on, for tests that must not depend on the machine's speed."""

import json
import sqlite3
import time
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from hazard import Game

PATIENCE = 20
BETS = ("Ann: stake 10", "Bob: cover 10", "Ann: main 7")


def until(condition):
    """Poll for a true value, and give it."""
    give_up = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.02)
    return value


def refused(reply):
    """The status and code of a refusal, which must have the API's one shape."""
    assert reply.json().keys() == {"code", "message"}, reply.text
    return reply.status_code, reply.json()["code"]


def hear(socket, kind=None):
    """The next message, or the next of this type."""
    for _ in range(1000):
        message = json.loads(socket.recv(PATIENCE))
        if kind in (None, message["type"]):
            return message
    raise AssertionError(f"no {kind} came")


def hello(socket, *tokens):
    socket.send(json.dumps({"type": "hello", "tokens": tokens}))
    return hear(socket, "presence")


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        hear(socket, "nothing of this type")
    return closed.value.rcvd.code


def present(table):
    return [seat["name"] for seat in table.state()["seats"] if seat["present"]]


def lasting(table, who=None):
    """The state, without what depends on the moment of asking."""
    state = table.state(who)
    seats = [(seat["name"], seat["purse"], seat["bot"]) for seat in state["seats"]]
    return state | {"seats": seats, "now": None, "awaited": None, "countdown": None}


def next_move(state):
    """A player and a move that keep a game between Ann and Bob going, under English rules."""
    caster = state["caster"]
    kinds = {bet["kind"] for bet in state["bets"]}
    if "stake" not in kinds:
        return caster, "stake 2"
    if "cover" not in kinds:
        return {"Ann": "Bob", "Bob": "Ann"}[caster], "cover 2"
    return caster, "throw" if state["main"] else "main 7"


def assert_replays(table):
    game, state = Game.from_record(table.record()), table.state()
    assert (game.purses, game.on_table, game.house, game.caster) == tuple(
        state[key] for key in ("purses", "on_table", "house", "caster")
    )


def database(path):
    return closing(sqlite3.connect(path, timeout=PATIENCE, isolation_level=None))
