"""The usual purse, and the ordinary stake."""

from bisect import bisect

from hazard.core.rules import LARGEST_AMOUNT, Rules
from hazard.records.setup import Setup

# Round sums that two, three or more faders can share without odd chips.
_ORDINARY_STAKES = (1, 2, 3, 6, *(base * 10**power for power in range(11) for base in (12, 30, 60)))
_STAKES_IN_A_PURSE = 20
_ROUNDS_TO_RISE = 10
_LEAST_STERLING_PURSE = 2000


def usual_purse(rules: Rules) -> int:
    """A purse large enough that the box fee is a trifle beside its ordinary stake."""
    return min(max(1000, 400 * rules.box_fee), LARGEST_AMOUNT)


def table_purse(rules: Rules) -> int:
    """The usual purse at a table. In sterling, it is enough to be staked in whole pounds."""
    return max(usual_purse(rules), _LEAST_STERLING_PURSE * (rules.money == "sterling"))


def ordinary_stake(rules: Rules, purse: int) -> int:
    """A stake that a purse can afford to lose twenty times or more."""
    stake = _ORDINARY_STAKES[max(bisect(_ORDINARY_STAKES, purse // _STAKES_IN_A_PURSE) - 1, 0)]
    return min(stake, rules.table_limit)


def stake_in_round(rules: Rules, setup: Setup, purse: int, played: int) -> int:
    """The ordinary stake, once so many rounds have been `played` with this set-up."""
    if setup.challenge:
        return rules.table_limit
    if setup.rising_stake:
        return min(setup.rising_stake * (1 + played // _ROUNDS_TO_RISE), rules.table_limit)
    return ordinary_stake(rules, purse)
