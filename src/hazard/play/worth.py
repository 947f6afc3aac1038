"""What a bet is worth to the player who makes it, with fair dice."""

from fractions import Fraction
from functools import lru_cache

from hazard.core.dice import FAIR
from hazard.core.moves import Offer
from hazard.core.odds import best_mains, winning_chance
from hazard.core.raises import raise_terms
from hazard.core.round import Position
from hazard.core.rules import Rules
from hazard.core.table import Table


@lru_cache(maxsize=1024)
def caster_chance(rules: Rules, position: Position) -> Fraction:
    """The caster's chance from here, remembered because live play asks at every move."""
    return winning_chance(rules, position)


@lru_cache(maxsize=256)
def best_main(rules: Rules) -> int:
    """The main to suggest."""
    return best_mains(rules)[0]


def edge(chance: Fraction, wins: Fraction | int, risks: int) -> Fraction:
    """The expected gain for each chip risked."""
    return chance * wins / risks - (1 - chance)


def raise_edge(rules: Rules, position: Position) -> Fraction:
    """The edge of a raise, before rounding. Among players, a cover's has the opposite sign."""
    _, against, on, cut = raise_terms(rules, position)
    return edge(caster_chance(rules, position), Fraction(against * (100 - cut), 100), on)


def taker_edge(table: Table, offer: Offer) -> Fraction:
    """The edge of taking an offer, supposing the worst of any main that is yet to be called."""
    rules, position = table.rules, table.position
    if offer.on == "next":
        maker_chance = FAIR.probability(*offer.totals)
    else:
        uncalled = position.main is None and rules.main == "called"
        positions = [Position(main) for main in rules.mains] if uncalled else [position]
        chances = [caster_chance(rules, each) for each in positions]
        maker_chance = max(chances) if offer.on == "win" else 1 - min(chances)
    return edge(1 - maker_chance, offer.amount, offer.against)
