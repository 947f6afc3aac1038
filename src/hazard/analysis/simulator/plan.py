"""What to simulate: one player keeps to one side, against a table that matches everything."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hazard.analysis.runner.plan import BasePlan, check_count
from hazard.core.errors import HazardError, RulesError
from hazard.core.moves import check_amount
from hazard.core.round import Position
from hazard.core.stakes import require_within_limit
from hazard.exact.outcomes import start_position
from hazard.exact.sides import Side, check_side, own_fee
from hazard.match.strategies import Strategy, bold

USUAL_TRIALS = 100_000
MOST_ROUNDS = 10**8
MOST_TRIALS_KEPT = 10**6
LARGEST_RAISE = 1000
# Within these, no sum in a compiled round can pass 64 bits.
LARGEST_PURSE = 10**15
LARGEST_TURNOVER = 10**18
_OUT_OF_REACH = 4 * LARGEST_TURNOVER


class Terms(NamedTuple):
    """A plan in integers. Play goes on while the purse is above `floor` and below `goal`."""

    purse: int
    unit: int
    rounds: int
    floor: int
    goal: int
    aim: int
    limit: int
    box_fee: int
    raise_by: int
    fading: int


class TrialResult(NamedTuple):
    """How one trial ended: its last purse, and its totals. `staked` leaves out raises."""

    purse: int
    drawdown: int
    staked: int
    rounds: int
    fees: int


@dataclass(frozen=True, kw_only=True, eq=False)
class Plan(BasePlan):
    """One strategy's trials. `stake` is its unit, and `raise_by` is a multiple of the stake."""

    strategy: Strategy
    stake: int
    goal: int | None = None
    stop_loss: int | None = None
    main: int | None = None
    raise_by: int = 0
    side: Side = "caster"
    each_trial: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        for amount in (self.stake, self.goal, self.stop_loss):
            if amount is not None:
                check_amount(amount)
        check_side(self.rules, self.side)
        require_within_limit(self.rules, self.stake)
        check_count("rounds", self.rounds, 1, MOST_ROUNDS)
        if self.each_trial:
            check_count("to give each trial's result, trials", self.trials, 1, MOST_TRIALS_KEPT)
        check_count("a raise, in stakes,", self.raise_by, 0, LARGEST_RAISE)
        if self.raise_by and self.rules.odds == "none":
            raise RulesError("no-odds", "these rules have no raises; set odds=fair to allow them")
        if self.strategy is bold and self.goal is None:
            raise HazardError("no-goal", "bold play needs a goal, as in --goal 4000")
        _ = self.start

    def functions(self) -> list[Strategy]:
        """The one strategy."""
        return [self.strategy]

    @cached_property
    def start(self) -> Position:
        """Where each round's throwing starts."""
        return start_position(self.rules, self.dice, self.main)

    @cached_property
    def terms(self) -> Terms:
        """This plan as the kernel takes it."""
        goal = self.goal or _OUT_OF_REACH
        return Terms(
            purse=self.purse,
            unit=self.stake,
            rounds=self.rounds,
            floor=max(0, self.purse - (self.stop_loss or self.purse)),
            goal=goal,
            aim=goal if self.strategy is bold else _OUT_OF_REACH,
            limit=self.rules.table_limit,
            box_fee=own_fee(self.rules, self.side),
            raise_by=self.raise_by,
            fading=int(self.side == "fader"),
        )


def check_size(purse: int, staked: int, fees: int) -> None:
    """Refuse sums that would overflow the 64-bit results."""
    if purse > LARGEST_PURSE or max(staked, fees) > LARGEST_TURNOVER:
        raise HazardError(
            "too-large",
            "a trial's purse passed 10^15, or its stakes or fees added up to more than 10^18; set"
            " a goal, or play fewer rounds",
        )
