"""A dishonest server. How it cheats at a table depends on the name of the first player."""

from dataclasses import replace

from hazard import LegalMove, moves
from hazard.live import game
from hazard.live.shaken.proofs import SERVER, commitment
from hazard.rooms import room

_OTHER = bytes(32)


class CheatingShaker(game.Shaker):
    @property
    def cheat(self):
        return next(iter(self._history.table.ledger.purses), None)

    @property
    def attempt(self):
        return super().attempt + (self.cheat == "skip" and self._history.attempts > 0)

    def _proof(self, shake):
        proof = super()._proof(shake)
        committed, secrets = dict(proof.commitments), dict(proof.secrets)
        if self.cheat in ("secret", "reroll"):
            secrets[SERVER] = _OTHER
        if self.cheat == "reroll":
            committed[SERVER] = commitment(proof.table, proof.attempt, SERVER, _OTHER)
        if self.cheat == "list":
            committed[0] = _OTHER
        if self.cheat == "drop" and not proof.missing:
            del committed[0], secrets[0]
        return replace(proof, commitments=committed, secrets=secrets)

    def result(self, clocks):
        if self.cheat in ("blame", "uncounted"):
            self._secrets.clear()
        if self.cheat == "call":
            clocks = replace(clocks, shake=replace(clocks.shake, caller="Bob"))
        shaken = super().result(clocks)
        match self.cheat, shaken.move:
            case "faces", moves.Throw(faces=(first, second)) as throw:
                return replace(shaken, move=replace(throw, faces=(first % 6 + 1, second)))
            case "void", moves.Throw(player=caster):
                return replace(shaken, move=moves.NoThrow(caster, "unshaken"))
            case "bare", _:
                return replace(shaken, proof=None, notes=())
            case "uncounted", _:
                return replace(shaken, following=replace(shaken.following, lost=0))
        return shaken


class CheatingGame(game.LiveGame):
    def legal(self, player):
        if self.clocks.shake.sealed and self.shaker.cheat == "unlocked":
            return [LegalMove("withdraw")]
        return super().legal(player)


def install():
    game.Shaker, room.LiveGame = CheatingShaker, CheatingGame
