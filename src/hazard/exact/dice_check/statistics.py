"""Pearson's test of some counts against fair dice, and the intervals about them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import erfc, exp, gamma, sqrt
from statistics import NormalDist, fmean, pvariance

from hazard.core.dice import FACES, FAIR, TOTALS

LEVEL = 0.05
# The chi-squared curve fits once each face, or each total, is expected five times.
FEWEST_THROWS = 5 * len(FACES)
FEWEST_TOTALS = 5 * len(FACES) ** 2


@dataclass(frozen=True, slots=True)
class FaceTest:
    """Counts of the faces 1 to 6, or of the totals 2 to 12, set against fair dice.

    `chi2` is Pearson's statistic, and `p` is how often fair dice would give one as large.
    """

    counts: tuple[int, ...]
    name: str = ""
    chi2: float = field(init=False, repr=False, compare=False)
    p: float = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        n, ways = sum(self.counts), self.ways.values()
        squares = sum(Fraction(count**2, way) for count, way in zip(self.counts, ways, strict=True))
        object.__setattr__(self, "chi2", float(squares * sum(ways) / n - n) if n else 0.0)
        object.__setattr__(self, "p", chi2_tail(self.chi2, len(self.counts) - 1))

    @property
    def ways(self) -> Mapping[int, int]:
        """How many ways fair dice have of showing each face, or each total."""
        return FAIR.ways if len(self.counts) == len(TOTALS) else dict.fromkeys(FACES, 1)

    @property
    def is_enough(self) -> bool:
        """Whether there are throws enough for the test to hold."""
        return sum(self.counts) >= (FEWEST_TOTALS if len(self.ways) > len(FACES) else FEWEST_THROWS)

    def ranges(self, risk: float) -> list[tuple[float, float]]:
        """Wilson's interval for each face's probability. Each misses with about this risk."""
        n, z = sum(self.counts), NormalDist().inv_cdf(1 - risk / 2)
        found = []
        for hits in self.counts:
            centre = (hits + z**2 / 2) / (n + z**2)
            reach = z * sqrt(hits * (n - hits) / (n or 1) + z**2 / 4) / (n + z**2)
            found.append((centre - reach if hits else 0.0, centre + reach if hits < n else 1.0))
        return found


def lean_apart(first: FaceTest, second: FaceTest) -> bool:
    """Whether one die runs high and the other low, by more than luck would part them."""
    sizes = [sum(die.counts) for die in (first, second)]
    if not all(sizes):
        return False
    one, other = (fmean(FACES, die.counts) - fmean(FACES) for die in (first, second))
    error = sqrt(pvariance(FACES) * sum(1 / n for n in sizes))
    return one * other < 0 and abs(one - other) > NormalDist().inv_cdf(1 - LEVEL / 2) * error


def chi2_tail(x: float, freedom: int = 5) -> float:
    """The probability that chi-squared on so many degrees of freedom exceeds x.

    Each integration by parts sheds a term and two degrees of freedom. An odd number ends with
    one, which is the two tails of the normal curve.
    """
    terms = ((x / 2) ** (k / 2) / gamma(k / 2 + 1) for k in range(freedom % 2, freedom, 2))
    return min(freedom % 2 * erfc(sqrt(x / 2)) + exp(-x / 2) * sum(terms), 1.0)
