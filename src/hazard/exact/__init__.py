"""Exact answers, as fractions, for any rules and dice. The standard library is enough."""

from hazard.exact.derivation import Sum, Term, explain_odds
from hazard.exact.dice_check.check import DiceCheck, check_dice
from hazard.exact.hands import HandOdds, hand_odds
from hazard.exact.lengths import Length
from hazard.exact.odds import CardEntry, MainOdds, RoundOdds, round_odds
from hazard.exact.reviews import Review, review
from hazard.exact.round_plan import RoundPlan, best_within

__all__ = [
    "CardEntry",
    "DiceCheck",
    "HandOdds",
    "Length",
    "MainOdds",
    "Review",
    "RoundOdds",
    "RoundPlan",
    "Sum",
    "Term",
    "best_within",
    "check_dice",
    "explain_odds",
    "hand_odds",
    "review",
    "round_odds",
]
