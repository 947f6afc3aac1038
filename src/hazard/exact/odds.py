"""The odds of one round."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from hazard.core.dice import Dice
from hazard.core.odds import best_mains, winning_chance
from hazard.core.round import Position, chances_to
from hazard.core.rules import Rules
from hazard.exact.bet_values import edge, raise_price
from hazard.exact.outcomes import mean_throws, opening
from hazard.text.dice import DiceLike, load_dice
from hazard.text.settings import RulesLike, load_rules


@dataclass(frozen=True, slots=True)
class MainOdds:
    """Figures from one main being set. `chances` gives each one's probability of coming first."""

    win: Fraction
    throws: Fraction
    chances: Mapping[int, Fraction]

    @property
    def edge(self) -> Fraction:
        """The caster's expected gain for each chip staked at evens."""
        return edge(self.win, 1)


@dataclass(frozen=True, slots=True)
class CardEntry:
    """One line of the groom-porter's card. A raise of 1 wins `pays`, if there are raises."""

    main: int
    chance: int
    win: Fraction
    pays: Fraction | None

    @property
    def against(self) -> Fraction:
        """The true odds against the caster, to 1."""
        return (1 - self.win) / self.win

    @property
    def edge(self) -> Fraction | None:
        """The expected gain for each chip raised, before any rounding."""
        return None if self.pays is None else edge(self.win, self.pays)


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

    def as_json(self) -> dict[str, Any]:
        """What `hazard odds --json` prints. Exact values are strings such as "244/495"."""
        return {
            **_strings(self, "win", "throws", "edge"),
            "best": list(self.best),
            "mains": {
                str(main): _strings(odds, "win", "throws", "edge")
                | {"chances": {str(chance): str(win) for chance, win in odds.chances.items()}}
                for main, odds in self.mains.items()
            },
            "card": [
                {"main": entry.main, "chance": entry.chance}
                | _strings(entry, "win", "against", "pays", "edge")
                for entry in self.card
            ],
        }


def round_odds(rules: RulesLike = "english", dice: DiceLike = "fair") -> RoundOdds:
    """The chance of winning a round and its length, for each main and each chance."""
    rules, dice = load_rules(rules), load_dice(dice)
    start = opening(rules, dice)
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


def _strings(figures: object, *names: str) -> dict[str, Any]:
    values = ((name, getattr(figures, name)) for name in names)
    return {name: None if value is None else str(value) for name, value in values}
