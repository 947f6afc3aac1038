"""What to solve: one player keeps to one side, against a table that matches everything."""

from dataclasses import dataclass

from hazard.analysis.sides import Side, check_side, own_fee
from hazard.core.dice import Dice
from hazard.core.moves import check_amount
from hazard.core.payouts import FEE_EVERY
from hazard.core.round import Position
from hazard.core.rules import Rules
from hazard.exact.outcomes import start_position
from hazard.records.explain import conditions, conditions_and_fee


@dataclass(frozen=True, slots=True)
class GoalPlan:
    """He starts with `purse`, and stops with nothing or with `goal` or more after any fee."""

    rules: Rules
    dice: Dice
    purse: int
    goal: int
    main: int | None
    side: Side = "caster"

    def __post_init__(self) -> None:
        check_amount(self.purse)
        check_amount(self.goal)
        check_side(self.rules, self.side)

    @property
    def fee(self) -> int:
        """The box fee, if it is his to pay."""
        return own_fee(self.rules, self.side)

    @property
    def reached(self) -> bool:
        """Whether he has the goal before he starts."""
        return self.purse >= self.goal

    @property
    def period(self) -> int:
        """How many counts of wins running must be told apart. They matter only for the fee."""
        return FEE_EVERY if self.fee else 1

    def heading(self) -> str:
        """The rules, the dice, and the box fee if it is his to pay."""
        return (conditions_and_fee if self.fee else conditions)(self.rules, self.dice)

    def start(self) -> Position:
        """Where each round starts, for a player who does not vary his main."""
        return start_position(self.rules, self.dice, self.main)
