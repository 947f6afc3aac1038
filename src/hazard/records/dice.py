"""Dice from words: a name, six weights for both dice, or one die each side of a slash."""

import re
from fractions import Fraction
from math import gcd, lcm

from hazard.core.dice import Dice
from hazard.core.errors import DiceError
from hazard.core.wording import did_you_mean, listed, quote
from hazard.records.figures import decimal

DiceLike = Dice | str

# The sharpers' false dice, each taken to its extreme: the other faces never come up.
NAMED_DICE: dict[str, tuple[int, ...]] = {
    "fair": (1, 1, 1, 1, 1, 1),
    "high-fulhams": (0, 0, 0, 1, 1, 1),
    "low-fulhams": (1, 1, 1, 0, 0, 0),
    "langrets": (1, 1, 0, 0, 1, 1),
}

_NATURES = {
    "high-fulhams": ("high fulham", "loaded so that only 4, 5 and 6 come up"),
    "low-fulhams": ("low fulham", "loaded so that only 1, 2 and 3 come up"),
    "langrets": ("langret", "cut long so that 3 and 4 never come up"),
}

_MOST_DIGITS = 20
_WEIGHT = re.compile(r"[0-9]+\.?[0-9]*|\.[0-9]+")


def load_dice(dice: DiceLike = "fair") -> Dice:
    """Read `langrets`, `1,1,1,1,1,1.5`, or a die for each, as in `fair/1,1,1,1,1,2`."""
    if isinstance(dice, Dice):
        return dice
    if not isinstance(dice, str):
        told = f'dice are a Dice, or words such as "1,1,1,1,1,2", not {quote(dice)}'
        raise DiceError("bad-dice", told)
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


def describe_dice(dice: Dice) -> str:
    """How dice fall, in a sentence for someone who has never heard of a fulham."""
    if dice.first == dice.second:
        return f"The dice are {_described(dice.first, both=True)}."
    first, second = (_described(die, both=False) for die in (dice.first, dice.second))
    return f"One die is {first}; the other is {second}."


def _described(die: tuple[int, ...], both: bool) -> str:
    if len(set(die)) == 1:
        return "fair"
    for name, (noun, nature) in _NATURES.items():
        if NAMED_DICE[name] == die:
            return f"{noun}s, {nature}" if both else f"a {noun}, {nature}"
    # Weights were made whole, which turns a typed 1.234 into thousands.
    unit = min(filter(None, die)) if max(die) >= 100 else 1
    weights = listed((decimal(Fraction(weight, unit), 10) for weight in die), "and")
    return f"loaded, with weights of {weights} on the faces 1 to 6"


def _die(text: str) -> tuple[int, ...]:
    name = re.sub("[ _]", "-", text.strip())
    if name in NAMED_DICE:
        return NAMED_DICE[name]
    parts = re.split(r"\s*[,;]\s*|\s+", text.strip())
    if not any(map(_WEIGHT.search, parts)):
        raise DiceError(
            "bad-dice",
            f"no dice are called {quote(text)}; {did_you_mean(name, NAMED_DICE).rstrip('?')},"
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
