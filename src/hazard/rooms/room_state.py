"""What is saved of a table besides its record, and the JSON that it is saved as."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from hazard.core.events import BoxPassed, Left, Thrown
from hazard.core.table import Table
from hazard.live.game import LiveGame
from hazard.live.timing import Clocks, Shake, TimedChange
from hazard.records.accounts import MONEY_EVENTS
from hazard.rooms.seat_tokens import Link, Seating
from hazard.rooms.store import StoredTable

STATE_FORMAT = 2

# These keys are on users' disks, so to rename a field is to make a new format.
_ROOM_KEYS = (
    "seq",
    "stale_before_seq",
    "turn_timer",
    "throwing",
    "rematch",
    "saved_at",
    "reopened",
    "money_seq",
    "odds_seq",
)
_SEATING_KEYS = ("hosts", "host_moved", "departed", "links")
_SHAKE_KEYS = ("secret", "pinned", "sealed", "caller", "lost", "missed", "benched")
_CLOCK_KEYS = (
    *("quiet_until", "asked_at", "turn_began", "offered_at", "held_until", "lands_at"),
    *("manner", "caster_absent", "throws", "hurrying", "started"),
)


@dataclass(frozen=True, slots=True, kw_only=True)
class RoomState:
    """What a room knows beyond its game. A move must have seen change `stale_before_seq`.

    `throwing` is the receipt of the request that waits for the dice to land. `reopened` counts the
    undos of a finished game. The winnings have stood since `money_seq`, and the odds since
    `odds_seq`, so that pages need not ask for them at every change.
    """

    seq: int = 0
    stale_before_seq: int = 0
    turn_timer: int
    throwing: str | None = None
    rematch: str | None = None
    seating: Seating = field(default_factory=Seating)
    saved_at: float = 0
    reopened: int = 0
    money_seq: int = 0
    odds_seq: int = 0

    def after(self, change: TimedChange, live: LiveGame, receipt: str | None) -> "RoomState":
        """The state that a change leads to, given the game before it and any move's receipt."""
        seq, seating = self.seq + 1, self.seating
        thrower = receipt if live.clocks.lands_at is None else self.throwing
        happened = set(map(type, change.events))
        if undone := change.undone_moves:
            seated = live.history.table_before(len(undone)).ledger.purses
            seating = seating.among(seated, by_undo=True)
        elif Left in happened:
            seating = seating.among(change.steps[-1].table.ledger.purses)
        bars = Thrown in happened or BoxPassed in happened
        repriced = change.steps and _priced(change.steps[-1].table) != _priced(live.table)
        return replace(
            self,
            seq=seq,
            stale_before_seq=seq if bars else self.stale_before_seq,
            throwing=None if change.clocks.lands_at is None else thrower,
            seating=seating,
            saved_at=live.clock(),
            reopened=self.reopened + bool(change.undone and live.match.finished),
            money_seq=seq if undone or happened & MONEY_EVENTS else self.money_seq,
            odds_seq=seq if undone or repriced else self.odds_seq,
        )


def _priced(table: Table) -> object:
    """All that a table's odds depend on."""
    return table.position, table.betting_open, table.side_bets


def dump_state(room: RoomState, clocks: Clocks) -> Mapping[str, object]:
    """A room's state and its game's clocks, ready for JSON, but for the live tokens."""
    shake = _fields(clocks.shake, _SHAKE_KEYS) if clocks.shake.secret else None
    return {
        "format": STATE_FORMAT,
        **_fields(room, _ROOM_KEYS),
        **_fields(room.seating, _SEATING_KEYS),
        "clocks": {**_fields(clocks, _CLOCK_KEYS), "shake": shake},
    }


def load_state(table: StoredTable) -> tuple[RoomState, Clocks]:
    """Read what `dump_state` wrote."""
    room, shake = {"money_seq": 0, "odds_seq": 0, **json.loads(table.state)}, Shake()
    if saved := room["clocks"]["shake"]:
        pinned = {int(seat): value for seat, value in saved["pinned"].items()}
        shake = Shake(**saved | {"pinned": pinned, "benched": tuple(saved["benched"])})
    seating = Seating(
        names=table.seats,
        hosts=None if room["hosts"] is None else tuple(room["hosts"]),
        host_moved=room["host_moved"],
        departed=room["departed"],
        links={name: Link(*link) for name, link in room["links"].items()},
    )
    clocks = Clocks(shake=shake, **{key: room["clocks"][key] for key in _CLOCK_KEYS})
    return RoomState(seating=seating, **{key: room[key] for key in _ROOM_KEYS}), clocks


def _fields(value: object, keys: tuple[str, ...]) -> dict[str, object]:
    return {key: getattr(value, key) for key in keys}
