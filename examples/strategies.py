"""Strategies of one's own: hazard simulate --strategy examples/strategies.py:one_three_two_six"""

STEPS = (1, 3, 2, 6)


def one_three_two_six(purse: int, unit: int, gain: int, place: int) -> tuple[int, int]:
    """Step through the sequence while winning; start again after a loss."""
    place = (place + 1) % len(STEPS) if gain > 0 else 0
    return unit * STEPS[place], place


def let_it_ride(purse: int, unit: int, gain: int, last_stake: int) -> tuple[int, int]:
    """Back your luck: leave the stake and all that it has won on the table, until a loss."""
    stake = last_stake + gain if gain > 0 else unit
    return stake, stake
