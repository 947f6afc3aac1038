"""Who pays whom, in the fewest payments that square everyone."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

# The house is None, so that no player's name can be mistaken for it.
Party = str | None
Balances = Mapping[Party, int]


class Payment(NamedTuple):
    """Money that changes hands away from the table."""

    payer: Party
    payee: Party
    amount: int


def fewest_payments(balances: Balances) -> list[Payment]:
    """Square everyone. A balance is what a party is owed, and together they come to nothing."""
    payments: list[Payment] = []
    for circle in _circles(balances):
        while any(circle.values()):
            payments += _square(min(circle, key=circle.__getitem__), circle)
    return sorted(payments, key=lambda payment: balances[payment.payer])


def payments_of(party: Party, balances: Balances) -> list[Payment]:
    """Square one party now, in a way that adds no payment to the fewest for everyone."""
    circles = _circles(balances) if balances[party] else []
    return next((_square(party, circle) for circle in circles if party in circle), [])


def _square(party: Party, circle: dict[Party, int]) -> list[Payment]:
    """Bring a party's balance to nothing, against the largest on the other side first."""
    sign, payments = (1 if circle[party] > 0 else -1), []
    while circle[party]:
        other = min(circle, key=lambda each: sign * circle[each])
        amount = min(abs(circle[party]), abs(circle[other]))
        payer, payee = (other, party) if sign > 0 else (party, other)
        circle[payer] += amount
        circle[payee] -= amount
        payments.append(Payment(payer, payee, amount))
    return payments


def _circles(balances: Balances) -> list[dict[Party, int]]:
    """As many groups as can settle among themselves. Each needs one payment less than its size."""
    owing = [(party, balance) for party, balance in balances.items() if balance]
    groups = _most_groups(tuple(balance for _, balance in owing))
    return [dict(each for at, each in enumerate(owing) if group >> at & 1) for group in groups]


@lru_cache(maxsize=1024)
def _most_groups(balances: tuple[int, ...]) -> tuple[int, ...]:
    """Groups that sum to nothing, as bit masks. A full table and the house have 8,192 to try."""
    sums = [0]
    for balance in balances:
        sums += [total + balance for total in sums]
    level = sorted(
        (mask for mask, total in enumerate(sums) if mask and not total), key=int.bit_count
    )

    def split(whole: int, groups: list[int]) -> tuple[int, ...]:
        best: tuple[int, ...] = ()
        for group in (each for each in groups if each & whole & -whole):
            rest = whole ^ group
            # The groups come smallest first, so none that follows could do better either.
            if 1 + rest.bit_count() // groups[0].bit_count() <= len(best):
                break
            found = (group, *split(rest, [each for each in groups if not each & group]))
            best = max(best, found, key=len)
        return best

    return split(len(sums) - 1, level)
