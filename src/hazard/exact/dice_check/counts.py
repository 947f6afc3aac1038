"""Throws counted up, wherever they came from."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import sqrt

from hazard.core.dice import FACES
from hazard.core.errors import DiceError
from hazard.core.rules import Rules
from hazard.core.wording import quote
from hazard.exact.dice_check.reader.layout import PAIR
from hazard.exact.dice_check.reading import Reading

_FAR_TOO_FEW = 4  # Standard errors, which fair dice pass once in 30,000 checks.


@dataclass(slots=True)
class ThrowCounts:
    """How often each die showed each face. Or else each total."""

    dice: defaultdict[str, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    totals: Counter[int] = field(default_factory=Counter)
    throws: int = 0
    # Of the throws of several dice, how many were "alike", "rising", "falling" or "mixed".
    orders: Counter[str] = field(default_factory=Counter)
    played_by: Rules | None = None
    read: Reading | None = None

    def add(self, dice: Sequence[str], faces: Sequence[int], times: int) -> None:
        """Count dice that were thrown together. A face of 0 was not noted."""
        for die, face in zip(dice, faces, strict=True):
            self.dice[die][face] += times
        # Several dice fall together; one die's faces are so many throws.
        together = len(set(dice)) > 1
        self.throws += times * (any(faces) if together else sum(map(bool, faces)))
        if together and all(faces):
            rising, falling = (sorted(faces, reverse=down) == [*faces] for down in (False, True))
            order = "rising" if rising else "falling" if falling else "mixed"
            self.orders["alike" if rising and falling else order] += times

    def add_totals(self, totals: Sequence[int], times: int) -> None:
        """Count a throw for each total. A total of 0 was not noted."""
        for total in filter(None, totals):
            self.totals[total] += times
            self.throws += times

    @property
    def may_be_sorted(self) -> bool:
        """Whether these could be fair dice's faces, noted in order of size.

        That leaves the doubles alone, whereas a high die and a low one seldom match.
        """
        n, chance = self.orders.total(), 1 / len(FACES) ** max(len(self.dice) - 1, 0)
        fewest = n * chance - _FAR_TOO_FEW * sqrt(n * chance * (1 - chance))
        return n > 0 and self.orders["alike"] >= fewest

    @property
    def is_sorted(self) -> bool:
        """Whether the highest face comes first, or else the lowest, but for one slip in ten."""
        most = max(self.orders["rising"], self.orders["falling"])
        unlike = self.orders.total() - self.orders["alike"]
        return self.may_be_sorted and most > 0 and 10 * most >= 9 * unlike


def count_pairs(throws: Iterable[Sequence[int]]) -> ThrowCounts:
    """Count pairs of faces."""
    pairs: Counter[tuple[int, int]] = Counter()
    for number, throw in enumerate(throws, start=1):
        faces = tuple(throw) if isinstance(throw, Iterable) else ()
        if len(faces) != 2 or faces[0] not in FACES or faces[1] not in FACES:
            raise DiceError(
                "bad-throw", f"throw {number} needs two faces from 1 to 6, not {quote(throw)}"
            )
        pairs[int(faces[0]), int(faces[1])] += 1
    counted = ThrowCounts()
    counted.dice.update({die: Counter() for die in PAIR})
    for pair, times in pairs.items():
        counted.add(PAIR, pair, times)
    return counted
