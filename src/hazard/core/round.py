"""What a throw means. This is the only place that decides it."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from hazard.core.dice import TOTALS
from hazard.core.rules import Rules

_CRABS = (2, 3, 11, 12)
_INDIRECT_NICKS = {6: 12, 7: 11, 8: 12}


@dataclass(frozen=True, slots=True)
class Position:
    """How far a round has come: no main yet, a main, or a main and a chance."""

    main: int | None = None
    chance: int | None = None

    def __str__(self) -> str:
        if self.main is None:
            return "no main"
        return f"main {self.main}" if self.chance is None else f"{self.chance} to {self.main}"


class Reason(StrEnum):
    """Why a round ended."""

    NICK = "nick"
    CHANCE = "chance"
    CRABS = "crabs"
    MAIN = "main"
    MISSED_MAIN = "missed-main"

    @property
    def won(self) -> bool:
        """Whether the caster wins."""
        return self in _WINNING


_WINNING = frozenset((Reason.NICK, Reason.CHANCE))
START = Position()
position_at = cache(Position)


def judge(rules: Rules, position: Position, total: int) -> Position | Reason:
    """The position after a throw, or the reason that the throw ends the round."""
    main, chance = position.main, position.chance
    if main is None:
        if total in rules.mains:
            return Position(total)
        return Reason.MISSED_MAIN if rules.missed_main == "out" else position
    if chance is None:
        if total == main or (rules.nicks == "all" and total == _INDIRECT_NICKS.get(main)):
            return Reason.NICK
        return Reason.CRABS if total in _CRABS else position_at(main, total)
    if total == chance:
        return Reason.CHANCE
    return Reason.MAIN if total == main else position


def outs_after(rules: Rules, outs: int, position: Position, reason: Reason) -> int:
    """The caster's count of outs, after a round that ended in this position."""
    return 0 if reason.won else outs + (rules.crabs_count or position.chance is not None)


def throwing_from(rules: Rules, position: Position) -> Position | None:
    """The position that the next throw is judged in, or None until a main is called.

    Where there is only one main to call, it goes without saying.
    """
    if position.main is not None or rules.main == "thrown":
        return position
    return Position(rules.mains[0]) if len(rules.mains) == 1 else None


def deciding_totals(rules: Rules, position: Position) -> tuple[list[int], list[int]]:
    """The totals that win the round at the next throw, and those that lose it."""
    wins: list[int] = []
    losses: list[int] = []
    for total in TOTALS:
        result = judge(rules, position, total)
        if isinstance(result, Reason):
            (wins if result.won else losses).append(total)
    return wins, losses


def chances_to(rules: Rules, main: int) -> list[int]:
    """The totals that can become the chance to a main."""
    return [t for t in TOTALS if judge(rules, Position(main), t) == Position(main, t)]
