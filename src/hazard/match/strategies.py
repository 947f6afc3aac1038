"""Betting systems, each a pure function.

A strategy is given the purse, the unit stake, what its last round gained (0 at first,
negative for a loss) and its own memory (0 at first). It returns a stake and its new memory.
"""

from collections.abc import Callable, Mapping
from typing import Any

Strategy = Callable[[int, int, int, Any], tuple[int, Any]]

# Binet's formula. The last is more than the largest stake.
_FIBONACCI = tuple(round(((1 + 5**0.5) / 2) ** n / 5**0.5) for n in range(1, 61))
OPENING_LINE = (1, 2, 3, 4)
LONGEST_LINE = 64
# Oscar's stake is below so many units, and shares 64 bits with a shortfall as large as any purse.
_GRIND_UNITS = 4096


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


def fibonacci(purse: int, unit: int, gain: int, place: int) -> tuple[int, int]:
    """Stake 1, 1, 2, 3, 5… units: a step along after a loss, and two back after a win."""
    place = min(place + 1, len(_FIBONACCI) - 1) if gain < 0 else max(place - 2, 0)
    # A float cannot overflow, and is exact for any stake that a purse could meet.
    return int(min(float(unit) * _FIBONACCI[place], float(purse))), place


def labouchere(purse: int, unit: int, gain: int, memory: Any) -> tuple[int, tuple[int, ...]]:
    """Stake the two ends of a line of numbers. Cross them off after a win, and add on a loss."""
    line = memory or ()
    line = (*line, -gain) if gain < 0 else line[1:-1]
    if not 0 < len(line) <= LONGEST_LINE:
        line = tuple(unit * units for units in OPENING_LINE)
    return (line[0] + line[-1] if len(line) > 1 else line[0]), line


def oscar(purse: int, unit: int, gain: int, memory: int) -> tuple[int, int]:
    """Grind for one unit's profit: a unit more after a win, but no more than would make it."""
    short, units = divmod(memory, _GRIND_UNITS)
    short -= gain
    if short <= 0 or not units:
        short, units = unit, 1
    elif gain >= 0:
        units = min(units + 1, -(-short // unit), _GRIND_UNITS - 1)
    return unit * units, short * _GRIND_UNITS + units


def fraction(purse: int, unit: int, gain: int, first_purse: int) -> tuple[int, int]:
    """Stake the same share of the purse that one unit was at the start."""
    first_purse = first_purse or purse
    return max(1, int(float(purse) * min(unit, first_purse) / first_purse)), first_purse


def bold(purse: int, unit: int, gain: int, memory: int) -> tuple[int, int]:
    """Stake everything. This one alone is trimmed to what would just reach the goal."""
    return purse, 0


STRATEGIES: Mapping[str, Strategy] = {
    each.__name__: each
    for each in (flat, martingale, paroli, dalembert, fibonacci, labouchere, oscar, fraction, bold)
}
