"""One round's money, as functions of integers over the core's own. They compile as they are."""

from hazard.analysis.simulator.plan import Terms
from hazard.core.payouts import FEE_EVERY, fee_due, raise_winnings, whole_lots
from hazard.core.rules import LARGEST_AMOUNT


def plays_on(terms: Terms, purse: int) -> bool:
    """Whether a purse is short of both the goal and the stop-loss."""
    return (purse > terms.floor) & (purse < terms.goal)


def is_won(terms: Terms, caster_won: bool) -> bool:
    """Whether a round went to the player's side."""
    return caster_won != terms.fading


def stake_made(terms: Terms, asked: int, purse: int, wins: int) -> int:
    """What is staked of what a strategy asks. Bold play stops at the goal, plus any fee due."""
    enough = terms.aim - purse + fee_due(terms.box_fee, wins + 1, LARGEST_AMOUNT)
    return min(asked, purse, terms.limit, enough)


def raise_gain(
    wanted: int, spare: int, won: bool, lot: int, against: int, on: int, cut: int
) -> int:
    """What a raise gains or loses, once it is trimmed to the purse and to whole lots."""
    raised = whole_lots(min(wanted, spare, LARGEST_AMOUNT), lot)
    # Arithmetic rather than a choice, which a processor could only guess at.
    return won * (raise_winnings(raised, against, on, cut) + raised) - raised


def settled(
    terms: Terms, stake: int, from_raise: int, won: bool, wins: int
) -> tuple[int, int, int]:
    """The round's gain after any fee, that fee, and the wins running since one last fell due."""
    gain = from_raise + (stake if won else -stake)
    fee = fee_due(terms.box_fee, wins + 1, gain) if won else 0
    return gain - fee, fee, (wins + 1) % FEE_EVERY if won else 0
