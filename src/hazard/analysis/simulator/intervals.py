"""95% intervals that allow for what has hardly come up.

The usual interval for a mean is t standard errors each way. It fails when much of the variance
lies in trials too rare to have been seen, as a martingale's ruin is. So the trials' own variance
is not trusted alone:

- Where the exact variance is known, the greater of the two is used. If the rare loss has come up
  too seldom the exact one is wide enough, and if too often the trials' own is.
- Elsewhere, a figure has a `Range` in which it must lie. What n trials have all missed has a
  chance below 3.7/n, with 97.5% confidence. So each end of the interval takes the variance as it
  would be with 3.84 (1.96 squared) more trials at that end of the range, a distance d away:

      reach = t * sqrt((variance + 3.84 * d**2 / n) / n)

  When the trials all agree, that is at least 3.84 d/n, which is as far as the unseen could move
  the mean. When they show the spread well, the extra term fades as 1/n.
"""

from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

_TAIL = 0.025
_UNSEEN_TRIALS = 3.84


class Range(NamedTuple):
    """The least and the most that a trial unlike any seen could be expected to give."""

    least: float
    most: float


@dataclass(frozen=True, slots=True)
class Sample:
    """The mean and the variance of one figure over some trials."""

    trials: int
    mean: float
    variance: float

    @staticmethod
    def of(trials: int, total: int, squares: int, scale: int = 1) -> "Sample":
        """From the sum of some whole numbers, each `scale` times a value, and of their squares."""
        variance = (trials * squares - total**2) / (trials * max(trials - 1, 1) * scale**2)
        return Sample(trials, total / (trials * scale), variance)

    def given_variance(self, exact: float) -> tuple[float, float]:
        """The interval for the mean, where the exact variance is known."""
        reach = self._reach(max(self.variance, exact))
        return self.mean - reach, self.mean + reach

    def given_range(self, unseen: Range) -> tuple[float, float]:
        """The interval for the mean, where only the range of the unseen is known."""
        below, above = (
            self._reach(self.variance + _UNSEEN_TRIALS * (end - self.mean) ** 2 / self.trials)
            for end in unseen
        )
        return self.mean - below, self.mean + above

    def _reach(self, variance: float) -> float:
        from scipy.special import stdtrit  # SciPy is slow to load, so it waits until now.

        return float(stdtrit(max(self.trials - 1, 1), 1 - _TAIL)) * sqrt(variance / self.trials)


def share_interval(hits: int, trials: int) -> tuple[float, float]:
    """Clopper and Pearson's interval, which covers at least 95% for any chance, however small."""
    from scipy.special import betaincinv

    misses = trials - hits
    low = float(betaincinv(hits, misses + 1, _TAIL)) if hits else 0.0
    high = float(betaincinv(hits + 1, misses, 1 - _TAIL)) if misses else 1.0
    return low, high
