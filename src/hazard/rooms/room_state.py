"""What is saved of a table besides its record, and the JSON that it is saved as."""

import json
from dataclasses import dataclass, replace

from hazard.core.events import BoxPassed, Thrown
from hazard.live.flow import Change, Flow, Shake


@dataclass(frozen=True, slots=True, kw_only=True)
class RoomState:
    """What a room knows beyond its game. A move that has not seen change `barrier` is stale.

    `throwing` is the receipt of the request that waits for the dice to land.
    """

    seq: int = 0
    barrier: int = 0
    turn_timer: int
    throwing: str | None = None
    rematch: str | None = None

    def after(self, change: Change) -> "RoomState":
        """The state that a change leads to."""
        seq = self.seq + 1
        bars = any(isinstance(event, Thrown | BoxPassed) for event in change.events)
        throwing = None if change.flow.lands_at is None else self.throwing
        return replace(self, seq=seq, barrier=seq if bars else self.barrier, throwing=throwing)


def dump_state(room: RoomState, flow: Flow) -> str:
    """A room's state and its game's flow as JSON. These keys are on users' disks."""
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
        "shake": shake_json if shake.secret else None,
    }
    room_json = {
        "seq": room.seq,
        "barrier": room.barrier,
        "turn_timer": room.turn_timer,
        "throwing": room.throwing,
        "rematch": room.rematch,
        "flow": flow_json,
    }
    return json.dumps(room_json)


def load_state(text: str) -> tuple[RoomState, Flow]:
    """Read what `dump_state` wrote, in this release or an earlier one."""
    room = json.loads(text)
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
    state = RoomState(
        seq=room["seq"],
        barrier=room["barrier"],
        turn_timer=room["turn_timer"],
        throwing=room["throwing"],
        rematch=room["rematch"],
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
        shake=shake,
    )
