"""The one way that a table changes: a move goes in, and events and a new table come out."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from hazard.core import moves, raises, seats, side_bets, stakes, throws
from hazard.core.errors import IllegalMoveError
from hazard.core.events import Event
from hazard.core.moves import Move
from hazard.core.table import Table


class Step(NamedTuple):
    """A move that was allowed, what it caused, and the table after it."""

    move: Move
    events: tuple[Event, ...]
    table: Table


def apply(table: Table, move: Move) -> Step:
    """Make a move, or raise `IllegalMoveError`. The table that was given is never changed."""
    if move.player not in table.ledger.purses and not isinstance(move, moves.Sit):
        move = replace(move, player=table.seated(move.player))
    log: list[Event] = []
    after = _RULES[type(move)](table, move, log)
    return Step(move, tuple(log), after)


def allows(table: Table, move: Move) -> bool:
    """Whether `apply` would accept a move."""
    try:
        apply(table, move)
    except IllegalMoveError:
        return False
    return True


def _cover(table: Table, move: moves.Cover, log: list[Event]) -> Table:
    rule = stakes.cover if table.position.chance is None else raises.cover_raise
    return rule(table, move, log)


_RULES: Mapping[type[Move], Callable[[Table, Any, list[Event]], Table]] = {
    moves.Sit: seats.sit,
    moves.Buy: seats.buy,
    moves.Leave: seats.leave,
    moves.Pass: seats.give_up_box,
    moves.Stake: stakes.stake,
    moves.Cover: _cover,
    moves.Withdraw: stakes.withdraw,
    moves.Raise: raises.raise_stake,
    moves.CallMain: throws.call_main,
    moves.Throw: throws.throw,
    moves.NoThrow: throws.no_throw,
    moves.CallDice: throws.call_dice,
    moves.Offer: side_bets.offer,
    moves.Take: side_bets.take,
    moves.Cancel: side_bets.cancel,
}
