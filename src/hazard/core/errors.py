"""Every error and warning that Hazard raises on purpose."""

from typing import Self

from hazard.core.wording import printable


class WithAmounts(str):
    """A message in chips. Its `int` parts are amounts, which a table shows in its own money."""

    parts: tuple[str | int, ...]

    def __new__(cls, *parts: str | int) -> Self:
        words = (f"{part:,}" if isinstance(part, int) and part >= 10**6 else part for part in parts)
        message = super().__new__(cls, "".join(map(str, words)))
        message.parts = parts
        return message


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


class RecordWarning(UserWarning):
    """A record was cut short, so its torn end has been left out."""
