"""The odds of one round."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, TypedDict

from hazard.core.dice import Dice
from hazard.core.odds import best_mains, winning_chance
from hazard.core.round import Position, chances_to
from hazard.core.rules import Rules
from hazard.exact.bet_values import edge, raise_price
from hazard.exact.outcomes import mean_throws, start_position
from hazard.records.dice import DiceLike, load_dice
from hazard.records.explain import conditions
from hazard.records.figures import decimal, percent, short_fraction, signed_percent
from hazard.records.html import html_table
from hazard.records.settings import RulesLike, load_rules

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class FiguresJson(TypedDict):
    """The caster's chance, the mean length of a round, and his edge."""

    win: str
    throws: str
    edge: str


class MainJson(FiguresJson):
    """The figures on one main, and the caster's chance once each chance is set."""

    chances: dict[str, str]


class PricesJson(TypedDict):
    """The caster's chance, the odds against him, and what any raise pays and is worth."""

    win: str
    against: str
    pays: str | None
    edge: str | None


class CardJson(PricesJson):
    """One line of the groom-porter's card."""

    main: int
    chance: int


class RoundOddsJson(FiguresJson):
    """What `hazard odds --json` prints."""

    best: list[int]
    mains: dict[str, MainJson]
    card: list[CardJson]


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
class RoundOdds:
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

    def as_json(self) -> RoundOddsJson:
        """What `hazard odds --json` prints. Exact values are strings such as "244/495"."""
        return {
            **figures_json(self),
            "best": list(self.best),
            "mains": {str(main): main_json(odds) for main, odds in self.mains.items()},
            "card": [card_json(entry) for entry in self.card],
        }

    def plot(self) -> "Figure":
        """The edge on each main, and the card. Needs the `analysis` extra."""
        from hazard.analysis.plots.odds import plot_odds

        return plot_odds({"": self})

    def _repr_html_(self) -> str:
        rows = (
            (
                main,
                short_fraction(odds.win),
                percent(odds.win),
                signed_percent(odds.edge),
                decimal(odds.throws, 3),
            )
            for main, odds in self.mains.items()
        )
        caption = f"{conditions(self.rules, self.dice)}: the caster wins {percent(self.win)}."
        return html_table(caption, ("Main", "Caster wins", "", "Edge", "Throws"), rows)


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


def figures_json(odds: RoundOdds | MainOdds) -> FiguresJson:
    """The three figures, as exact strings."""
    return {"win": str(odds.win), "throws": str(odds.throws), "edge": str(odds.edge)}


def main_json(odds: MainOdds) -> MainJson:
    """One main's figures, as exact strings."""
    chances = {str(chance): str(win) for chance, win in odds.chances.items()}
    return {**figures_json(odds), "chances": chances}


def card_json(entry: CardEntry) -> CardJson:
    """One line of the card, as exact strings."""
    return {
        "main": entry.main,
        "chance": entry.chance,
        "win": str(entry.win),
        "against": str(entry.against),
        "pays": None if entry.pays is None else str(entry.pays),
        "edge": None if entry.edge is None else str(entry.edge),
    }
