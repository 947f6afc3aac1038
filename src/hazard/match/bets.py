"""The bets on a round, with their terms."""

from dataclasses import dataclass, field
from typing import Literal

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
    # A field, and not a property, so that a data frame keeps it.
    backs_caster: bool = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "backs_caster", self.kind in ("stake", "raise"))


def bets_on(table: Table) -> list[Bet]:
    """Every stake, raise and cover."""
    bets, found = table.bets, []
    kind: BetKind
    for kind, amounts, gains, won in (
        ("stake", bets.stakes, stake_gains, True),
        ("cover", bets.covers, stake_gains, False),
        ("raise", bets.raises, raise_gains, True),
        ("raise-cover", bets.raise_covers, raise_gains, False),
    ):
        if amounts:
            wins = gains(table, won)
            found += [Bet(name, kind, each, wins.get(name, 0)) for name, each in amounts.items()]
    return found
