"""The odds of one round."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from hazard.core.dice import FAIR, Dice
from hazard.core.odds import best_mains, winning_chance
from hazard.core.round import Position, chances_to
from hazard.core.rules import MAINS, Rules
from hazard.core.wording import listed
from hazard.exact.bet_values import EDGE_NOTE, edge, raise_price
from hazard.exact.outcomes import mean_throws, start_position
from hazard.records.dice import DiceLike, describe_dice, load_dice
from hazard.records.explain import conditions
from hazard.records.figures import fraction, percent, ratio, signed_percent
from hazard.records.json_values import json_fields
from hazard.records.settings import RulesLike, load_rules
from hazard.report.page import Block, Heading, Table
from hazard.report.picture import Axis, Bars, Heat, Level, Panel, Picture
from hazard.report.result import Result

_SHEET = ("main", "chance", "win", "win_numerator", "win_denominator", "pays", "edge", "throws")


@dataclass(frozen=True, slots=True)
class MainOdds:
    """Figures from one main being set. `chances` gives each one's probability of coming first."""

    win: Fraction
    throws: Fraction
    chances: Mapping[int, Fraction]
    edge: Fraction = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "edge", edge(self.win, 1))


@dataclass(frozen=True, slots=True)
class CardEntry:
    """One line of the groom-porter's card. A raise of 1 wins `pays`, if there are raises.

    The true odds are `against` to 1, and `edge` is the expected gain for each chip raised. They are
    fields, and not properties, so that a data frame keeps them.
    """

    main: int
    chance: int
    win: Fraction
    pays: Fraction | None
    against: Fraction = field(init=False, repr=False, compare=False)
    edge: Fraction | None = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "against", (1 - self.win) / self.win)
        object.__setattr__(self, "edge", None if self.pays is None else edge(self.win, self.pays))


@dataclass(frozen=True, slots=True)
class RoundOdds(Result):
    """`win` and `throws` are for a whole round: on the best main, or with the throws for one."""

    rules: Rules
    dice: Dice
    win: Fraction
    throws: Fraction
    best: tuple[int, ...]
    mains: Mapping[int, MainOdds]
    card: tuple[CardEntry, ...]

    @property
    def edge(self) -> Fraction:
        """The caster's expected gain for each chip staked at evens, before any box fee."""
        return edge(self.win, 1)

    def as_json(self) -> dict[str, Any]:
        """What `hazard odds --json` prints. Exact values are strings such as "244/495"."""
        return json_fields(self, "win", "throws", "edge", "best", "mains", "card")

    def page(self) -> Iterator[Block]:
        """The round, each main, and the groom-porter's card."""
        yield from heading(self)
        how = f"Calling {self.best[0]}" if self.rules.main == "called" else "Throwing for the main"
        best = f"{'mains are' if self.best[1:] else 'main is'} {listed(self.best, 'and')}"
        yield (
            f"{how}, the caster wins {fraction(self.win)} ({percent(self.win, 4)}), an edge of"
            f" {signed_percent(self.edge, 3)}. A round takes {fraction(self.throws)}"
            f" ({float(self.throws):.3f}) throws on average. The best {best}."
        )
        headers = ("Main", "Caster wins", "", "Edge", "Throws", "")
        yield Table(headers, (_main_row(*pair) for pair in self.mains.items()))
        yield Heading("The groom-porter's card")
        yield _card(self.card) if self.card else "These dice never throw a chance."
        yield EDGE_NOTE

    def sheet(self) -> Table:
        """The whole round, each main, then each chance. A spreadsheet would take 2/5 for a date."""
        figures = [
            (None, None, self.win, 1, self.edge, self.throws),
            *((main, None, e.win, 1, e.edge, e.throws) for main, e in self.mains.items()),
            *((e.main, e.chance, e.win, e.pays, e.edge, None) for e in self.card),
        ]
        rows = []
        for main, chance, win, *others in figures:
            decimals = (None if value is None else float(value) for value in others)
            rows.append((main, chance, float(win), *win.as_integer_ratio(), *decimals))
        return Table(_SHEET, rows)

    def picture(self) -> Picture:
        """The edge on each main, and the card."""
        chances = sorted({entry.chance for entry in self.card})
        cells = [
            [float(main.chances[c]) if c in main.chances else None for c in chances]
            for main in self.mains.values()
        ]
        heat = Heat([*map(str, chances)], [*map(str, self.mains)], cells)
        title = "How often the chance comes before the main"
        card = Panel(title, [heat], Axis("Chance"), Axis("Main"))
        edges = edges_panel({"": self})
        return Picture(conditions(self.rules, self.dice), [edges, card] if chances else [edges])


def round_odds(rules: RulesLike = "english", dice: DiceLike = "fair") -> RoundOdds:
    """The chance of winning a round and its length, for each main and each chance."""
    rules, dice = load_rules(rules), load_dice(dice)
    start = start_position(rules, dice)
    mains = {main: _main_odds(rules, dice, main) for main in rules.mains}
    card = tuple(
        CardEntry(main, chance, win, raise_price(rules, Position(main, chance)))
        for main, odds in mains.items()
        for chance, win in odds.chances.items()
    )
    win, throws = winning_chance(rules, start, dice), mean_throws(rules, start, dice)
    return RoundOdds(rules, dice, win, throws, tuple(best_mains(rules, dice)), mains, card)


def _main_odds(rules: Rules, dice: Dice, main: int) -> MainOdds:
    chances = {
        chance: winning_chance(rules, Position(main, chance), dice)
        for chance in chances_to(rules, main)
        if dice.ways[chance]
    }
    position = Position(main)
    return MainOdds(
        winning_chance(rules, position, dice), mean_throws(rules, position, dice), chances
    )


def heading(odds: RoundOdds) -> Iterator[Block]:
    """The rules and dice that the odds are for."""
    yield Heading(conditions(odds.rules, odds.dice))
    if odds.dice != FAIR:
        yield describe_dice(odds.dice)


def edges_panel(named: Mapping[str, RoundOdds]) -> Panel:
    """The caster's edge on each main, with a bar for each rule set."""
    width, bars = 0.8 / len(named), []
    for at, (name, odds) in enumerate(named.items()):
        places = [main + (at - (len(named) - 1) / 2) * width for main in odds.mains]
        edges = [float(main.edge) for main in odds.mains.values()]
        bars.append(Bars(places, edges, name, width=width, texts=[*map(signed_percent, edges)]))
    title = "The caster's edge, once the main is set"
    return Panel(title, [*bars, Level("y", 0)], Axis("Main", ticks=MAINS), Axis(kind="share"))


def _main_row(main: int, odds: MainOdds) -> tuple[object, ...]:
    wins = fraction(odds.win), percent(odds.win, 4), signed_percent(odds.edge, 3)
    return main, *wins, fraction(odds.throws), f"{float(odds.throws):.3f}"


def _card(card: tuple[CardEntry, ...]) -> Table:
    headers = ("Main", "Chance", "Caster wins", "", "Odds against", "A raise pays", "Its edge")
    rows = [
        (each.main, each.chance, fraction(each.win), percent(each.win), ratio(each.against))
        + (() if each.pays is None else (ratio(each.pays), signed_percent(each.edge or 0)))
        for each in card
    ]
    return Table(headers[: len(rows[0])], rows)
