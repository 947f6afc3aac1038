"""The last round's bets over again, so that keeping score for real dice is one tap a round."""

from itertools import pairwise

from hazard.core import moves
from hazard.core.engine import allows, apply
from hazard.core.events import RoundEnded
from hazard.core.moves import Move
from hazard.core.rules import LARGEST_AMOUNT
from hazard.core.table import NO_BETS, Bets
from hazard.live.game import LiveGame
from hazard.live.pots import is_in_or_out
from hazard.play.history import History
from hazard.text.notation import spell


def repeat_bets(live: LiveGame) -> list[tuple[str, str]]:
    """Each person's move, in order, as far as they can afford it. Empty once betting has begun.

    If the box has passed, the old caster and the new one change places.
    """
    table, rounds = live.table, live.history.rounds
    if not rounds or table.caster not in live.people or table.bets.stakes or live.finished:
        return []
    last, bets = rounds[-1], _last_bets(live.history)
    swap = {last.caster: table.caster, table.caster: last.caster}
    stakes = [(name, moves.Stake, amount) for name, amount in bets.stakes.items()]
    covers = [(name, moves.Cover, amount) for name, amount in bets.covers.items()]
    again: list[Move] = []
    for name, kind, amount in [*stakes, *covers]:
        player = swap.get(name, name)
        if player in live.people and (purse := table.ledger.purses[player]):
            move = kind(player, min(amount, purse, LARGEST_AMOUNT))
            if isinstance(move, moves.Stake | moves.Cover) and allows(table, move):
                table = apply(table, move).table
                again.append(move)
    in_or_out = is_in_or_out(table.rules)
    words = [
        (move.player, "in" if in_or_out and isinstance(move, moves.Cover) else spell(move))
        for move in again
    ]
    betting = {move.player for move in again}
    idle = [name for name in live.people if name not in betting and table.ledger.purses[name]]
    return words + [(name, "out") for name in idle if in_or_out and again]


def _last_bets(history: History) -> Bets:
    for later, earlier in pairwise(reversed(history.recent)):
        if any(isinstance(event, RoundEnded) for event in later.events):
            return earlier.table.bets
    return NO_BETS
