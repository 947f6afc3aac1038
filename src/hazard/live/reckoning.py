"""The end of a game: who won, its best moments, and who pays whom."""

from collections.abc import Mapping
from dataclasses import dataclass

from hazard.core.names import does, name_key, whom
from hazard.core.rules import Rules
from hazard.core.wording import listed
from hazard.play.history import History
from hazard.play.setup import Setup
from hazard.text.money import show_amount, show_gain

# The house has no name, so that no player's can be mistaken for it.
_Party = str | None


@dataclass(frozen=True, slots=True)
class Reckoning:
    """`nets` has everyone who played, best first. Chips on the table count as their owner's."""

    rules: Rules
    rounds: int
    nets: Mapping[str, int]
    house: int
    winners: list[str]
    longest_run: tuple[str, int] | None
    biggest_win: tuple[str, int] | None
    payments: list[tuple[_Party, _Party, int]]

    def headline(self) -> str:
        """Who won."""
        if not self.winners:
            return "The house wins." if self.house > 0 else "Nobody is ahead."
        gain = show_gain(self.nets[self.winners[0]], self.rules)
        if len(self.winners) == 1:
            return f"{does(self.winners[0], 'is')} the winner ({gain})."
        return f"{listed(self.winners, 'and')} share the game."

    def highlights(self) -> list[str]:
        """The longest run and the biggest win."""
        lines = []
        if self.longest_run:
            name, wins = self.longest_run
            lines.append(f"Longest run: {name}, {wins} {'win' if wins == 1 else 'wins'}.")
        if self.biggest_win:
            name, amount = self.biggest_win
            lines.append(f"Biggest win: {name}, {show_amount(amount, self.rules)}.")
        return lines

    def settlement(self) -> list[str]:
        """The payments that square everyone, the house included."""
        return [
            f"{does(payer or 'The house', 'pays')} {whom(payee or 'the house')}"
            f" {show_amount(amount, self.rules)}."
            for payer, payee, amount in self.payments
        ]


def reckon(history: History, setup: Setup) -> Reckoning:
    """Sum up a game as it stands. The winner reached the target, or else is furthest ahead."""
    ledger, rounds = history.table.ledger, history.rounds
    nets = _nets(history)
    reached = [
        name for name, purse in ledger.purses.items() if purse >= (setup.target or purse + 1)
    ]
    ahead = [name for name, net in nets.items() if net > 0 and net == max(nets.values())]
    runs = [(ended.caster, ended.run) for ended in rounds if ended.run]
    wins = [(name, gain) for ended in rounds for name, gain in ended.gains.items() if gain > 0]
    wins += [(won.winner, won.amount) for won in history.accounts.side_wins]
    return Reckoning(
        rules=history.rules,
        rounds=len(rounds),
        nets=nets,
        house=ledger.house,
        winners=[name for name in nets if name in reached] or ahead,
        longest_run=max(runs, key=lambda run: run[1], default=None),
        biggest_win=max(wins, key=lambda win: win[1], default=None),
        payments=_payments([*nets.items(), (None, ledger.house)]),
    )


def _nets(history: History) -> dict[str, int]:
    ledger = history.table.ledger
    sittings = [(name, ledger.net(name)) for name in ledger.purses]
    sittings += [(left.player, left.net) for left, _ in history.accounts.departures]
    spellings: dict[str, str] = {}
    nets: dict[str, int] = {}
    for spelt, net in sittings:
        name = spellings.setdefault(name_key(spelt), spelt)
        nets[name] = nets.get(name, 0) + net
    return dict(sorted(nets.items(), key=lambda item: -item[1]))


def _payments(nets: list[tuple[_Party, int]]) -> list[tuple[_Party, _Party, int]]:
    """The biggest loser pays the biggest winner, and so on down: one fewer payment than parties."""
    owing = sorted(((party, -net) for party, net in nets if net < 0), key=lambda each: each[1])
    owed = sorted(((party, net) for party, net in nets if net > 0), key=lambda each: each[1])
    payments = []
    while owing:
        (payer, debt), (payee, credit) = owing.pop(), owed.pop()
        payments.append((payer, payee, min(debt, credit)))
        if debt > credit:
            owing.append((payer, debt - credit))
        elif credit > debt:
            owed.append((payee, credit - debt))
    return payments
