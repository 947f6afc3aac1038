"""What can be asked of a live game: the engine's moves, and a few things besides."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TypeAlias

from hazard.core.moves import Move
from hazard.text.notation import parse_move, tidy

LIVE_VERBS = ("in", "out", "undo", "cash-out", "hint")


@dataclass(frozen=True, slots=True)
class Answer:
    """A fader sits out this bet or declines a bot's offer or, at an even pot, is in."""

    player: str
    is_in: bool


@dataclass(frozen=True, slots=True)
class Undo:
    """Take back the latest entry: one `player`'s own, or with None anyone's."""

    player: str | None = None


@dataclass(frozen=True, slots=True)
class CashOut:
    """A player takes back every bet that still can be, and leaves."""

    player: str


@dataclass(frozen=True, slots=True)
class Repeat:
    """These players do again what they did in the last round's betting."""

    players: Collection[str]


@dataclass(frozen=True, slots=True)
class SitOut:
    """These faders have not answered in time."""

    players: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Lapse:
    """Nobody has answered a bot's offer in time."""


@dataclass(frozen=True, slots=True)
class Hold:
    """A player is thinking about side bets, or has finished doing so."""

    player: str
    is_on: bool


@dataclass(frozen=True, slots=True)
class Hurry:
    """A lone person skips to the end of the round."""

    player: str


@dataclass(frozen=True, slots=True)
class Hint:
    """The player of a challenge asks for the best move."""


@dataclass(frozen=True, slots=True)
class SeatBot:
    """Seat a bot of this character, or of the next in turn."""

    character: str | None = None


@dataclass(frozen=True, slots=True)
class Together:
    """Several moves that stand or fall as one."""

    moves: tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Land:
    """The dice in the air come down."""


@dataclass(frozen=True, slots=True)
class TimeOut:
    """The caster has taken too long."""


@dataclass(frozen=True, slots=True)
class Stop:
    """The game ends as it stands."""


Action: TypeAlias = (
    Move
    | Answer
    | Undo
    | CashOut
    | Repeat
    | SitOut
    | Lapse
    | Hold
    | Hurry
    | Hint
    | SeatBot
    | Together
    | Land
    | TimeOut
    | Stop
)


def parse_action(player: str, words: str) -> Action:
    """Read a player's move, or one of the words of live play."""
    match tidy(words).lower():
        case "in":
            return Answer(player, is_in=True)
        case "out":
            return Answer(player, is_in=False)
        case "undo":
            return Undo(player)
        case "cash-out":
            return CashOut(player)
        case "hold" | "go-on" as word:
            return Hold(player, is_on=word == "hold")
        case "hurry":
            return Hurry(player)
        case "hint":
            return Hint()
        case _:
            return parse_move(player, words)
