"""Starting a game, and giving a saved one a new ending."""

from collections.abc import Sequence
from dataclasses import replace

from hazard.bots.characters import OWN, Character, bot_note, next_bot
from hazard.core.errors import IllegalMoveError, StrategyError
from hazard.core.moves import Sit
from hazard.core.names import require_distinct
from hazard.core.rules import Rules
from hazard.core.wording import quote
from hazard.live.game import LiveGame
from hazard.play.history import History
from hazard.play.legal import usual_purse
from hazard.play.setup import Setup
from hazard.text.money import show_amount
from hazard.text.record import Note

# With three outs and three bots, a player would wait some forty rounds for the box.
USUAL_RULES = Rules.named("english", outs_to_pass=1)
USUAL_BOTS = 3


def empty_table(rules: Rules, setup: Setup) -> History:
    """A game that nobody has joined yet."""
    purse = setup.buy_in or usual_purse(rules)
    _check_target(setup, purse, rules)
    return History(rules, replace(setup, buy_in=purse).notes())


def open_game(
    rules: Rules, setup: Setup, people: Sequence[str], bots: int, guests: Sequence[Character] = ()
) -> History:
    """A game that is ready to play, with the first of the people holding the box.

    `guests` are bots with a character of the user's own.
    """
    history, purse = empty_table(rules, setup), setup.buy_in or usual_purse(rules)
    for name in people:
        sitting = Sit(name, purse)
        require_distinct(sitting.player, history.table.ledger.purses)
        history.enter(sitting)
    for wanted in [*(guest.name for guest in guests), *[None] * bots]:
        name, character = next_bot(history.table.ledger.purses, wanted)
        history.enter(bot_note(name, character))
        history.enter(Sit(name, purse))
    if history.table.over:
        needed = "a player" if rules.stakes == "bank" else "two players"
        raise IllegalMoveError(
            "too-few-players", f"these rules need {needed}; add a player or a bot"
        )
    return history


def same_again(live: LiveGame) -> History:
    """A new game with the same rules, set-up and seats, and fresh purses."""
    history = empty_table(live.table.rules, replace(live.setup, stopped=False, hinted=False))
    for name in live.table.ledger.purses:
        if bot := live.bots.get(name):
            history.enter(bot_note(name, bot.character.name))
        history.enter(Sit(name, live.buy_in))
    return history


def goal_words(setup: Setup, rules: Rules) -> str:
    """What wins a game to a target, in a sentence or two."""
    if not setup.target:
        return ""
    words = f"The first to {show_amount(setup.target, rules)} wins"
    words += f", or whoever is richest after {setup.rounds} rounds." if setup.rounds else "."
    return words + " Whoever runs out is out." * (not setup.rebuy)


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
        challenge=None,
    )
    _check_target(after, max(history.table.ledger.purses.values(), default=0), history.rules)
    stale = {note.key for note in before.notes()}
    kept = (e for e in history.entries if not (isinstance(e, Note) and e.key in stale))
    return History(history.rules, [*after.notes(), *kept])


def require_guests(history: History, guests: Sequence[Character]) -> None:
    """Refuse to resume without the strategies that bots were following. A record runs no code."""
    notes = (entry for entry in history.entries if isinstance(entry, Note) and entry.key == "bot")
    for kind in (note.value.partition(" ")[0] for note in notes):
        if kind.startswith(OWN) and kind not in (guest.name for guest in guests):
            raise StrategyError(
                "unknown-strategy",
                f"a bot here follows {quote(kind.removeprefix(OWN))}; give its"
                " --strategy or --bot again",
            )


def _check_target(setup: Setup, purse: int, rules: Rules) -> None:
    if setup.target is not None and setup.target <= purse:
        target, held = show_amount(setup.target, rules), show_amount(purse, rules)
        told = f"a target of {target} must be more than the purse of {held}"
        raise IllegalMoveError("low-target", told)
