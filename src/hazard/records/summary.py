"""The state of a game as JSON. These keys are a public contract."""

from collections.abc import Iterable
from typing import TypedDict

from hazard.core.events import RoundEnded
from hazard.core.round import Reason
from hazard.core.table import Table


class TableSummary(TypedDict):
    """The money, and the round in hand."""

    purses: dict[str, int]
    on_table: int
    house: int
    caster: str | None
    main: int | None
    chance: int | None


class RoundSummary(TypedDict):
    """One finished round."""

    caster: str
    main: int | None
    chance: int | None
    won: bool
    reason: Reason


class GameSummary(TableSummary):
    """What `hazard replay --json` prints."""

    rounds: list[RoundSummary]


def summary(table: Table, rounds: Iterable[RoundEnded]) -> GameSummary:
    """A table, and these finished rounds."""
    return {**table_summary(table), "rounds": [round_summary(ended) for ended in rounds]}


def table_summary(table: Table) -> TableSummary:
    """A table as it stands."""
    return {
        "purses": dict(table.ledger.purses),
        "on_table": table.ledger.on_table,
        "house": table.ledger.house,
        "caster": table.caster,
        "main": table.position.main,
        "chance": table.position.chance,
    }


def round_summary(ended: RoundEnded) -> RoundSummary:
    """How a round ended."""
    return {
        "caster": ended.caster,
        "main": ended.main,
        "chance": ended.chance,
        "won": ended.won,
        "reason": ended.reason,
    }
