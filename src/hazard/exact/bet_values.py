"""What a bet is worth to the player who makes it, with fair dice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import assert_never

from hazard.core.dice import FAIR, Dice
from hazard.core.moves import Offer, Proposition
from hazard.core.odds import best_mains, winning_chance
from hazard.core.payouts import raise_winnings
from hazard.core.raises import raise_terms
from hazard.core.round import Position
from hazard.core.rules import Rules
from hazard.core.table import Table
from hazard.records.figures import percent, ratio, signed_percent
from hazard.report import page

EDGE_NOTE = "An edge is the expected gain on what is risked, before any box fee."


@lru_cache(maxsize=1024)
def cached_winning_chance(rules: Rules, position: Position, dice: Dice = FAIR) -> Fraction:
    """The caster's chance from here, cached because live play asks at every move."""
    return winning_chance(rules, position, dice)


@lru_cache(maxsize=256)
def best_main(rules: Rules) -> int:
    """The main to suggest."""
    return best_mains(rules)[0]


@dataclass(frozen=True, slots=True)
class BetValue:
    """A bet that comes off with probability `win`, and then pays so much to 1."""

    words: str
    win: Fraction
    pays: Fraction

    @property
    def edge(self) -> Fraction:
        """The expected gain for each chip risked."""
        return edge(self.win, self.pays)


def edge(win: Fraction, pays: Fraction | int) -> Fraction:
    """The expected gain for each chip risked on a bet that pays so much to 1."""
    return win * pays - (1 - win)


def raise_price(rules: Rules, position: Position) -> Fraction | None:
    """What a raise pays to 1, after the bank's cut and before rounding. None with no raises."""
    if rules.odds == "none" or position.chance is None:
        return None
    _, against, on, cut = raise_terms(rules, position)
    whole = 100 * on  # A raise that wins a whole number of chips.
    return Fraction(raise_winnings(whole, against, on, cut), whole)


def raise_edge(rules: Rules, position: Position) -> Fraction:
    """The edge of a raise, if there is one. Among players, a cover's has the opposite sign."""
    pays = raise_price(rules, position)
    return Fraction() if pays is None else edge(cached_winning_chance(rules, position), pays)


def possible_positions(table: Table) -> list[Position]:
    """The table's position or, while a main is yet to be called, that of each main."""
    rules, position = table.rules, table.position
    uncalled = position.main is None and rules.main == "called"
    return [Position(main) for main in rules.mains] if uncalled else [position]


def maker_chance(table: Table, on: Proposition, totals: Sequence[int]) -> Fraction:
    """The chance that an offer wins, supposing the best of any main that is yet to be called."""
    rules, positions = table.rules, possible_positions(table)
    match on:
        case "next":
            return FAIR.probability(*totals)
        case "win":
            return max(cached_winning_chance(rules, each) for each in positions)
        case "lose":
            return 1 - min(cached_winning_chance(rules, each) for each in positions)
        case _:
            assert_never(on)


def offer_value(table: Table, number: int, offer: Offer) -> BetValue:
    """The worth of taking an offer, supposing the worst of any main that is yet to be called."""
    chance = 1 - maker_chance(table, offer.on, offer.totals)
    return BetValue(f"Take offer {number}", chance, Fraction(offer.amount, offer.against))


def bets_on_offer(table: Table) -> list[BetValue]:
    """The bets that someone could make now. A pot is taken to be evenly matched."""
    rules, evens = table.rules, Fraction(1)
    chance = cached_winning_chance(rules, table.position)
    bets = []
    if table.betting_open:
        main = f" on {best_main(rules)}" if rules.main == "called" else ""
        bets = [BetValue(f"Stake{main}", chance, evens), BetValue("Cover it", 1 - chance, evens)]
    elif pays := raise_price(rules, table.position):
        bets = [BetValue("Raise", chance, pays), BetValue("Cover a raise", 1 - chance, 1 / pays)]
    if rules.stakes == "bank":
        del bets[1:]
    untaken = (bet for bet in table.side_bets.in_order() if bet.taker is None)
    return bets + [offer_value(table, bet.number, bet.offer) for bet in untaken]


def bets_page(table: Table) -> Iterator[page.Block]:
    """The caster's chance at this moment, and what each bet on offer is worth."""
    win = cached_winning_chance(table.rules, table.position)
    yield page.Heading(f"From here the caster wins {win} ({percent(win)}), with fair dice.")
    rows = [
        (bet.words, percent(bet.win), ratio(bet.pays), signed_percent(bet.edge))
        for bet in bets_on_offer(table)
    ]
    yield page.Table(("Bet", "Wins", "Pays", "Edge"), rows) if rows else "No bet is on offer."
    yield EDGE_NOTE
