"""Hazard, the old English dice game that craps came from.

The public API is the names here, and those of `hazard.exact` and `hazard.analysis`.
"""

from hazard.core import events, moves
from hazard.core.dice import Dice
from hazard.core.errors import (
    DiceError,
    FileError,
    HazardError,
    IllegalMoveError,
    NotationError,
    RecordWarning,
    RulesError,
    StrategyError,
)
from hazard.core.round import Position, Reason
from hazard.core.rules import Rules
from hazard.core.table import SideBet
from hazard.exact.outcomes import win_chance
from hazard.match import players
from hazard.match.bets import Bet
from hazard.match.game import Game
from hazard.match.legal_moves import LegalMove
from hazard.records.dice import load_dice
from hazard.records.settings import load_rules

__all__ = [
    "Bet",
    "Dice",
    "DiceError",
    "FileError",
    "Game",
    "HazardError",
    "IllegalMoveError",
    "LegalMove",
    "NotationError",
    "Position",
    "Reason",
    "RecordWarning",
    "Rules",
    "RulesError",
    "SideBet",
    "StrategyError",
    "events",
    "load_dice",
    "load_rules",
    "moves",
    "players",
    "win_chance",
]
