"""What pages are told about shaken dice: the attempt in hand, and the proof of each."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypedDict

from hazard.core.moves import CallDice, Move
from hazard.live.game import LiveGame
from hazard.live.shaken.proofs import Proof
from hazard.live.shaken.shaker import Shaker
from hazard.live.shaken.verifying import recorded_proof
from hazard.live.timing import Shake
from hazard.records.notation import spell_line
from hazard.rooms.replies.encoding import sent_as


class Verdict(TypedDict):
    """Calls of dice have closed. `caller` is whoever made one."""

    caller: str | None


class ShakeState(TypedDict):
    """The attempt in hand. Commitments are by seat, and the server's seat is 255."""

    attempt: int
    commitments: dict[int, str]
    pinned: bool
    verdict: Verdict | None
    lost: int
    missed: Mapping[str, int]
    benched: tuple[str, ...]


sent_as("Proof", Proof, "attempt", "commitments", "secrets", "faces")


@dataclass(frozen=True, slots=True)
class ProofJson:
    """All that a page needs to check one attempt. The secrets of the `missing` never came."""

    flat: Proof
    caller: str | None
    missing: list[str]


@dataclass(frozen=True, slots=True)
class PastProof:
    """The proof of an earlier attempt, with its line of the record."""

    flat: ProofJson
    move: str


def shake_state(shaker: Shaker, shake: Shake) -> ShakeState:
    """The attempt in hand, without the server's secret."""
    return {
        "attempt": shaker.attempt,
        "commitments": shaker.commitments(shake),
        "pinned": bool(shake.pinned),
        "verdict": {"caller": shake.caller} if shake.sealed else None,
        "lost": shake.lost,
        "missed": shake.missed,
        "benched": shake.benched,
    }


def proof_json(move: Move, proof: Proof, absent: list[str]) -> ProofJson:
    """The proof of the attempt that ended in this move."""
    return ProofJson(proof, move.player if isinstance(move, CallDice) else None, absent)


def past_proof(live: LiveGame, attempt: int) -> PastProof | None:
    """The proof of an earlier attempt. It costs the same however long the game."""
    if live.shaker is None or (found := live.history.attempt(attempt)) is None:
        return None
    move, notes = found
    proof, absent = recorded_proof(live.shaker.table_id, attempt, notes)
    return PastProof(proof_json(move, proof, absent), spell_line(move))
