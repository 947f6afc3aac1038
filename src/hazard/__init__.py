"""Hazard, the old English dice game that craps came from.

The names here are the public API. The subpackages are its workings, and may change.
"""

from hazard.core import events, moves
from hazard.core.errors import (
    FileError,
    HazardError,
    IllegalMoveError,
    NotationError,
    RulesError,
)
from hazard.core.round import Position, Reason
from hazard.core.rules import Rules
from hazard.play.chances import win_chance
from hazard.play.game import Game
from hazard.play.legal import LegalMove
from hazard.text.settings import load_rules

__all__ = [
    "FileError",
    "Game",
    "HazardError",
    "IllegalMoveError",
    "LegalMove",
    "NotationError",
    "Position",
    "Reason",
    "Rules",
    "RulesError",
    "events",
    "load_rules",
    "moves",
    "win_chance",
]
