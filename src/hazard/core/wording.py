"""Pieces of messages: lists, hints, and users' values made safe to repeat."""

from collections.abc import Iterable
from difflib import get_close_matches

_LONGEST_QUOTE = 50


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey rather than show."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quote(value: object) -> str:
    """Make a user's value safe and short enough to repeat in a message."""
    if isinstance(value, int) and value.bit_length() > 4 * _LONGEST_QUOTE:
        return "a number so large"  # Python refuses to print the very longest.
    try:
        text = str(value)
    except (ValueError, RecursionError):  # A list of such numbers, or tables nested very deep.
        return "a value so large"
    shown = text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."
    return f'"{printable(shown)}"' if isinstance(value, str) else printable(shown)


def listed(items: Iterable[object], conjunction: str = "or") -> str:
    """Join items as English does: 2, 3 or 12."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A hint for a misspelt word: the nearest known one, or else all of them."""
    choices = list(known)
    nearest = get_close_matches(word, choices, n=1)
    return f"did you mean {nearest[0]}?" if nearest else f"choose from {listed(choices)}"
