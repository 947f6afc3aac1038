"""A way of playing as an absorbing Markov chain, whose state is the purse and the wins running.

With Q the probabilities of moving between states, (I - Q) x = b gives the chance of the goal,
the chance of ruin or the rounds to come, as b is the chance of the goal in this round, of ruin
in this round, or 1. I - Q is never singular: a loss always costs a chip, and a win adds one
unless the fee is due, so either losses or wins in a row can end play from any state.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hazard.core.payouts import fee_due
from hazard.exact.goal_result import Venture

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

NEGLIGIBLE = 1e-300  # Below this a float starts to lose digits.
_PRECISION = 1e-15


@dataclass(frozen=True, slots=True)
class Branch:
    """One way for a round to end. Arrays are indexed by purse, then by wins running.

    Doubling a purse that is short of a flat stake links purses so widely that the factors of
    I - Q fill up. Such a branch is `iterated`: left out of them, and added back a step at a time.
    """

    probability: Floats | float
    won: bool
    change: Ints
    iterated: bool = False


def purses(venture: Venture, step: int = 1) -> Ints:
    """Every purse at which play goes on, as a column."""
    return np.arange(step, venture.goal, step, dtype=np.int64)[:, None]


def after_fee(venture: Venture, gains: Ints) -> Ints:
    """What he keeps of each gain, with a column for each count of wins that came before it."""
    fee, win_counts = venture.fee, range(venture.period)
    distinct, places = np.unique(gains, return_inverse=True)
    fees = [[fee_due(fee, wins + 1, gain) for gain in distinct.tolist()] for wins in win_counts]
    kept: Ints = (distinct - np.array(fees)).T[places]
    return kept


def solve(venture: Venture, branches: Iterable[Branch], step: int = 1) -> Floats:
    """The goal's chance, ruin's chance and the expected rounds, by purse and wins."""
    from scipy.sparse import csc_array, eye_array  # SciPy is slow to load, so it waits until now.
    from scipy.sparse.linalg import splu

    held, period = purses(venture, step), venture.period
    size = len(held) * period
    states = np.arange(size).reshape(-1, period)
    sides = np.zeros((*states.shape, 3))
    sides[..., 2] = 1
    factored, iterated = eye_array(size, format="csc"), csc_array((size, size))
    for branch in branches:
        probability = np.broadcast_to(branch.probability, states.shape)
        after = np.broadcast_to(held + branch.change, states.shape)
        wins = (np.arange(period) + 1) % period if branch.won else 0
        sides[..., 0] += probability * (after >= venture.goal)
        sides[..., 1] += probability * (after == 0)
        goes_on = (after > 0) & (after < venture.goal) & (probability > 0)
        places = states[goes_on], ((after // step - 1) * period + wins)[goes_on]
        moves = csc_array((probability[goes_on], places), shape=(size, size))
        if branch.iterated:
            iterated = iterated + moves
        else:
            factored = factored - moves
    # Pivoting on the diagonal keeps every sum in the solve to terms of one sign, so that a
    # chance of 1e-200 is as accurate as one of a half, and none comes out below zero.
    factors = splu(factored, diag_pivot_thresh=0, panel_size=4, options={"SymmetricMode": True})
    total: Floats = factors.solve(sides.reshape(size, 3))
    term = total
    while iterated.nnz and (term > total * _PRECISION + NEGLIGIBLE).any():
        term = factors.solve(np.asarray(iterated @ term))
        total += term
    answers: Floats = total.reshape(sides.shape)
    answers[answers < NEGLIGIBLE] = 0
    answers[..., :2] /= answers[..., :2].sum(axis=-1, keepdims=True)
    return answers
