"""Live play with dice that everyone shakes.

A throw pins the list of commitments; then comes the verdict on any call; and only then are
secrets taken. Each is a change of its own, to be saved and shown before the next.
"""

import secrets
from collections.abc import Callable, Hashable
from dataclasses import replace

from hazard.core import moves
from hazard.core.errors import IllegalMoveError
from hazard.core.ledger import merged
from hazard.live.flow import Action, Change, Due, Land, Pace, Shake
from hazard.live.game import LiveGame
from hazard.live.shaken.proofs import SECRET_BYTES, SERVER, Proof, commitment
from hazard.play.history import History
from hazard.play.legal import LegalMove
from hazard.text.record import Note

# A page needs longer to come back after a restart than to answer when it is connected.
_PATIENCE_ON_WAKING = 4


def fresh_secret() -> str:
    """The server's secret for one attempt, in hex."""
    return secrets.token_hex(SECRET_BYTES)


class ShakenGame(LiveGame):
    """Commitments not yet pinned, and secrets not yet published, live only in memory."""

    def __init__(
        self, history: History, pace: Pace, clock: Callable[[], float], table_id: str
    ) -> None:
        super().__init__(history, pace, clock)
        self.table_id = bytes.fromhex(table_id)
        self._ready_at = clock() + _PATIENCE_ON_WAKING * pace.reveal
        self._pledges: dict[tuple[int, Hashable], tuple[str, str]] = {}
        self._secrets: dict[int, bytes] = {}

    @property
    def attempt(self) -> int:
        """The number of the attempt that is coming, or in the air."""
        return self.history.attempts + 1

    @property
    def shake(self) -> Shake:
        """How far this attempt has come."""
        if self.flow.shake is None:
            raise ValueError("a table with shaken dice must start with a secret")
        return self.flow.shake

    @property
    def commitments(self) -> dict[int, str]:
        """The pinned list or, before the throw, the server's commitment alone."""
        if self.shake.pinned:
            return {int(seat): pledged for seat, pledged in self.shake.pinned.items()}
        own = commitment(self.table_id, self.attempt, SERVER, bytes.fromhex(self.shake.secret))
        return {SERVER: own.hex()}

    def pledge(self, player: str, seat: int, pledged: str, device: Hashable) -> None:
        """Take a player's commitment for the coming attempt. A seat's latest device counts."""
        if not self.shake.pinned and self._sits_at(player, seat):
            self._pledges[seat, device] = (player, pledged)

    def withdraw(self, device: Hashable) -> None:
        """Forget the commitments of a device that has gone, unless they are pinned already."""
        self._pledges = {key: each for key, each in self._pledges.items() if key[1] != device}

    def reveal(self, seat: int, secret: bytes) -> None:
        """Take a secret, if the verdict is given and it is the one that was committed to."""
        pledged = commitment(self.table_id, self.attempt, seat, secret).hex()
        if self.shake.sealed and self.commitments.get(seat) == pledged:
            self._secrets[seat] = secret

    def due(self) -> Due | None:
        """Once there is a verdict, the result comes as soon as every secret has."""
        if not self.shake.sealed or self.flow.lands_at is None:
            return super().due()
        if self._proof().missing:
            return Due(max(self.flow.lands_at, self._ready_at), Land())
        return Due(self.flow.lands_at - self.pace.reveal, Land())

    def legal(self, player: str) -> list[LegalMove]:
        """Nothing is open between the verdict and the result."""
        return [] if self.shake.sealed else super().legal(player)

    def plan(self, action: Action) -> Change:
        """As for any live game, but landing and calling dice go by way of a verdict."""
        shake = self.shake
        if shake.pinned and isinstance(action, moves.Leave):
            raise IllegalMoveError("in-the-air", "nobody may leave until the dice have landed")
        if shake.sealed and isinstance(action, moves.CallDice):
            raise IllegalMoveError("not-in-the-air", "too late: the calls on this throw are closed")
        if shake.sealed and isinstance(action, Land):
            return self._plan_result()
        change = super().plan(action)
        if isinstance(action, moves.CallDice):
            return self._plan_landing(self.flow.manner, caller=change.steps[0].move.player)
        if change.flow.lands_at is None:
            return _with(change, shake)
        return change if (change.flow.shake or shake).pinned else _with(change, self._pinned())

    def commit(self, change: Change) -> None:
        """A verdict starts the wait for secrets, and none is kept for the next attempt."""
        was_sealed = self.shake.sealed
        super().commit(change)
        if self.shake.sealed and not was_sealed:
            # Pages hear the verdict only now, and must not be blamed for a slow disk.
            self._ready_at = max(self._ready_at, self.clock() + self.pace.reveal)
        if change.proof is not None:
            self._pledges, self._secrets = {}, {}

    def _plan_landing(self, manner: moves.Manner | None, caller: str | None = None) -> Change:
        """Give the verdict."""
        sealed = replace(self._pinned(), sealed=True, caller=caller)
        lands_at = self.clock() + self.pace.reveal
        return Change(replace(self.flow, lands_at=lands_at, manner=manner, shake=sealed))

    def _plan_result(self) -> Change:
        shake, proof, seats = self.shake, self._proof(), list(self.table.ledger.purses)
        absent = [seats[seat] for seat in proof.missing]
        move: moves.Move
        if shake.caller is not None:
            move = moves.CallDice(shake.caller)
        elif proof.faces is None:
            move = moves.NoThrow(self._caster, "unshaken")
        else:
            move = moves.Throw(self._caster, proof.faces, self.flow.manner)
        following = Shake(
            secret=fresh_secret(),
            lost=shake.lost + isinstance(move, moves.NoThrow),
            missed=merged(shake.missed, dict.fromkeys(absent, 1)),
            # So that a page which never reveals cannot hold up the same throw twice.
            benched=() if isinstance(move, moves.Throw) else (*shake.benched, *absent),
        )
        notes = (*proof.notes(), *(Note("unshaken", f"{proof.attempt} {name}") for name in absent))
        return replace(_with(self._plan_moves(move), following), notes=notes, proof=proof)

    def _pinned(self) -> Shake:
        if self.shake.pinned:
            return self.shake
        players = {
            seat: pledged
            for (seat, _), (player, pledged) in self._pledges.items()
            if self._sits_at(player, seat) and player not in self.shake.benched
        }
        pinned = sorted((players | self.commitments).items())
        return replace(self.shake, pinned={str(seat): pledged for seat, pledged in pinned})

    def _proof(self) -> Proof:
        pinned = {seat: bytes.fromhex(pledged) for seat, pledged in self.commitments.items()}
        revealed = self._secrets | {SERVER: bytes.fromhex(self.shake.secret)}
        return Proof(self.table_id, self.attempt, pinned, revealed)

    def _sits_at(self, player: str, seat: int) -> bool:
        return list(self.table.ledger.purses)[seat : seat + 1] == [player]


def _with(change: Change, shake: Shake) -> Change:
    return replace(change, flow=replace(change.flow, shake=shake))
