"""The state of a game as JSON. These keys are a public contract."""

from collections.abc import Iterable

from hazard.core.events import RoundEnded
from hazard.core.table import Table


def summary(table: Table, rounds: Iterable[RoundEnded]) -> dict[str, object]:
    """The money, the round in hand, and these finished rounds."""
    return {
        "purses": dict(table.ledger.purses),
        "on_table": table.ledger.on_table,
        "house": table.ledger.house,
        "caster": table.caster,
        "main": table.position.main,
        "chance": table.position.chance,
        "rounds": [round_summary(ended) for ended in rounds],
    }


def round_summary(ended: RoundEnded) -> dict[str, object]:
    """One finished round."""
    return {
        "caster": ended.caster,
        "main": ended.main,
        "chance": ended.chance,
        "won": ended.won,
        "reason": ended.reason.value,
    }
