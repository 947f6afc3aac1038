"""The real server, with a test's pace, limits and clock. Its one argument is JSON."""

import json
import sys
import time
from dataclasses import replace
from pathlib import Path

from hazard.rooms.clock import Clock
from hazard.rooms.limits import PACE, Limits, Rate
from hazard.web.names import OwnNames
from hazard.web.server import serve

# Stands for this computer's name on a network, although the tests listen only on loopback.
LAN_HOST = "parlour.test"


def main(db, port, pace, limits, hours_later, cheating, url):
    Clock.now = staticmethod(lambda: time.time() + hours_later * 3600)
    include = OwnNames.include
    OwnNames.include = lambda names, host: host.startswith(f"{LAN_HOST}:") or include(names, host)
    if cheating:
        from tests.browser import cheats

        cheats.install()
    rates = {key: Rate(*value) for key, value in limits.items() if isinstance(value, list)}
    serve(Path(db), "127.0.0.1", port, replace(PACE, **pace), Limits(**limits | rates), url)


if __name__ == "__main__":
    main(**json.loads(sys.argv[1]))
