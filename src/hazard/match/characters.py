"""The bots' characters and names."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from hazard.core.names import name_key
from hazard.match import strategies
from hazard.match.loading import name_of
from hazard.match.strategies import Strategy
from hazard.records.record import Note


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Character:
    """A way of playing. Habits are in per cent of rounds, and sizes are in ordinary stakes."""

    name: str
    manner: str
    strategy: Strategy
    largest_stake: int | None = 4
    largest_cover: int = 4
    fancies_mains: bool = False
    raises: int = 0
    offers: int = 0
    calls_dice: int = 0
    # It stakes and covers as far as its purse allows, whatever the others could match.
    unbounded: bool = False
    unit: int | None = None  # In place of the table's ordinary stake.
    # The least expected gain, for each chip risked, at which it takes a side bet.
    margin: Fraction = Fraction(0)


CHARACTERS: Mapping[str, Character] = {
    character.name: character
    for character in (
        Character(
            name="cautious",
            manner="stakes the same each time, and never raises",
            strategy=strategies.flat,
            margin=Fraction(1, 10),
        ),
        Character(
            name="shrewd",
            manner="presses a winning run, and shades the odds",
            strategy=strategies.paroli,
            largest_cover=8,
            raises=35,
            offers=20,
            margin=Fraction(1, 50),
        ),
        Character(
            name="plunger",
            manner="doubles after a loss, and takes any fair bet",
            strategy=strategies.martingale,
            largest_cover=20,
            fancies_mains=True,
            raises=60,
            offers=25,
        ),
        Character(
            name="captious",
            manner="creeps up after a loss, and likes to call dice",
            strategy=strategies.dalembert,
            fancies_mains=True,
            raises=20,
            offers=10,
            calls_dice=8,
        ),
    )
}

OWN = "own-"  # Begins the name of a character that is not one of these.
NAMESAKE = "*"  # Ends that of a user's function that is named like a built-in strategy.

_NAMES = {
    "cautious": ("Prudence", "Thrift", "Goodbody"),
    "shrewd": ("Sharpe", "Foxley", "Needle"),
    "plunger": ("Rakewell", "Dashwood", "Spendlove"),
    "captious": ("Quibble", "Crabtree", "Fretwell"),
}


def own_name(function: object) -> str:
    """The name of the character that a user's strategy or player gets."""
    return f"{OWN}{name_of(function)}".replace(" ", "_")


def follower_of(strategy: Strategy) -> Character:
    """A character that stakes just as a strategy says, and otherwise plays plainly."""
    name = own_name(strategy)
    manner = f"stakes by the strategy {name_of(strategy)}"
    return Character(name=name, manner=manner, strategy=strategy, largest_stake=None)


def next_bot(seated: Iterable[str], character: str | None = None) -> tuple[str, str]:
    """A free name and its character, taking the characters in turn unless one is asked for."""
    taken = {name_key(name) for name in seated}
    cast = [
        (name, kind)
        for names in zip(*_NAMES.values(), strict=True)
        for name, kind in zip(names, _NAMES, strict=True)
    ]
    cast.sort(key=lambda bot: (name_key(bot[0]) in taken, character not in (None, bot[1])))
    return cast[0][0], character or cast[0][1]


def bot_note(name: str, character: str) -> Note:
    """The record's note that marks the next player to sit under this name as a bot."""
    return Note("bot", f"{character} {name}")
