"""Starting a game, and giving a saved one a new ending."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from hazard.core.errors import HazardError, IllegalMoveError, StrategyError
from hazard.core.moves import Sit
from hazard.core.names import YOU, require_distinct
from hazard.core.rules import LARGEST_AMOUNT, Rules
from hazard.core.wording import quote
from hazard.match.bot import FOLLOWERS
from hazard.match.characters import NAMESAKE, OWN, bot_note, next_bot
from hazard.match.guided import ALWAYS_IN_NEEDS, can_be_always_in, lesson_setup
from hazard.match.match import Match
from hazard.records.amounts import table_purse
from hazard.records.history import History
from hazard.records.money import show_amount
from hazard.records.record import Note
from hazard.records.setup import Setup

# With three outs and three bots, a player would wait some forty rounds for the box.
USUAL_RULES = Rules.named("english", outs_to_pass=1)
USUAL_BOTS = 3

# `bench/quick_game.py` measures how these play. No main is better than 7, so it is not asked for.
QUICK_RULES = Rules.named(
    "english", mains=(7,), outs_to_pass=1, box_fee=0, dice_calls=0, max_stake=90, money="chips"
)
QUICK_SETUP = Setup(buy_in=200, target=500, rounds=20, rebuy=False, rising_stake=30, always_in=True)


def empty_table(rules: Rules, setup: Setup) -> History:
    """A game that nobody has joined yet."""
    purse = setup.buy_in or table_purse(rules)
    check_ending(setup, purse, rules)
    if setup.always_in and not can_be_always_in(rules, setup):
        told = f"for everyone to be always in, a game must have {ALWAYS_IN_NEEDS}"
        raise IllegalMoveError("always-in", told)
    return History(rules, replace(setup, buy_in=purse).notes())


def open_game(
    rules: Rules, setup: Setup, people: Sequence[str], bots: int, guests: Sequence[str] = ()
) -> History:
    """A game that is ready to play, with the first of the people holding the box.

    `guests` are the characters of bots that are asked for by name.
    """
    history, purse = empty_table(rules, setup), setup.buy_in or table_purse(rules)
    for name in people:
        sitting = Sit(name, purse)
        require_distinct(sitting.player, history.table.ledger.purses)
        history.enter(sitting)
    for wanted in [*guests, *[None] * bots]:
        name, character = next_bot(history.table.ledger.purses, wanted)
        history.enter(bot_note(name, character))
        history.enter(Sit(name, purse))
    if history.table.over:
        needed = "a player" if rules.stakes == "bank" else "two players"
        raise IllegalMoveError(
            "too-few-players", f"these rules need {needed}; add a player or a bot"
        )
    return history


def quick_game(seed: int | None = None) -> History:
    """The game that `hazard` alone starts, and Play now."""
    return open_game(QUICK_RULES, replace(QUICK_SETUP, seed=seed), [YOU], USUAL_BOTS)


def lesson_game(rules: Rules) -> History:
    """The first lesson in these rules, in plain chips."""
    plain = rules.amended(money="chips", dice_calls=0)
    return open_game(plain, lesson_setup(plain), [YOU], 0, ["cautious"])


def same_again(match: Match) -> History:
    """A new game with the same rules, set-up and seats, and fresh purses."""
    setup = replace(match.setup, buy_in=match.buy_in(), stopped=False, hinted=False)
    history = empty_table(match.table.rules, replace(setup, retry=bool(setup.challenge)))
    for name in match.table.ledger.purses:
        if name in match.bots:
            history.enter(bot_note(name, match.bots[name]))
        history.enter(Sit(name, match.buy_in()))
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
        lesson=False,
        challenge=None,
    )
    check_ending(after, max(history.table.ledger.purses.values(), default=0), history.rules)
    stale = {note.key for note in before.notes()}
    kept = (e for e in history.entries if not (isinstance(e, Note) and e.key in stale))
    return History(history.rules, [*after.notes(), *kept])


def require_guests(history: History, guests: Collection[str]) -> None:
    """Refuse to resume without the strategies that bots were following. A record runs no code."""
    notes = (entry for entry in history.entries if isinstance(entry, Note) and entry.key == "bot")
    for kind in (note.value.partition(" ")[0] for note in notes):
        if kind.startswith(OWN) and kind not in (*guests, *FOLLOWERS):
            name = quote(kind.removeprefix(OWN).removesuffix(NAMESAKE))
            told = f"a bot here follows {name} from a file; give its --strategy or --bot again"
            raise StrategyError("unknown-strategy", told)


def check_ending(setup: Setup, purse: int, rules: Rules) -> None:
    """Refuse an ending that is not a count, or a target that this purse has reached already."""
    for name, value in (("rounds", setup.rounds), ("turns", setup.turns), ("target", setup.target)):
        if value is not None and not (type(value) is int and 1 <= value <= LARGEST_AMOUNT):
            told = f"{name} is a whole number from 1 to {LARGEST_AMOUNT:,}, not {quote(value)}"
            raise HazardError("bad-count", told)
    if setup.target is not None and setup.target <= purse:
        target, held = show_amount(setup.target, rules), show_amount(purse, rules)
        told = f"a target of {target} must be more than the purse of {held}"
        raise IllegalMoveError("low-target", told)
