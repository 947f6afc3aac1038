"""A game's whole state. Everything in it follows from its record."""

import secrets
from copy import copy
from typing import Any

from hazard.core import moves
from hazard.core.engine import Step, apply
from hazard.core.errors import IllegalMoveError
from hazard.core.events import Event
from hazard.core.moves import Move
from hazard.core.names import require_distinct
from hazard.core.table import Table
from hazard.match.actions import Act, Answer, PlannedChange
from hazard.match.coaching import chance_now
from hazard.match.guided import setup_of
from hazard.match.lesson import set_faces
from hazard.match.turn_state import TurnState
from hazard.records.amounts import stake_in_round, usual_purse
from hazard.records.history import History
from hazard.records.randomness import roll
from hazard.records.record import Entry, Note

_SEATING = {moves.Sit, moves.Leave}


class Match:
    """The history, the set-up, whose turn it is, and the character of each of the `bots`.

    It changes only by `commit`, or by `make`, which plans and commits one trusted act. While it
    `is_shown` to a player, nothing may change it.
    """

    def __init__(self, history: History) -> None:
        self.history = history
        self.setup = setup_of(history)
        self.turn = TurnState.of(history)
        self.is_shown = False
        # What strategies have worked out from the history, so that they need not again.
        self.memories: dict[tuple[object, str], Any] = {}
        self._unseeded_whims = secrets.randbits(64)
        self._chance: tuple[Table, float] | None = None
        self._find_seats()

    @property
    def table(self) -> Table:
        """The table as it stands."""
        return self.history.table

    @property
    def people(self) -> list[str]:
        """The seated players who are not bots."""
        return [name for name in self.table.ledger.purses if name not in self.bots]

    @property
    def finished(self) -> bool:
        """Whether the game has reached its ending, or a challenge has become hopeless."""
        history, setup = self.history, self.setup
        if setup.is_reached(history.table, history.rounds):
            return True
        if setup.challenge and (history.rounds or not history.table.betting_open):
            return not self.best_chance
        return not setup.rebuy and self.people_are_broke  # Nobody would stay to watch the bots.

    @property
    def best_chance(self) -> float:
        """A challenge's chance of success with best play from here. It is asked at every turn."""
        if self._chance is None or self._chance[0] is not self.table:
            self._chance = self.table, chance_now(self.history, self.setup)
        return self._chance[1]

    @property
    def people_are_broke(self) -> bool:
        """Whether there are people, and none of them has a chip."""
        ledger = self.history.table.ledger
        people = self.people if 0 in ledger.purses.values() else []
        return bool(people) and not any(map(ledger.worth, people))

    @property
    def whims(self) -> int:
        """The seed of the bots' passing fancies."""
        return self._unseeded_whims if self.setup.seed is None else self.setup.seed

    def buy_in(self, player: str = "") -> int:
        """The starting purse: the game's, or else what this player or the first one sat with."""
        sat_with = self._sat_with
        usual = sat_with.get(player) or next(iter(sat_with.values()), None)
        return self.setup.buy_in or usual or usual_purse(self.history.rules)

    def purse_for(self, newcomer: str) -> int:
        """What someone sits with unless they say. Where buying is limited, a leaver's own chips."""
        kept = self.kept_for(newcomer)
        return self.buy_in() if kept is None else kept

    def kept_for(self, leaver: str) -> int | None:
        """The chips that a leaver would return with, or None if they would buy afresh."""
        gone = self.history.accounts.last_departure(leaver)
        if gone and (not self.setup.rebuy or (self.setup.target and gone.left.amount)):
            return gone.left.amount
        return None

    def unit(self, player: str, played: int | None = None) -> int:
        """A player's ordinary stake now, or as it was once so many rounds had been `played`."""
        played = len(self.history.rounds) if played is None else played
        return stake_in_round(self.history.rules, self.setup, self.buy_in(player), played)

    def step(self, table: Table, move: Move) -> Step:
        """What a move would do to a table. A throw with no faces gets the game's own dice."""
        if type(move) is moves.Throw and move.faces is None and self.setup.dice != "real":
            move = moves.Throw(move.player, self._faces(), move.manner)
        elif type(move) is moves.Sit:
            require_distinct(move.player, table.ledger.purses)
        return apply(table, move)

    def make(self, act: Act) -> tuple[Event, ...]:
        """Make one move, or give one answer, asking only whether the rules allow it."""
        self.require_own()
        if isinstance(act, Answer):
            self._add_note(act.note())
            return ()
        self._add_step(step := self.step(self.history.table, act))
        return step.events

    def commit(self, change: PlannedChange) -> None:
        """Make a change that was planned from the present state."""
        self.require_own()
        if change.undone:
            for _ in change.undone:
                self.history.take_back()
            self.turn = TurnState.of(self.history)
            if any(type(entry) in _SEATING for entry in change.undone):
                self._find_seats()
        for each in change.done:
            if isinstance(each, Note):
                self._add_note(each)
            else:
                self._add_step(each)

    def fork(self) -> "Match":
        """An independent copy, with the same luck."""
        twin = copy(self)
        twin.history, twin.is_shown = self.history.fork(), False
        twin.bots, twin._sat_with = dict(self.bots), dict(self._sat_with)
        twin.turn, twin.memories = self.turn.fork(), dict(self.memories)
        return twin

    def require_own(self) -> None:
        """Refuse a player who would change the game that it is only shown."""
        if self.is_shown:
            raise IllegalMoveError(
                "not-your-game", "a player returns its move; to try one out, fork the game"
            )

    def _faces(self) -> tuple[int, int]:
        if self.setup.lesson and not self.finished:
            return set_faces(self.history)
        return roll(self.setup.seed, self.history.attempts, self.setup.loaded)

    def _add_step(self, step: Step) -> None:
        self.history.add(step)
        self.turn.add(step)
        if type(step.move) in _SEATING:
            self._follow_seats(step.move)

    def _add_note(self, note: Note) -> None:
        self.history.enter(note)
        self.turn.add_note(note, self.table)
        self.setup = self.setup.with_note(note)
        self._follow_seats(note)

    def _find_seats(self) -> None:
        self.bots: dict[str, str] = {}
        self._sat_with: dict[str, int] = {}
        for entry in self.history.entries:
            self._follow_seats(entry)
        self.bots = {n: kind for n, kind in self.bots.items() if n in self.table.ledger.purses}

    def _follow_seats(self, entry: Entry) -> None:
        if isinstance(entry, Note) and entry.key == "bot":
            kind, _, name = entry.value.partition(" ")
            self.bots[name] = kind
        elif isinstance(entry, moves.Sit):
            self._sat_with[entry.player] = entry.amount
        elif isinstance(entry, moves.Leave):
            self.bots.pop(entry.player, None)
