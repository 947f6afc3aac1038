"""Collecting commitments and secrets for dice that everyone shakes.

A throw pins the list of commitments. Then the attempt is sealed, which closes calls of dice, and
only then are secrets taken. Each step is a change of its own, saved and shown before the next.
"""

import secrets
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace

from hazard.core import moves
from hazard.core.ledger import merged
from hazard.live.shaken.proofs import SECRET_BYTES, SERVER, Proof, commitment
from hazard.live.timing import Clocks, Shake, TimedChange
from hazard.records.history import History
from hazard.records.record import Note

# A page needs longer to come back after a restart than to answer when it is connected.
_PATIENCE_ON_WAKING = 4


def fresh_secret() -> str:
    """The server's secret for one attempt, in hex."""
    return secrets.token_hex(SECRET_BYTES)


@dataclass(frozen=True, slots=True)
class AttemptResult:
    """How an attempt came out: its move, what the record says of it, and the next attempt."""

    move: moves.Move
    proof: Proof
    notes: tuple[Note, ...]
    following: Shake


class Shaker:
    """Holds the commitments not yet pinned and the secrets not yet published, in memory only."""

    def __init__(
        self, history: History, table_id: str, patience: float, clock: Callable[[], float]
    ) -> None:
        self.table_id = bytes.fromhex(table_id)
        self._history = history
        self._patience = patience
        self._clock = clock
        self._ready_at = clock() + _PATIENCE_ON_WAKING * patience
        self._offered: dict[tuple[int, Hashable], tuple[str, str]] = {}
        self._secrets: dict[int, bytes] = {}

    @property
    def attempt(self) -> int:
        """The number of the attempt that is coming, or in the air."""
        return self._history.attempts + 1

    def resumed(self, shake: Shake) -> Shake:
        """A stored attempt, whose secret may have been published if the store is a backup.

        So it gets a new one, unless it is pinned: then a restart would throw the dice again.
        """
        return shake if shake.pinned else replace(shake, secret=fresh_secret())

    def commitments(self, shake: Shake) -> dict[int, str]:
        """The pinned list or, before the throw, the server's commitment alone."""
        if shake.pinned:
            return dict(shake.pinned)
        own = commitment(self.table_id, self.attempt, SERVER, bytes.fromhex(shake.secret))
        return {SERVER: own.hex()}

    def take_commitment(
        self, shake: Shake, player: str, seat: int, value: str, device: Hashable
    ) -> None:
        """Take a player's commitment for the coming attempt. A seat's latest device counts."""
        if not shake.pinned and self._sits_at(player, seat):
            self._offered[seat, device] = (player, value)

    def forget(self, device: Hashable) -> None:
        """Drop the commitments of a device that has gone, unless they are pinned already."""
        self._offered = {key: each for key, each in self._offered.items() if key[1] != device}

    def take_secret(self, shake: Shake, seat: int, secret: bytes) -> None:
        """Take a secret, if the attempt is sealed and it is the one that was committed to."""
        value = commitment(self.table_id, self.attempt, seat, secret).hex()
        if shake.sealed and shake.pinned.get(seat) == value:
            self._secrets[seat] = secret

    def has_every_secret(self, shake: Shake) -> bool:
        """Whether everyone who committed has revealed."""
        return shake.pinned.keys() <= {SERVER, *self._secrets}

    def pin(self, shake: Shake) -> Shake:
        """Fix the list of commitments, if it is not fixed yet."""
        if shake.pinned:
            return shake
        players = {
            seat: value
            for (seat, _), (player, value) in self._offered.items()
            if self._sits_at(player, seat) and player not in shake.benched
        }
        return replace(shake, pinned=dict(sorted((players | self.commitments(shake)).items())))

    def seal(self, clocks: Clocks, caller: str | None = None) -> Clocks:
        """Close the calls of dice, and start the wait for secrets."""
        sealed = replace(self.pin(clocks.shake), sealed=True, caller=caller)
        return replace(clocks, lands_at=self._clock() + self._patience, shake=sealed)

    def result_at(self, shake: Shake, lands_at: float) -> float:
        """When a sealed attempt ends: at once, if every secret is in."""
        if not self.has_every_secret(shake):
            return max(lands_at, self._ready_at)
        return lands_at - self._patience

    def result(self, clocks: Clocks) -> AttemptResult:
        """End a sealed attempt with the secrets that have come."""
        table, shake, proof = self._history.table, clocks.shake, self._proof(clocks.shake)
        seats, caster = list(table.ledger.purses), table.caster or ""
        absent = [seats[seat] for seat in proof.missing]
        move: moves.Move
        if shake.caller is not None:
            move = moves.CallDice(shake.caller)
        elif (faces := proof.faces) is None:
            move = moves.NoThrow(caster, "unshaken")
        else:
            move = moves.Throw(caster, faces, clocks.manner)
        following = Shake(
            secret=fresh_secret(),
            lost=shake.lost + isinstance(move, moves.NoThrow),
            missed=merged(shake.missed, dict.fromkeys(absent, 1)),
            # So that a page which never reveals cannot hold up the same throw twice.
            benched=() if isinstance(move, moves.Throw) else (*shake.benched, *absent),
        )
        notes = (*proof.notes(), *(Note("unshaken", f"{proof.attempt} {name}") for name in absent))
        return AttemptResult(move, proof, notes, following)

    def after_commit(self, before: Shake, change: TimedChange) -> None:
        """Start the wait for secrets when an attempt is sealed, and drop them when it ends."""
        if change.clocks.shake.sealed and not before.sealed:
            # Pages hear of the sealing only now, and must not be blamed for a slow disk.
            self._ready_at = max(self._ready_at, self._clock() + self._patience)
        if change.proof is not None:
            self._offered, self._secrets = {}, {}

    def _proof(self, shake: Shake) -> Proof:
        pinned = {seat: bytes.fromhex(value) for seat, value in shake.pinned.items()}
        revealed = self._secrets | {SERVER: bytes.fromhex(shake.secret)}
        return Proof(self.table_id, self.attempt, pinned, revealed)

    def _sits_at(self, player: str, seat: int) -> bool:
        return list(self._history.table.ledger.purses)[seat : seat + 1] == [player]
