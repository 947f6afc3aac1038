"""Two dice, fair or loaded."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product

from hazard.core.errors import DiceError

FACES = range(1, 7)
TOTALS = range(2, 13)


@dataclass(frozen=True)
class Dice:
    """Each die as six whole weights, for the faces 1 to 6."""

    first: tuple[int, ...] = (1, 1, 1, 1, 1, 1)
    second: tuple[int, ...] = (1, 1, 1, 1, 1, 1)

    def __post_init__(self) -> None:
        for die in (self.first, self.second):
            if len(die) != len(FACES):
                raise DiceError("bad-dice", f"a die needs six weights, not {len(die)}")
            if any(type(weight) is not int or weight < 0 for weight in die):
                raise DiceError("bad-dice", "a face's weight is a whole number, 0 or more")
            if not any(die):
                raise DiceError("bad-dice", "a die needs some face with a weight above 0")

    @cached_property
    def ways(self) -> Mapping[int, int]:
        """The weight of each total: for fair dice, its number of the 36 throws."""
        ways = dict.fromkeys(TOTALS, 0)
        for one, other in product(FACES, FACES):
            ways[one + other] += self.first[one - 1] * self.second[other - 1]
        return ways

    def probability(self, *totals: int) -> Fraction:
        """The probability that one throw shows any of these totals."""
        every_way = sum(self.first) * sum(self.second)
        return Fraction(sum(self.ways[total] for total in set(totals)), every_way)


FAIR = Dice()
