"""Flat-stake ruin beside icepool's solver, a large goal, and best play."""

import sys
from math import isclose

import icepool

import hazard
from bench.measure import best_times, report
from hazard.analysis import best_play, ruin

PURSE, GOAL = 100, 200
NO_FEE = hazard.Rules.named("english", box_fee=0)


def ruin_by_hazard() -> float:
    """From the rules and dice to the answer."""
    return ruin(NO_FEE, purse=PURSE, goal=GOAL, stake=1).ruin


def ruin_by_icepool() -> float:
    """The same walk. icepool is given a round's chance, and answers with an exact fraction."""
    step = icepool.Die({1: 244, -1: 251})

    def play(purse: int, gain: int) -> int:
        return purse + gain if 0 < purse < GOAL else purse

    return float(icepool.Die([PURSE]).map(play, step, repeat="inf").probability(0))


def main() -> bool:
    if not isclose(ruin_by_hazard(), ruin_by_icepool()):
        sys.exit("Hazard and icepool disagree")
    ours, theirs = best_times(ruin_by_hazard, ruin_by_icepool, repeats=5)
    print(f"Ruin from 100 to 200: Hazard {ours * 1000:.2f} ms, icepool {theirs * 1000:.0f} ms")
    large, best = best_times(
        lambda: ruin("english", purse=50_000, goal=100_000, stake=1),
        lambda: best_play("english", purse=250, goal=500),
        repeats=2,
    )
    met = [
        report("Hazard's speed over icepool's", theirs / ours, at_least=100),
        report("Seconds for flat stakes to 100,000, with the fee", large, at_most=2),
        report("Seconds for best play to 500, with the fee", best, at_most=10),
    ]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
