"""The real server, with a test's pace, limits, clock and luck. It runs in a process of its own."""

import asyncio
import os
import signal
import time
from dataclasses import replace
from threading import Thread

from hazard.rooms.limits import PACE, Limits, Rate
from hazard.web import server
from hazard.web.names import OwnNames
from tests.web.luck import fix_luck

# Stands for this computer's name on a network, although the tests listen only on loopback.
LAN_HOST = "parlour.test"


class SkippingClock:
    """The real time, which jumps by each number of seconds that comes down `line`."""

    monotonic = staticmethod(time.monotonic)

    def __init__(self, line, ahead):
        self.line, self.ahead, self.timers, self.loop = line, ahead, set(), None

    def now(self):
        return time.time() + self.ahead

    def call_later(self, delay, callback):
        if not self.loop:  # The lobby has started.
            self.loop = asyncio.get_running_loop()
            self.line.send("ready")
            Thread(target=self._listen, daemon=True).start()
        return _Timer(self, self.now() + delay, callback)

    def _listen(self):
        try:
            while True:
                self.loop.call_soon_threadsafe(self._skip, self.line.recv())
        except (EOFError, OSError):
            os._exit(1)  # The tests are gone.

    def _skip(self, seconds):
        self.ahead += seconds
        for timer in list(self.timers):
            timer.cancel()
            timer.start()
        self.line.send("done")


class _Timer:
    def __init__(self, clock, due, callback):
        self.clock, self.due, self.callback = clock, due, callback
        self.start()

    def start(self):
        self.clock.timers.add(self)
        self.handle = self.clock.loop.call_later(self.due - self.clock.now(), self._ring)

    def cancel(self):
        self.clock.timers.discard(self)
        self.handle.cancel()

    def _ring(self):
        self.cancel()
        self.callback()


def main(line, db, port, *, pace, limits, ahead, seed, cheating, nohup, url):
    for stream, suffix, mode in ((1, ".out", "w"), (2, ".log", "a")):
        with db.with_suffix(suffix).open(mode) as file:
            os.dup2(file.fileno(), stream)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_IGN if nohup else signal.SIG_DFL)
    server.Clock = lambda: SkippingClock(line, ahead)
    include = OwnNames.include
    OwnNames.include = lambda names, host: host.startswith(f"{LAN_HOST}:") or include(names, host)
    if seed is not None:
        fix_luck(seed)
    if cheating:
        from tests.browser import cheats

        cheats.install()
    rates = {key: Rate(*value) for key, value in limits.items() if isinstance(value, list)}
    server.serve(db, "127.0.0.1", port, replace(PACE, **pace), Limits(**limits | rates), url)
