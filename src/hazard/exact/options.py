"""Each move open to a lone caster with a goal, and the solver's figures for it."""

from dataclasses import dataclass

from hazard.core.odds import price
from hazard.core.payouts import fee_due
from hazard.core.table import Table
from hazard.exact.timed_goal import TIE, TimedGoalSolver
from hazard.records.money import show_amount


@dataclass(frozen=True, slots=True)
class Option:
    """A move, as it is `typed` and in `words`, and the `chance` of the goal after it.

    A stake is followed by the best raises, but a raise by no more. `won` and `lost` have the purse
    and the chance if the round ends with the bets as they then stand.
    """

    typed: str
    words: str
    chance: float
    won: tuple[int, float]
    lost: tuple[int, float]

    def is_as_good_as(self, other: "Option") -> bool:
        """Whether it gives as good a chance, but for rounding."""
        return self.chance >= other.chance * (1 - 100 * TIE)


class Decision:
    """The caster's choice at a table, with so many rounds `left`: a stake and main, or a raise."""

    def __init__(self, solver: TimedGoalSolver, table: Table, left: int) -> None:
        self.solver, self.table, self.left = solver, table, left
        self.purse = table.ledger.worth(table.caster or "")
        self.stake = table.bets.stakes.get(table.caster or "", 0)
        self.raised = standing_raise(table)
        self.round = solver.round(self.purse, table.box.wins, left)

    def options(self) -> list[Option]:
        """Every move, from the least. Where only a throw can be made there are none."""
        if self.table.betting_open:
            stakes = range(1, min(self.purse, self.table.rules.table_limit) + 1)
            return [option for stake in stakes for option in self.staking(stake).values()]
        if not (group := self.solver.raises.get(self.table.position)):
            return []
        room = self.purse - self.stake - self.raised
        return [self.raising(more) for more in range(0, room + 1, group.amounts.step)]

    def best(self) -> Option:
        """The least of the best moves."""
        options = self.options()
        top = max(options, key=lambda option: option.chance)
        return next(option for option in options if option.is_as_good_as(top))

    def staking(self, stake: int) -> dict[int | None, Option]:
        """This stake with each main that can be called, or with None if there is no call."""
        starts, found = self.solver.starts, {}
        for start, chance in zip(starts, self.round.staking(stake), strict=True):
            main = start.position.main if starts[1:] else None
            typed, words = f"stake {stake}", f"stake {show_amount(stake, self.table.rules)}"
            if main:
                typed, words = f"{typed} main {main}", f"{words} and call {main}"
            found[main] = Option(typed, words, chance, self._after(stake), self._after(-stake))
        return found

    def raising(self, more: int) -> Option:
        """So much more on the chance, which may be nothing, and then the round thrown out."""
        group, raised = self.solver.raises[self.table.position], self.raised + more
        won = self._after(self.stake + group.winnings[raised // group.amounts.step])
        lost = self._after(-self.stake - raised)
        words = f"raise {show_amount(more, self.table.rules)}" if more else "throw without raising"
        return Option(
            f"raise {more}" if more else "throw",
            words + " more" * bool(self.raised),
            group.win * won[1] + group.lose * lost[1],
            won,
            lost,
        )

    def _after(self, gain: int) -> tuple[int, float]:
        fee = fee_due(self.table.rules.box_fee, self.table.box.wins + 1, gain) if gain > 0 else 0
        return self.purse + gain - fee, self.round.settled(gain)


def standing_raise(table: Table) -> int:
    """The part of the caster's raise that stands. What no fader has matched may yet go back."""
    if table.rules.stakes == "bank" or not table.bets.raises:
        return table.bets.raises.get(table.caster or "", 0)
    odds = price(table.rules, table.position)
    return sum(table.bets.raise_covers.values()) // odds.against * odds.on
