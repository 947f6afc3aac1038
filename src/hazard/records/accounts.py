"""Everyone's money over a whole game: what was brought and taken away, and each round's result."""

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from hazard.core.engine import Step
from hazard.core.events import Bought, Event, Left, RoundEnded, Sat, SideBetWon
from hazard.core.ledger import Ledger, merged
from hazard.core.names import name_key
from hazard.records.forkable import ForkableList
from hazard.records.payments import Balances, Party, Payment, payments_of

MONEY_EVENTS = frozenset((RoundEnded, SideBetWon, Sat, Bought, Left))


class Transfer(NamedTuple):
    """Chips that came into the game or left it, once so many `rounds` had been played."""

    rounds: int
    event: Sat | Bought | Left


class Departure(NamedTuple):
    """A player's leaving, and the money of those who stayed. A removal is made in their absence."""

    left: Left
    ledger: Ledger
    is_removal: bool


class Parting(NamedTuple):
    """How a leaver was squared, and what each who stayed has `received` from all leavers so far."""

    payments: list[Payment]
    received: Balances


class Accounts:
    """Kept up step by step, so that no question needs a pass over the game."""

    def __init__(self) -> None:
        self.rounds = ForkableList[RoundEnded]()
        self.side_wins = ForkableList[SideBetWon]()
        self.transfers = ForkableList[Transfer]()
        self.departures = ForkableList[Departure]()
        self._side_wins_after = ForkableList(0)  # How many there were after each round.
        self._earlier_nets: dict[str, int] = {}
        self._partings: list[Parting] = []

    def fork(self) -> "Accounts":
        """An independent copy."""
        twin = copy(self)
        twin.rounds, twin.side_wins = self.rounds.fork(), self.side_wins.fork()
        twin.transfers, twin.departures = self.transfers.fork(), self.departures.fork()
        twin._side_wins_after = self._side_wins_after.fork()
        twin._earlier_nets, twin._partings = dict(self._earlier_nets), []
        return twin

    def earlier_net(self, name: str) -> int | None:
        """What a player won before they last left, or None if they have never left."""
        return self._earlier_nets.get(name_key(name)) if self._earlier_nets else None

    def last_departure(self, name: str) -> Departure | None:
        """How a player last left, if they ever have."""
        key = name_key(name)
        return next((d for d in reversed(self.departures) if name_key(d.left.player) == key), None)

    def last_results(self) -> dict[str, int]:
        """What each player gained by the latest round, side bets and the fee included."""
        ended, (first, last) = self.rounds[-1], self._side_wins_after[-2:]
        sides = (
            {won.winner: won.amount, won.loser: -won.amount} for won in self.side_wins[first:last]
        )
        return merged(ended.gains, {ended.caster: -ended.fee}, *sides)

    def purchases(self) -> Iterator[tuple[int, str, int]]:
        """Chips bought after first sitting down: after how many rounds, by whom, and how many.

        Whoever sits again buys only what they bring beyond the chips that they took away.
        """
        taken: dict[str, int] = {}
        for rounds, event in self.transfers:
            key = name_key(event.player)
            if isinstance(event, Left):
                taken[key] = taken.get(key, 0) + event.amount
            elif isinstance(event, Bought):
                yield rounds, event.player, event.amount
            elif key in taken:
                if event.amount > taken[key]:
                    yield rounds, event.player, event.amount - taken[key]
                taken[key] = max(0, taken[key] - event.amount)

    def partings(self) -> list[Parting]:
        """One for each departure. Each is worked out once, and only when it is first wanted."""
        for left, ledger, _ in self.departures[len(self._partings) :]:
            received = dict(self._partings[-1].received if self._partings else {})
            balances = _balances(ledger, received)
            balances[left.player] = left.net - received.get(left.player, 0)
            payments = payments_of(left.player, balances)
            for payer, payee, amount in payments:
                received[payer] = received.get(payer, 0) - amount
                received[payee] = received.get(payee, 0) + amount
            received.pop(left.player, None)
            self._partings.append(Parting(payments, received))
        return self._partings

    def leavers_payments(self, *, made: bool) -> list[Payment]:
        """Those that were `made` on leaving, or else those that nobody was there to make."""
        both = zip(self.departures, self.partings(), strict=True)
        return [p for gone, parting in both if gone.is_removal != made for p in parting.payments]

    def balances(self, ledger: Ledger) -> dict[Party, int]:
        """What the house and each seated player is still owed, now that the leavers are square."""
        return _balances(ledger, self.partings()[-1].received if self.departures else {})

    def add(self, event: Event, ledger: Ledger, is_removal: bool) -> None:
        """Count one of the `MONEY_EVENTS`, of a step that ended with this ledger."""
        if isinstance(event, RoundEnded):
            self.rounds.append(event)
            self._side_wins_after.append(len(self.side_wins))
        elif isinstance(event, SideBetWon):
            self.side_wins.append(event)
        elif isinstance(event, Sat | Bought | Left):
            self.transfers.append(Transfer(len(self.rounds), event))
            if isinstance(event, Left):
                self.departures.append(Departure(event, ledger, is_removal))
                earlier = self.earlier_net(event.player) or 0
                self._earlier_nets[name_key(event.player)] = earlier + event.net

    def remove(self, step: Step) -> None:
        """Take back the latest step."""
        for event in step.events:
            if isinstance(event, RoundEnded):
                self.rounds.pop()
                self._side_wins_after.pop()
            elif isinstance(event, SideBetWon):
                self.side_wins.pop()
            elif isinstance(event, Sat | Bought | Left):
                self.transfers.pop()
            if isinstance(event, Left):
                self.departures.pop()
                del self._partings[len(self.departures) :]
                key = name_key(event.player)
                self._earlier_nets[key] -= event.net
                if all(name_key(each.left.player) != key for each in self.departures):
                    del self._earlier_nets[key]


def _balances(ledger: Ledger, received: Balances) -> dict[Party, int]:
    nets = [*((name, ledger.net(name)) for name in ledger.purses), (None, ledger.house)]
    return {party: net - received.get(party, 0) for party, net in nets}
