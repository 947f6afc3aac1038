"""Counts, probabilities and edges as people read them."""

import re
from decimal import Context, Decimal
from fractions import Fraction

_LONGEST_FRACTION = 25
_LONGEST_NUMBER = 6
# A number, or its share of a whole: 3/36, 3 of 36 or 3/(3 + 6).
_SHARE = re.compile(r"([0-9]+)(?:(/| of )([0-9]+|\([0-9]+ \+ [0-9]+\)))?")


def counted(number: int, noun: str) -> str:
    """A number of things: 1 round, or 1,000 rounds."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def percent(value: Fraction | float, places: int = 2) -> str:
    """A probability in per cent. What is not certain never shows as 0% or 100%."""
    least = 10 ** -(places + 2)
    if 0 < value < least:
        return f"<{least:.{places}%}"
    return f">{1 - least:.{places}%}" if 1 - least < value < 1 else f"{float(value):.{places}%}"


def signed_percent(value: Fraction | float, places: int = 2) -> str:
    """An edge: the expected gain, in per cent of what is risked."""
    return f"{float(value):+.{places}%}" if value else "0"


def ratio(value: Fraction) -> str:
    """A price such as 3 to 2, or as so much to 1 if its terms are unwieldy."""
    if max(value.numerator, value.denominator) > 99:
        return f"{decimal(value, 4)} to 1"
    return f"{value.numerator} to {value.denominator}"


def decimal(value: Fraction | float, digits: int = 6) -> str:
    """A number of any size to so many digits, or to the nearest whole one if that says more."""
    if 10 ** (digits - 1) <= max(value, -value) < 10**12:
        return f"{round(value):,}"
    rounded = Context(digits).divide(*map(Decimal, value.as_integer_ratio())).normalize()
    return f"{rounded:,f}" if -7 < rounded.adjusted() < 12 else f"{rounded:e}"


def exact(value: Fraction) -> str:
    """A fraction in full, even past the length at which Python refuses to print one."""
    top, bottom = map(Decimal, value.as_integer_ratio())
    return f"{top}" if bottom == 1 else f"{top}/{bottom}"


def short_fraction(value: Fraction) -> str:
    """A fraction if it is short enough to read, or else nothing."""
    return text if len(text := exact(value)) <= _LONGEST_FRACTION else ""


def fraction(value: Fraction) -> str:
    """The same for a command, where the decimal beside it must serve otherwise."""
    return short_fraction(value) or "(see --json)"


def shortened(working: str) -> str:
    """Arithmetic with decimals in place of the fractions and numbers too long to read."""

    def shorter(found: re.Match[str]) -> str:
        whole = sum(map(int, re.findall("[0-9]+", found[3] or "1")))
        if max(int(found[1]), whole) < 10**_LONGEST_NUMBER:
            return found[0]
        share = Fraction(int(found[1]), whole)
        return f"{percent(share)} of all" if found[2] == " of " else decimal(share)

    return _SHARE.sub(shorter, working)
