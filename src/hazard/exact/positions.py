"""The caster's chance of winning, from a main and a chance that are validated first."""

from fractions import Fraction

from hazard.core.dice import TOTALS
from hazard.core.errors import RulesError
from hazard.core.odds import winning_chance
from hazard.core.round import Position, judge
from hazard.core.rules import Rules
from hazard.core.wording import listed, quote
from hazard.records.settings import RulesLike, load_rules


def win_chance(
    rules: RulesLike = "english", *, main: int | None = None, chance: int | None = None
) -> Fraction:
    """The probability that the caster wins: the whole round, from a main, or from a chance.

    For a whole round, a called main is the best one.
    """
    rules = load_rules(rules)
    return winning_chance(rules, checked_position(rules, main, chance))


def checked_position(rules: Rules, main: int | None, chance: int | None = None) -> Position:
    """A position that can arise under these rules, or a `RulesError`."""
    if main is None and chance is not None:
        raise RulesError("not-a-chance", "a chance needs a main")
    if main is not None and main not in rules.mains:
        raise RulesError(
            "not-a-main", f"the main here must be {listed(rules.mains)}, not {quote(main)}"
        )
    position = Position(main, chance)
    if chance is not None and (
        chance not in TOTALS or judge(rules, Position(main), chance) != position
    ):
        raise RulesError("not-a-chance", f"{quote(chance)} cannot be a chance to a main of {main}")
    return position
