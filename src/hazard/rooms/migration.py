"""Bringing a table that an earlier release saved up to date."""

import json
from dataclasses import replace

from hazard.match.actions import Answer
from hazard.match.match import Match
from hazard.match.turns import asked, undecided
from hazard.rooms.room_state import STATE_FORMAT
from hazard.rooms.store import StoredTable


def migrated(table: StoredTable) -> StoredTable:
    """A table whose state is in today's format.

    The first format had no number, gained keys as it went, and kept the faders' answers, which now
    belong in the record. They are saved there along with the next change.
    """
    room, history = json.loads(table.state), table.history
    if room.get("format") == STATE_FORMAT:
        return table
    flow, has_begun = room.pop("flow"), bool(history.rounds or history.table.bets.stakes)
    clocks = {"throws": 0, "hurrying": False, "offered_at": 0, "held_until": 0, "shake": None}
    seating: dict[str, object] = {"hosts": None, "host_moved": False, "departed": {}, "links": {}}
    room = {"saved_at": flow["turn_began"], "reopened": 0, **seating, **room}
    room["stale_before_seq"] = room.pop("barrier")
    room |= {"format": STATE_FORMAT, "clocks": {**clocks, "started": has_begun, **flow}}
    match = Match(history)
    answered = [name for name in undecided(match) if name in flow["answered"]]
    declined = [name for name in asked(match) if name in flow.get("declined", ())]
    notes = [Answer(n, n in flow["inside"]).note() for n in dict.fromkeys(answered + declined)]
    for note in notes:
        history.enter(note)
    return replace(table, state=json.dumps(room), unsaved=notes)
