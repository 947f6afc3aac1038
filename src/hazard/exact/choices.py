"""What a lone caster may choose in a round, and what each choice wins, tabulated from the core."""

from collections import UserDict, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from hazard.core.dice import Dice
from hazard.core.odds import winning_chance
from hazard.core.payouts import raise_winnings
from hazard.core.raises import raise_terms
from hazard.core.round import Position
from hazard.core.rules import Rules
from hazard.exact.outcomes import Outcome, outcomes, start_position


@dataclass(frozen=True, slots=True)
class Raises:
    """Every raise at positions that are alike in chance and price, and so need only one search."""

    positions: tuple[Position, ...]
    win: float
    lose: float
    amounts: range
    winnings: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Start:
    """A way to start a round.

    `win` and `lose` are the chances that it ends with no raise on offer, and `reaches` has the
    chance of coming to each group of raises.
    """

    position: Position
    win: float
    lose: float
    reaches: tuple[float, ...]


@dataclass(frozen=True)
class Choice:
    """How to play one round, and the chance of the `goal` then.

    `main` is None where it is thrown. `raises` has the raise on each chance.
    """

    goal: float
    stake: int
    main: int | None
    raises: Mapping[Position, int]

    def __post_init__(self) -> None:
        # `asdict`, which pandas uses, would turn a plain dict's keys into dicts, and fail.
        object.__setattr__(self, "raises", UserDict(self.raises))


def in_order(positions: Iterable[Position]) -> list[Position]:
    """Positions by main, and then by chance."""
    return sorted(positions, key=lambda position: (position.main, position.chance))


def tabulate(
    rules: Rules, dice: Dice, goal: int, main: int | None = None
) -> tuple[list[Start], list[Raises]]:
    """Everything that could be chosen with a purse below the goal. `main` fixes the main."""
    is_free = rules.main == "called" and main is None
    positions = map(Position, rules.mains) if is_free else [start_position(rules, dice, main)]
    ends = {position: list(outcomes(rules, position, dice)) for position in positions}
    groups = _raises(rules, dice, goal, [end for row in ends.values() for end in row])
    raisable = {position for group in groups for position in group.positions}
    starts = []
    for position, row in ends.items():
        plain = [end for end in row if end.position not in raisable]
        win = _chance([end for end in plain if end.reason.won])
        lose = _chance([end for end in plain if not end.reason.won])
        reaches = (_chance([end for end in row if end.position in g.positions]) for g in groups)
        starts.append(Start(position, win, lose, tuple(reaches)))
    return starts, groups


def _chance(ends: list[Outcome]) -> float:
    return float(sum(end.probability for end in ends))


def _raises(rules: Rules, dice: Dice, goal: int, ends: list[Outcome]) -> list[Raises]:
    alike: dict[tuple[Fraction, tuple[int, int, int, int]], list[Position]] = defaultdict(list)
    for position in dict.fromkeys(end.position for end in ends):
        if rules.odds != "none" and position.chance is not None:
            win = winning_chance(rules, position, dice)
            alike[win, raise_terms(rules, position)].append(position)
    groups = []
    for (win, (lot, *price)), positions in alike.items():
        amounts = range(0, goal, lot)
        winnings = tuple(raise_winnings(amount, *price) for amount in amounts)
        groups.append(Raises(tuple(positions), float(win), float(1 - win), amounts, winnings))
    return groups
