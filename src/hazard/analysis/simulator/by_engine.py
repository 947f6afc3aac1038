"""A trial played throw by throw through the real engine: the independent check on the kernel."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from hazard.analysis.simulator.money import plays_on, stake_made
from hazard.analysis.simulator.plan import Plan, TrialResult, check_size
from hazard.core import moves
from hazard.core.engine import apply
from hazard.core.events import RoundEnded
from hazard.core.odds import price
from hazard.core.raises import raise_terms
from hazard.core.rules import LARGEST_AMOUNT
from hazard.core.table import Table
from hazard.match.loading import ask
from hazard.records.randomness import random_throws

Throws = Iterator[tuple[int, int]]

# The seats are named for their sides.
_CASTER, _FADER = "caster", "fader"
# Enough for the largest stake, and the largest raise at the longest odds.
_RESERVE = 4 * LARGEST_AMOUNT


def seeded_throws(plan: Plan, trial: int) -> Throws:
    """A trial's own dice, which share nothing with the kernel's draws."""
    return random_throws(plan.dice, f"{plan.seed}:{trial}", batch=64)


def engine_trial(plan: Plan, throws: Throws) -> TrialResult:
    """Play against someone who matches everything, at a table where the box never passes."""
    terms, table = plan.terms, Table(plan.rules.amended(outs_to_pass=LARGEST_AMOUNT))
    for name in (_CASTER, _FADER):
        table = apply(table, moves.Sit(name, plan.purse)).table
    purses, staked, gain, fees = [plan.purse], 0, 0, 0
    memory: Any = 0
    while len(purses) <= plan.rounds and plays_on(terms, purses[-1]):
        asked, memory = ask(plan.strategy, purses[-1], plan.stake, gain, memory)
        if not (stake := stake_made(terms, asked, purses[-1], table.box.wins)):
            break
        table, fee = _play_round(plan, table, stake, throws)
        fees += fee
        gain, staked = table.ledger.purses[plan.side] - purses[-1], staked + stake
        purses.append(purses[-1] + gain)
        check_size(purses[-1], staked, fees)
    falls = (peak - purse for peak, purse in zip(accumulate(purses, max), purses, strict=True))
    return TrialResult(purses[-1], max(falls), staked, len(purses) - 1, fees)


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
