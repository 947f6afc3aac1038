"""Whose move is awaited, and what the table will do by itself if nobody moves."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from math import inf

from hazard.bots.bot import Bot
from hazard.core import moves
from hazard.core.engine import allows, apply
from hazard.core.stakes import uncovered
from hazard.core.table import Table
from hazard.live.actions import Action, Land, Lapse, SitOut, TimeOut, Together
from hazard.live.flow import Due, Flow, Pace
from hazard.play.pots import equal_shares, pays_evens
from hazard.play.setup import Setup
from hazard.play.turns import unanswered

_LONGEST_HOLD = 3  # times the wait for an answer to an offer


@dataclass
class Agenda:
    """One moment of live play. Nobody waits for those who are `away`, except with real dice."""

    table: Table
    flow: Flow
    bots: Mapping[str, Bot]
    pace: Pace
    setup: Setup
    away: Collection[str]

    def __post_init__(self) -> None:
        real_pot = self.table.rules.stakes == "pot" and self.setup.dice == "real"
        self._unanswered = unanswered(self.table, self.flow.answered, real_pot)
        self._undecided = [name for name in self._unanswered if name not in self.bots]

    def undecided(self) -> list[str]:
        """The people who have yet to answer the caster's stake or raise."""
        return self._undecided

    def undecided_here(self) -> list[str]:
        """Those of them who are waited for."""
        return self._undecided and self._here(self._undecided)

    def asked(self) -> list[str]:
        """The people here who have yet to answer a bot's offer, and could afford to take it."""
        table, flow = self.table, self.flow
        bet = table.side_bets.until_throw.get(flow.question) if flow.question else None
        if bet is None or bet.taker is not None:
            return []
        able = (name for name in table.faders if table.ledger.purses[name] >= bet.offer.against)
        return self._here(n for n in able if n not in self.bots and n not in flow.declined)

    def offer_lapses_at(self) -> float:
        """When a bot stops waiting for them. Among friends, nobody may hold it up for ever."""
        flow, wait = self.flow, self.pace.offer
        longest = inf if self.is_lone else flow.offered_at + _LONGEST_HOLD * wait
        return max(flow.offered_at + wait, min(flow.held_until, longest))

    @property
    def is_lone(self) -> bool:
        """Whether there is one person at most."""
        return len(self.table.ledger.purses) - len(self.bots) <= 1

    def awaited(self) -> list[str]:
        """The people for whom play is waiting."""
        caster = self.table.caster
        if caster is None or self.table.over or self.flow.lands_at is not None:
            return []
        if self.flow.hurrying:
            return []
        return self.undecided_here() or self.asked() or ([] if self._own_move() else [caster])

    def order(self, awaited: list[str]) -> list[str]:
        """The people, most pressing first: the order in which a shared device serves its seats."""
        table, aloft = self.table, self.flow.lands_at is not None

        def rank(name: str) -> int:
            if name == table.caster:
                return 1
            return 0 if name in awaited or (aloft and table.calls_left(name)) else 2

        people = (name for name in table.ledger.purses if name not in self.bots)
        return sorted(people, key=lambda name: (rank(name), bool(table.ledger.worth(name))))

    def wants_real_dice(self, awaited: list[str]) -> bool:
        """Whether real dice could be entered for the caster now. A bot must be ready for them."""
        caster = self.table.caster
        if (
            self.setup.dice != "real"
            or caster is None
            or (caster in self.bots and awaited != [caster])
        ):
            return False
        return allows(self.table, moves.NoThrow(caster, "floor"))

    def covers_expected(self) -> bool:
        """Whether the caster should wait, because people or bots have yet to answer him."""
        if self.undecided_here() or self.asked():
            return True
        return bool(self.bots or self.flow.inside) and next(self._answers(), None) is not None

    def deadline(self) -> float | None:
        """When the caster's time runs out, if it is running."""
        if self.setup.dice == "real" or self.table.over or self.table.caster in self.bots:
            return None
        if not self.flow.started:
            return None
        if self.flow.caster_absent:
            return self.flow.quiet_until + self.pace.bot_throw
        began = max(self.flow.turn_began, self.offer_lapses_at() if self.asked() else 0)
        return began + self.pace.turn if self.pace.turn < inf else None

    def due(self) -> Due | None:
        """The table's own next action, unless it can only wait for people."""
        if self.flow.lands_at is not None:
            calls = (bot.call_dice() for bot in self.bots.values())
            if call := next(filter(None, calls), None):
                return Due(self.flow.lands_at - self.pace.air / 2, call)
            return Due(self.flow.lands_at, Land())
        due, deadline = self._own_move(), self.deadline()
        if deadline is not None and (due is None or deadline < due.at):
            return Due(deadline, TimeOut())
        return due if due is not None and due.at < inf else None

    def _here(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if name not in self.away or self.setup.dice == "real"]

    def _own_move(self) -> Due | None:
        if not (self.bots or self._undecided or self.flow.inside or self.flow.hurrying):
            return None
        return next(self._own_moves(), None)

    def _own_moves(self) -> Iterator[Due]:
        """What the table and its bots would do, most pressing first. Only the first is done."""
        table, flow, bots = self.table, self.flow, self.bots.values()
        soon = max(flow.quiet_until + self.pace.bot, flow.held_until if self.is_lone else 0)
        if table.rules.stakes == "pot" and table.betting_open:
            # At once, before the caster can close a pot that has been made lopsided.
            cheated = (n for n in table.bets.covers if n in self.bots and not pays_evens(table, n))
            yield from (Due(0, moves.Withdraw(name)) for name in cheated)
        if self.setup.rebuy:
            yield from (Due(soon, move) for bot in bots if (move := bot.buy()))
        if table.over:
            return
        yield from (Due(soon, move) for move in self._takes(from_bots=False))
        if silent := self.undecided_here():
            yield Due(flow.asked_at + self.pace.betting, SitOut(tuple(silent)))
            return
        # A real pot is matched as part of the tap that settled who is in.
        is_entry = self.setup.dice == "real" and table.rules.stakes == "pot"
        yield from (Due(0 if is_entry else soon, answer) for answer in self._answers())
        if self.asked():
            yield Due(self.offer_lapses_at(), Lapse(), last_call=True)
            return
        yield from (Due(soon, bet) for bot in bots if (bet := bot.raise_stake() or bot.offer()))
        later = max(soon, flow.quiet_until + self.pace.bot_throw)
        yield from (Due(later, move, last_call=True) for move in self._takes(from_bots=True))
        if flow.hurrying and table.caster not in self.bots:
            yield Due(soon, moves.Throw(table.caster or ""))
        if (caster := self.bots.get(table.caster or "")) and (turn := caster.cast()):
            throws = isinstance(turn, moves.Throw)
            if not (throws and self.setup.dice == "real"):
                yield Due(later if throws else soon, turn, last_call=throws)

    def _takes(self, from_bots: bool) -> Iterator[moves.Take]:
        for number, bet in sorted(self.table.side_bets.until_throw.items()):
            if bet.taker is None and (bet.offer.player in self.bots) == from_bots:
                yield from filter(None, (bot.take(number, bet.offer) for bot in self.bots.values()))

    def _answers(self) -> Iterator[Action]:
        """The bots' answers to a stake or a raise, which they all give together."""
        yield from filter(None, (bot.interject() for bot in self.bots.values()))
        table, bets = self.table, tuple[moves.Move, ...]()
        bots = [self.bots[name] for name in self._unanswered if name in self.bots]
        if table.betting_open and table.rules.stakes == "pot":
            bets = self._match_pot(bots) or self._match_pot([])
        elif table.rules.stakes == "bank":
            bets = tuple(filter(None, (bot.stake() for bot in bots)))
        else:
            for at, bot in enumerate(bots):
                if cover := bot.cover(table, len(bots) - at):
                    table, bets = apply(table, cover).table, (*bets, cover)
        if bets:
            yield Together(bets)

    def _match_pot(self, bots: list[Bot]) -> tuple[moves.Move, ...]:
        """Equal covers by the people who are in and these bots, if that is fair to the bots."""
        table = self.table
        limits = {bot.name: bot.cover_limit for bot in bots}
        limits |= {name: table.ledger.purses.get(name, 0) for name in self.flow.inside}
        in_order = {name: limits[name] for name in table.faders if name in limits}
        shares = equal_shares(uncovered(table), in_order)
        covers = tuple(moves.Cover(name, share) for name, share in shares.items())
        for cover in covers:
            table = apply(table, cover).table
        fair = all(pays_evens(table, name) for name in table.bets.covers if name in self.bots)
        return covers if fair else ()
