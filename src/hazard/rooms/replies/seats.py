"""A seat as everyone sees it: its money, its legal moves and its advice."""

from collections.abc import Collection
from functools import lru_cache
from typing import NotRequired, TypedDict

from hazard.core.rules import Rules
from hazard.live.game import LiveGame
from hazard.match.actions import Advice
from hazard.match.legal_moves import LegalMove
from hazard.match.match import Match
from hazard.match.outlook import Exposure, exposure_words, exposures
from hazard.records.money import unbroken
from hazard.rooms.replies.encoding import sent_as


class Legal(TypedDict):
    """A legal move. `move` is its `verb` and any `argument`; one with an amount has a range."""

    move: str
    verb: str
    argument: int | str | None
    least: NotRequired[int]
    greatest: NotRequired[int]
    step: NotRequired[int]
    suggested: NotRequired[int]


sent_as("Advice", Advice, "words", "verb", "argument", "about", "is_test")


class Holding(TypedDict):
    """A player. `inside` says that they are in for a share of a pot that is yet to be matched.

    `side` is what they have put up on side bets, and `at_stake` says what the round holds for them.
    """

    name: str
    purse: int
    worth: int
    net: int
    bot: str | None
    inside: bool
    side: int
    at_stake: str


class Seat(Holding):
    """A player, their money, and what they may do now."""

    present: bool
    legal: list[Legal]
    advice: Advice | None


def holdings(match: Match) -> list[Holding]:
    """The part of each seat that follows from the record alone."""
    table, exposed = match.table, exposures(match.table)
    return [
        {
            "name": name,
            "purse": purse,
            "worth": table.ledger.worth(name),
            "net": match.history.net(name),
            "bot": (bot := match.bots.get(name)),
            "inside": name in match.turn.in_pot,
            "side": (exposure := exposed.get(name, Exposure())).side,
            "at_stake": "" if bot else _at_stake(exposure, table.rules),
        }
        for name, purse in table.ledger.purses.items()
    ]


def seat(live: LiveGame, held: Holding, present: Collection[str]) -> Seat:
    """One seat."""
    name, is_bot = held["name"], held["bot"] is not None
    offered = [] if is_bot else live.legal(name)
    return {
        **held,
        "present": is_bot or name in present,
        "legal": [legal_json(each) for each in offered],
        "advice": live.advice(name, offered) if offered else None,
    }


@lru_cache(maxsize=1024)
def _at_stake(exposure: Exposure, rules: Rules) -> str:
    return unbroken(exposure_words(exposure, rules))


@lru_cache(maxsize=4096)  # Most moves recur in state after state, and no reply is ever changed.
def legal_json(each: LegalMove) -> Legal:
    """A legal move, with only the keys that it has."""
    move: Legal = {"move": each.move, "verb": each.verb, "argument": each.argument}
    if each.least is None or each.greatest is None or each.step is None or each.suggested is None:
        return move
    return {
        **move,
        "least": each.least,
        "greatest": each.greatest,
        "step": each.step,
        "suggested": each.suggested,
    }
