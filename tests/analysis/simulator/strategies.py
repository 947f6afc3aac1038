"""Users' strategies with faults. A kernel takes seconds to compile, so each has many."""

import math
from math import ceil

LADDER = (1, 2, 3)
# Twelve losses running come in the run, but not in the trials that are checked first.
RARE = {"purse": 10**6, "rounds": 50, "trials": 3000, "seed": 1}


def unassigned(purse, unit, gain, losses):
    losses = losses + 1 if gain < 0 else 0
    if losses < 12:
        stake = unit
    return stake, losses


def doubtful(purse, unit, gain, losses):
    """The unit chooses the fault. Compiled, a NaN or an infinity would just compare as false."""
    losses, level = losses + 1 if gain < 0 else 0, 0.0
    past = losses // 12
    if unit == 1:
        level = math.sqrt(-past)
    elif unit == 2:
        level = math.log(1 - past)
    elif unit == 3:
        level = math.exp(1000 * past)
    elif unit == 4:
        level = math.acos(2 * past)
    elif unit == 5:
        level = math.pow(1 - past, -1)
    elif unit == 6:
        level = math.exp(math.inf if past else 0.0)
    elif unit == 7:
        level = 2**-past
    elif unit == 8:
        # Python divides whole numbers exactly, and Numba rounds them to floats first.
        level = 9 * ((2**53 + 1 + past) / (past + 3) == 3002399751580331)
    return (2 * unit if level > 5 else unit), losses


def awkward(purse, unit, gain, count):
    """The unit chooses the mischief, so that one kernel serves for every kind."""
    big, n = purse * 10**16, count + 70
    if unit == 1:
        big = big * big
    elif unit == 2:
        for _ in range(20):
            big += big
    elif unit == 3:
        big = 3**n
    elif unit == 4:
        big = purse << n
    elif unit == 5:
        big = -big * 4 - big * 4 - big * 4
    elif unit == 6:
        big = int(2.5**n)
    elif unit == 7:
        big = round(2.5**n)
    elif unit == 8:
        big = math.floor(2.5**n)
    elif unit == 9:
        big = ceil(2.5**n)
    elif unit == 10:
        big = big >> n
    elif unit == 11:
        big = pow(3, n)
    elif unit == 20:
        big = int(1.1**n * 1e13) + int(1e15 * math.log(n, 3) + 1e15 * math.log(n))
    elif unit == 21:
        return (5 if count < 3 else 0), count + 1
    elif unit == 22:
        return unit * (count < 3), count + (gain < 0)
    elif unit == 30:
        big = purse // gain
    elif unit == 31:
        big = LADDER[count]
    elif unit == 32:
        raise ValueError("no nerve")
    elif unit == 33:
        return 2 - count * 3, count + 1
    return big % 7 + 1, count + 1
