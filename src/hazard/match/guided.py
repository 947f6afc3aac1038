"""Which games can be a lesson, or have everyone always in. A record's notes may claim either."""

from dataclasses import replace

from hazard.core.moves import Sit
from hazard.core.names import YOU
from hazard.core.round import Position, throwing_from
from hazard.core.rules import Rules
from hazard.match.lesson import ideas
from hazard.records.history import History
from hazard.records.setup import Setup

ALWAYS_IN_NEEDS = (
    "an ending, no rebuy, stakes that are covered, no main to choose, no dice calls"
    " and no real dice"
)


def lesson_setup(rules: Rules) -> Setup:
    """How the lesson in these rules is set up."""
    return Setup(buy_in=200, rounds=len(ideas(rules)), rising_stake=10, lesson=True)


def can_be_always_in(rules: Rules, setup: Setup) -> bool:
    """Whether the few moves of such a game are enough to play it to its end."""
    has_choices = rules.dice_calls or throwing_from(rules, Position()) is None
    is_plain = rules.stakes == "cover" and setup.dice != "real" and not has_choices
    return is_plain and setup.has_ending and not setup.rebuy


def setup_of(history: History) -> Setup:
    """A record's set-up. One that is marked as what it cannot be is an ordinary game."""
    setup = Setup.of(history.entries)
    return replace(
        setup,
        always_in=setup.always_in and can_be_always_in(history.rules, setup),
        lesson=setup.lesson and _is_lesson(history, setup),
    )


def _is_lesson(history: History, setup: Setup) -> bool:
    wanted = lesson_setup(history.rules)
    sat = [entry for entry in history.entries if isinstance(entry, Sit)]
    is_seated = [each.amount for each in sat] == [wanted.buy_in] * 2 and sat[0].player == YOU
    return is_seated and replace(setup, stopped=False, seed=None) == wanted
