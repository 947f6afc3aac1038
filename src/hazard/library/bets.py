"""The bets on a round, with their terms."""

from dataclasses import dataclass
from typing import Literal

from hazard.core.ledger import Amounts
from hazard.core.raises import raise_gains
from hazard.core.stakes import stake_gains
from hazard.core.table import Table

BetKind = Literal["stake", "cover", "raise", "raise-cover"]


@dataclass(frozen=True, slots=True)
class Bet:
    """Chips on the round. As far as it is matched now, it stands `to_win` so much more."""

    player: str
    kind: BetKind
    amount: int
    to_win: int


def bets_on(table: Table) -> list[Bet]:
    """Every stake, raise and cover."""
    kinds: dict[BetKind, tuple[Amounts, Amounts]] = {
        "stake": (table.bets.stakes, stake_gains(table, won=True)),
        "cover": (table.bets.covers, stake_gains(table, won=False)),
        "raise": (table.bets.raises, raise_gains(table, won=True)),
        "raise-cover": (table.bets.raise_covers, raise_gains(table, won=False)),
    }
    return [
        Bet(player, kind, amount, gains.get(player, 0))
        for kind, (amounts, gains) in kinds.items()
        for player, amount in amounts.items()
    ]
