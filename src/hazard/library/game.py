"""`Game`: the library's one mutable object."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike, fspath

from hazard.core.engine import apply
from hazard.core.errors import HazardError
from hazard.core.events import Event, RoundEnded
from hazard.core.moves import Move, Sit, Throw
from hazard.core.round import Position
from hazard.core.rules import Rules
from hazard.play.history import History
from hazard.play.legal import LegalMove, legal_moves
from hazard.play.randomness import roll
from hazard.play.setup import Setup
from hazard.text.files import read_file
from hazard.text.notation import parse_line
from hazard.text.record import Note
from hazard.text.settings import RulesLike, load_rules


class Game:
    """A table, its history and its dice.

    `rules` is a `Rules`, a rule set's name or a TOML file, and `players` gives each purse in
    seat order. A throw without faces gets them from the system's entropy, or from `seed`;
    with `real_dice` it is refused.
    """

    def __init__(
        self,
        rules: RulesLike = "english",
        players: Mapping[str, int] | None = None,
        *,
        seed: int | None = None,
        real_dice: bool = False,
    ) -> None:
        self._setup = Setup(dice="real" if real_dice else "box", seed=seed)
        self._history = History(load_rules(rules), self._setup.notes())
        self.play(*(Sit(name, purse) for name, purse in (players or {}).items()))

    @classmethod
    def from_record(cls, record: str | bytes, *, source: str = "record") -> "Game":
        """Replay the text of a record, ready to play on. `source` names it in errors."""
        game = cls()
        game._history = History.read(record, source)
        game._setup = Setup.of(game._history.entries)
        return game

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Game":
        """Replay a record file, ready to play on."""
        return cls.from_record(read_file(path), source=fspath(path))

    def play(self, *moves: Move | str) -> list[Event]:
        """Make moves, typed or as lines such as `Ann: stake 10`, and return what happened.

        If one is refused, none of them is made.
        """
        events: list[Event] = []
        for made, move in enumerate(moves):
            try:
                step = apply(self._history.table, self._completed(move))
            except HazardError:
                for _ in range(made):
                    self._history.undo()
                raise
            self._history.add(step)
            events += step.events
        return events

    def legal_moves(self, player: str) -> list[LegalMove]:
        """What a player may do now."""
        return legal_moves(self._history.table, player)

    def undo(self) -> Move:
        """Take back the latest move, whatever it was, and return it."""
        return self._history.undo()

    def record(self) -> str:
        """The game so far, as the text of a record."""
        return self._history.record()

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._history.rules

    @property
    def purses(self) -> dict[str, int]:
        """Each seated player's purse, in seat order."""
        return dict(self._history.table.ledger.purses)

    @property
    def on_table(self) -> int:
        """All the chips that lie on the table."""
        return self._history.table.ledger.on_table

    @property
    def house(self) -> int:
        """What the house has gained from fees and as the bank."""
        return self._history.table.ledger.house

    @property
    def caster(self) -> str | None:
        """Who has the box, or None at an empty table."""
        return self._history.table.caster

    @property
    def position(self) -> Position:
        """The main and the chance, as far as they are set."""
        return self._history.table.position

    @property
    def over(self) -> bool:
        """Whether no round can be played until someone sits or buys."""
        return self._history.table.over

    @property
    def moves(self) -> list[Move]:
        """The moves that stand, each throw with its faces."""
        return [entry for entry in self._history.entries if not isinstance(entry, Note)]

    @property
    def rounds(self) -> list[RoundEnded]:
        """The finished rounds, oldest first."""
        return list(self._history.rounds)

    def _completed(self, move: Move | str) -> Move:
        if isinstance(move, str):
            move = parse_line(move)
        if isinstance(move, Throw) and move.faces is None and self._setup.dice != "real":
            return replace(move, faces=roll(self._setup.seed, self._history.attempts))
        return move
