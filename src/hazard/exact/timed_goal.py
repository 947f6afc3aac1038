"""Best play against the clock: a lone caster must reach a goal within so many rounds.

Let V(n, purse, wins) be his best chance with n rounds left. V(0) is 1 at the goal and 0 below it.
Once a stake is set, the raise on each chance can be chosen by itself, so V(n) is the best, over
stakes and mains, of a weighted sum of best raises, each valued by V(n - 1). A throw that decides
nothing tells him nothing, so raising later or by instalments gains nothing.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import lru_cache
from operator import mul

from hazard.core.dice import FAIR, Dice
from hazard.core.errors import HazardError
from hazard.core.payouts import FEE_EVERY, fee_due
from hazard.core.round import Position
from hazard.core.rules import Rules
from hazard.exact.choices import Choice, Raises, in_order, tabulate

MOST_ROUNDS = 1000
MOST_WORK = 10**8  # rounds x goal x goal x (the largest stake + 10)
# Fair raises make many choices exactly as good as each other, but for rounding.
TIE = 1e-12


class Round:
    """One round to play, given the chance of the goal after each gain and after each loss."""

    def __init__(
        self, solver: "TimedGoalSolver", purse: int, won: list[float], lost: list[float]
    ) -> None:
        self._solver, self.purse, self._won, self._lost = solver, purse, won, lost
        # A chip more never harms, so nothing is tried beyond the first gain that is certain.
        self._enough = bisect_left(won, 1.0)

    def settled(self, gain: int) -> float:
        """The chance once the round has gained this much before any fee, or lost it."""
        return self._won[gain] if gain > 0 else self._lost[self.purse + gain]

    def raising(self, stake: int, group: Raises, least: int = 0) -> list[float]:
        """The chance with each raise that is worth trying, from the `least` up."""
        amounts, won, lost, left = group.amounts, self._won, self._lost, self.purse - stake
        first = bisect_left(amounts, least)
        worthwhile = max(first, bisect_left(group.winnings, self._enough - stake)) + 1
        tried = slice(first, min(bisect_right(amounts, left), worthwhile))
        win, lose = group.win, group.lose
        return [
            win * won[stake + gain] + lose * lost[left - amount]
            for amount, gain in zip(amounts[tried], group.winnings[tried], strict=True)
        ]

    def best_raise(self, stake: int, position: Position, least: int = 0) -> tuple[int, float]:
        """The least of the best whole raises on a chance, and the chance of the goal with it."""
        group = self._solver.raises[position]
        chances = self.raising(stake, group, least)
        return least + group.amounts.step * _first_best(chances), max(chances)

    def staking(self, stake: int) -> list[float]:
        """The chance from each start, with this stake and the best raises."""
        return self._starting(stake, [max(self.raising(stake, g)) for g in self._solver.groups])

    def by_habit(self, raising: bool) -> list[float]:
        """The same with the top stake that is of use, raising all that is left or nothing."""
        stake, raised = self.stakes()[-1], []
        for group in self._solver.groups:
            at = (self.purse - stake) // group.amounts.step if raising else 0
            won, lost = stake + group.winnings[at], -stake - group.amounts[at]
            raised.append(group.win * self.settled(won) + group.lose * self.settled(lost))
        return self._starting(stake, raised)

    def stakes(self) -> range:
        """The stakes that are worth trying."""
        return range(1, min(self.purse, self._solver.rules.table_limit, max(self._enough, 1)) + 1)

    def plan(self) -> Choice:
        """Best play. Of choices that tie it takes the least stake, main and raise."""
        starts = self._solver.starts
        chances = [chance for stake in self.stakes() for chance in self.staking(stake)]
        stake, at = divmod(_first_best(chances), len(starts))
        main = starts[at].position.main
        offered = (position for position in self._solver.raises if main in (None, position.main))
        raises = {position: self.best_raise(stake + 1, position)[0] for position in offered}
        return Choice(max(chances), stake + 1, main, raises)

    def _starting(self, stake: int, raised: list[float]) -> list[float]:
        """The chance from each start, given the chance on coming to each group of raises."""
        won, lost = self._won[stake], self._lost[self.purse - stake]
        return [
            start.win * won + start.lose * lost + sum(map(mul, start.reaches, raised))
            for start in self._solver.starts
        ]


class TimedGoalSolver:
    """The solved problem, for every purse below the goal and up to so many rounds."""

    def __init__(self, rules: Rules, dice: Dice, goal: int, rounds: int, main: int | None) -> None:
        _check_size(rules, goal, rounds)
        self.rules, self.dice, self.goal, self.rounds = rules, dice, goal, rounds
        self.period = FEE_EVERY if rules.box_fee else 1
        self.starts, self.groups = tabulate(rules, dice, goal, main)
        groups = {position: group for group in self.groups for position in group.positions}
        self.raises = {position: groups[position] for position in in_order(groups)}
        self._best = self._induce(lambda r: max(max(r.staking(stake)) for stake in r.stakes()))

    def chance(self, purse: int, wins: int, left: int) -> float:
        """The best chance between rounds, after so many wins running, with so many `left`."""
        return self._best[left][wins % self.period][min(purse, self.goal)]

    def round(self, purse: int, wins: int, left: int) -> Round:
        """The next round, for a caster who has chips and rounds left, and is short of the goal."""
        return self._round(self._best[left - 1], purse, wins)

    def habit(self, purse: int, main: int | None, *, raising: bool, wins: int = 0) -> float:
        """The chance if every round is played by habit, on one main or None if it is thrown."""
        at = [start.position.main for start in self.starts].index(main)
        levels = self._induce(lambda each: each.by_habit(raising)[at])
        return levels[self.rounds][wins % self.period][min(purse, self.goal)]

    def _induce(self, play: Callable[[Round], float]) -> list[list[list[float]]]:
        """The chance by rounds left, wins running and purse, if each round is played so."""
        levels = [[[0.0] * self.goal + [1.0]] * self.period]
        for _ in range(self.rounds):
            later, purses = levels[-1], range(1, self.goal)
            levels.append(
                [
                    [0.0, *(play(self._round(later, purse, wins)) for purse in purses), 1.0]
                    for wins in range(self.period)
                ]
            )
        return levels

    def _round(self, later: list[list[float]], purse: int, wins: int) -> Round:
        after, goal, fee = later[(wins + 1) % self.period], self.goal, self.rules.box_fee
        # No raise pays more than 2 to 1.
        kept = (gain - fee_due(fee, wins + 1, gain) for gain in range(2 * purse + 1))
        return Round(self, purse, [after[min(purse + gain, goal)] for gain in kept], later[0])


@lru_cache(maxsize=32)
def solve_timed_goal(
    rules: Rules, goal: int, rounds: int, dice: Dice = FAIR, main: int | None = None
) -> TimedGoalSolver:
    """Solve a problem, or find it solved: a challenge asks at every move."""
    return TimedGoalSolver(rules, dice, goal, rounds, main)


def _check_size(rules: Rules, goal: int, rounds: int) -> None:
    if type(rounds) is not int or not 1 <= rounds <= MOST_ROUNDS:
        raise HazardError("too-large", f"ask about 1 to {MOST_ROUNDS:,} rounds")
    if rounds * goal**2 * (min(goal, rules.table_limit) + 10) > MOST_WORK:
        raise HazardError(
            "too-large",
            f"rounds x goal x goal x (the largest stake + 10) may be {MOST_WORK:,} at most;"
            " ask about fewer rounds, set max_stake, or count in larger chips",
        )


def _first_best(chances: list[float]) -> int:
    good_enough = max(chances) * (1 - TIE)
    return next(at for at, chance in enumerate(chances) if chance >= good_enough)
