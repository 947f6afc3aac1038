"""A trial played throw by throw through the real engine: the independent check on the kernel."""

from collections.abc import Iterator

from hazard.analysis.simulator.by_python import play_trial
from hazard.analysis.simulator.plan import Plan, TrialResult
from hazard.core import moves
from hazard.core.engine import apply
from hazard.core.events import RoundEnded
from hazard.core.odds import price
from hazard.core.raises import raise_terms
from hazard.core.rules import LARGEST_AMOUNT
from hazard.core.table import Table
from hazard.records.randomness import random_throws

Throws = Iterator[tuple[int, int]]

# The seats are named for their sides.
_CASTER, _FADER = "caster", "fader"
# Enough for the largest stake, and the largest raise at the longest odds.
_RESERVE = 4 * LARGEST_AMOUNT


def engine_trials(plan: Plan, trials: range) -> list[TrialResult]:
    """These trials, each on its own dice, which share nothing with the kernel's draws."""
    throws = (random_throws(plan.dice, f"{plan.seed}:{trial}", batch=64) for trial in trials)
    return [engine_trial(plan, each) for each in throws]


def engine_trial(plan: Plan, throws: Throws) -> TrialResult:
    """Play against someone who matches everything, at a table where the box never passes."""
    table = Table(plan.rules.amended(outs_to_pass=LARGEST_AMOUNT))
    for name in (_CASTER, _FADER):
        table = apply(table, moves.Sit(name, plan.purse)).table

    def play_round(purse: int, stake: int, _: int) -> tuple[int, int, int]:
        nonlocal table
        table, fee = _play_round(plan, table, stake, throws)
        return table.ledger.purses[plan.side] - purse, fee, table.box.wins

    return play_trial(plan, play_round)


def _play_round(plan: Plan, table: Table, stake: int, throws: Throws) -> tuple[Table, int]:
    """The table after a round, and any fee that the player paid."""
    other = _FADER if plan.side == _CASTER else _CASTER
    while table.ledger.purses[other] < _RESERVE:
        table = apply(table, moves.Buy(other, LARGEST_AMOUNT)).table
    table = _covered(table, moves.Stake(_CASTER, stake))
    if plan.start.main is not None:
        table = apply(table, moves.CallMain(_CASTER, plan.start.main)).table
    wanted = min(stake * plan.raise_by, table.ledger.purses[plan.side], LARGEST_AMOUNT)
    while not (step := apply(table, moves.Throw(_CASTER, next(throws)))).table.betting_open:
        table = step.table
        if wanted and table.position.chance is not None:
            table, wanted = _raised(plan, table, wanted), 0
    fee = sum(event.fee for event in step.events if isinstance(event, RoundEnded))
    return step.table, fee if plan.side == _CASTER else 0


def _raised(plan: Plan, table: Table, wanted: int) -> Table:
    """Have the caster raise so many lots that the player risks what he wanted, or just under."""
    lot, *_ = raise_terms(table.rules, table.position)
    lots = wanted // (lot if plan.side == _CASTER else price(table.rules, table.position).against)
    while some := min(lots, LARGEST_AMOUNT // lot):  # The most that one move allows.
        table, lots = _covered(table, moves.Raise(_CASTER, some * lot)), lots - some
    return table


def _covered(table: Table, bet: moves.Stake | moves.Raise) -> Table:
    table = apply(table, bet).table
    return table if table.rules.stakes == "bank" else apply(table, moves.Cover(_FADER)).table
