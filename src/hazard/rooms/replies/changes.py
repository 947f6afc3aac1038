"""What has happened at a table, as JSON: events, changes and proofs."""

import re
from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from typing import Any, get_args

from hazard.core.engine import Step
from hazard.core.events import Event, RoundEnded, Thrown
from hazard.core.moves import CallDice, Move
from hazard.core.names import whom
from hazard.core.rules import Rules
from hazard.live.flow import Change
from hazard.live.game import LiveGame
from hazard.live.shaken.proofs import Proof
from hazard.live.shaken.shaker import ShakenGame
from hazard.live.shaken.verifying import recorded_proof
from hazard.rooms.replies.rules import Json
from hazard.text.calls import call, verdict
from hazard.text.notation import spell_line

_KINDS = {k: re.sub(r"(?<=.)(?=[A-Z])", "-", k.__name__).lower() for k in get_args(Event)}


def events(steps: Iterable[Step]) -> list[Json]:
    """What happened, as facts beside the groom-porter's call."""
    return [_event(event, step.table.rules) for step in steps for event in step.events]


def of_change(change: Change) -> Json:
    """What a change did."""
    happened = events(change.steps)
    if player := change.timed_out:
        words = f"Time is up for {whom(player)}, so the groom-porter takes the box in hand."
        happened.insert(0, {"kind": "timed-out", "call": words, "player": player})
    told: Json = {"undone": [spell_line(move) for move in change.undone], "events": happened}
    if change.proof is not None:
        [step] = change.steps
        seats = list(step.table.ledger.purses)
        absent = [seats[seat] for seat in change.proof.missing]
        told["proof"] = _proof(step.move, change.proof, absent)
    return told


def past_proof(live: LiveGame, attempt: int) -> Json | None:
    """The proof of an earlier attempt, with its move. It costs the same however long the game."""
    if not isinstance(live, ShakenGame) or (found := live.history.attempt(attempt)) is None:
        return None
    move, notes = found
    return _proof(move, *recorded_proof(live.table_id, attempt, notes)) | {"move": spell_line(move)}


def plain(value: Any) -> Json:
    """A dataclass's fields, and theirs in turn."""
    parts = ((field.name, getattr(value, field.name)) for field in fields(value))
    return {name: plain(part) if is_dataclass(part) else part for name, part in parts}


def _proof(move: Move, proof: Proof, absent: list[str]) -> Json:
    """All that a page needs to check one attempt with shaken dice."""
    return {
        "attempt": proof.attempt,
        "commitments": {seat: each.hex() for seat, each in proof.commitments.items()},
        "secrets": {seat: each.hex() for seat, each in sorted(proof.secrets.items())},
        "faces": proof.faces,
        "caller": move.player if isinstance(move, CallDice) else None,
        "missing": absent,
    }


def _event(event: Event, rules: Rules) -> Json:
    facts = {"kind": _KINDS[type(event)], "call": call(event, rules), **plain(event)}
    if isinstance(event, Thrown):
        facts["verdict"] = verdict(event, rules)
    elif isinstance(event, RoundEnded):
        facts["won"] = event.won
    return facts
