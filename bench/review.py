"""How long the challenges take to solve, and whether a review's time is linear in the record."""

import sys
from functools import partial

from bench.measure import best_times, report
from hazard import Game
from hazard.core.dice import FAIR
from hazard.exact import review
from hazard.exact.timed_goal import TimedGoalSolver
from hazard.match.challenges import CHALLENGES

SEATS = "Ann: sit 1000000\nBob: sit 1000000\nCat: sit 1000000\n"
BETS = "Ann: stake 10\nBob: cover\nAnn: main 7\nAnn: throw 2 3\n"
SIDE_BET = "Bob: offer 1 to 1 on win\nCat: take {}\n"


def rounds(moves: int) -> Game:
    """Ordinary rounds."""
    return Game.from_record(SEATS + f"{BETS}Ann: throw 1 4\n" * (moves // 5))


def side_bets(moves: int) -> Game:
    """One round, with ever more side bets standing at each throw."""
    bets = (f"{SIDE_BET.format(number + 1)}Ann: throw 1 1\n" for number in range(moves // 3))
    return Game.from_record(SEATS + BETS + "".join(bets) + "Ann: throw 1 4\n")


def main() -> bool:
    """Run the benchmark."""
    jobs = (
        partial(TimedGoalSolver, each.rules, FAIR, each.goal, each.rounds, None)
        for each in CHALLENGES
    )
    met = report("Seconds for the slowest challenge", max(best_times(*jobs, repeats=3)), at_most=1)
    for make in (rounds, side_bets):
        short, long = best_times(*(partial(review, make(n)) for n in (5000, 50_000)), repeats=3)
        print(f"Reviewing {make.__name__}: 5,000 moves in {short:.2f} s, 50,000 in {long:.2f} s")
        met &= report("The long record's time over the short one's", long / short, at_most=12)
    return met


if __name__ == "__main__":
    sys.exit(not main())
