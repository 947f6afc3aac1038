"""The two sides of a round, either of which can be studied."""

from fractions import Fraction
from typing import Literal, get_args

from hazard.core.dice import Dice
from hazard.core.errors import HazardError, RulesError
from hazard.core.odds import winning_chance
from hazard.core.round import Position
from hazard.core.rules import Rules
from hazard.core.wording import did_you_mean, quote

Side = Literal["caster", "fader"]


def check_side(rules: Rules, side: str) -> None:
    """Refuse a side that there is not, or that no player may take under these rules."""
    if side not in get_args(Side):
        hint = did_you_mean(str(side), get_args(Side))
        raise HazardError("unknown-side", f"there is no side {quote(side)}; {hint}")
    if side == "fader" and rules.stakes == "bank":
        raise RulesError(
            "bank-covers",
            "under these rules the bank covers every bet, so no player can be a fader; set"
            " stakes=cover to play among players",
        )


def own_chance(rules: Rules, start: Position, dice: Dice, side: Side) -> Fraction:
    """The probability that this side wins a round."""
    casters = winning_chance(rules, start, dice)
    return casters if side == "caster" else 1 - casters


def own_fee(rules: Rules, side: Side) -> int:
    """The box fee that this side pays."""
    return rules.box_fee if side == "caster" else 0
