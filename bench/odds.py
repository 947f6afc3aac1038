"""The chances of all five mains, against icepool."""

import sys
from fractions import Fraction

import icepool

import hazard
from bench.measure import best_times, report

MAINS = range(5, 10)
NICKS = {5: (5,), 6: (6, 12), 7: (7, 11), 8: (8, 12), 9: (9,)}


def with_hazard() -> list[Fraction]:
    """`win_chance` keeps no results."""
    return [hazard.win_chance("english", main=main) for main in MAINS]


def with_icepool() -> list[Fraction]:
    """The quickest way that we found: one reroll for each chance, with no Markov chain."""
    total = 2 @ icepool.d6

    def first_throw(thrown: int, main: int) -> object:
        if thrown in NICKS[main] or thrown in (2, 3, 11, 12):
            return thrown in NICKS[main]
        return total.map(lambda t: t == thrown if t in (thrown, main) else icepool.Reroll)

    return [total.map(first_throw, main).probability(True) for main in MAINS]


def main() -> bool:
    """Run the benchmark."""
    if with_hazard() != with_icepool():
        raise RuntimeError("the two disagree")
    ours, theirs = best_times(with_hazard, with_icepool, repeats=200)
    print(f"Five mains: Hazard {ours * 1000:.2f} ms, icepool {theirs * 1000:.2f} ms")
    return report("icepool's time over Hazard's", theirs / ours, at_least=2)


if __name__ == "__main__":
    sys.exit(not main())
