"""Challenges: those on offer, and one in play."""

from datetime import date
from typing import TypedDict

from hazard.core.table import Table
from hazard.live.game import LiveGame
from hazard.match.challenges import CHALLENGES, Challenge, daily
from hazard.match.coaching import purse_if_won, rounds_left
from hazard.records.figures import percent
from hazard.rooms.replies.encoding import sent_as

sent_as("Listed", Challenge, "name", "title", "story", "task")


class Challenges(TypedDict):
    """The day's challenge, and the standing ones from the easiest."""

    daily: Challenge
    challenges: tuple[Challenge, ...]


class RaiseOutcome(TypedDict):
    """The purse if the round is won, after any fee, and if it is lost, with so much more raised."""

    amount: int
    won: int
    lost: int


class Progress(TypedDict):
    """A challenge in play. `chance` is that of success with best play from here."""

    rounds_left: int
    chance: float
    percent: str
    hinted: bool
    raises: list[RaiseOutcome]


def challenges(day: date) -> Challenges:
    """The challenges on offer on a day."""
    return {"daily": daily(day), "challenges": CHALLENGES}


def progress(live: LiveGame) -> Progress | None:
    """How a challenge stands, if that is what is being played."""
    if not live.match.setup.challenge or live.table.caster is None:
        return None
    chance = live.match.best_chance
    return {
        "rounds_left": rounds_left(live.history, live.match.setup),
        "chance": chance,
        "percent": percent(chance, 0),
        "hinted": live.match.setup.hinted,
        "raises": _raises(live.table, live.table.caster),
    }


def _raises(table: Table, caster: str) -> list[RaiseOutcome]:
    if table.position.chance is None:
        return []
    purse = table.ledger.purses[caster]
    return [
        {"amount": more, "won": purse_if_won(table, caster, more), "lost": purse - more}
        for more in range(purse + 1)
    ]
