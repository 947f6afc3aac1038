"""Whole rounds drawn at once, from the exact distribution of how they end.

A round's luck is a hash of the seed, the trial and the round. So it is the same on any number
of threads, and every strategy meets the same dice. The caster's wins are listed first, so that
even on different mains the same luck mostly wins or loses alike.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hazard.analysis.simulator.plan import Plan
from hazard.core.dice import Dice
from hazard.core.raises import raise_terms
from hazard.core.round import Position
from hazard.core.rules import Rules
from hazard.exact.outcomes import Outcome, outcomes
from hazard.exact.sides import Side
from hazard.records.randomness import draw

Integers = NDArray[np.int64]

_LUCK_BITS = 62
_CERTAIN = 1 << _LUCK_BITS
_GUIDE_BITS = 12
GUIDE_SHIFT = _LUCK_BITS - _GUIDE_BITS
_NO_RAISE = (0, 1, 1, 1, 0)
_BLOCK = 128


class Draws(NamedTuple):
    """The caster wins below `winning`. Outcome i is the first whose `bounds[i]` is above the luck.

    `guide` gives a place to start looking, from the luck's top bits. Each row of `prices` is
    whether there is a chance to raise on, then the core's `raise_terms` from the player's side.
    """

    winning: int
    bounds: Integers
    guide: NDArray[np.uint8]
    prices: Integers


def tabulate(plan: Plan) -> tuple[list[Outcome], Draws]:
    """Every outcome of a round, and the tables for drawing one."""
    return _tabulate(plan.rules, plan.start, plan.dice, plan.side)


@lru_cache(maxsize=32)
def _tabulate(rules: Rules, start: Position, dice: Dice, side: Side) -> tuple[list[Outcome], Draws]:
    ends = sorted(outcomes(rules, start, dice), key=lambda end: not end.reason.won)
    sums = accumulate(end.probability for end in ends)
    bounds = np.array([int(total * _CERTAIN) for total in sums], np.int64)
    winning = int(sum(end.probability for end in ends if end.reason.won) * _CERTAIN)
    guide = np.searchsorted(bounds, np.arange(2**_GUIDE_BITS) << GUIDE_SHIFT, side="right")
    prices = [_price(rules, end.position, side) for end in ends]
    return ends, Draws(winning, bounds, guide.astype(np.uint8), np.array(prices, np.int64))


def _price(rules: Rules, position: Position, side: Side) -> tuple[int, ...]:
    if position.chance is None:
        return _NO_RAISE
    lot, against, on, cut = raise_terms(rules, position)
    # Laying the odds is a raise at the opposite odds, in the fader's part of a lot.
    return (1, lot, against, on, cut) if side == "caster" else (1, against, on, against, cut)


def seed_key(plan: Plan) -> int:
    """A seed of any size as the 62-bit key from which each trial's key is derived."""
    return draw(plan.seed, "simulation") % _CERTAIN


def luck(key: Any, number: Any) -> Any:
    """The `number`th 62 random bits of a key, by Steele, Lea and Flood's SplitMix64.

    This is compiled for integers, and runs as it is on arrays of them.
    """
    bits = np.uint64(key) + np.uint64(number) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(64 - _LUCK_BITS))


def drawn(plan: Plan, trial: int) -> Iterator[int]:
    """The outcomes that the kernel draws for a trial, by their places in the table."""
    _, draws = tabulate(plan)
    key = luck(seed_key(plan), np.array([trial]))
    for first in count(0, _BLOCK):
        lucks = luck(key, np.arange(first, first + _BLOCK))
        yield from np.searchsorted(draws.bounds, lucks, side="right").tolist()
