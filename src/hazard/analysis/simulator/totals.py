"""Trials added up in bounded memory.

Every sum is an exact integer, so the total is the same however the trials were shared out.
"""

import operator
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from hazard.analysis.simulator.draws import Integers
from hazard.analysis.simulator.plan import Plan, TrialResult

_MOST_VALUES = 2**15
_BITS_KEPT = 12
RESULT, DRAWDOWN, STAKED, ROUNDS, FEES = range(len(TrialResult._fields))
_ZEROS = (0,) * len(TrialResult._fields)


@dataclass(frozen=True, slots=True)
class Histogram:
    """How often each value came. Past 32,768 different ones, each is cut to 12 binary digits."""

    values: Integers = field(default_factory=lambda: np.empty(0, np.int64))
    counts: Integers = field(default_factory=lambda: np.empty(0, np.int64))
    coarse: bool = False

    @staticmethod
    def of(values: Integers) -> "Histogram":
        """Count some values."""
        return Histogram(*np.unique(values, return_counts=True))

    def __add__(self, other: "Histogram") -> "Histogram":
        coarse = self.coarse or other.coarse
        values = np.concatenate((self.values, other.values))
        counts = np.concatenate((self.counts, other.counts))
        if not coarse:
            values, counts = _merged(values, counts)
            coarse = len(values) > _MOST_VALUES
        if coarse:
            spare = np.maximum(np.frexp(values)[1] - _BITS_KEPT, 0)
            values, counts = _merged(values >> spare << spare, counts)
        return Histogram(values, counts, coarse)

    def percentile(self, percent: int) -> int:
        """The least value that so many per cent of trials do not exceed."""
        rank = -(-int(self.counts.sum()) * percent // 100)
        return int(self.values[np.searchsorted(self.counts.cumsum(), max(rank, 1))])


@dataclass(frozen=True, slots=True)
class Totals:
    """`sums` and `squares` are of a `TrialResult`'s fields, with the gain in place of the purse.

    No purse was ever above `highest`. `kept` has the trials themselves, chunk by chunk, if the plan
    asks for them.
    """

    trials: int = 0
    ruined: int = 0
    reached: int = 0
    stopped: int = 0
    highest: int = 0
    rerun: Counter[str] = field(default_factory=Counter)
    sums: tuple[int, ...] = _ZEROS
    squares: tuple[int, ...] = _ZEROS
    result_by_staked: int = 0
    fees_by_staked: int = 0
    purses: Histogram = field(default_factory=Histogram)
    drawdowns: Histogram = field(default_factory=Histogram)
    lengths: Histogram = field(default_factory=Histogram)
    kept: list[Integers] = field(default_factory=list)

    @property
    def rounds_played(self) -> int:
        """In all the trials together."""
        return self.sums[ROUNDS]

    @staticmethod
    def of(plan: Plan, trials: Integers, rerun: Counter[str]) -> "Totals":
        """Add up trials, one to a column."""
        terms, (purses, drawdowns, staked, rounds, fees) = plan.terms, trials
        figures = (purses - terms.purse, drawdowns, staked, rounds, fees)
        # Python's integers are slow, so are used only for a row whose products might overflow.
        rows = tuple(row if _is_small(row) else row.astype(object) for row in figures)
        return Totals(
            trials=len(purses),
            ruined=int(np.count_nonzero(purses == 0)),
            reached=int(np.count_nonzero(purses >= terms.goal)),
            stopped=int(np.count_nonzero((purses > 0) & (purses <= terms.floor))),
            highest=int((purses + drawdowns).max()),
            rerun=rerun,
            sums=tuple(int(row.sum()) for row in rows),
            squares=tuple(int(row @ row) for row in rows),
            result_by_staked=int(rows[RESULT] @ rows[STAKED]),
            fees_by_staked=int(rows[FEES] @ rows[STAKED]),
            purses=Histogram.of(purses),
            drawdowns=Histogram.of(drawdowns),
            lengths=Histogram.of(rounds),
            kept=[trials] if plan.each_trial else [],
        )

    def __add__(self, other: "Totals") -> "Totals":
        pairs = ((getattr(self, name), getattr(other, name)) for name in self.__match_args__)
        added: list[Any] = [
            tuple(map(operator.add, ours, theirs)) if isinstance(ours, tuple) else ours + theirs
            for ours, theirs in pairs
        ]
        return replace(Totals(*added), highest=max(self.highest, other.highest))


def _merged(values: Integers, counts: Integers) -> tuple[Integers, Integers]:
    distinct, places = np.unique(values, return_inverse=True)
    totals = np.zeros_like(distinct)
    np.add.at(totals, places, counts)
    return distinct, totals


def _is_small(row: Integers) -> bool:
    return len(row) * max(int(row.max()), -int(row.min())) ** 2 < 2**63
