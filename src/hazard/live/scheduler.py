"""When the table does what the match says is next, and when people's time runs out."""

from dataclasses import dataclass
from math import inf

from hazard.core import moves
from hazard.core.engine import allows
from hazard.live.timing import Clocks, Due, Land, Lapse, Pace, TimeOut, Together
from hazard.match.actions import Act, Answer
from hazard.match.turns import Turn

_LONGEST_HOLD = 3  # times the wait for an answer to an offer


@dataclass(frozen=True)
class Scheduler:
    """One moment of live play. `acts` are what the bots would do next, given the time."""

    turn: Turn
    acts: tuple[Act, ...]
    clocks: Clocks
    pace: Pace

    @property
    def is_lone(self) -> bool:
        """Whether there is one person at most."""
        return len(self.turn.match.people) <= 1

    @property
    def is_asking(self) -> bool:
        """Whether the people awaited have a bot's offer to answer, rather than a bet."""
        awaited = self.turn.people_awaited
        return bool(awaited) and awaited[0] not in self.turn.answering

    def awaited(self) -> list[str]:
        """The people for whom play is waiting, or a bot for whom real dice must be thrown."""
        table, clocks = self.turn.match.table, self.clocks
        if table.caster is None or table.over or clocks.lands_at is not None or clocks.hurrying:
            return []
        if self.acts and self.turn.match.setup.always_in:
            return []
        return self.turn.people_awaited or ([] if self._own_move() else [table.caster])

    def answers_close_at(self) -> float:
        """When the faders' time is up. Among friends, nobody may hold an offer up for ever."""
        clocks, wait = self.clocks, self.pace.offer
        if not self.is_asking:
            return clocks.asked_at + self.pace.betting
        longest = inf if self.is_lone else clocks.offered_at + _LONGEST_HOLD * wait
        return max(clocks.offered_at + wait, min(clocks.held_until, longest))

    def order(self, awaited: list[str]) -> list[str]:
        """The people, most pressing first: the order in which a shared device serves its seats."""
        match, aloft = self.turn.match, self.clocks.lands_at is not None

        def rank(name: str) -> int:
            if name == match.table.caster:
                return 1
            return 0 if name in awaited or (aloft and match.table.calls_left(name)) else 2

        return sorted(match.people, key=lambda n: (rank(n), bool(match.table.ledger.worth(n))))

    def wants_real_dice(self, awaited: list[str]) -> bool:
        """Whether real dice could be entered for the caster now. A bot must be ready for them."""
        match, caster = self.turn.match, self.turn.match.table.caster
        if match.setup.dice != "real" or caster is None:
            return False
        is_ready = caster not in match.bots or awaited == [caster]
        return is_ready and allows(match.table, moves.NoThrow(caster, "floor"))

    def deadline(self) -> float | None:
        """When the caster's time runs out, if it is running."""
        match, clocks = self.turn.match, self.clocks
        if match.setup.dice == "real" or match.table.over or match.table.caster in match.bots:
            return None
        if not clocks.started:
            return None
        if clocks.caster_absent:
            return clocks.quiet_until + self.pace.bot_throw
        began = max(clocks.turn_began, self.answers_close_at() if self.is_asking else 0)
        return began + self.pace.turn if self.pace.turn < inf else None

    def due(self) -> Due | None:
        """The table's own next action, unless it can only wait for people."""
        if self.clocks.lands_at is not None:
            if self._calls_dice():
                return Due(self.clocks.lands_at - self.pace.air / 2, self.acts[0])
            return Due(self.clocks.lands_at, Land())
        due, deadline = self._own_move(), self.deadline()
        if deadline is not None and (due is None or deadline < due.at):
            return Due(deadline, TimeOut())
        return due if due is not None and due.at < inf else None

    def _calls_dice(self) -> bool:
        """Whether a bot means to void the coming throw, which it can do only in the air."""
        is_real = self.turn.match.setup.dice == "real"
        return bool(self.acts) and isinstance(self.acts[0], moves.CallDice) and not is_real

    def _own_move(self) -> Due | None:
        match, clocks = self.turn.match, self.clocks
        table, is_real = match.table, match.setup.dice == "real"
        soon = max(clocks.quiet_until + self.pace.bot, clocks.held_until if self.is_lone else 0)
        later = max(soon, clocks.quiet_until + self.pace.bot_throw)
        throw = moves.Throw(table.caster or "")
        if not self.acts and (silent := self.turn.people_awaited):
            lapse = Lapse(tuple(silent), self.is_asking)
            return Due(self.answers_close_at(), lapse, last_call=lapse.is_offer)
        if not self.acts or (self._calls_dice() and table.caster not in match.bots):
            return Due(soon, throw) if clocks.hurrying else None
        if self._calls_dice():
            return Due(later, throw, last_call=True)
        match self.acts[-1]:
            case moves.Throw():
                may_bet = not match.setup.is_guided
                return None if is_real else Due(later, self.acts[-1], last_call=may_bet)
            case moves.Take() if self.turn.question:
                return Due(later, Together(self.acts), last_call=True)
            # At once, before the caster can close a pot that has been made lopsided.
            case moves.Withdraw():
                return Due(0, Together(self.acts))
            # A real pot is matched as part of the entry that settled who is in.
            case moves.Cover() if is_real and table.rules.stakes == "pot":
                return Due(0, Together(self.acts))
            case _:
                is_silent = all(isinstance(act, Answer) for act in self.acts)
                return Due(0 if is_silent else soon, Together(self.acts))
