"""The answers to a goal with no time limit, in plain Python values."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from hazard.exact.choices import Choice, in_order
from hazard.exact.goal_result import (
    Figures,
    GoalResult,
    choice_json,
    curve,
    figures_table,
    in_words,
    opening,
    policy_sheet,
)
from hazard.report.page import Block, Heading, Table
from hazard.report.picture import BAIZE, BRASS, Axis, Line, Panel

_FIGURES = ("goal", "ruin", "rounds")


@dataclass(frozen=True)
class Prospects:
    """The probabilities of reaching the goal and of ruin, and the expected rounds until either."""

    goal: float
    ruin: float
    rounds: float

    def figures(self) -> Figures:
        """The three by name."""
        return {name: getattr(self, name) for name in _FIGURES}


REACHED = Prospects(goal=1.0, ruin=0.0, rounds=0.0)


@dataclass(frozen=True)
class Decision(Choice, Prospects):
    """What to do in one round, and the prospects then."""


@dataclass(frozen=True)
class FlatPlay(Prospects, GoalResult):
    """The same stake every round. `by_purse` has the prospects from other starting purses too."""

    stake: int
    main: int | None
    by_purse: Mapping[int, Prospects] = field(repr=False)

    def as_json(self) -> dict[str, object]:
        return super().as_json() | {"stake": self.stake, "main": self.main}

    def sheet(self) -> Table:
        rows = ((purse, *each.figures().values()) for purse, each in self.by_purse.items())
        return Table(("purse", *_FIGURES), rows)

    def _plays(self) -> dict[str, Figures]:
        return {self._name(): self.figures()}

    def _details(self) -> Iterator[Block]:
        main = f"The caster calls {self.main}" if self.main else "The main is thrown"
        yield f"{main}, and nobody raises."
        if self.stake > self.venture.purse:
            yield "While he has less than the stake, he bets all he has."
        yield Heading("From other purses")
        shown = _spread([*self.by_purse], self.venture.purse)
        yield figures_table("Purse", {f"{p:,}": self.by_purse[p].figures() for p in shown})

    def _panels(self) -> list[Panel]:
        rounds = self._by_purse("Expected rounds", self._curves("rounds"), Axis())
        return [self._chances(self._curves("goal")), rounds]

    def _name(self) -> str:
        return f"Flat {'covers' if self.venture.side == 'fader' else 'stakes'} of {self.stake:,}"

    def _curves(self, figure: str) -> Iterator[Line]:
        yield curve(_each(self.by_purse, figure), self._name())
        if self.without_fee:
            yield curve(_each(self.without_fee.by_purse, figure), "Flat, without the fee", ":")


@dataclass(frozen=True)
class BestPlay(Prospects, GoalResult):
    """Best play beside bold and flat. `policy` is keyed by purse and wins since the last fee."""

    bold: Prospects
    flat: FlatPlay
    policy: Mapping[tuple[int, int], Decision] = field(repr=False)
    bold_by_purse: Mapping[int, Prospects] = field(repr=False)

    def decision(self, purse: int, wins: int = 0) -> Decision:
        """What to do with a purse between nothing and the goal, after so many wins running."""
        return self.policy[purse, wins % self.venture.period]

    def as_json(self) -> dict[str, object]:
        policy = [
            {"purse": purse, "wins": wins, **choice_json(each), **each.figures()}
            for (purse, wins), each in self.policy.items()
        ]
        others = {"bold": self.bold.figures(), "flat": self.flat.as_json(), "policy": policy}
        return super().as_json() | others

    def sheet(self) -> Table:
        offered = in_order({position for each in self.policy.values() for position in each.raises})
        return policy_sheet(("purse", "wins"), _FIGURES, offered, self.policy.items())

    def _plays(self) -> dict[str, Figures]:
        return {"Best": self.figures(), "Bold": self.bold.figures()} | self.flat._plays()

    def _details(self) -> Iterator[Block]:
        venture = self.venture
        yield "Bold play stakes all it may, or just enough to reach the goal, and never raises."
        yield from opening(self.decision(venture.purse))
        yield Heading("At other purses" + ", with no wins running" * (venture.period > 1))
        shown = {p: self.decision(p) for p in _spread([*range(1, venture.goal)], venture.purse)}
        rows = (
            (f"{p:,}", f"{d.stake:,}", d.main or "thrown", _span(d), in_words(d.figures())[0])
            for p, d in shown.items()
        )
        yield Table(("Purse", "Stake", "Main", "Raises", "Reaches the goal"), rows)

    def _panels(self) -> list[Panel]:
        firsts = {purse: each for (purse, wins), each in self.policy.items() if not wins}
        best, bold = _each(firsts, "goal"), _each(self.bold_by_purse, "goal")
        gain = curve({purse: 100 * (best[purse] - bold[purse]) for purse in best})
        bets = [Line([*firsts], [each.stake for each in firsts.values()], "Stake", BAIZE, ".")]
        if any(each.raises for each in firsts.values()):
            raises = [max(each.raises.values(), default=0) for each in firsts.values()]
            bets.insert(0, Line([*firsts], raises, "Greatest raise", BRASS, "."))
        chances = [curve(best, "Best"), curve(bold, "Bold", "--"), *self.flat._curves("goal")]
        return [
            self._chances(chances),
            self._by_purse("What best play gains on bold", [gain], Axis("Percentage points")),
            self._by_purse("Best bets, with no wins running", bets, Axis("Chips", "whole")),
        ]


def _each(by_purse: Mapping[int, Prospects], figure: str) -> dict[int, float]:
    return {purse: getattr(each, figure) for purse, each in by_purse.items()}


def _spread(purses: list[int], own: int) -> list[int]:
    """The purses nearest to each tenth of the way to the goal, and his own."""
    places = (round((len(purses) + 1) * tenths / 10) - 1 for tenths in range(1, 10))
    return sorted({own, *(purses[at] for at in places if 0 <= at < len(purses))})


def _span(decision: Decision) -> str:
    least, most = (end(decision.raises.values(), default=0) for end in (min, max))
    return f"{least} to {most}" if least < most else str(most or "none")
