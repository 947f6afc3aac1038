"""The caster's chance of winning, and the groom-porter's price for it."""

from dataclasses import dataclass
from fractions import Fraction
from math import gcd

from hazard.core.dice import FAIR, Dice
from hazard.core.errors import DiceError
from hazard.core.round import Position, Reason, judge
from hazard.core.rules import Rules
from hazard.core.wording import listed


@dataclass(frozen=True, slots=True)
class Odds:
    """Odds in lowest terms. A lot is `against` chips of a fader's to `on` of the caster's."""

    against: int
    on: int

    def __str__(self) -> str:
        if self.against == self.on:
            return "evens"
        if self.against > self.on:
            return f"{self.against} to {self.on} against"
        return f"{self.on} to {self.against} on"


def true_odds(position: Position) -> Odds:
    """The odds that the main comes before the chance, with fair dice."""
    if position.main is None or position.chance is None:
        raise ValueError("there are no odds until there is a chance")
    against, on = FAIR.ways[position.main], FAIR.ways[position.chance]
    common = gcd(against, on)
    return Odds(against // common, on // common)


def price(rules: Rules, position: Position) -> Odds:
    """The odds at which a raise is matched."""
    odds = true_odds(position)
    return Odds(odds.on, odds.against) if rules.odds == "gazette" else odds


def exits(rules: Rules, position: Position, dice: Dice) -> dict[Position | Reason, int]:
    """Where a throw can lead from a position, other than back to it, and in how many ways."""
    found: dict[Position | Reason, int] = {}
    for total, ways in dice.ways.items():
        result = judge(rules, position, total)
        if ways and result != position:
            found[result] = found.get(result, 0) + ways
    if not found:
        needed = rules.mains if position.main is None else (position.chance, position.main)
        raise DiceError(
            "endless-round", f"these dice never throw {listed(needed)}, so a round could never end"
        )
    return found


def winning_chance(rules: Rules, position: Position, dice: Dice = FAIR) -> Fraction:
    """The probability that the caster wins from here, calling the best main if he has yet to.

    A throw that changes nothing is as if never made, so only the exits are weighed. They
    all lead forward, which makes this a finite sum rather than an equation to solve.
    """
    if position.main is None and rules.main == "called":
        return max(winning_chance(rules, Position(main), dice) for main in rules.mains)
    onward = exits(rules, position, dice)
    winning_ways = sum(
        ways * (result.won if isinstance(result, Reason) else winning_chance(rules, result, dice))
        for result, ways in onward.items()
    )
    return Fraction(winning_ways, sum(onward.values()))


def best_mains(rules: Rules, dice: Dice = FAIR) -> list[int]:
    """The mains that give the caster his greatest chance, lowest first."""
    chances = {main: winning_chance(rules, Position(main), dice) for main in rules.mains}
    best = max(chances.values())
    return [main for main, chance in chances.items() if chance == best]
