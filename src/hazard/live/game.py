"""A match in time, for the terminal and the web. Only here are dice ever in the air."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from hazard.core import moves
from hazard.core.table import Table
from hazard.live.pacing import restarted
from hazard.live.scheduler import Scheduler
from hazard.live.shaken.shaker import Shaker
from hazard.live.timing import Clocks, Due, Land, Pace, TimedChange
from hazard.match.actions import Act, Advice, Answer, Remark
from hazard.match.advice import advise
from hazard.match.cast import Cast, noted_players
from hazard.match.game import Game
from hazard.match.legal_moves import LegalMove
from hazard.match.match import Match
from hazard.match.permissions import offered_moves
from hazard.match.players import Player
from hazard.match.turns import Turn, asked, pot_covers, undecided
from hazard.records.history import History

_HURRIED = Pace(betting=0, offer=0)
_REPLIES = (Answer, moves.Cover, moves.Stake)


class LiveGame:
    """A match with a clock, and with people who may be away.

    A driver plans a change, saves it and then commits it, and plans whatever is `due` when its
    time comes. `guests` are the players for bots that are the user's own, by character. Shaken
    dice need the `table_id` of a room whose pages can shake them; otherwise they are the box's.
    """

    def __init__(
        self,
        history: History,
        pace: Pace,
        clock: Callable[[], float],
        guests: Mapping[str, Player] | None = None,
        *,
        clocks: Clocks | None = None,
        table_id: str | None = None,
    ) -> None:
        self.match = Match(history)
        self.history = history
        self.clock = clock
        self.guests = guests or {}
        self.pace = pace
        self.clocks = clocks or restarted(Clocks(), clock())
        self.shaker = None
        if self.match.setup.dice == "shaken" and table_id:
            self.shaker = Shaker(history, table_id, pace.reveal, clock)
            self.clocks = replace(self.clocks, shake=self.shaker.resumed(self.clocks.shake))
        self._away: Collection[str] = ()
        self._decided: tuple[Turn, tuple[Act, ...]] | None = None

    @property
    def table(self) -> Table:
        """The table as it stands."""
        return self.history.table

    @property
    def turn(self) -> Turn:
        """Who is to act. Nobody is made to wait for a friend's offer."""
        return self._decide()[0]

    @property
    def scheduler(self) -> Scheduler:
        """Who is waited for now, and until when."""
        return Scheduler(*self._decide(), self.clocks, self.tempo())

    @property
    def may_hurry(self) -> bool:
        """Whether a lone person, with their bets made, may skip to the end of the round."""
        match, table, clocks, people = self.match, self.table, self.clocks, self.match.people
        if match.setup.dice != "box" or len(people) != 1 or match.finished or match.setup.lesson:
            return False
        if clocks.hurrying or clocks.lands_at is not None or not table.bets.stakes:
            return False
        return not table.betting_open or people[0] not in (table.caster, *self.turn.undecided)

    def tempo(self, round_over: bool = False) -> Pace:
        """The pace: brisk for one person, and quicker as a bot's round drags on.

        However a round was hurried, there is time to see its end.
        """
        if self.clocks.hurrying and not round_over:
            return _HURRIED
        pace = self.pace.for_one() if len(self.match.people) <= 1 else self.pace
        is_bots = self.table.caster in self.match.bots and not round_over
        return pace.after(self.clocks.throws) if is_bots else pace

    def due(self) -> Due | None:
        """What the table will do next by itself."""
        shake, lands_at = self.clocks.shake, self.clocks.lands_at
        if self.shaker and shake.sealed and lands_at is not None:
            return Due(self.shaker.result_at(shake, lands_at), Land())
        return None if self.match.finished else self.scheduler.due()

    def legal(self, player: str) -> list[LegalMove]:
        """The moves to offer a player. Dice are called in the air, where nothing else is done."""
        if self._moves_for(player):
            return []
        if self.clocks.lands_at is None:
            return offered_moves(self.turn, player, dice_calls=self.match.setup.dice == "real")
        may_call = not self.clocks.shake.sealed and self.table.calls_left(player)
        return [LegalMove("call-dice")] if may_call and not self.match.finished else []

    def advice(self, player: str, offered: list[LegalMove] | None = None) -> Advice | None:
        """The decision in front of a player, if there is one and there is time for it."""
        is_busy = self.clocks.lands_at is not None or self.clocks.hurrying
        return None if is_busy or self._moves_for(player) else advise(self.turn, player, offered)

    def no_change(self, *remarks: Remark) -> TimedChange:
        """A change that leaves the game as it is."""
        return TimedChange(clocks=self.clocks, remarks=remarks)

    def commit(self, change: TimedChange) -> None:
        """Make a change that was planned from the present state."""
        self.match.commit(change)
        if change.done or change.undone:
            self._decided = None
        if self.shaker:
            self.shaker.after_commit(self.clocks.shake, change)
        self.clocks = change.clocks

    def attend(self, present: Collection[str], pace: Pace) -> None:
        """Take note of who is here, and of the table's pace. With real dice, nobody is away."""
        away = set(self.match.people).difference(present) if self.match.setup.dice != "real" else ()
        self.pace = pace
        if away != self._away:
            self._away, self._decided = away, None

    def _moves_for(self, player: str) -> bool:
        """Whether the table is about to make this player's only move."""
        return self.match.setup.always_in and any(a.player == player for a in self._decide()[1])

    def _decide(self) -> tuple[Turn, tuple[Act, ...]]:
        """A user's function is asked once in each position, however often the clocks are read."""
        if self._decided is None:
            turn = Turn(self.match, self._away, ask_friends=False)
            self._decided = turn, self._bots_acts(turn)
        return self._decided

    def _bots_acts(self, turn: Turn) -> tuple[Act, ...]:
        """What the bots do next. They answer a bet together, so it is tried out on a fork."""
        may_act = self.match.bots or self.match.turn.in_pot or self.match.setup.always_in
        if self.match.finished or not may_act:
            return ()
        ignoring = set(self.match.people).difference(turn.people_awaited)
        ahead = self.match.fork()
        cast = Cast(ahead, noted_players(ahead, self.guests), Game.around(ahead))
        acts = tuple[Act, ...]()
        while more := cast.next_acts(ignoring):
            if not isinstance(more[-1], _REPLIES) or more[-1].player == ahead.table.caster:
                acts = acts or more
                break
            acts += more
            for act in more:
                ahead.make(act)
            if ahead.bots.keys().isdisjoint(undecided(ahead) + asked(ahead)) and not pot_covers(
                ahead
            ):
                break
        self.match.memories = ahead.memories
        return acts
