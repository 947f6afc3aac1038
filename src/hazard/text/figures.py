"""Probabilities and edges as people read them."""

from fractions import Fraction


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
        return f"{float(value):,.3g} to 1" if value < 100 else f"{float(value):,.0f} to 1"
    return f"{value.numerator} to {value.denominator}"
