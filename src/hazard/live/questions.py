"""A bot's side bet, put to each person as a question."""

from fractions import Fraction

from hazard.core.moves import Offer
from hazard.core.table import Table
from hazard.exact.bet_values import offer_value
from hazard.text.calls import outcome
from hazard.text.figures import percent
from hazard.text.money import show_amount


def question(table: Table, number: int, offer: Offer) -> str:
    """An offer from the taker's side, with its edge in words."""
    risk, win = (show_amount(amount, table.rules) for amount in (offer.against, offer.amount))
    edge = _edge_words(offer_value(table, number, offer).edge, offer.player)
    return f"{offer.player} bets {win} to your {risk} that {outcome(offer)}. {edge}"


def _edge_words(edge: Fraction, maker: str) -> str:
    if not edge:
        return "The odds are fair."
    return f"The odds favour {'you' if edge > 0 else maker} by {percent(abs(edge), 0)}."
