"""The distribution of the number of steps that a small Markov chain takes to stop."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from typing import TypeVar

from hazard.core.errors import HazardError

LONGEST = 10_000

State = TypeVar("State", bound=Hashable)
# For each state, by number: the states that the walk may go on to, and their probabilities.
Steps = tuple[tuple[tuple[int, float], ...], ...]

_ROUNDING = 1e-13


@dataclass(frozen=True, slots=True)
class Length:
    """A random length, such as a hand's number of rounds.

    The mean is exact. The tail is a sum of positive floats, so it is right to about twelve
    digits however small it gets; as fractions its terms would run to thousands of digits.
    """

    mean: Fraction
    _steps: Steps = field(repr=False)

    @property
    def median(self) -> int | None:
        """The least length that half of all cases stay within, or None if it is over 10,000."""
        tail = enumerate(islice(self._tail(), LONGEST + 1))
        return next((length for length, longer in tail if longer <= 0.5 + _ROUNDING), None)

    def at_least(self, length: int) -> float:
        """The probability of this length or more."""
        return self.tail(length)[-1]

    def tail(self, longest: int) -> list[float]:
        """The probabilities of a length of at least 1, at least 2, and so on to `longest`."""
        if not 1 <= longest <= LONGEST:
            raise HazardError("too-large", f"ask about a length from 1 to {LONGEST:,}")
        return list(islice(self._tail(), longest))

    def _tail(self) -> Iterator[float]:
        chances = [1.0] + [0.0] * (len(self._steps) - 1)
        while True:
            going = sum(chances)
            yield 1.0 if going > 1 - _ROUNDING else going
            before, chances = chances, [0.0] * len(chances)
            for chance, steps in zip(before, self._steps, strict=True):
                for onward, probability in steps:
                    chances[onward] += chance * probability


def discover(start: State, step: Callable[[State], Iterable[tuple[State, Fraction]]]) -> Steps:
    """Number the states that can be reached. Whatever probability `step` leaves out is stopping."""
    states, numbers, found = [start], {start: 0}, []
    for state in states:
        row: dict[int, Fraction] = {}
        for onward, probability in step(state):
            if onward not in numbers:
                numbers[onward] = len(states)
                states.append(onward)
            row[numbers[onward]] = row.get(numbers[onward], 0) + probability
        found.append(tuple((number, float(probability)) for number, probability in row.items()))
    return tuple(found)
