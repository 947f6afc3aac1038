"""The groom-porter's calls: each event in a line, with its reason."""

from collections.abc import Iterable
from functools import partial
from typing import assert_never

from hazard.core import events
from hazard.core.events import Event
from hazard.core.moves import Offer
from hazard.core.names import whom, with_verb
from hazard.core.odds import price, true_odds
from hazard.core.payouts import FEE_EVERY
from hazard.core.round import Position, Reason, deciding_totals
from hazard.core.rules import Rules
from hazard.core.wording import listed
from hazard.records.money import show_amount, show_gain

_FAULTS = {
    "floor": "a die fell on the floor",
    "struck": "a die struck something other than money",
    "unshaken": "a player's secret for the shake did not arrive",
}
_MANNERS = {
    None: "",
    "money": ", off the money",
    "stacked": ", one die on the other",
    "coaxed": ", coaxing the second die",
}
_RETURNS = {
    "withdrawn": "withdrawn",
    "uncovered": "uncovered",
    "untaken": "offered but not taken before the throw",
    "cancelled": "no longer offered",
    "passed": "unplayed",
}


def calls(happened: Iterable[Event], rules: Rules) -> list[str]:
    """The calls for a run of events."""
    return [call(event, rules) for event in happened]


def call(event: Event, rules: Rules) -> str:
    """What the groom-porter says of one event."""
    money = partial(show_amount, rules=rules)
    match event:
        case events.Sat(player, amount):
            return f"{with_verb(player, 'sits')} down with {money(amount)}."
        case events.Bought(player, amount):
            return f"{with_verb(player, 'buys')} {money(amount)} more."
        case events.Left(player, amount):
            return f"{with_verb(player, 'leaves')} with {money(amount)}."
        case events.Staked(player, amount):
            return f"{with_verb(player, 'stakes')} {money(amount)}."
        case events.Covered(player, amount, of):
            if of == "stake" and rules.stakes == "pot":
                return f"{with_verb(player, 'puts')} {money(amount)} in the pot."
            target = " against the raise" if of == "raise" else ""
            return f"{with_verb(player, 'covers')} {money(amount)}{target}."
        case events.Raised(player, amount):
            return f"{with_verb(player, 'raises')} {money(amount)} at the odds."
        case events.Returned(player, amount, cause):
            return f"{money(amount)}, {_RETURNS[cause]}, goes back to {whom(player)}."
        case events.MainCalled(player, main):
            return f"{with_verb(player, 'calls')} {main} for the main. {_at_stake(rules, main)}"
        case events.Thrown(player, (first, second), manner):
            throw = f"{with_verb(player, 'throws')} {first} and {second}{_MANNERS[manner]}"
            return f"{throw}. {verdict(event, rules)}"
        case events.ThrowVoided(_, fault):
            return f"No throw: {_FAULTS[fault]}."
        case events.DiceCalled(player):
            return (
                f"{with_verb(player, 'calls')} dice! That throw is void; fresh dice for the caster."
            )
        case events.Offered(number, offer):
            return f"{with_verb(offer.player, 'offers')} {terms(offer, rules)} (offer {number})."
        case events.Taken(player, number, offer):
            return (
                f"{with_verb(player, 'takes')} offer {number}, putting up {money(offer.against)}."
            )
        case events.SideBetWon(number, winner, loser, amount):
            wins = with_verb(winner, "wins")
            return f"Side bet {number}: {wins} {money(amount)} from {whom(loser)}."
        case events.FeePaid(player, amount):
            fee = f"{with_verb(player, 'pays')} the house a box fee of {money(amount)}"
            return f"{FEE_EVERY} wins running: {fee}."
        case events.RoundEnded():
            return _settlement(event, rules)
        case events.BoxPassed():
            return _passing(event, rules)
        case _:
            assert_never(event)


def verdict(thrown: events.Thrown, rules: Rules) -> str:
    """What a throw means, and why."""
    total, before, result = thrown.total, thrown.position, thrown.result
    if isinstance(result, Reason):
        return ending(result, before, total)
    if result.main is None:
        return f"{total} is no main ({listed(rules.mains)}): throw again."
    if result.chance is None:
        return f"{total} is the main. {_at_stake(rules, total)}"
    if result == before:
        return f"{total} decides nothing: still {result}."
    return f"{total} is the chance: {odds_call(rules, result)}."


def ending(reason: Reason, position: Position, total: int) -> str:
    """Why a round ended as it did."""
    why = {
        Reason.NICK: f"{total} nicks the main of {position.main}",
        Reason.CRABS: f"{total} is crabs to the main of {position.main}",
        Reason.CHANCE: f"The chance, {total}, comes before the main",
        Reason.MAIN: f"The main, {total}, comes before the chance",
        Reason.MISSED_MAIN: f"{total} is no main, and a miss is out",
    }[reason]
    return f"{why}: the caster {'wins' if reason.won else 'loses'}."


def odds_call(rules: Rules, position: Position) -> str:
    """The call of a chance, such as "5 to 7, 3 to 2 against the caster"."""
    odds, laid = true_odds(position), price(rules, position)
    called = f"{position}, {odds}" + ("" if odds.against == odds.on else " the caster")
    return called if laid == odds else f"{called} (raises are matched at {laid})"


def terms(offer: Offer, rules: Rules) -> str:
    """A side bet's amounts and event."""
    amounts = f"{show_amount(offer.amount, rules)} to {show_amount(offer.against, rules)}"
    return f"{amounts} that {outcome(offer)}"


def outcome(offer: Offer) -> str:
    """What a side bet's maker says will happen."""
    return {
        "win": "the caster wins",
        "lose": "the caster loses",
        "next": f"the next throw is {listed(offer.totals)}",
    }[offer.on]


def _at_stake(rules: Rules, main: int) -> str:
    wins, losses = deciding_totals(rules, Position(main))
    return f"Now {listed(wins)} wins; {listed(losses)} loses."


def _settlement(ended: events.RoundEnded, rules: Rules) -> str:
    gain = ended.gains[ended.caster]
    verb = "wins" if ended.won else "loses"
    result = f"{with_verb(ended.caster, verb)} {show_amount(abs(gain), rules)}"
    others = [
        f"{whom(player)} {show_gain(amount, rules)}"
        for player, amount in ended.gains.items()
        if player != ended.caster
    ]
    return f"{result} ({', '.join(others)})." if others else f"{result}."


def _passing(passed: events.BoxPassed, rules: Rules) -> str:
    outs = "out" if rules.outs_to_pass == 1 else f"out {rules.outs_to_pass} times running"
    cause = {
        "outs": f"{with_verb(passed.player, 'has')} thrown {outs}",
        "broke": f"{with_verb(passed.player, 'has')} no chips left",
        "passed": with_verb(passed.player, "passes"),
        "left": f"{with_verb(passed.player, 'is')} leaving",
    }[passed.cause]
    if passed.to is None:
        return f"{cause}, and the table is empty."
    if passed.to == passed.player:
        return f"{cause}, but the box stays: nobody else has chips."
    return f"{cause}. The box goes to {whom(passed.to)}."
