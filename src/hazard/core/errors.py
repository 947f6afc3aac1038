"""Every error that Hazard raises on purpose."""

from collections.abc import Iterable
from difflib import get_close_matches

_LONGEST_QUOTE = 50


class HazardError(Exception):
    """A refusal, with a stable `code` for programs and a `message` for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class NotationError(HazardError):
    """Words or values that are not a move at any table."""


class IllegalMoveError(HazardError):
    """A well-formed move that the table does not allow now."""


class RulesError(HazardError):
    """An unknown rule set or setting, or a value that a setting cannot have."""


class DiceError(HazardError):
    """Dice that cannot exist, or with which a round could never end."""


class StrategyError(HazardError):
    """A strategy that cannot be found, or that fails or answers with nonsense."""


class FileError(HazardError):
    """A file that cannot be read or played. `line` counts from 1, and is None for the whole."""

    def __init__(self, code: str, cause: str, source: str, line: int | None = None) -> None:
        place = printable(source) if line is None else f"{printable(source)}, line {line}"
        super().__init__(code, f"{place}: {cause}")
        self.args = (code, cause, source, line)
        self.line = line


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


def mend(word: str, known: Iterable[str]) -> str:
    """Offer the known word nearest to a slip, or else all of them."""
    choices = list(known)
    nearest = get_close_matches(word, choices, n=1)
    return f"did you mean {nearest[0]}?" if nearest else f"choose from {listed(choices)}"
