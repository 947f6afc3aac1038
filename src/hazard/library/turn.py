"""Which faders have had their say since the caster last moved."""

from hazard.core.engine import Step
from hazard.core.moves import Buy, Offer, Sit
from hazard.core.table import Table
from hazard.play.turns import answered_by_betting, is_casters, unanswered


class Turn:
    """Those who have `answered` the caster, and those `heard` since then or since a new offer."""

    def __init__(self, table: Table) -> None:
        self.answered = self.heard = answered_by_betting(table)

    def follow(self, step: Step) -> None:
        """Take account of a move."""
        kind = type(step.move)
        if kind is Sit or kind is Buy:
            return
        if is_casters(step):
            self.answered = self.heard = ()
        elif kind is Offer:
            self.heard = (step.move.player,)
        else:
            self.hear(step.move.player)

    def hear(self, player: str) -> None:
        """A fader has nothing more to say."""
        self.answered += (player,)
        self.heard += (player,)

    def waiting(self, table: Table) -> list[str]:
        """The faders who have a bet of the caster's to answer, or an offer that they could take."""
        waiting = unanswered(table, self.answered)
        if not (table.side_bets.offered and table.side_bets.until_throw):
            return waiting
        offers = [bet.offer for bet in table.side_bets.until_throw.values() if not bet.taker]
        purses = table.ledger.purses
        able = {
            n for n in purses for each in offers if each.player != n and each.against <= purses[n]
        }
        return [n for n in table.faders if n in waiting or (n in able and n not in self.heard)]
