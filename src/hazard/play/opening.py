"""Starting a game, and giving a saved one a new ending."""

from collections.abc import Sequence
from dataclasses import replace

from hazard.core.errors import IllegalMoveError
from hazard.core.moves import Sit
from hazard.core.rules import Rules
from hazard.play.characters import bot_note, next_bot
from hazard.play.history import History
from hazard.play.legal import usual_purse
from hazard.play.setup import Setup
from hazard.text.record import Note

# With three outs and three bots, a player would wait some forty rounds for the box.
QUICK_RULES = Rules.named("english", outs_to_pass=1)
QUICK_BOTS = 3


def empty_table(rules: Rules, setup: Setup) -> History:
    """A game that nobody has joined yet."""
    purse = setup.purse or usual_purse(rules)
    _check_target(setup, purse)
    return History(rules, replace(setup, purse=purse).notes())


def open_game(rules: Rules, setup: Setup, people: Sequence[str], bots: int) -> History:
    """A game that is ready to play, with the first of the people holding the box."""
    history, purse = empty_table(rules, setup), setup.purse or usual_purse(rules)
    for name in people:
        history.enter(Sit(name, purse))
    for _ in range(bots):
        name, character = next_bot(history.table.ledger.purses)
        history.enter(bot_note(name, character))
        history.enter(Sit(name, purse))
    if history.table.over:
        needed = "a player" if rules.stakes == "bank" else "two players"
        raise IllegalMoveError(
            "too-few-players", f"these rules need {needed}; add a player or a bot"
        )
    return history


def with_ending(history: History, ending: Setup) -> History:
    """A game that goes on for so many more rounds or turns, or to a target, if any is given."""
    if ending == Setup():
        return history
    before = Setup.of(history.entries)
    after = replace(
        before,
        rounds=ending.rounds and ending.rounds + len(history.rounds),
        turns=ending.turns and ending.turns + history.table.box.circuits,
        target=ending.target,
        stopped=False,
    )
    _check_target(after, max(history.table.ledger.purses.values(), default=0))
    stale = {note.key for note in before.notes()}
    kept = (e for e in history.entries if not (isinstance(e, Note) and e.key in stale))
    return History(history.rules, [*after.notes(), *kept])


def _check_target(setup: Setup, purse: int) -> None:
    if setup.target is not None and setup.target <= purse:
        raise IllegalMoveError(
            "low-target", f"a target of {setup.target} must be more than the purse of {purse}"
        )
