"""What a challenge's player is told: how to play, and a day's result to pass on."""

from hazard.core.rules import Rules
from hazard.match.challenges import day_of
from hazard.records import explain
from hazard.records.figures import counted
from hazard.records.money import show_amount
from hazard.records.setup import Setup


def aims(rules: Rules, setup: Setup) -> dict[str, str]:
    """The goal, the score and hints, under short headings."""
    goal, limit = (show_amount(n, rules) for n in (setup.target or 0, rules.max_stake))
    return {
        "The goal": f"Reach {goal} within {counted(setup.rounds or 0, 'round')}. You are the"
        f" caster, against a bank. A stake is paid at even money, and may be up to {limit}."
        " A raise has no limit.",
        "The score": "It is for your decisions, not your dice. Keep the best chance of the goal"
        " at every move, and you score 100, win or lose. To throw without raising is a decision"
        " too.",
        "Hints": "A hint tells you the best move, and marks the game as hinted. Any score without"
        " a hint beats any with one.",
    }


def how_to_play(rules: Rules, setup: Setup) -> dict[str, str]:
    """The aims, and then only those rules that bear on a lone caster."""
    usual, fee = explain.sections(rules), explain.fee_words(rules)
    a_round = {key: usual[key] for key in ("The main", "Nicks and crabs", "The chance", "Raising")}
    paying = {"The fee": f"You pay {fee}, but never more than that round won you."} if fee else {}
    return aims(rules, setup) | a_round | paying


def daily_line(setup: Setup, score: int | None) -> str | None:
    """A day's score in a line that tells nothing of the play. Seeded dice earn none."""
    day = day_of(setup.challenge or "")
    if day is None or score is None or setup.seed is not None:
        return None
    aid = "hinted" if setup.hinted else "no hints"
    return f"Hazard daily, {day.day} {day:%B %Y}: {score}/100, {aid}" + ", a retry" * setup.retry
