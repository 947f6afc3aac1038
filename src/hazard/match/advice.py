"""The sensible move at each moment, and what the choice is about."""

from fractions import Fraction
from itertools import islice
from math import ceil

from hazard.core.moves import Proposition, Throw
from hazard.core.odds import price
from hazard.core.stakes import uncovered
from hazard.core.table import SideBet, Table
from hazard.core.wording import listed
from hazard.exact.bet_values import best_main, offer_value, possible_positions, raise_edge
from hazard.match.actions import Advice
from hazard.match.characters import CHARACTERS
from hazard.match.coaching import purse_if_won, rounds_left
from hazard.match.legal_moves import LegalMove, coverable
from hazard.match.match import Match
from hazard.match.permissions import lesson_cue, offered_moves
from hazard.match.pots import is_in_or_out
from hazard.match.turns import Turn
from hazard.records.calls import outcome
from hazard.records.figures import percent
from hazard.records.money import show_amount

# A verb, any amount or main that goes with it, and what the choice is about.
_Choice = tuple[str, int | None, str]


def advise(turn: Turn, player: str, offered: list[LegalMove] | None = None) -> Advice | None:
    """The decision in front of a player, if there is one, among the moves `offered` to them."""
    table = turn.match.table
    if turn.match.setup.lesson:
        return lesson_cue(turn.match, player)
    is_broke = not table.ledger.worth(player)
    if not (is_broke or player == table.caster or player in turn.undecided + turn.asked):
        return None
    offered = offered or offered_moves(turn, player, dice_calls=False)
    suggested = {each.verb: each.suggested for each in offered}
    if "buy" in suggested and is_broke:
        about = "You have no chips left. Buy more, or leave."
        return Advice(player, "buy", suggested["buy"], about)
    if table.over or not offered:
        return None
    if turn.match.setup.always_in:
        return None if is_broke else Advice(player, *_when_always_in(table, offered))
    if player in turn.undecided:
        return Advice(player, *_for_fader(table, suggested))
    if turn.question and player in turn.asked:
        return Advice(player, *_for_offer(table, turn.question))
    if player == table.caster and not turn.covers_expected:
        verb, argument, about = _for_caster(turn.match, player, suggested)
        return Advice(player, verb, argument, about, _is_test(turn.match, verb, offered))
    return None


def offer_verdict(
    match: Match, on: Proposition, chance: Fraction, amount: int, against: int
) -> str:
    """For its maker, who wins by `chance`: whom an offer favours, and if bots want more."""
    edge = (1 - chance) * Fraction(amount, against) - chance
    favoured = f"favour {'the taker' if edge > 0 else 'you'} by {percent(abs(edge), 1)}"
    is_open = on != "next" and len(possible_positions(match.table)) > 1
    told = "If the main suits you, the" if is_open else "The"
    told += f" odds {favoured if edge else 'are fair'}."
    takers = (kind for name, kind in match.bots.items() if name != match.table.caster)
    margin = min((CHARACTERS[kind].margin for kind in takers if kind in CHARACTERS), default=None)
    if margin is None or edge >= margin:
        return told
    wants = f"an edge of {percent(margin, 0)}" if margin else "fair odds"
    enough = ceil(against * (margin + chance) / (1 - chance))
    sum_needed = show_amount(enough, match.table.rules)
    return f"{told} The bots here want {wants} or better: put up {sum_needed}."


def _for_caster(match: Match, caster: str, suggested: dict[str, int | None]) -> _Choice:
    table, rules = match.table, match.table.rules
    stake = table.bets.stakes.get(caster)
    if stake is None and match.setup.challenge:
        return "stake", suggested["stake"], "How much will you stake?"
    if stake is None:
        about = "You have the box. Stake on your own throw, or pass the box."
        return "stake", suggested["stake"], about
    if "throw" in suggested:
        if "raise" in suggested:
            odds = price(rules, table.position)
            about = f"Throw, or first raise your stake at {odds}."
            return "throw", None, about + _shortfall(match, caster)
        return "throw", None, "Throw the dice."
    if "main" in suggested:
        best = best_main(rules)
        about = f"Call a main: {listed(rules.mains)}."
        # For a goal the best main varies, and it is the player's to find.
        return "main", best, about if match.setup.challenge else f"{about} The best is {best}."
    if stake > coverable(table, match.unit(caster)):
        about = "Nobody has covered so much. Withdraw and stake less, or pass the box."
        return "withdraw", None, about
    return "pass", None, "Nobody has covered your stake yet. You may pass the box."


def _is_test(match: Match, verb: str, offered: list[LegalMove]) -> bool:
    """Whether a challenge has a choice to make.

    To throw on after an idle throw is no new one, unless only a raise can still win.
    """
    if not match.setup.challenge:
        return False
    if verb == "throw" and any(each.verb == "raise" for each in offered):
        if rounds_left(match.history, match.setup) == 1 and _shortfall(
            match, match.table.caster or ""
        ):
            return True
        last, before = islice(match.history.steps_back(), 2)
        return not (isinstance(last.move, Throw) and last.table.position == before.table.position)
    return verb == "main" or any(e.verb == verb and e.least != e.greatest for e in offered)


def _when_always_in(table: Table, offered: list[LegalMove]) -> _Choice:
    """The least that will do, and how far nerve could go."""
    least, boldest = offered[0], offered[-1]
    sums = [show_amount(each or 0, table.rules) for each in (least.least, boldest.greatest)]
    span, about = f"{sums[0]}, or up to {sums[1]}", "Throw the dice."
    if least.verb == "stake":
        about = f"You have the box. Stake {span}."
    elif table.betting_open and least.verb == "cover":
        about = f"Bet against {table.caster}. Your share is {span}."
    elif table.position.chance and boldest.greatest:
        odds = price(table.rules, table.position)
        about = f"Throw, or first raise up to {sums[1]}, to be paid {odds.against} to {odds.on}."
        if least.verb == "cover":
            about = f"{table.caster} raises, at {odds.against} to {odds.on}. Your share is {span}."
    return least.verb, least.least, about


def _shortfall(match: Match, caster: str) -> str:
    """In a challenge, a word of warning if winning this round would not be enough."""
    table, goal = match.table, match.setup.target
    if not (match.setup.challenge and goal) or (won := purse_if_won(table, caster)) >= goal:
        return ""
    return f" As it stands, a win leaves you {show_amount(goal - won, table.rules)} short."


def _for_offer(table: Table, bet: SideBet) -> _Choice:
    """An offer from the taker's side, with its edge in words."""
    offer, edge = bet.offer, offer_value(table, bet.number, bet.offer).edge
    risk, win = (show_amount(amount, table.rules) for amount in (offer.against, offer.amount))
    favoured = f"favour {'you' if edge > 0 else offer.player} by {percent(abs(edge), 0)}"
    about = f"{offer.player} bets {win} to your {risk} that {outcome(offer)}."
    about += f" The odds {favoured if edge else 'are fair'}."
    return ("out", None, about) if edge < 0 else ("take", bet.number, about)


def _for_fader(table: Table, suggested: dict[str, int | None]) -> _Choice:
    rules = table.rules
    if rules.stakes == "bank":
        about = "Stake on the caster, against the bank, or sit this one out."
        return "stake", suggested["stake"], about
    if not table.betting_open:
        odds = price(rules, table.position)
        about = f"Cover the raise, putting {odds.against} to the caster's {odds.on}, or sit it out."
        if raise_edge(rules, table.position) > 0:
            return "out", None, f"{about} These odds favour the caster."
        return "cover", suggested["cover"], about
    open_stake = show_amount(uncovered(table), rules)
    if not is_in_or_out(rules):
        about = f"Bet against the caster: cover some of the {open_stake}, or sit out."
        return "cover", suggested["cover"], about
    if not uncovered(table):
        return "out", None, "The stake is matched. Put in a sum as well, or sit out."
    left = f"the last {open_stake}" if table.bets.covers else f"the caster's {open_stake}"
    about = f"In or out? Those who are in match {left} in equal shares."
    return "in" if "in" in suggested else "out", None, about
