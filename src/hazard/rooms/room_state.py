"""What is saved of a table besides its record, and the JSON that it is saved as."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from hazard.core.events import BoxPassed, Left, Thrown
from hazard.live.flow import Change, Flow, Shake, Tap
from hazard.live.game import LiveGame
from hazard.rooms.seating import Link, Seating
from hazard.rooms.store import StoredTable


@dataclass(frozen=True, slots=True, kw_only=True)
class RoomState:
    """What a room knows beyond its game. A move that has not seen change `barrier` is stale.

    `throwing` is the receipt of the request that waits for the dice to land. `reopened` counts the
    undos of a finished game.
    """

    seq: int = 0
    barrier: int = 0
    turn_timer: int
    throwing: str | None = None
    rematch: str | None = None
    seating: Seating = field(default_factory=Seating)
    saved_at: float = 0
    reopened: int = 0

    def after(self, change: Change, now: float, live: LiveGame) -> "RoomState":
        """The state that a change leads to, given the game before it."""
        seq, seating = self.seq + 1, self.seating
        happened = set(map(type, change.events))
        if change.undone:
            seated = live.history.table_before(len(change.undone)).ledger.purses
            seating = seating.among(seated, by_undo=True)
        elif Left in happened:
            seating = seating.among(change.steps[-1].table.ledger.purses)
        bars = Thrown in happened or BoxPassed in happened
        return replace(
            self,
            seq=seq,
            barrier=seq if bars else self.barrier,
            throwing=None if change.flow.lands_at is None else self.throwing,
            seating=seating,
            saved_at=now,
            reopened=self.reopened + bool(change.undone and live.finished),
        )


def dump_state(room: RoomState, flow: Flow) -> Mapping[str, object]:
    """A room's state and its game's flow, ready for JSON, but for the live tokens.

    These keys are on users' disks.
    """
    shake = flow.shake
    shake_json = {
        "secret": shake.secret,
        "pinned": shake.pinned,
        "sealed": shake.sealed,
        "caller": shake.caller,
        "lost": shake.lost,
        "missed": shake.missed,
        "benched": shake.benched,
    }
    flow_json = {
        "quiet_until": flow.quiet_until,
        "asked_at": flow.asked_at,
        "turn_began": flow.turn_began,
        "answered": flow.answered,
        "inside": flow.inside,
        "lands_at": flow.lands_at,
        "manner": flow.manner,
        "caster_absent": flow.caster_absent,
        "throws": flow.throws,
        "hurrying": flow.hurrying,
        "question": flow.question,
        "offered_at": flow.offered_at,
        "declined": flow.declined,
        "held_until": flow.held_until,
        "started": flow.started,
        "taps": [[tap.player, tap.words, tap.moves, tap.answered, tap.inside] for tap in flow.taps],
        "shake": shake_json if shake.secret else None,
    }
    return {
        "seq": room.seq,
        "barrier": room.barrier,
        "turn_timer": room.turn_timer,
        "throwing": room.throwing,
        "rematch": room.rematch,
        "hosts": room.seating.hosts,
        "host_moved": room.seating.host_moved,
        "departed": room.seating.departed,
        "links": room.seating.links,
        "saved_at": room.saved_at,
        "reopened": room.reopened,
        "flow": flow_json,
    }


def load_state(table: StoredTable) -> tuple[RoomState, Flow]:
    """Read what `dump_state` wrote, in this release or an earlier one."""
    room = json.loads(table.state)
    flow, shake = room["flow"], Shake()
    if saved := flow.get("shake"):
        shake = Shake(
            secret=saved["secret"],
            pinned={int(seat): value for seat, value in saved["pinned"].items()},
            sealed=saved["sealed"],
            caller=saved["caller"],
            lost=saved["lost"],
            missed=saved["missed"],
            benched=tuple(saved["benched"]),
        )
    hosts, history = room.get("hosts"), table.history
    seating = Seating(
        names=table.seats,
        hosts=None if hosts is None else tuple(hosts),
        departed=room.get("departed", {}),
        links={name: Link(*link) for name, link in room.get("links", {}).items()},
        host_moved=room.get("host_moved", False),
    )
    state = RoomState(
        seq=room["seq"],
        barrier=room["barrier"],
        turn_timer=room["turn_timer"],
        throwing=room["throwing"],
        rematch=room["rematch"],
        seating=seating,
        saved_at=room.get("saved_at", flow["turn_began"]),
        reopened=room.get("reopened", 0),
    )
    return state, Flow(
        quiet_until=flow["quiet_until"],
        asked_at=flow["asked_at"],
        turn_began=flow["turn_began"],
        answered=tuple(flow["answered"]),
        inside=tuple(flow["inside"]),
        lands_at=flow["lands_at"],
        manner=flow["manner"],
        caster_absent=flow["caster_absent"],
        throws=flow.get("throws", 0),
        hurrying=flow.get("hurrying", False),
        question=flow.get("question"),
        offered_at=flow.get("offered_at", 0),
        declined=tuple(flow.get("declined", ())),
        held_until=flow.get("held_until", 0),
        started=flow.get("started", bool(history.rounds or history.table.bets.stakes)),
        taps=tuple(
            Tap(player, words, moves, tuple(answered), tuple(inside))
            for player, words, moves, answered, inside in flow.get("taps", ())
        ),
        shake=shake,
    )
