"""Where chance comes from: the system's entropy, or a seed."""

import secrets
from bisect import bisect
from collections.abc import Iterator
from hashlib import sha256
from itertools import accumulate
from random import Random

from hazard.core.dice import FACES, FAIR, Dice


def draw(seed: int | str, occasion: str) -> int:
    """A 256-bit number fixed by the seed and the occasion.

    Nothing is consumed, so a game that is resumed, or undone, meets the same luck again.
    """
    return int.from_bytes(sha256(f"{seed}:{occasion}".encode()).digest())


def roll(seed: int | None, attempt: int, dice: Dice = FAIR) -> tuple[int, int]:
    """The faces of a game's `attempt`th throw, counting void ones."""
    if dice is FAIR:
        way = secrets.randbelow(36) if seed is None else draw(seed, f"dice:{attempt}") % 36
        return way // 6 + 1, way % 6 + 1
    first, second = tuple(accumulate(dice.first)), tuple(accumulate(dice.second))
    ways = first[-1] * second[-1]
    way = secrets.randbelow(ways) if seed is None else draw(seed, f"dice:{attempt}") % ways
    return bisect(first, way // second[-1]) + 1, bisect(second, way % second[-1]) + 1


def random_throws(dice: Dice, seed: int | str | None, batch: int) -> Iterator[tuple[int, int]]:
    """Endless throws of fair or loaded dice. What a seed gives depends on `batch` too."""
    source = Random(seed)
    while True:
        first, second = (source.choices(FACES, die, k=batch) for die in (dice.first, dice.second))
        yield from zip(first, second, strict=True)
