"""Exact answers, as fractions, for any rules and dice. The standard library is enough."""

from hazard.exact.derivation import Sum, Term, explain_odds
from hazard.exact.fairness import DiceCheck, check_dice
from hazard.exact.hands import HandOdds, hand_odds
from hazard.exact.lengths import Length
from hazard.exact.odds import CardEntry, MainOdds, RoundOdds, round_odds

__all__ = [
    "CardEntry",
    "DiceCheck",
    "HandOdds",
    "Length",
    "MainOdds",
    "RoundOdds",
    "Sum",
    "Term",
    "check_dice",
    "explain_odds",
    "hand_odds",
    "round_odds",
]
