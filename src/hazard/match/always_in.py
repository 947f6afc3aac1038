"""A game in which everyone is always in: nobody may pass, sit out, withdraw or leave with chips.

The caster stakes at least the ordinary stake, and each fader covers at least an equal share, of a
raise too. A raise is of the stake at most, and is made as the chance is set or not at all.
"""

from dataclasses import replace

from hazard.match.endings import goal_words
from hazard.match.legal_moves import LegalMove
from hazard.match.match import Match
from hazard.match.turns import undecided
from hazard.records import explain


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


def how_to_play(match: Match) -> dict[str, str]:
    """The goal and the rules of such a game, which has no side bets and leaves no bet uncovered."""
    rules = match.table.rules
    usual = explain.sections(rules)
    betting = (
        "The caster holds the dice box, and stakes on his throw. Everyone else is a fader, who bets"
        " against him at even money, and covers at least an equal share of the stake. Where you"
        " have no choice, the table moves for you."
    )
    raising = (
        "As the chance is set, the caster may raise by as much as the stake, at the odds of the"
        " main against the chance. The faders share that too."
    )
    sections = {
        "The goal": goal_words(match),
        "Betting": betting,
        **{key: usual[key] for key in ("The main", "Nicks and crabs", "The chance")},
        "Raising": "" if rules.odds == "none" else raising,
        "The box": explain.box_words(rules, may_pass=False),
    }
    return {heading: words for heading, words in sections.items() if words}


def _within_limits(move: LegalMove) -> LegalMove:
    if move.verb == "raise":
        return replace(move, greatest=move.suggested)
    return replace(move, least=move.suggested) if move.verb in ("stake", "cover") else move
