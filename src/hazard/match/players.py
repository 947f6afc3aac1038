"""Players. A player is a function of the game and its own name, and returns a move or None."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from hazard.core.moves import check_amount
from hazard.match.asking import Reply
from hazard.match.bot import IN_CHARACTER, InCharacter
from hazard.match.characters import follower_of
from hazard.match.game import Game
from hazard.match.loading import load_strategy
from hazard.match.strategies import Strategy

__all__ = ["Player", "captious", "cautious", "following", "plunger", "shrewd"]

Player: TypeAlias = Callable[[Game, str], Reply]

cautious: Player = IN_CHARACTER["cautious"]
shrewd: Player = IN_CHARACTER["shrewd"]
plunger: Player = IN_CHARACTER["plunger"]
captious: Player = IN_CHARACTER["captious"]


def following(strategy: Strategy | str, *, stake: int | None = None) -> Player:
    """A player who stakes by a strategy with `stake` as its unit, and covers all that it can."""
    if stake is not None:
        check_amount(stake)
    return InCharacter(replace(follower_of(load_strategy(strategy)), unbounded=True, unit=stake))
