"""The messages that a table sends to those who follow it."""

import json
from typing import Literal, TypedDict

from hazard.core.names import whom
from hazard.live.flow import Change
from hazard.rooms.replies import events
from hazard.rooms.replies.events import TableEvent
from hazard.rooms.replies.results import Moved, Refusal
from hazard.rooms.replies.shaking import ProofJson, proof_json
from hazard.rooms.replies.table import About, State
from hazard.text.notation import spell_line


class Snapshot(TypedDict):
    """All that a newcomer needs."""

    type: Literal["snapshot"]
    seq: int
    about: About
    log: list[TableEvent]
    state: State


class _Proved(TypedDict, total=False):
    proof: ProofJson


class Changed(Moved, _Proved):
    """One change, and the state that it led to."""

    type: Literal["change"]
    undone: list[str]
    events: list[TableEvent]
    state: State


class Presence(TypedDict):
    """Someone came or went. `seats` has the name for each token of the listener's hello."""

    type: Literal["presence"]
    seq: int
    state: State
    seats: list[str | None]


class Pong(TypedDict):
    """The answer to a ping."""

    type: Literal["pong"]


class Complaint(Refusal):
    """The answer to a message that could not be read."""

    type: Literal["error"]


Message = Snapshot | Changed | Presence | Pong | Complaint


def encode(message: Message) -> str:
    """A message as compact JSON."""
    return json.dumps(message, separators=(",", ":"))


def changed(change: Change, moved: Moved, state: State) -> Changed:
    """The message that announces a change."""
    timed_out: list[TableEvent] = []
    if player := change.timed_out:
        words = f"Time is up for {whom(player)}, so the groom-porter takes the box in hand."
        timed_out = [{"kind": "timed-out", "call": words, "player": player}]
    proved: _Proved = {}
    if change.proof is not None:
        [step] = change.steps
        seats = list(step.table.ledger.purses)
        absent = [seats[seat] for seat in change.proof.missing]
        proved = {"proof": proof_json(step.move, change.proof, absent)}
    return {
        "type": "change",
        **moved,
        **proved,
        "undone": [spell_line(move) for move in change.undone],
        "events": timed_out + events.of_steps(change.steps),
        "state": state,
    }
