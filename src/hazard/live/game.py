"""Live play, written once for the terminal and the web. The core never has dice in the air."""

import secrets
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import lru_cache
from operator import is_

from hazard.bots.bot import Bot
from hazard.bots.characters import CHARACTERS, Character
from hazard.core import moves
from hazard.core.engine import Step
from hazard.core.errors import IllegalMoveError
from hazard.core.table import Table
from hazard.live.actions import (
    Action,
    Hold,
    Land,
    Stop,
    Undo,
)
from hazard.live.agenda import Agenda
from hazard.live.allowed import offered_moves, require_timely
from hazard.live.coaching import chance_now
from hazard.live.flow import Change, Due, Flow, Pace, Tap
from hazard.live.guests import Guest, GuestBot
from hazard.live.pacing import restarted
from hazard.live.planning import plan_action
from hazard.live.repeat import Repeated, repeat_bets
from hazard.live.shaken.shaker import Shaker
from hazard.live.undo import latest_tap, with_tap
from hazard.play.history import History
from hazard.play.legal import LegalMove, stake_in_round, usual_purse
from hazard.play.setup import Setup
from hazard.text.record import Entry, Note

_HURRIED = Pace(betting=0, offer=0)


@lru_cache(maxsize=256)
def _tempo(pace: Pace, is_lone: bool, throws: int) -> Pace:
    return (pace.for_one() if is_lone else pace).after(throws)


class LiveGame:
    """A game among people and bots, in time.

    `plan` works out an action without changing anything, and `commit` makes it so. A driver
    saves in between, and plans whatever is `due` when its time comes. Shaken dice need the
    `table_id` of a room whose pages can shake them; without one they fall as the box's do.
    """

    def __init__(
        self,
        history: History,
        pace: Pace,
        clock: Callable[[], float],
        guests: Sequence[Character] = (),
        *,
        flow: Flow | None = None,
        table_id: str | None = None,
    ) -> None:
        self.history = history
        self.pace = pace
        self.clock = clock
        self.setup = Setup.of(history.entries)
        self.buy_in = self.setup.buy_in or usual_purse(history.rules)
        self.bots: dict[str, Bot] = {}
        self._characters = {**CHARACTERS, **{guest.name: guest for guest in guests}}
        self.away: Collection[str] = ()
        self.flow = flow or restarted(Flow(), history.table, clock())
        self.shaker = (
            Shaker(history, table_id, pace.reveal, clock)
            if self.setup.dice == "shaken" and table_id
            else None
        )
        self._seed = secrets.randbits(64) if self.setup.seed is None else self.setup.seed
        self._moment: tuple[object, ...] = ()
        self._agenda: Agenda | None = None
        self._find_bots()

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
        if (
            not self.setup.rebuy
            and self.people
            and not any(map(self.table.ledger.worth, self.people))
        ):
            return True  # Nobody would stay to watch the bots.
        if (
            self.setup.challenge
            and self.history.rounds
            and self.table.betting_open
            and not chance_now(self.history, self.setup)
        ):
            return True
        return self.setup.is_reached(self.table, self.history.rounds)

    @property
    def unit(self) -> int:
        """The ordinary stake."""
        return stake_in_round(self.table.rules, self.setup, self.buy_in, len(self.history.rounds))

    @property
    def tempo(self) -> Pace:
        """The pace at this moment: brisk for one person, and quicker as a bot's round drags on."""
        if self.flow.hurrying:
            return _HURRIED
        is_bot = self.table.caster in self.bots
        return _tempo(self.pace, len(self.people) <= 1, min(self.flow.throws, 9) if is_bot else 0)

    @property
    def agenda(self) -> Agenda:
        """Who is awaited now, and what is due. One reply asks a dozen times."""
        moment = (self.table, self.flow, self.pace, self.setup, self.away)
        if not (self._agenda and all(map(is_, moment, self._moment))):
            self._agenda = Agenda(
                self.table, self.flow, self.bots, self.tempo, self.setup, self.away
            )
            self._moment = moment
        return self._agenda

    def due(self) -> Due | None:
        """What the table will do next by itself."""
        if self.shaker and self.flow.shake.sealed and self.flow.lands_at is not None:
            return Due(self.shaker.result_at(self.flow.shake, self.flow.lands_at), Land())
        return None if self.finished else self.agenda.due()

    def legal(self, player: str) -> list[LegalMove]:
        """The moves to offer a player."""
        return offered_moves(self, player)

    def plan(self, action: Action) -> Change:
        """Work out what a person's action would do, or raise `IllegalMoveError`."""
        change = self.plan_own(action)
        if self.setup.dice != "real" or isinstance(action, Undo | Stop | Hold):
            return change
        return with_tap(change, action, self.flow, self.history, self.bots)

    def plan_own(self, action: Action) -> Change:
        """As `plan`, for an action that is `due`. It is undone along with the tap before it."""
        return plan_action(self, action)

    def commit(self, change: Change) -> None:
        """Make a change that was planned from the present state."""
        for _ in change.undone:
            self.history.undo()
        if any(isinstance(move, moves.Sit | moves.Leave) for move in change.undone):
            self._find_bots()
        for note in change.notes:
            self.history.enter(note)
            self.setup = self.setup.with_note(note)
        for step in change.steps:
            self.history.add(step)
        for entry in change.entries:
            self._follow_bots(entry)
        if self.shaker:
            self.shaker.after_commit(self.flow.shake, change)
        self.flow = change.flow

    def undoable(self) -> Tap | None:
        """What the host's undo would take back now. Its `player` may undo it too."""
        try:
            require_timely(self, Undo())
            tap = latest_tap(self.history, self.flow, self.bots, self.setup.dice)
        except IllegalMoveError:
            return None
        return replace(tap, player=None) if self.finished else tap

    @property
    def may_hurry(self) -> bool:
        """Whether a lone person, with their bets made, may skip to the end of the round."""
        table, flow, people = self.table, self.flow, self.people
        if self.setup.dice != "box" or len(people) != 1 or self.finished:
            return False
        if flow.hurrying or flow.lands_at is not None or not table.bets.stakes:
            return False
        return not table.betting_open or people[0] not in (table.caster, *self.agenda.undecided())

    def repeatable(self, players: Collection[str]) -> list[Repeated]:
        """With real dice, how these players would repeat the last round's betting."""
        if self.setup.dice != "real" or self.finished:
            return []
        return repeat_bets(self.history, [name for name in self.people if name in players])

    def tempo_after(self, step: Step) -> Pace:
        """The pace after a step. However a round was hurried, there is time to see its end."""
        return (
            _tempo(self.pace, len(self.people) <= 1, 0) if step.table.betting_open else self.tempo
        )

    def _find_bots(self) -> None:
        self.bots = {}
        for entry in self.history.entries:
            self._follow_bots(entry)
        self.bots = {n: bot for n, bot in self.bots.items() if n in self.table.ledger.purses}

    def _follow_bots(self, entry: Entry) -> None:
        if isinstance(entry, Note) and entry.key == "bot":
            kind, _, name = entry.value.partition(" ")
            character = self._characters.get(kind, CHARACTERS["cautious"])
            seat = (self.history, self.setup, self._seed)
            self.bots[name] = (
                GuestBot(name, character, *seat)
                if isinstance(character, Guest)
                else Bot(name, character, *seat)
            )
        elif isinstance(entry, moves.Leave):
            self.bots.pop(entry.player, None)
