"""Rooms in this process, with a clock that the test turns and a store in memory."""

import asyncio
import json
from contextlib import AsyncExitStack
from dataclasses import replace
from itertools import count

import pytest

from hazard import HazardError
from hazard.records.setup import Setup
from hazard.rooms.errors import StorageError
from hazard.rooms.limits import PACE, Limits
from hazard.rooms.requests import MoveRequest
from hazard.rooms.service import Service
from hazard.rooms.steps import finished
from hazard.rooms.store import StoredTable, replay

BETS = ("Ann: stake 10", "Bob: cover 10", "Ann: main 7")
_ids = count()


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


class World:
    """A service, driven from plain test code. Time passes only in `wait`."""

    def __init__(self, limits=None, **pace):
        self.loop, self.clock, self.store = asyncio.new_event_loop(), FakeClock(), MemoryStore()
        self._settings = (replace(PACE, **pace), Limits(**limits or {}))
        self.service = Service(self.store, self.clock, *self._settings)
        self.pages = []

    def close(self):
        for page in list(self.pages):
            page.close()
        self.service.close()
        self.settle()
        self.loop.close()

    def restart(self, seconds_later=0):
        """Lose everything but the store, as a killed server would."""
        for page in list(self.pages):
            page.close()
        self.service.close()
        self.settle()
        self.clock.time += seconds_later
        self.service = Service(self.store, self.clock, *self._settings)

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

    def table(self, *names, rules="english", house=None, turn_timer=45, **setup):
        """Open a table, and seat these players with 1,000 each."""
        setup = Setup(**{"buy_in": 1000} | setup)
        opened = self.run(self.service.open_table(rules, house or {}, setup, turn_timer, "here"))
        table = Table(self, opened["id"], {"host": opened["host_token"]})
        for name in names:
            table.sit(name)
        return table


class Table:
    def __init__(self, world, id, tokens):
        self.world, self.id, self.tokens = world, id, tokens

    def ask(self, use_case, *arguments, **options):
        return self.world.run(getattr(self.world.service, use_case)(self.id, *arguments, **options))

    def sit(self, name, **options):
        self.tokens[name] = self.ask("sit", name, **options)["token"]
        return self.tokens[name]

    def request(self, who, words, id=None, **options):
        asked = MoveRequest(next(_ids) if id is None else id, words, **options)
        return self.world.service.move(self.id, self.tokens.get(who, who), asked)

    def move(self, who, words, **options):
        return self.world.run(self.request(who, words, **options))

    def play(self, *lines):
        return [self.move(*line.split(": ", 1)) for line in lines][-1]

    def state(self, who=None):
        return self.ask("table", self.tokens.get(who, who))

    def seat(self, name):
        return next(seat for seat in self.state()["seats"] if seat["name"] == name)

    def record(self):
        return finished(self.ask("record", "here"))

    def page(self, *names, after=None, client="here"):
        """A follower who holds these seats. With none, it says no hello."""
        page = Page(self, after, client)
        if names:
            page.say("hello", [self.tokens[name] for name in names])
        return page


class Page:
    def __init__(self, table, after, client):
        self.world, self._stack = table.world, AsyncExitStack()
        following = self.world.service.follow(table.id, after, client)
        self.connection = self.world.run(self._stack.enter_async_context(following))
        self.world.pages.append(self)

    def say(self, kind, *arguments, **options):
        async def saying():
            getattr(self.connection, kind)(*arguments, **options)

        self.world.run(saying())

    def heard(self, kind=None):
        """The messages that have come since it was last asked."""
        queue = self.connection.listener.queue
        messages = [json.loads(queue.get_nowait()) for _ in range(queue.qsize())]
        return [message for message in messages if kind in (None, message["type"])]

    def moves(self):
        return [move for change in self.heard("change") for move in change["moves"]]

    def calls(self):
        return [each["call"] for change in self.heard("change") for each in change["calls"]]

    @property
    def dropped(self):
        return self.connection.listener.dropped.is_set()

    def close(self):
        self.world.pages.remove(self)
        self.world.run(self._stack.aclose())


def refusal(request, *arguments, **options):
    """The code with which a request is refused."""
    with pytest.raises(HazardError) as refused:
        request(*arguments, **options)
    return refused.value.code
