"""The messages that a table sends to those who follow it."""

from typing import Literal, NotRequired, TypedDict

from hazard.live.timing import TimedChange
from hazard.match.actions import Remark
from hazard.match.match import Match
from hazard.match.reckoning import removal_words
from hazard.records.lessons import Topic, lesson
from hazard.records.money import unbroken
from hazard.records.notation import spell_line
from hazard.rooms.replies import events
from hazard.rooms.replies.events import TableEvent
from hazard.rooms.replies.results import Moved, Refusal
from hazard.rooms.replies.shaking import ProofJson, proof_json
from hazard.rooms.replies.table import About, State
from hazard.rooms.seat_tokens import Seating


class Call(TypedDict):
    """A line for the log: an event's call, or a remark such as what was undone."""

    kind: str
    call: str


class Snapshot(TypedDict):
    """All that a newcomer needs."""

    type: Literal["snapshot"]
    seq: int
    about: About
    calls: list[Call]
    state: State


class Changed(Moved):
    """One change, and the state that it led to. `lessons` explain its words to a newcomer."""

    type: Literal["change"]
    undone: list[str]
    events: list[TableEvent]
    calls: list[Call]
    lessons: dict[Topic, str]
    proof: NotRequired[ProofJson]
    state: State


class Leaver(TypedDict):
    """Someone who has left. They would return with `purse`, and cannot if it is 0.

    If they were removed, `removal` tells them so, and what they owe or are owed.
    """

    name: str
    purse: int
    removal: str | None


class Presence(TypedDict):
    """Someone came or went.

    `seats` has the name for each token of the listener's latest hello, and `host_token` is the
    place of the host's among them. `left` has those whose tokens died as they left. `greeting`
    counts the hellos so far.
    """

    type: Literal["presence"]
    seq: int
    state: State
    seats: list[str | None]
    host_token: int | None
    left: list[Leaver]
    greeting: int


class Pong(TypedDict):
    """The answer to a ping."""

    type: Literal["pong"]


class Malformed(Refusal):
    """The answer to a message that could not be read."""

    type: Literal["error"]


Message = Snapshot | Changed | Presence | Pong | Malformed


def calls(happened: list[TableEvent]) -> list[Call]:
    """Events as lines for the log."""
    return [{"kind": event.kind, "call": unbroken(event.call)} for event in happened]


def presence(
    state: State,
    keys: list[str],
    greeting: int,
    match: Match,
    seating: Seating,
    host_key: str | None,
) -> Presence:
    """The message for a listener who showed the tokens with these keys."""
    return {
        "type": "presence",
        "seq": state["seq"],
        "state": state,
        "seats": [seating.names.get(key) for key in keys],
        "left": [
            Leaver(name=n, purse=match.purse_for(n), removal=removal_words(match.history, n))
            for n in seating.left_by(keys)
        ],
        "greeting": greeting,
        "host_token": keys.index(host_key) if host_key and host_key in keys else None,
    }


def changed(change: TimedChange, moved: Moved, remarks: list[Remark], state: State) -> Changed:
    """The message that announces a change."""
    happened = [events.timed_out(change.timed_out)] if change.timed_out else []
    happened += events.of_steps(change.steps)
    message: Changed = {
        "type": "change",
        "seq": moved["seq"],
        "moves": moved["moves"],
        "undone": [spell_line(move) for move in change.undone_moves],
        "events": happened,
        "lessons": dict(filter(None, map(lesson, change.events))),
        "calls": [
            *calls(happened),
            *(Call(kind=kind, call=unbroken(words)) for kind, words in remarks),
        ],
        "state": state,
    }
    if change.proof is not None:
        [step] = change.steps
        seats = list(step.table.ledger.purses)
        absent = [seats[seat] for seat in change.proof.missing]
        message["proof"] = proof_json(step.move, change.proof, absent)
    return message
