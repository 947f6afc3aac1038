"""Which faders have had their say. It follows from the record alone, so it outlasts a save."""

from collections.abc import Mapping
from itertools import takewhile
from typing import NamedTuple

from hazard.core import moves
from hazard.core.engine import Step, apply
from hazard.core.events import BoxPassed
from hazard.core.ledger import NO_AMOUNTS, without
from hazard.core.raises import open_lots
from hazard.core.rules import LARGEST_AMOUNT
from hazard.core.stakes import uncovered
from hazard.core.table import Table
from hazard.match.actions import Answer
from hazard.records.history import History
from hazard.records.record import Note

_NOT_A_TURN = (moves.Sit, moves.Buy, moves.Take)
_ANSWERS = (moves.Cover, moves.Withdraw, moves.Leave)
_VOID = (moves.NoThrow, moves.CallDice)


class TurnState(NamedTuple):
    """The faders who have `answered` the caster's bet, and the most that those `in_pot` will put.

    `heard` have spoken since the caster's last move or the latest offer, and `declined` since
    that offer.
    """

    answered: tuple[str, ...] = ()
    in_pot: Mapping[str, int] = NO_AMOUNTS
    heard: tuple[str, ...] = ()
    declined: tuple[str, ...] = ()

    @staticmethod
    def of(history: History) -> "TurnState":
        """Work it out from all that has been entered since the last throw."""
        backwards = reversed(history.entries)
        since = list(takewhile(lambda e: not isinstance(e, moves.Throw | moves.Pass), backwards))
        turn, table = _FRESH, history.table_before(sum(not isinstance(e, Note) for e in since))
        for entry in reversed(since):
            if isinstance(entry, Note):
                turn = turn.after_note(entry, table)
            else:
                turn, table = turn.after(step := apply(table, entry)), step.table
        return turn

    def after(self, step: Step) -> "TurnState":
        """The state once a move has been made."""
        move, events, table = step
        kind, player = type(move), move.player
        if kind is moves.Throw or BoxPassed in map(type, events):
            return _FRESH
        if kind in _NOT_A_TURN:
            return self
        if player == table.caster:
            return self._replace(heard=()) if kind in _VOID else TurnState(declined=self.declined)
        answered, in_pot, heard, declined = self
        if kind is moves.Offer:
            return TurnState(answered, in_pot, (player,), (player,))
        if kind in _ANSWERS:
            answered = _with(answered, player)
            in_pot = in_pot and without(in_pot, player)
            if in_pot and not uncovered(table):  # No share is left for them, so ask again.
                answered, in_pot = tuple(n for n in answered if n not in in_pot), NO_AMOUNTS
        return TurnState(answered, in_pot, _with(heard, player), _with(declined, player))

    def after_note(self, note: Note, table: Table) -> "TurnState":
        """The state once a note has been added, which matters only if it is an answer."""
        answer = Answer.of(note)
        if answer is None or (player := table.find(answer.player)) is None:
            return self
        in_pot = without(self.in_pot, player)
        if answer.is_in:
            in_pot[player] = LARGEST_AMOUNT if answer.most is None else answer.most
        # To let an offer go by is no answer to a stake that had been covered already.
        has_bet = table.rules.stakes != "cover" or uncovered(table) or open_lots(table)
        answered = _with(self.answered, player) if has_bet else self.answered
        return TurnState(answered, in_pot, _with(self.heard, player), _with(self.declined, player))


_FRESH = TurnState()


def _with(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return names if name in names else (*names, name)
