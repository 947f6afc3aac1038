"""A trial played throw by throw through the real engine: the independent check on the kernel."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from typing import Any

from hazard.analysis.simulator.money import plays_on, stake_made
from hazard.analysis.simulator.plan import Plan, TrialResult, check_size
from hazard.bots.loading import ask
from hazard.core import moves
from hazard.core.engine import apply
from hazard.core.errors import IllegalMoveError
from hazard.core.rules import LARGEST_AMOUNT
from hazard.core.table import Table
from hazard.play.randomness import random_throws

Throws = Iterator[tuple[int, int]]

_CASTER, _FADER = "Caster", "Fader"
# Enough for the largest stake, and the largest raise at the longest odds.
_FADER_RESERVE = 4 * LARGEST_AMOUNT


def seeded_throws(plan: Plan, trial: int) -> Throws:
    """A trial's own dice, which share nothing with the kernel's draws."""
    return random_throws(plan.dice, f"{plan.seed}:{trial}", batch=64)


def engine_trial(plan: Plan, throws: Throws) -> TrialResult:
    """Play against a fader who covers everything, at a table where the box never passes."""
    terms, table = plan.terms, Table(plan.rules.amended(outs_to_pass=LARGEST_AMOUNT))
    for seat in (moves.Sit(_CASTER, plan.purse), moves.Sit(_FADER, 1)):
        table = apply(table, seat).table
    purses, staked, gain = [plan.purse], 0, 0
    memory: Any = 0
    while len(purses) <= plan.rounds and plays_on(terms, purses[-1]):
        asked, memory = ask(plan.strategy, purses[-1], plan.stake, gain, memory)
        if not (stake := stake_made(terms, asked, purses[-1], table.box.wins)):
            break
        table = _play_round(plan, table, stake, throws)
        gain, staked = table.ledger.purses[_CASTER] - purses[-1], staked + stake
        purses.append(purses[-1] + gain)
        check_size(purses[-1], staked)
    falls = (peak - purse for peak, purse in zip(accumulate(purses, max), purses, strict=True))
    return TrialResult(purses[-1], max(falls), staked, len(purses) - 1)


def _play_round(plan: Plan, table: Table, stake: int, throws: Throws) -> Table:
    while table.ledger.purses[_FADER] < _FADER_RESERVE:
        table = apply(table, moves.Buy(_FADER, LARGEST_AMOUNT)).table
    table = _covered(table, moves.Stake(_CASTER, stake))
    if plan.start.main is not None:
        table = apply(table, moves.CallMain(_CASTER, plan.start.main)).table
    wanted = min(stake * plan.raise_by, table.ledger.purses[_CASTER], LARGEST_AMOUNT)
    while not (table := apply(table, moves.Throw(_CASTER, next(throws))).table).betting_open:
        if wanted and table.position.chance is not None:
            with suppress(IllegalMoveError):  # Less than a lot is no raise.
                table = _covered(table, moves.Raise(_CASTER, wanted))
            wanted = 0
    return table


def _covered(table: Table, bet: moves.Stake | moves.Raise) -> Table:
    table = apply(table, bet).table
    return table if table.rules.stakes == "bank" else apply(table, moves.Cover(_FADER)).table
