"""The whole state of a game between two moves. It never changes; a move makes a new one.

What is made afresh at each move is a named tuple, which is far quicker to build than a dataclass.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from hazard.core.errors import IllegalMoveError
from hazard.core.frozen_map import FrozenMap
from hazard.core.ledger import NO_AMOUNTS, Amounts, Ledger, merged
from hazard.core.moves import Offer
from hazard.core.names import name_key, whom, with_verb
from hazard.core.round import START, Position
from hazard.core.rules import Rules
from hazard.core.wording import did_you_mean, quote


class Bets(NamedTuple):
    """The chips that each player has on the round itself."""

    stakes: Amounts = NO_AMOUNTS
    covers: Amounts = NO_AMOUNTS
    raises: Amounts = NO_AMOUNTS
    raise_covers: Amounts = NO_AMOUNTS

    @property
    def by_player(self) -> dict[str, int]:
        """Each player's total."""
        return merged(self.stakes, self.covers, self.raises, self.raise_covers)


@dataclass(frozen=True, slots=True)
class SideBet:
    """An offer, and who has taken it."""

    number: int
    offer: Offer
    taker: str | None = None


@dataclass(frozen=True, slots=True)
class SideBets:
    """Side bets by number, kept apart by what ends them so that a throw visits only its own."""

    until_throw: FrozenMap[int, SideBet] = field(default_factory=FrozenMap)
    until_result: FrozenMap[int, SideBet] = field(default_factory=FrozenMap)
    offered: int = 0

    def in_order(self) -> list[SideBet]:
        """Every offer and bet on the table, oldest first."""
        if not (self.until_throw or self.until_result):
            return []
        every = [*self.until_throw.values(), *self.until_result.values()]
        return sorted(every, key=lambda bet: bet.number)


class Box(NamedTuple):
    """The caster's hand so far, and how many times the box has been round the table."""

    wins: int = 0
    outs: int = 0
    circuits: int = 0


NO_BETS = Bets()


class Table(NamedTuple):
    """Rules, money and the round in hand. `dice_calls` is by name key, to outlast a seat."""

    rules: Rules
    ledger: Ledger = Ledger()
    caster: str | None = None
    box: Box = Box()
    betting_open: bool = True
    position: Position = START
    bets: Bets = NO_BETS
    side_bets: SideBets = SideBets()
    dice_calls: FrozenMap[str, int] = FrozenMap()

    @property
    def faders(self) -> list[str]:
        """Everyone but the caster, starting at his left."""
        if self.caster is None:
            return []
        seats = list(self.ledger.purses)
        at = seats.index(self.caster)
        return seats[at + 1 :] + seats[:at]

    @property
    def over(self) -> bool:
        """Whether no round can be played until someone sits or buys."""
        purses = self.ledger.purses
        with_chips = purses if all(purses.values()) else [*filter(self.ledger.worth, purses)]
        return len(with_chips) < (1 if self.rules.stakes == "bank" else 2)

    def with_bets(self, ledger: Ledger, bets: Bets) -> "Table":
        """This table once some chips have been put down or taken back."""
        rules, _, caster, box, is_open, position, _, side_bets, calls = self
        return Table(rules, ledger, caster, box, is_open, position, bets, side_bets, calls)

    def at(self, position: Position) -> "Table":
        """This table once the round has come so far, which closes the betting."""
        rules, ledger, caster, box, _, _, bets, side_bets, calls = self
        return Table(rules, ledger, caster, box, False, position, bets, side_bets, calls)

    def calls_left(self, player: str) -> int:
        """How many more times a player may call dice in this round."""
        made = self.dice_calls.get(name_key(player), 0) if self.dice_calls else 0
        return self.rules.dice_calls - made

    def find(self, name: str) -> str | None:
        """The seated player of this name, in the spelling that sat down."""
        if name in self.ledger.purses:
            return name
        key = name_key(name)
        return next((player for player in self.ledger.purses if name_key(player) == key), None)

    def seated(self, name: str) -> str:
        """As `find`, but refuse a stranger."""
        player = self.find(name)
        if player is None:
            players = self.ledger.purses
            hint = (
                did_you_mean(name, players) if players else "begin with a line such as Ann: sit 100"
            )
            raise IllegalMoveError("not-seated", f"{quote(name)} is not at the table; {hint}")
        return player

    def require_caster(self, player: str, action: str) -> None:
        """Refuse anyone but the caster."""
        if self.caster is not None and player != self.caster:
            raise IllegalMoveError(
                "not-caster",
                f"{with_verb(self.caster, 'has')} the box, so {whom(player)} cannot {action}",
            )

    def require_fader(self, player: str, action: str) -> None:
        """Refuse the caster."""
        if player == self.caster:
            raise IllegalMoveError(
                "not-fader", f"{with_verb(player, 'has')} the box, and only a fader may {action}"
            )

    def require_open_betting(self, action: str) -> None:
        """Refuse once the betting has closed."""
        if not self.betting_open:
            raise IllegalMoveError(
                "betting-closed", f"betting is closed, so nobody may {action} until the round ends"
            )
