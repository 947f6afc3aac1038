"""The result of a finished game."""

from collections.abc import Mapping
from typing import TypedDict

from hazard.live.game import LiveGame
from hazard.match.reckoning import reckon


class Reckoning(TypedDict):
    """The result of a finished game. `bought` has whoever bought chips after first sitting."""

    headline: str
    nets: Mapping[str, int]
    bought: Mapping[str, int]
    house: int
    highlights: list[str]
    settlement: list[str]


def ending_of(live: LiveGame) -> Reckoning:
    """Sum up a game."""
    reckoning = reckon(live.history, live.match.setup)
    return {
        "headline": reckoning.headline(),
        "nets": reckoning.nets,
        "bought": reckoning.bought,
        "house": reckoning.house,
        "highlights": reckoning.highlights(),
        "settlement": reckoning.settlement(),
    }
