"""A game in which everyone is always in: nobody may pass, sit out, withdraw or leave with chips.

The caster stakes at least the ordinary stake, and each fader covers at least an equal share, of a
raise too. A raise is of the stake at most, and is made as the chance is set or not at all.
"""

from dataclasses import replace

from hazard.match.legal_moves import LegalMove
from hazard.match.match import Match
from hazard.match.turns import undecided


def narrowed(match: Match, player: str, legal: list[LegalMove]) -> list[LegalMove]:
    """Those of a player's legal moves that such a game allows. The least bold is first."""
    table, waiting, thrown = match.table, undecided(match), match.history.last_throw
    is_new_chance = thrown and not thrown.position.chance and not table.bets.raises
    may = {
        "throw": not waiting,
        "stake": not table.bets.stakes,
        "cover": player in waiting,
        "raise": is_new_chance and not waiting,
        "leave": not table.ledger.worth(player),
    }
    return [
        _within_limits(each)
        for verb, is_allowed in may.items()
        for each in legal
        if is_allowed and each.verb == verb
    ]


def _within_limits(move: LegalMove) -> LegalMove:
    if move.verb == "raise":
        return replace(move, greatest=move.suggested)
    return replace(move, least=move.suggested) if move.verb in ("stake", "cover") else move
