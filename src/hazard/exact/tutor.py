"""The tutor's words: a hint, a mistake, and a mistake's position put as a question."""

from dataclasses import dataclass
from math import isclose

from hazard.core.odds import price
from hazard.exact.decisions import Mistake
from hazard.exact.options import Decision, Option
from hazard.exact.timed_goal import TIE
from hazard.records.figures import counted, percent
from hazard.records.money import show_amount

_MOST_PLACES = 6


@dataclass(frozen=True, slots=True)
class TriedMove:
    """A move as it is `typed` and in `words`, whether it is best, and the `verdict` on it."""

    typed: str
    words: str
    is_right: bool
    verdict: str


@dataclass(frozen=True, slots=True)
class Practice:
    """A mistake to try again. The `question` does not give away the `solution`."""

    question: str
    answers: list[TriedMove]
    solution: str


def hint_words(decision: Decision) -> str:
    """The best move, beside a plain throw if that is worse, or else beside the next best."""
    if len(options := decision.options()) < 2 and not decision.table.betting_open:
        return "Best play: throw. There is nothing to choose now."
    best = decision.best()
    worse = [each for each in options if not each.is_as_good_as(best)]
    rival = max(worse, key=lambda each: (each.typed == "throw", each.chance), default=best)
    words = "throw" if best.typed == "throw" else best.words
    if decision.table.betting_open and decision.stake:
        main = next((m for m, o in decision.staking(decision.stake).items() if o == best), 0)
        words = f"withdraw, then {words}" if main == 0 else f"call {main}" if main else "throw"
    told = f"Best play: {words}. That {_gives(decision, best, rival)}"
    return (
        f"{told} To {rival.words} {_gives(decision, rival, best, is_second=True)}"
        if worse
        else told
    )


def mistake_words(mistake: Mistake) -> str:
    """A costly decision and the better one, with the figures for each."""
    return f"{_fault(mistake)} Better: {_solution(mistake, is_second=True)}"


def practice(mistake: Mistake) -> Practice:
    """A mistake's position, with a verdict on every move."""
    decision, best = mistake.decision, mistake.decision.best()
    answers = []
    for option in decision.options():
        is_right, gives = option.is_as_good_as(best), _gives(decision, option, best)
        verdict = f"{'Right' if is_right else 'Not yet'}. To {option.words} {gives}"
        answers.append(TriedMove(option.typed, option.words, is_right, verdict))
    question = f"{_fault(mistake)} The best move gives {_chance(best, mistake.option)}."
    return Practice(question, answers, f"Best: {_solution(mistake)}")


def _fault(mistake: Mistake) -> str:
    decision, table = mistake.decision, mistake.decision.table
    purse, stake, raised = (
        show_amount(each, table.rules) for each in (decision.purse, decision.stake, decision.raised)
    )
    where = f"Round {mistake.round} of {decision.solver.rounds}, with a purse of {purse}"
    if table.box.wins and table.rules.box_fee:
        where += f", after {counted(table.box.wins, 'win')} running"
    if not table.betting_open:
        where += f": {stake} staked" + f" and {raised} raised" * bool(decision.raised)
        at, odds = table.position, price(table.rules, table.position)
        where += f" on {at.chance} before {at.main}, where a raise pays {odds.against} to {odds.on}"
    return f"{where}. To {mistake.option.words} {_gives(decision, mistake.option, decision.best())}"


def _solution(mistake: Mistake, *, is_second: bool = False) -> str:
    best = mistake.decision.best()
    return (
        f"{best.words}. That {_gives(mistake.decision, best, mistake.option, is_second=is_second)}"
    )


def _gives(decision: Decision, option: Option, rival: Option, *, is_second: bool = False) -> str:
    """An option's chance, and the purse and chance that a win and a loss would leave.

    If it `is_second` to be told, it does not repeat what was said of its rival.
    """
    (won, if_won), (lost, if_lost), rules = option.won, option.lost, decision.table.rules

    def left(purse: int, chance: float, other: float) -> str:
        then = f"then {_told_apart(chance, other, 0)}" if chance else "no hope"
        then = "the goal" if purse >= decision.solver.goal else then
        return f"{show_amount(purse, rules)} ({then})"

    gives = f"gives {_chance(option, rival) if option.chance else 'no chance'}"
    ends = f"a win leaves {left(won, if_won, if_lost)}, and a loss {left(lost, if_lost, if_won)}"
    is_said = (option.won, option.lost) == (rival.won, rival.lost)
    # The chance rises with the purse only in steps, and a small bet may cross none of them.
    if if_won and _are_level(if_won, if_lost):
        purses = f"a win ({show_amount(won, rules)}) and a loss ({show_amount(lost, rules)})"
        ends = f"the bet is too small to matter, as {purses} both leave {percent(if_won, 0)}"
        is_said = _are_level(if_won, rival.won[1]) and _are_level(if_lost, rival.lost[1])
    if is_second and is_said:
        return f"{gives}."
    if decision.table.betting_open and decision.solver.raises and not is_second:
        return f"{gives} with the best raises. With none, {ends}."
    return f"{gives}: {ends}."


def _are_level(chance: float, other: float) -> bool:
    return isclose(chance, other, rel_tol=100 * TIE)


def _chance(option: Option, rival: Option) -> str:
    return _told_apart(option.chance, rival.chance, 1)


def _told_apart(chance: float, other: float, least: int) -> str:
    """In per cent, to the `least` places, or as many as tell it from the other."""
    apart = (
        places
        for places in range(least, _MOST_PLACES + 1)
        if percent(chance, places) != percent(other, places)
    )
    return percent(chance, next(apart, least))
