"""What the solvers answer, in plain Python values."""

from collections import UserDict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypedDict

from hazard.analysis.solver.plan import GoalPlan
from hazard.core.round import Position
from hazard.records.figures import percent
from hazard.records.html import html_table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

RaiseJson = TypedDict("RaiseJson", {"main": int | None, "chance": int | None, "raise": int})


class ProspectsJson(TypedDict):
    goal: float
    ruin: float
    rounds: float


class FeeJson(TypedDict):
    box_fee: int
    without_fee: ProspectsJson | None


class BetJson(ProspectsJson):
    stake: int
    main: int | None


class FlatPlayJson(FeeJson, BetJson):
    pass


class DecisionJson(BetJson):
    raises: list[RaiseJson]


class PolicyRowJson(DecisionJson):
    purse: int
    wins: int


class BestPlayJson(FeeJson, ProspectsJson):
    bold: ProspectsJson
    flat: FlatPlayJson
    policy: list[PolicyRowJson]


@dataclass(frozen=True, slots=True)
class Prospects:
    """The probabilities of reaching the goal and of ruin, and the expected rounds until either."""

    goal: float
    ruin: float
    rounds: float

    def as_json(self) -> ProspectsJson:
        """The figures by name, as `hazard ruin --json` prints them."""
        return {"goal": self.goal, "ruin": self.ruin, "rounds": self.rounds}


@dataclass(frozen=True, slots=True)
class FlatPlay(Prospects):
    """The same stake every round. `by_purse` has the prospects from other starting purses too.

    `without_fee` answers the same question with no box fee, and is None if he pays none.
    """

    stake: int
    main: int | None
    venture: GoalPlan = field(repr=False)
    by_purse: Mapping[int, Prospects] = field(repr=False)
    without_fee: "FlatPlay | None" = None

    def as_json(self) -> FlatPlayJson:
        return {
            **_fee_json(self),
            **Prospects.as_json(self),
            "stake": self.stake,
            "main": self.main,
        }

    def compared(self) -> "dict[str, FlatPlay]":
        """This play by name, and the same without the fee."""
        bets = "A fader's covers" if self.venture.side == "fader" else "Flat stakes"
        plays = {f"{bets} of {self.stake:,}": self}
        if self.without_fee:
            plays["Flat, without the fee"] = self.without_fee
        return plays

    def plot(self) -> "Figure":
        """The chance of the goal and the length of play, by purse. Needs the `analysis` extra."""
        from hazard.analysis.plots.ruin import plot_flat

        return plot_flat(self)

    def _repr_html_(self) -> str:
        return _plays_table(self.venture, self.compared())


@dataclass(frozen=True, slots=True)
class Decision(Prospects):
    """What to do in one round, and the prospects then. `main` is None where it is thrown."""

    stake: int
    main: int | None
    raises: Mapping[Position, int]

    def __post_init__(self) -> None:
        # `asdict`, which pandas uses, would turn a plain dict's keys into dicts, and fail.
        object.__setattr__(self, "raises", UserDict(self.raises))

    def as_json(self) -> DecisionJson:
        raises: list[RaiseJson] = [
            {"main": position.main, "chance": position.chance, "raise": amount}
            for position, amount in self.raises.items()
        ]
        return {"stake": self.stake, "main": self.main, "raises": raises, **Prospects.as_json(self)}


@dataclass(frozen=True, slots=True)
class BestPlay(Prospects):
    """Best play beside bold and flat. `policy` is keyed by purse and wins since the last fee.

    `without_fee` answers the same question with no box fee, and is None if he pays none.
    """

    bold: Prospects
    flat: FlatPlay
    venture: GoalPlan = field(repr=False)
    policy: Mapping[tuple[int, int], Decision] = field(repr=False)
    bold_by_purse: Mapping[int, Prospects] = field(repr=False)
    without_fee: "BestPlay | None" = None

    def decision(self, purse: int, wins: int = 0) -> Decision:
        """What to do with a purse between nothing and the goal, after so many wins running."""
        return self.policy[purse, wins % self.venture.period]

    def as_json(self) -> BestPlayJson:
        return {
            **_fee_json(self),
            **Prospects.as_json(self),
            "bold": self.bold.as_json(),
            "flat": self.flat.as_json(),
            "policy": [
                {"purse": purse, "wins": wins, **decision.as_json()}
                for (purse, wins), decision in self.policy.items()
            ],
        }

    def compared(self) -> dict[str, Prospects]:
        """Best, bold and flat play by name, and then each without the fee."""
        plays = {"Best": self, "Bold": self.bold, f"Flat stakes of {self.flat.stake:,}": self.flat}
        free = self.without_fee.compared() if self.without_fee else {}
        return plays | {f"{name}, without the fee": play for name, play in free.items()}

    def plot(self) -> "Figure":
        """Best play beside bold and flat, and what it bets. Needs the `analysis` extra."""
        from hazard.analysis.plots.ruin import plot_best

        return plot_best(self)

    def _repr_html_(self) -> str:
        return _plays_table(self.venture, self.compared())


def _fee_json(play: FlatPlay | BestPlay) -> FeeJson:
    free = Prospects.as_json(play.without_fee) if play.without_fee else None
    return {"box_fee": play.venture.fee, "without_fee": free}


def _plays_table(plan: GoalPlan, plays: Mapping[str, Prospects]) -> str:
    task = f"the {plan.side}, from {plan.purse:,} to {plan.goal:,}"
    caption = f"{plan.heading()}: {task}."
    rows = (
        (name, percent(p.goal), percent(p.ruin), f"{p.rounds:,.1f}") for name, p in plays.items()
    )
    return html_table(caption, ("Play", "Goal", "Ruin", "Mean rounds"), rows)
