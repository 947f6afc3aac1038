"""Where every chip is: in a purse, on the table, or with the house."""

from collections.abc import Mapping
from typing import NamedTuple

from hazard.core.errors import IllegalMoveError, WithAmounts
from hazard.core.names import with_verb

Amounts = Mapping[str, int]

NO_AMOUNTS: Amounts = {}


def plus(amounts: Amounts, player: str, amount: int) -> dict[str, int]:
    """A copy of `amounts` with more for one player."""
    more = dict(amounts)
    more[player] = more.get(player, 0) + amount
    return more


def without(amounts: Amounts, player: str) -> dict[str, int]:
    """A copy of `amounts` without one player."""
    return {name: amount for name, amount in amounts.items() if name != player}


def merged(*parts: Amounts) -> dict[str, int]:
    """Each player's total over several sets of amounts."""
    totals: dict[str, int] = {}
    for part in filter(None, parts):
        for player, amount in part.items():
            totals[player] = totals.get(player, 0) + amount
    return totals


class Ledger(NamedTuple):
    """The seated players' money, in seat order: in the purse, `laid` on the table, `brought`."""

    purses: Amounts = NO_AMOUNTS
    laid: Amounts = NO_AMOUNTS
    brought: Amounts = NO_AMOUNTS
    house: int = 0

    @property
    def on_table(self) -> int:
        """All the chips that lie on the table."""
        return sum(self.laid.values())

    def worth(self, player: str) -> int:
        """A player's chips, in the purse and on the table."""
        return self.purses[player] + self.laid[player]

    def net(self, player: str) -> int:
        """What a player has won since sitting down; a loss is negative."""
        return self.worth(player) - self.brought[player]

    def require(self, player: str, amount: int, verb: str) -> None:
        """Refuse an amount above the player's purse."""
        purse = self.purses[player]
        if amount > purse:
            raise IllegalMoveError(
                "short-purse",
                WithAmounts(f"{with_verb(player, 'has')} ", purse, f" and cannot {verb} ", amount),
            )

    def bring(self, player: str, amount: int) -> "Ledger":
        """Add chips from outside the game, opening a purse for a newcomer."""
        return Ledger(
            plus(self.purses, player, amount),
            plus(self.laid, player, 0),
            plus(self.brought, player, amount),
            self.house,
        )

    def cash_out(self, player: str) -> "Ledger":
        """Close the purse of a player who has nothing on the table."""
        return Ledger(
            without(self.purses, player),
            without(self.laid, player),
            without(self.brought, player),
            self.house,
        )

    def lay(self, player: str, amount: int) -> "Ledger":
        """Move chips from a purse to the table, or back if the amount is negative."""
        purses, laid = dict(self.purses), dict(self.laid)
        purses[player] -= amount
        laid[player] += amount
        return Ledger(purses, laid, self.brought, self.house)

    def settle(self, bets: Amounts, gains: Amounts) -> "Ledger":
        """Return these bets to their purses, with gains and losses that the house balances."""
        purses, laid = dict(self.purses), dict(self.laid)
        for player, bet in bets.items():
            purses[player] += bet
            laid[player] -= bet
        for player, gain in gains.items():
            purses[player] += gain
        return Ledger(purses, laid, self.brought, self.house - sum(gains.values()))
