"""Betting systems, each a pure function of four integers.

A strategy is given the purse, the unit stake, what its last round gained (0 at first,
negative for a loss) and its own memory (0 at first). It returns a stake and its new memory.
"""

from collections.abc import Callable

Strategy = Callable[[int, int, int, int], tuple[int, int]]


def flat(purse: int, unit: int, gain: int, memory: int) -> tuple[int, int]:
    """Stake one unit every round."""
    return unit, 0


def martingale(purse: int, unit: int, gain: int, last_stake: int) -> tuple[int, int]:
    """Double the stake after a loss; go back to one unit after a win."""
    stake = min(2 * last_stake, purse) if gain < 0 else unit
    return stake, stake


def paroli(purse: int, unit: int, gain: int, last_units: int) -> tuple[int, int]:
    """Double the stake after a win; go back to one unit after a loss or three wins."""
    units = 2 * last_units if gain >= 0 and 0 < last_units < 4 else 1
    return unit * units, units


def dalembert(purse: int, unit: int, gain: int, last_stake: int) -> tuple[int, int]:
    """Stake a unit more after a loss, and a unit less after a win."""
    stake = last_stake + unit if gain < 0 else max(last_stake - unit, unit)
    return stake, stake
