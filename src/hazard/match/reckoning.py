"""The end of a game, or of one player's part in it: who won, and who pays whom."""

from collections.abc import Mapping
from dataclasses import dataclass

from hazard.core.names import name_key, whom, with_verb
from hazard.core.rules import Rules
from hazard.core.wording import listed
from hazard.records.history import History
from hazard.records.money import show_amount, show_gain
from hazard.records.payments import Party, Payment, fewest_payments, payments_of
from hazard.records.setup import Setup

_UNPAID = " (still to pay)"


@dataclass(frozen=True, slots=True)
class Reckoning:
    """`nets` has everyone who played, best first. Chips on the table count as their owner's.

    `reached` is the target, if the winners reached it. `payments` square those who stayed. Those
    in `settled` were made as someone left, and the `unpaid` are left over from removals. A
    challenge has a `goal`.
    """

    rules: Rules
    rounds: int
    nets: Mapping[str, int]
    bought: Mapping[str, int]
    house: int
    winners: list[str]
    reached: int | None
    longest_run: tuple[str, int] | None
    biggest_win: tuple[str, int] | None
    payments: list[Payment]
    settled: list[Payment]
    unpaid: list[Payment]
    goal: int | None
    knocked_out: list[str]

    def headline(self) -> str:
        """Who won. A purse can be bought up to a target, so then it also says who is ahead."""
        if self.goal and self.nets:
            verb = "reaches" if self.reached else "misses"
            goal = show_amount(self.goal, self.rules)
            return f"{with_verb(next(iter(self.nets)), verb)} the goal of {goal}."
        if not self.winners:
            return "The house wins." if self.house > 0 else "Nobody is ahead."
        shared = [f"{listed(self.winners, 'and')} share the game."] if self.winners[1:] else []
        if self.reached and any(name in self.bought for name in self.winners):
            lines = [*shared, *(self._arrival(name, self.reached) for name in self.winners)]
            ahead = _furthest_ahead(self.nets)
            if ahead and set(ahead).isdisjoint(self.winners):
                who = f"{listed(ahead, 'and')} are" if ahead[1:] else with_verb(ahead[0], "is")
                lines.append(
                    f"{who} furthest ahead ({show_gain(self.nets[ahead[0]], self.rules)})."
                )
            return " ".join(lines)
        gain = show_gain(self.nets[self.winners[0]], self.rules)
        return shared[0] if shared else f"{with_verb(self.winners[0], 'is')} the winner ({gain})."

    def highlights(self) -> list[str]:
        """The longest run and the biggest win."""
        lines = []
        if self.longest_run:
            name, wins = self.longest_run
            lines.append(f"Longest run: {name}, {wins} {'win' if wins == 1 else 'wins'}.")
        if self.biggest_win:
            name, amount = self.biggest_win
            lines.append(f"Biggest win: {name}, {show_amount(amount, self.rules)}.")
        if self.knocked_out:
            lines.append(f"Out of chips: {listed(self.knocked_out, 'and')}.")
        return lines

    def settlement(self) -> list[str]:
        """The payments that square everyone, the house included. Those still to be made lead."""
        return [
            *_sentences(self.payments, "pays", self.rules),
            *_sentences(self.unpaid, "owes", self.rules, _UNPAID),
            *_sentences(self.settled, "pays", self.rules, " (settled on leaving)"),
        ]

    def _arrival(self, name: str, target: int) -> str:
        net, bought = self.nets[name], self.bought.get(name)
        verb = "reached" if self.winners[1:] else f"{_verb(name, 'wins')} by reaching"
        after = f" after buying {show_amount(bought, self.rules)} more" if bought else ""
        return (
            f"{name} {verb} {show_amount(target, self.rules)}, {'and' if net > 0 else 'but'}"
            f" {_verb(name, 'is')} {_standing(net, self.rules)}{after}."
        )


def reckon(history: History, setup: Setup) -> Reckoning:
    """Sum up a game as it stands. The winner reached the target, or else is furthest ahead."""
    ledger, rounds = history.table.ledger, history.rounds
    nets = all_nets(history)
    spellings = {name_key(name): name for name in nets}
    bought: dict[str, int] = {}
    for _, buyer, amount in history.accounts.purchases():
        name = spellings[name_key(buyer)]
        bought[name] = bought.get(name, 0) + amount
    reached = [
        name for name, purse in ledger.purses.items() if purse >= (setup.target or purse + 1)
    ]
    runs = [(ended.caster, ended.run) for ended in rounds if ended.run]
    wins = [(name, gain) for ended in rounds for name, gain in ended.gains.items() if gain > 0]
    wins += [(won.winner, won.amount) for won in history.accounts.side_wins]
    return Reckoning(
        rules=history.rules,
        rounds=len(rounds),
        nets=nets,
        bought=bought,
        house=ledger.house,
        winners=[name for name in nets if name in reached]
        or ([] if setup.challenge else _furthest_ahead(nets)),
        reached=setup.target if reached else None,
        longest_run=max(runs, key=lambda run: run[1], default=None),
        biggest_win=max(wins, key=lambda win: win[1], default=None),
        payments=fewest_payments(history.accounts.balances(ledger)),
        settled=history.accounts.leavers_payments(made=True),
        unpaid=history.accounts.leavers_payments(made=False),
        goal=setup.target if setup.challenge else None,
        knocked_out=[] if setup.rebuy else [n for n in ledger.purses if not ledger.worth(n)],
    )


def leaving_words(history: History) -> str:
    """The latest leaver's net, and the payments that square them."""
    accounts = history.accounts
    player = accounts.departures[-1].left.player
    if removal := removal_words(history, player):
        return removal
    net, payments = accounts.earlier_net(player) or 0, accounts.partings()[-1].payments
    return f"{with_verb(player, 'leaves')} {_squaring(player, net, payments, history, now=True)}"


def removal_words(history: History, player: str) -> str | None:
    """If a player last left by being removed: their net, and what they owe or are owed."""
    departure = history.accounts.last_departure(player)
    if departure is None or not departure.is_removal:
        return None
    standing = _standing(history.accounts.earlier_net(player) or 0, history.rules)
    debts = _sentences(_unpaid(history, player), "owes", history.rules)
    told = f"{with_verb(player, 'has')} been removed while away, and {_verb(player, 'is')}"
    return " ".join([f"{told} {standing}.", *(debts or ["There is nothing to settle."])])


def leaving_preview(history: History, player: str) -> str:
    """The same for a seated player, were they to leave with their bets returned."""
    balances = history.accounts.balances(history.table.ledger)
    balances[player] = balances.pop(player)  # A leaver comes last, and the order breaks ties.
    net, payments = history.net(player), payments_of(player, balances)
    return f"{with_verb(player, 'is')} {_squaring(player, net, payments, history, now=False)}"


def all_nets(history: History) -> dict[str, int]:
    """What everyone who has played has won, over all their sittings, best first."""
    ledger = history.table.ledger
    sittings = [(name, ledger.net(name)) for name in ledger.purses]
    sittings += [(gone.left.player, gone.left.net) for gone in history.accounts.departures]
    spellings: dict[str, str] = {}
    nets: dict[str, int] = {}
    for spelt, net in sittings:
        name = spellings.setdefault(name_key(spelt), spelt)
        nets[name] = nets.get(name, 0) + net
    return dict(sorted(nets.items(), key=lambda item: -item[1]))


def _furthest_ahead(nets: Mapping[str, int]) -> list[str]:
    best = max(nets.values(), default=0)
    return [name for name, net in nets.items() if net == best > 0]


def _unpaid(history: History, player: str) -> list[Payment]:
    """What removals have left a player to pay or to collect."""
    unpaid = history.accounts.leavers_payments(made=False)
    return [each for each in unpaid if _is(player, each.payer) or _is(player, each.payee)]


def _is(player: str, party: Party) -> bool:
    return party is not None and name_key(party) == name_key(player)


def _sentences(payments: list[Payment], verb: str, rules: Rules, mark: str = "") -> list[str]:
    return [
        f"{with_verb(payer or 'The house', verb)} {_named(payee)}"
        f" {show_amount(amount, rules)}{mark}."
        for payer, payee, amount in payments
    ]


def _squaring(player: str, net: int, payments: list[Payment], history: History, now: bool) -> str:
    """A net, any part of it that was settled as someone left before, the rest, and old debts."""
    rules, unpaid = history.rules, _unpaid(history, player)
    paid = [(payee, amount) for payer, payee, amount in payments if payer == player]
    collected = [(payer, amount) for payer, payee, amount in payments if payee == player]
    due = (each.amount * (1 if _is(player, each.payee) else -1) for each in payments + unpaid)
    earlier = net - sum(due)
    clauses = [_standing(net, rules)]
    if earlier:
        how = "collected" if earlier > 0 else "paid"
        clauses.append(f"{_verb(player, 'has')} already {how} {show_amount(abs(earlier), rules)}")
    sums = [f"{_named(payee)} {show_amount(amount, rules)}" for payee, amount in paid]
    sums += [f"{show_amount(amount, rules)} from {_named(payer)}" for payer, amount in collected]
    verb = "pay" if paid else "collect"
    verb = _verb(player, f"{verb}s") if now else f"would {verb}"
    nothing = f"{_verb(player, 'has')} nothing {'new ' if unpaid else ''}to settle"
    rest = f"{verb} {listed(sums, 'and')}" if sums else nothing
    debts = _sentences(unpaid, "owes", rules, _UNPAID)
    return " ".join([f"{', '.join(clauses)}, and {rest}.", *debts])


def _standing(net: int, rules: Rules) -> str:
    return f"{show_amount(abs(net), rules)} {'up' if net > 0 else 'down'}" if net else "even"


def _verb(name: str, verb: str) -> str:
    return with_verb(name, verb).removeprefix(f"{name} ")


def _named(party: Party) -> str:
    return whom(party or "the house")
