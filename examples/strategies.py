"""Strategies of one's own: hazard simulate --strategy examples/strategies.py:one_three_two_six"""

STEPS = (1, 3, 2, 6)


def one_three_two_six(purse: int, unit: int, gain: int, place: int) -> tuple[int, int]:
    """Step through the sequence while winning; start again after a loss."""
    place = (place + 1) % len(STEPS) if gain > 0 else 0
    return unit * STEPS[place], place
