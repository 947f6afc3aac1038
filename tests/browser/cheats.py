"""A dishonest server. How it cheats at a table depends on the name of the first player."""

from dataclasses import replace

from hazard.core import moves
from hazard.live.shaken import shaker as shaken
from hazard.live.shaken.proofs import SERVER, commitment

Honest = shaken.ShakenGame
_OTHER = bytes(32)


class Cheat(Honest):
    @property
    def cheat(self):
        return next(iter(self.table.ledger.purses), None)

    @property
    def attempt(self):
        return super().attempt + (self.cheat == "skip" and self.history.attempts > 0)

    def _plan_moves(self, *planned):
        match self.cheat, planned:
            case "faces", [moves.Throw(faces=(first, second)) as throw]:
                planned = [replace(throw, faces=(first % 6 + 1, second))]
            case "void", [moves.Throw(player=caster)]:
                planned = [moves.NoThrow(caster, "unshaken")]
        return super()._plan_moves(*planned)

    def _proof(self):
        proof = super()._proof()
        pledged, secrets = dict(proof.commitments), dict(proof.secrets)
        if self.cheat in ("secret", "reroll"):
            secrets[SERVER] = _OTHER
        if self.cheat == "reroll":
            pledged[SERVER] = commitment(proof.table, proof.attempt, SERVER, _OTHER)
        if self.cheat == "list":
            pledged[0] = _OTHER
        if self.cheat == "drop" and not proof.missing:
            del pledged[0], secrets[0]
        return replace(proof, commitments=pledged, secrets=secrets)

    def _plan_result(self):
        if self.cheat in ("blame", "uncounted"):
            self._secrets.clear()
        if self.cheat == "call":
            self.flow = replace(self.flow, shake=replace(self.shake, caller="Bob"))
        change = super()._plan_result()
        if self.cheat == "bare":
            return replace(change, proof=None, notes=())
        if self.cheat == "uncounted":
            flow = replace(change.flow, shake=replace(change.flow.shake, lost=0))
            return replace(change, flow=flow)
        return change

    def legal(self, player):
        if self.cheat == "unlocked" and self.shake.sealed:
            return [shaken.LegalMove("withdraw")]
        return super().legal(player)


def install():
    from hazard.rooms import room

    room.ShakenGame = Cheat
