"""Dice from words: a name, six weights for both dice, or one die each side of a slash."""

import re
from fractions import Fraction
from math import gcd, lcm

from hazard.core.dice import Dice
from hazard.core.errors import DiceError
from hazard.core.wording import mend, quote

DiceLike = Dice | str

# The sharpers' false dice, each taken to its extreme: the other faces never come up.
NAMED_DICE: dict[str, tuple[int, ...]] = {
    "fair": (1, 1, 1, 1, 1, 1),
    "high-fulhams": (0, 0, 0, 1, 1, 1),
    "low-fulhams": (1, 1, 1, 0, 0, 0),
    "langrets": (1, 1, 0, 0, 1, 1),
}

_MOST_DIGITS = 20
_WEIGHT = re.compile(r"[0-9]+\.?[0-9]*|\.[0-9]+")


def load_dice(dice: DiceLike = "fair") -> Dice:
    """Read `langrets`, `1,1,1,1,1,1.5`, or a die for each, as in `fair/1,1,1,1,1,2`."""
    if isinstance(dice, Dice):
        return dice
    each = dice.lower().split("/")
    if len(each) > 2:
        raise DiceError(
            "bad-dice", "a slash goes only between the two dice; write 1/6 as a weight such as 1"
        )
    return Dice(_die(each[0]), _die(each[-1]))


def spell_dice(dice: Dice) -> str:
    """Dice as `load_dice` reads them."""
    names = {weights: name for name, weights in NAMED_DICE.items()}
    each = (names.get(die, ",".join(map(str, die))) for die in (dice.first, dice.second))
    return "/".join(dict.fromkeys(each))


def _die(text: str) -> tuple[int, ...]:
    name = re.sub("[ _]", "-", text.strip())
    if name in NAMED_DICE:
        return NAMED_DICE[name]
    parts = re.split(r"\s*[,;]\s*|\s+", text.strip())
    if not any(map(_WEIGHT.search, parts)):
        raise DiceError(
            "bad-dice",
            f"no dice are called {quote(text)}; {mend(name, NAMED_DICE).rstrip('?')},"
            " or give six weights such as 1,1,1,1,1,2",
        )
    for part in parts:
        if not _WEIGHT.fullmatch(part) or len(part) > _MOST_DIGITS:
            raise DiceError(
                "bad-dice",
                f"a weight is 0 or more, in at most {_MOST_DIGITS} digits, not {quote(part)}",
            )
    weights = [Fraction(part) for part in parts]
    scale = lcm(*(weight.denominator for weight in weights))
    whole = [int(weight * scale) for weight in weights]
    return tuple(weight // (gcd(*whole) or 1) for weight in whole)
