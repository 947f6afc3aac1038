"""A question about reaching a goal, and what every answer to one has in common."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Self, TypeAlias, TypeVar

from hazard.core.dice import Dice
from hazard.core.moves import check_amount
from hazard.core.payouts import FEE_EVERY
from hazard.core.round import Position
from hazard.core.rules import Rules
from hazard.exact.choices import Choice
from hazard.exact.outcomes import start_position
from hazard.exact.sides import Side, check_side, own_fee
from hazard.records.explain import conditions, conditions_and_fee
from hazard.records.figures import counted, percent
from hazard.report.page import Block, Heading, Table
from hazard.report.picture import Axis, Level, Line, Mark, Panel, Picture
from hazard.report.result import Result

# The chance of the `goal` and, if play has no time limit, that of `ruin` and the mean `rounds`.
Figures: TypeAlias = Mapping[str, float]
_Answer = TypeVar("_Answer", bound="GoalResult")

_MOST_DOTTED = 30


@dataclass(frozen=True, slots=True)
class Venture:
    """One player keeps to one side, against a table that matches everything.

    He stops with nothing, with `goal` or more after any fee, or after so many `rounds`.
    """

    rules: Rules
    dice: Dice
    purse: int
    goal: int
    main: int | None
    side: Side = "caster"
    rounds: int | None = None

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

    def start(self) -> Position:
        """Where each round starts, for a player who does not vary his main."""
        return start_position(self.rules, self.dice, self.main)

    def answered(self, solve: "Callable[[Venture], _Answer]") -> _Answer:
        """The answer, with the one that there would be without any fee that he pays."""
        answer, free = solve(self), replace(self, rules=self.rules.amended(box_fee=0))
        return replace(answer, without_fee=solve(free)) if self.fee else answer


@dataclass(frozen=True, kw_only=True)
class GoalResult(Result):
    """`without_fee` answers the same question with no box fee, and is None if he pays none."""

    venture: Venture = field(repr=False)
    without_fee: Self | None = None

    @abstractmethod
    def figures(self) -> Figures:
        """The answer itself."""

    @abstractmethod
    def _plays(self) -> Mapping[str, Figures]:
        """This way of playing and any that it is set beside, by name."""

    @abstractmethod
    def _details(self) -> Iterable[Block]:
        """What follows the table of plays."""

    @abstractmethod
    def _panels(self) -> Sequence[Panel]:
        """What is drawn under the heading."""

    def page(self) -> Iterator[Block]:
        venture = self.venture
        purse, goal = f"{venture.purse:,}", f"{venture.goal:,}"
        yield Heading(self._heading())
        if venture.reached:
            yield f"A purse of {purse} has already reached a goal of {goal}, so no round is played."
            return
        within = f" within {counted(venture.rounds, 'round')}" if venture.rounds else ""
        yield f"From a purse of {purse} to {goal}{within}, as the {venture.side}."
        free = self.without_fee._plays() if self.without_fee else {}
        free = {f"{name}, without the fee": figures for name, figures in free.items()}
        yield figures_table("Play", {**self._plays(), **free})
        yield from self._details()

    def as_json(self) -> dict[str, object]:
        free = self.without_fee.figures() if self.without_fee else None
        return {"box_fee": self.venture.fee, "without_fee": free, **self.figures()}

    def picture(self) -> Picture:
        return Picture(self._heading(), self._panels())

    def _heading(self) -> str:
        venture = self.venture
        return (conditions_and_fee if venture.fee else conditions)(venture.rules, venture.dice)

    def _by_purse(self, title: str, marks: Iterable[Mark], y: Axis) -> Panel:
        """A panel with every purse along it, and his own marked."""
        purse, goal = self.venture.purse, self.venture.goal
        x = Axis("Purse, in chips", "whole", (0, max(goal, purse + 1)))
        return Panel(title, [*marks, Level("x", purse)], x, y)

    def _chances(self, marks: Iterable[Mark]) -> Panel:
        y = Axis(kind="share", limits=(-0.02, 1.02))
        return self._by_purse(f"Chance of reaching {self.venture.goal:,}", marks, y)


def curve(points: Mapping[int, float], label: str | None = None, style: str = "-") -> Line:
    """A figure by purse, with its points marked if they are few."""
    dots = "." * (len(points) <= _MOST_DOTTED)
    return Line([*points], [*points.values()], label, style=dots + style)


def figures_table(label: str, rows: Mapping[str, Figures]) -> Table:
    """A row for each play or purse."""
    cells = [(name, *in_words(figures)) for name, figures in rows.items()]
    return Table((label, "Reaches the goal", "Is ruined", "Mean rounds")[: len(cells[0])], cells)


def in_words(figures: Figures) -> tuple[str, ...]:
    """The figures as they are read."""
    if "ruin" not in figures:
        return (percent(figures["goal"], 4),)
    # Near certainty a float rounds to 1, but its complement still shows what is left.
    goal = 1 - Fraction(figures["ruin"]) if figures["goal"] > 0.5 else Fraction(figures["goal"])
    return percent(goal, 4), percent(1 - goal, 4), f"{figures['rounds']:,.2f}"


def opening(first: Choice) -> Iterator[Block]:
    """Best play's first round: its stake, and the raise on each main and chance."""
    main = f"on main {first.main}" if first.main else "and throwing for the main"
    yield Heading(f"Best play opens by staking {first.stake:,} {main}")
    if not any(first.raises.values()):
        yield "It makes no raise in that round."
        return
    mains = sorted({position.main or 0 for position in first.raises})
    chances = sorted({position.chance or 0 for position in first.raises})
    rows = (
        (f"Raise, on main {main}", *(first.raises.get(Position(main, c), "-") for c in chances))
        for main in mains
    )
    yield Table(("Chance", *map(str, chances)), rows)


def choice_json(choice: Choice) -> dict[str, object]:
    """One round's bets, for JSON."""
    raises = [{"main": p.main, "chance": p.chance, "raise": n} for p, n in choice.raises.items()]
    return {"stake": choice.stake, "main": choice.main, "raises": raises}


def policy_sheet(
    state: Sequence[str],
    figures: Sequence[str],
    positions: Sequence[Position],
    policy: Iterable[tuple[Sequence[int], Choice]],
) -> Table:
    """A row for each state: the stake and main, the figures, and the raise at each position."""
    fields = ("stake", "main", *figures)
    rows = (
        (*at, *(getattr(choice, name) for name in fields), *map(choice.raises.get, positions))
        for at, choice in policy
    )
    return Table((*state, *fields, *(f"raise_{p.chance}_to_{p.main}" for p in positions)), rows)
