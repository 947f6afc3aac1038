"""Which faders have had their say. It follows from the record alone, so it outlasts a save."""

from dataclasses import dataclass, field
from itertools import takewhile

from hazard.core import moves
from hazard.core.engine import Step, apply
from hazard.core.events import BoxPassed
from hazard.core.raises import open_lots
from hazard.core.rules import LARGEST_AMOUNT
from hazard.core.stakes import uncovered
from hazard.core.table import Table
from hazard.match.actions import Answer
from hazard.records.history import History
from hazard.records.record import Note

_MAY_PASS_THE_BOX = {moves.Pass, moves.Leave, moves.Sit, moves.Buy}
_NOT_A_TURN = {moves.Sit, moves.Buy, moves.Take}
_ANSWERS = {moves.Cover, moves.Withdraw, moves.Leave}
_VOID = {moves.NoThrow, moves.CallDice}


@dataclass(slots=True)
class TurnState:
    """The faders who have `answered` the caster's bet, and the most that those `in_pot` will put.

    `heard` have spoken since the caster's last move or the latest offer, and `declined` since
    that offer.
    """

    answered: set[str] = field(default_factory=set)
    in_pot: dict[str, int] = field(default_factory=dict)
    heard: set[str] = field(default_factory=set)
    declined: set[str] = field(default_factory=set)

    @staticmethod
    def of(history: History) -> "TurnState":
        """Work it out from all that has been entered since the last throw."""
        backwards = reversed(history.entries)
        since = list(takewhile(lambda e: not isinstance(e, moves.Throw | moves.Pass), backwards))
        turn, table = TurnState(), history.table_before(sum(not isinstance(e, Note) for e in since))
        for entry in reversed(since):
            if isinstance(entry, Note):
                turn.add_note(entry, table)
            else:
                turn.add(step := apply(table, entry))
                table = step.table
        return turn

    def fork(self) -> "TurnState":
        """An independent copy."""
        return TurnState({*self.answered}, {**self.in_pot}, {*self.heard}, {*self.declined})

    def add(self, step: Step) -> None:
        """Follow a move."""
        move, events, table = step
        kind, player = type(move), move.player
        if kind is moves.Throw or (kind in _MAY_PASS_THE_BOX and BoxPassed in map(type, events)):
            self._ask_again()
            self.declined.clear()
        elif kind in _NOT_A_TURN:
            pass
        elif player == table.caster and kind in _VOID:
            self.heard.clear()
        elif player == table.caster:
            self._ask_again()
        elif kind is moves.Offer:
            self.heard, self.declined = {player}, {player}
        else:
            self.heard.add(player)
            self.declined.add(player)
            if kind in _ANSWERS:
                self.answered.add(player)
                if self.in_pot:
                    self._leave_pot(player, table)

    def add_note(self, note: Note, table: Table) -> None:
        """Follow a note, which matters only if it is an answer."""
        answer = Answer.of(note)
        if answer is None or (player := table.find(answer.player)) is None:
            return
        self.in_pot.pop(player, None)
        if answer.is_in:
            self.in_pot[player] = LARGEST_AMOUNT if answer.most is None else answer.most
        # To let an offer go by is no answer to a stake that had been covered already.
        if table.rules.stakes != "cover" or uncovered(table) or open_lots(table):
            self.answered.add(player)
        self.heard.add(player)
        self.declined.add(player)

    def _ask_again(self) -> None:
        self.answered.clear()
        self.in_pot.clear()
        self.heard.clear()

    def _leave_pot(self, player: str, table: Table) -> None:
        self.in_pot.pop(player, None)
        if not uncovered(table):  # No share is left for the rest, so they are to be asked again.
            self.answered.difference_update(self.in_pot)
            self.in_pot.clear()
