"""Rooms in this process, with a clock that the test turns and a store in memory."""

import asyncio
import json
from collections.abc import Generator
from dataclasses import replace
from itertools import count

import pytest

from hazard import HazardError, Rules
from hazard.match.new_game import empty_table
from hazard.records.settings import with_value
from hazard.records.setup import Setup
from hazard.rooms.connection import follow
from hazard.rooms.errors import StorageError
from hazard.rooms.limits import PACE, Limits
from hazard.rooms.lobby import Lobby
from hazard.rooms.replies.encoding import to_json
from hazard.rooms.routes import ROUTES
from hazard.rooms.seat_tokens import Seating
from hazard.rooms.steps import finished
from hazard.rooms.store import StoredTable, replay
from hazard.rooms.tables import open_game

BETS = ("Ann: stake 10", "Bob: cover 10", "Ann: main 7")
_ids = count()
_ROUTES = {route.use_case.__name__: route for route in ROUTES}


class Timer:
    def __init__(self, clock, at, callback):
        self.clock, self.at, self.callback = clock, at, callback

    def cancel(self):
        if self in self.clock.timers:
            self.clock.timers.remove(self)


class FakeClock:
    def __init__(self):
        self.time, self.timers = 1_000_000.0, []

    def now(self):
        return self.time

    monotonic = now

    def call_later(self, delay, callback):
        self.timers.append(Timer(self, self.time + delay, callback))
        return self.timers[-1]


class MemoryStore:
    """Keeps only text, as a disk would. Writes fail while `full`, and wait for `writable`."""

    def __init__(self):
        self.tables, self.outcomes = {}, {}
        self.full, self.failures = False, 0
        self.writable = asyncio.Event()
        self.writable.set()

    async def create(self, table):
        await self._write()
        self._add(table)

    async def update(self, update):
        await self._write()
        table = self.tables[update.table_id]
        table["updates"].append((update.undone, update.lines))
        table["state"] = update.state
        table["seats"] = table["seats"] if update.seats is None else dict(update.seats)
        for receipt, outcome in update.outcomes.items():
            self.outcomes[update.table_id, receipt] = outcome
        if update.rematch:
            self._add(update.rematch)

    async def remember(self, table_id, receipt, outcome):
        await self._write()
        self.outcomes[table_id, receipt] = outcome

    async def forget_refusals(self, table_id, but, beyond):
        """The real store's test covers this."""

    async def recall(self, table_id, receipt):
        return self.outcomes.get((table_id, receipt))

    async def load(self, table_id):
        if (table := self.tables.get(table_id)) is None:
            return None
        receipts = [receipt for at, receipt in self.outcomes if at == table_id]
        history = finished(replay(table["record"], table["updates"]))
        return StoredTable(
            table_id, table["host"], history, table["state"], dict(table["seats"]), receipts
        )

    def _add(self, table):
        saved = {"host": table.host_key, "record": table.history.record(), "updates": []}
        self.tables[table.id] = saved | {"state": table.state, "seats": dict(table.seats)}

    async def _write(self):
        await self.writable.wait()
        if self.full:
            self.failures += 1
            raise StorageError("storage", "the disk is full")


async def request(lobby, use_case, *arguments, token=None, **values):
    """A route's JSON. The `arguments` are its token, if it needs one, and then its inputs."""
    route = _ROUTES[use_case]
    if "key" in route.parameters and route.parameters["key"].default is not None:
        token, *arguments = arguments
    if "invite" in route.parameters:
        values["invite"] = lambda page: {"url": page}
    values |= zip(route.inputs, arguments, strict=False)
    reply = await route.answer(lobby, "here", token, values)
    reply = finished(reply) if isinstance(reply, Generator) else reply
    return json.loads(to_json(reply() if callable(reply) else reply))


class World:
    """A lobby, driven from plain test code. Time passes only in `wait`."""

    def __init__(self, limits=None, **pace):
        self.loop, self.clock, self.store = asyncio.new_event_loop(), FakeClock(), MemoryStore()
        self._settings = (replace(PACE, **pace), Limits(**limits or {}))
        self.lobby = Lobby(self.store, self.clock, *self._settings)
        self.pages = []

    def close(self):
        self._stop()
        self.loop.close()

    def _stop(self):
        for page in self.pages:
            page.leave()
        self.lobby.close()
        self.settle()
        for page in self.pages:
            page.following.exception()

    def restart(self, seconds_later=0):
        """Lose everything but the store, as a killed server would."""
        self._stop()
        self.clock.time += seconds_later
        self.lobby = Lobby(self.store, self.clock, *self._settings)

    def settle(self):
        """Run everything that is not waiting for the clock."""

        async def turns():
            for _ in range(12):
                await asyncio.sleep(0)

        self.loop.run_until_complete(turns())

    def start(self, request):
        task = self.loop.create_task(request)
        self.settle()
        return task

    def run(self, request):
        """A request's reply, letting time pass if it must wait for dice to land."""
        task = self.start(request)
        for _ in range(100):
            if task.done():
                return task.result()
            self.wait(0.25)
        raise AssertionError("the request was never answered")

    def wait(self, seconds):
        clock, until = self.clock, self.clock.time + seconds
        while (timer := min(clock.timers, key=lambda each: each.at)).at <= until:
            clock.time = max(clock.time, timer.at)
            timer.cancel()
            self.loop.call_soon(timer.callback)
            self.settle()
        clock.time = until

    def ask(self, use_case, *arguments, **values):
        return self.run(request(self.lobby, use_case, *arguments, **values))

    def table(self, *names, rules="english", house=None, turn_timer=45, **setup):
        """Open a table, and seat these players with 1,000 each."""
        setup = Setup(**{"buy_in": 1000} | setup)
        rules = Rules.named(rules)
        for key, value in (house or {}).items():
            rules = with_value(rules, key, value)
        opened = self.run(open_game(self.lobby, empty_table(rules, setup), turn_timer, Seating()))
        table = Table(self, opened["id"], {"host": opened["host_token"]})
        for name in names:
            table.sit(name)
        return table


class Table:
    def __init__(self, world, id, tokens):
        self.world, self.id, self.tokens = world, id, tokens

    def ask(self, use_case, *arguments, **options):
        return self.world.ask(use_case, *arguments, table_id=self.id, **options)

    def sit(self, name, **options):
        self.tokens[name] = self.ask("sit", name, **options)["token"]
        return self.tokens[name]

    def request(self, who, words, id=None, **options):
        options |= {"table_id": self.id, "id": next(_ids) if id is None else id, "move": words}
        return request(self.world.lobby, "make_move", self.tokens.get(who, who), **options)

    def move(self, who, words, **options):
        return self.world.run(self.request(who, words, **options))

    def play(self, *lines):
        return [self.move(*line.split(": ", 1)) for line in lines][-1]

    def state(self, who=None):
        return self.ask("table", token=self.tokens.get(who, who))

    def seat(self, name):
        return next(seat for seat in self.state()["seats"] if seat["name"] == name)

    def record(self):
        return self.ask("record")

    def page(self, *names, after=None, client="here"):
        """A follower who holds these seats. With none, it says no hello."""
        page = Page(self, after, client)
        if names:
            page.say("hello", tokens=[self.tokens[name] for name in names])
        return page


class Page:
    def __init__(self, table, after, client):
        self.world, self._said, self._heard = table.world, asyncio.Queue(), []
        self.is_reading = asyncio.Event()
        self.is_reading.set()
        self.following = self.world.start(
            follow(self.world.lobby, table.id, after, client, self._saying(), self._hear)
        )
        if self.following.done():
            self.following.result()
        self.world.pages.append(self)

    async def _saying(self):
        while message := await self._said.get():
            yield message

    async def _hear(self, text):
        await self.is_reading.wait()
        self._heard.append(text)

    def say(self, kind, **message):
        self._said.put_nowait({"type": kind, **message})
        self.world.settle()

    def heard(self, kind=None):
        """The messages that have come since it was last asked."""
        messages, self._heard = map(json.loads, self._heard), []
        return [message for message in messages if kind in (None, message["type"])]

    def moves(self):
        return [move for change in self.heard("change") for move in change["moves"]]

    def calls(self):
        return [each["call"] for change in self.heard("change") for each in change["calls"]]

    @property
    def dropped(self):
        return self.following.done()

    def leave(self):
        self._said.put_nowait(None)

    def close(self):
        self.leave()
        self.world.settle()
        self.following.result()


def refusal(request, *arguments, **options):
    """The code with which a request is refused."""
    with pytest.raises(HazardError) as refused:
        request(*arguments, **options)
    return refused.value.code
