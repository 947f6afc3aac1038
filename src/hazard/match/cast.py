"""The players who fill seats, and the order in which they are asked."""

from collections.abc import Collection, Mapping
from itertools import filterfalse, islice
from math import inf

from hazard.core import moves
from hazard.core.events import Event
from hazard.core.table import Table
from hazard.match.actions import Act, Answer
from hazard.match.asking import AnyPlayer, ask
from hazard.match.bot import FOLLOWERS, IN_CHARACTER, Bot, InCharacter, plain_cast
from hazard.match.match import Match
from hazard.match.parsing import trusted_act
from hazard.match.permissions import allowed_moves
from hazard.match.pots import pays_evens
from hazard.match.turns import asked, pot_covers, undecided

# So many times round the table with nobody playing, and it is taken that nobody will.
IDLE_CIRCUITS = 3


def noted_players(match: Match, guests: Mapping[str, AnyPlayer] = {}) -> dict[str, AnyPlayer]:
    """The player for each bot that the record notes. One that is not among them is cautious."""
    known: dict[str, AnyPlayer] = {**IN_CHARACTER, **FOLLOWERS, **guests}
    return {name: known.get(kind, known["cautious"]) for name, kind in match.bots.items()}


def least_act(match: Match, name: str) -> Act:
    """What silence means from a player who is awaited: to sit out or get on, or the least bet."""
    if match.setup.is_guided and (legal := allowed_moves(match, name)):
        return trusted_act(match, f"{name}: {legal[0].words()}")
    if name != match.table.caster:
        return Answer(name, is_in=False)
    if match.setup.challenge and not match.table.bets.stakes:
        return moves.Stake(name, 1)  # Its player may not pass.
    return plain_cast(match.table)


class Cast:
    """Decides what the table does by itself. Every seat without one of the `players` is a person's.

    Functions are shown `game`. Without `buying`, characters who run out stay out.
    """

    def __init__(
        self, match: Match, players: Mapping[str, AnyPlayer], game: object, buying: bool = True
    ) -> None:
        self._match = match
        self._players = players
        self._game = game
        self._buying = buying
        self._people = match.table.ledger.purses.keys() - players.keys()
        # Characters need no checking, and most of the time they need no asking.
        self._bots = {
            name: Bot(match, player.character, name)
            for name, player in players.items()
            if isinstance(player, InCharacter)
        }
        self._talkers = {n for n in players if n not in self._bots or self._bots[n].volunteers}

    def next_acts(self, ignoring: Collection[str] = ()) -> tuple[Act, ...]:
        """What is to be done now, or nothing if it is a person's turn. It changes nothing.

        People answer first, but for those that it is `ignoring`. Then each fader is asked for one
        move, from the caster's left; then a pot is matched; and then the caster is asked.
        """
        match = self._match
        table = match.history.table
        book, purses, is_betting = table.side_bets, table.ledger.purses, table.betting_open
        has_broke, has_offer = not all(purses.values()), book.offered and book.until_throw
        # Who might speak without being awaited: to buy, to take an offer, or from habit.
        willing = self._players if has_broke or has_offer else self._talkers
        if not (is_betting or willing or table.bets.raises) and table.caster in self._bots:
            return (self._bots[table.caster].throw,)
        is_over = (has_broke or len(purses) < 2) and table.over
        if is_betting and is_over and not table.bets.stakes:
            return tuple(islice(filter(None, map(self._buy, self._bots)), 1))
        if is_betting and table.rules.stakes == "pot" and (act := self._flight(table)):
            return (act,)
        if is_over:
            return ()
        answering, offered = undecided(match), asked(match) if has_offer else []
        if self._people:
            if match.setup.always_in and (act := self._unasked(answering, ignoring)):
                return (act,)
            waited_for = self._people.difference(() if match.setup.lesson else ignoring)
            if not waited_for.isdisjoint(answering):
                return self._take_from_people(table)
            if not waited_for.isdisjoint(offered):
                return ()
            answering = list(filterfalse(self._people.__contains__, answering))
        awaited = answering + offered
        for name in self._speakers(table, awaited, willing) if willing else awaited:
            if name not in self._players:
                continue
            if act := self._ask(name, answering):
                return (act,)
            if name in awaited:
                return (least_act(match, name),)
        if match.turn.in_pot and (covers := pot_covers(match)):
            return covers
        if table.caster is None or table.caster not in self._players:
            return ()
        return (self._ask(table.caster, answering) or least_act(match, table.caster),)

    def play(self, rounds: int | None = None, for_people: bool = False) -> list[Event]:
        """Act until the ending, so many more `rounds`, a person's turn or a throw of real dice.

        Playing `for_people`, it also stops when none of them has a chip.
        """
        match, history, events = self._match, self._match.history, list[Event]()
        last_round = inf if rounds is None else len(history.rounds) + rounds
        is_real, thrown_at = match.setup.dice == "real", history.table.box.circuits
        while True:
            table = history.table
            if not table.bets.stakes or not events or match.setup.challenge:
                is_idle = table.box.circuits >= thrown_at + IDLE_CIRCUITS
                if is_idle or len(history.rounds) >= last_round or match.finished:
                    return events
                if for_people and not self._people_have_chips(table) and not table.bets.stakes:
                    return events
            if not (acts := self.next_acts()):
                return events
            for act in acts:
                if is_real and type(act) is moves.Throw:
                    return events
                events += match.make(act)
            if type(act) is moves.Throw:
                thrown_at = history.table.box.circuits

    def _people_have_chips(self, table: Table) -> bool:
        return any(table.ledger.worth(name) for name in self._people)

    def _flight(self, table: Table) -> Act | None:
        """A withdrawal from a pot that has been made lopsided."""
        for name in table.bets.covers:
            is_cheated = name in self._players and not pays_evens(table, name)
            if is_cheated and isinstance(act := self._ask(name, []), moves.Withdraw):
                return act
        return None

    def _unasked(self, answering: list[str], away: Collection[str]) -> Act | None:
        """The move of a person who must be in, and who has no choice or is a fader and away."""
        for name in filter(
            self._people.__contains__, answering or [self._match.table.caster or ""]
        ):
            legal = allowed_moves(self._match, name)
            is_only = len(legal) == 1 and legal[0].least == legal[0].greatest
            if legal and (is_only or (answering and name in away)):
                return least_act(self._match, name)
        return None

    def _take_from_people(self, table: Table) -> tuple[Act, ...]:
        """A person's offer need not wait until the caster's bet has been answered."""
        bets = [bet for bet in table.side_bets.in_order() if bet.offer.player in self._people]
        takes = filter(None, (bot.take(bets) for bot in self._bots.values()))
        return tuple(islice(takes, 1))

    def _speakers(self, table: Table, awaited: list[str], willing: Collection[str]) -> list[str]:
        """The faders who must answer, and any of the `willing` after the last to speak."""
        speakers, heard = [], self._match.turn.heard
        for name in reversed(table.faders):
            if name in heard and name in self._players:
                willing = {}
            if name in willing or name in awaited:
                speakers.append(name)
        return speakers[::-1]

    def _ask(self, name: str, answering: list[str]) -> Act | None:
        if (bot := self._bots.get(name)) is None:
            return ask(self._players[name], self._match, self._game, name)
        act = bot.move(answering)
        return act if self._buying or type(act) is not moves.Buy else None

    def _buy(self, name: str) -> moves.Buy | None:
        return self._bots[name].buy() if self._buying else None
