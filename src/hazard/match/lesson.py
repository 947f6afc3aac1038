"""The first lesson: a few rounds with set dice, each with one idea.

Its dice and its words are worked out from the rules, so it is true for any of them.
"""

from enum import Enum, auto

from hazard.core.dice import FAIR, TOTALS
from hazard.core.events import RoundEnded
from hazard.core.names import YOU
from hazard.core.odds import price
from hazard.core.payouts import whole_lots
from hazard.core.raises import raise_terms
from hazard.core.round import Position, Reason, chances_to, deciding_totals, judge, throwing_from
from hazard.core.rules import Rules
from hazard.core.stakes import uncovered
from hazard.core.wording import listed
from hazard.exact.bet_values import best_main, raise_edge
from hazard.match.actions import Advice
from hazard.match.pots import is_in_or_out
from hazard.records.history import History


class Idea(Enum):
    """What a round teaches."""

    NICK = auto()
    CRABS = auto()
    CHANCE = auto()
    RAISE = auto()
    FADER = auto()


def ideas(rules: Rules) -> list[Idea]:
    """The rounds in order. Where one out loses the box, the learner is a fader after the crabs."""
    own = [Idea.NICK, Idea.CRABS, Idea.CHANCE, *[Idea.RAISE] * (rules.odds != "none")]
    own.insert(2 if rules.outs_to_pass == 1 and rules.crabs_count else len(own), Idea.FADER)
    return own


def set_faces(history: History) -> tuple[int, int]:
    """How the next throw falls."""
    total = _set_total(history)
    return total // 2, total - total // 2


def cue(history: History, stake: int) -> Advice:
    """What the learner is to do, given that it is their turn."""
    table, idea = history.table, _idea(history)
    recap = f"{last_round(history)} " if history.rounds else ""
    if table.caster != YOU:
        return _as_fader(history, stake, recap * (idea is not ideas(table.rules)[-1]))
    if idea is Idea.FADER:
        return Advice(YOU, "pass", None, f"{recap}Now pass the box, to see the other side.")
    if YOU not in table.bets.stakes:
        first = f"You hold the box, so you are the caster. Stake {stake} that your throw will win."
        return Advice(YOU, "stake", stake, f"{recap}Stake again." if recap else first)
    return _with_the_dice(history, idea, stake)


def last_round(history: History) -> str:
    """What the latest round showed."""
    ended: RoundEnded = history.rounds[-1]
    gain = ended.gains.get(YOU, 0)
    result = f"you {'win' if gain > 0 else 'lose'} {abs(gain)}"
    if ended.caster != YOU:
        return f"{ended.caster} threw the {'chance' if ended.won else 'main'} first, so {result}."
    if ended.reason is Reason.CRABS:
        return f"That was crabs: {result}{'' if history.table.caster == YOU else ', and the box'}."
    why = "That was a nick" if ended.reason is Reason.NICK else "Your chance came first"
    return f"{why}: {result}."


def _as_fader(history: History, stake: int, recap: str) -> Advice:
    table, caster = history.table, history.table.caster
    if table.rules.stakes == "bank":
        about = (
            f"{recap}{caster} casts now, and the bank takes every bet. Stake on {caster} to win."
        )
        return Advice(YOU, "stake", stake, about)
    about = f"{recap}{caster} casts now, and you are a fader: you bet against the caster."
    if is_in_or_out(table.rules):
        return Advice(YOU, "in", None, f"{about} Those who are in share the pot.")
    return Advice(YOU, "cover", uncovered(table), about)


def _with_the_dice(history: History, idea: Idea, stake: int) -> Advice:
    table, rules, is_first = history.table, history.rules, idea is Idea.NICK
    position = throwing_from(rules, table.position)
    if position is None:
        best = best_main(rules)
        first = f"Call a number, the main: {listed(rules.mains)}. The best is {best}."
        return Advice(YOU, "main", best, first if is_first else "Call your main.")
    main, chance = position.main, position.chance
    if main is None:
        first = f"Throw for a number, the main. It must be {listed(rules.mains)}."
        return Advice(YOU, "throw", None, first if is_first else "Throw for your main.")
    if chance is None:
        wins, losses = map(listed, deciding_totals(rules, position))
        sentences = {
            Idea.NICK: f"The main is {main}. Throw {wins} now, and you win at once.",
            Idea.CRABS: f"The main is {main} again. But {losses} now would lose at once.",
            Idea.CHANCE: "A total that neither wins nor loses at once becomes your chance.",
        }
        return Advice(YOU, "throw", None, sentences.get(idea, "Throw for a chance."))
    if idea is Idea.RAISE and not table.bets.raises:
        lot, odds = raise_terms(rules, position)[0], price(rules, position)
        about = f"On a chance you may bet more, at odds: {chance} before {main} pays {odds.against}"
        cut = f", less the bank's {rules.bank_cut}%" * (
            rules.stakes == "bank" and rules.bank_cut > 0
        )
        return Advice(YOU, "raise", max(lot, whole_lots(stake, lot)), f"{about} to {odds.on}{cut}.")
    if idea is Idea.RAISE:
        return Advice(YOU, "throw", None, f"Your raise is down. Throw for your {chance}.")
    if _is_new_chance(history):
        about = f"{chance} is your chance. Throw it again to win. The main, {main}, now loses."
        return Advice(YOU, "throw", None, about)
    return Advice(YOU, "throw", None, f"Only {chance} or {main} matters now. Throw again.")


def _idea(history: History) -> Idea:
    return ideas(history.rules)[len(history.rounds)]


def _is_new_chance(history: History) -> bool:
    return bool(history.last_throw and history.last_throw.position.chance is None)


def _set_total(history: History) -> int:
    rules, idea = history.rules, _idea(history)
    position = throwing_from(rules, history.table.position) or Position()
    main, chance = position.main, position.chance
    if main is None or idea is Idea.NICK:
        return main or best_main(rules)
    if idea is Idea.CRABS:
        return deciding_totals(rules, position)[1][0]
    if chance is None:
        return min(chances_to(rules, main), key=lambda each: _rank(rules, Position(main, each)))
    if idea is Idea.CHANCE and _is_new_chance(history):
        idle = (total for total in TOTALS if judge(rules, position, total) == position)
        return max(idle, key=FAIR.probability)
    # The bot loses, unless the learner has backed it and does not need the box again.
    is_backed = rules.stakes == "bank" and ideas(rules)[-1] is Idea.FADER
    return main if idea is Idea.FADER and not is_backed else chance


def _rank(rules: Rules, position: Position) -> tuple[bool, bool, int]:
    """The best chance to teach with has a raise that a bot will cover, at simple, uneven odds."""
    if rules.odds == "none":
        return False, False, 0
    odds = price(rules, position)
    return raise_edge(rules, position) > 0, odds.against == odds.on, odds.against + odds.on
