"""Whose turn it is to speak. The engine takes moves in any order; a table takes turns."""

from collections.abc import Collection

from hazard.core.engine import Step
from hazard.core.moves import Pass, Throw
from hazard.core.odds import price
from hazard.core.raises import open_lots
from hazard.core.stakes import uncovered
from hazard.core.table import Table


def answered_by_betting(table: Table) -> tuple[str, ...]:
    """The faders whose covers show that they have answered. A pass leaves no mark on the table."""
    return tuple(table.bets.covers if table.betting_open else table.bets.raise_covers)


def unanswered(table: Table, answered: Collection[str], open_pot: bool = False) -> list[str]:
    """The faders who could answer the caster's stake or raise, and have not.

    An `open_pot` takes more even once the stake is matched.
    """
    bets, purses = table.bets, table.ledger.purses
    if table.betting_open and table.caster in bets.stakes:
        least = int(open_pot or table.rules.stakes == "bank" or uncovered(table) > 0)
    elif bets.raises and open_lots(table):
        least = price(table.rules, table.position).against
    else:
        return []
    faders = table.faders if least else ()
    return [n for n in faders if n not in answered and n not in bets.stakes and purses[n] >= least]


def is_casters(step: Step) -> bool:
    """Whether a step was the caster's, though it may have cost him the box."""
    return step.move.player == step.table.caster or type(step.move) in (Throw, Pass)
