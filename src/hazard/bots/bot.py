"""A bot's decisions. Each follows from the history and the seed, so a resumed game plays alike."""

from collections.abc import Collection
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import Any

from hazard.bots.characters import Character
from hazard.bots.loading import ask, copy_of, peek
from hazard.core import moves
from hazard.core.dice import FAIR
from hazard.core.engine import allows, apply
from hazard.core.events import RoundEnded
from hazard.core.odds import price, true_odds
from hazard.core.payouts import whole_lots
from hazard.core.raises import open_lots, raise_terms
from hazard.core.round import throwing_from
from hazard.core.rules import LARGEST_AMOUNT
from hazard.core.stakes import uncovered
from hazard.core.table import Table
from hazard.exact.bet_values import best_main, offer_value, raise_edge
from hazard.play.history import History
from hazard.play.legal import coverable, stake_in_round, usual_purse
from hazard.play.pots import pays_evens
from hazard.play.randomness import draw
from hazard.play.setup import Setup

# The same few bets recur, and finding one costs less than checking it again.
_stake, _cover = lru_cache(1024)(moves.Stake), lru_cache(1024)(moves.Cover)
_call_main = lru_cache(256)(moves.CallMain)


@dataclass(slots=True)
class _StrategyState:
    """A strategy's state after so many rounds of the game."""

    rounds: int = 0
    latest: RoundEnded | None = None
    gain: int = 0
    memory: Any = 0


def plain_cast(table: Table) -> moves.Move:
    """The move that gets on with a round: a pass if there is no bet, the best main, or a throw."""
    caster, bets = table.caster or "", table.bets
    if caster not in bets.stakes or not (bets.covers or table.rules.stakes == "bank"):
        return moves.Pass(caster)
    if throwing_from(table.rules, table.position) is None:
        return _call_main(caster, best_main(table.rules))
    return moves.Throw(caster)


class Bot:
    """A character in a seat. It makes the ordinary bets always, and others only if fair."""

    def __init__(
        self, name: str, character: Character, history: History, setup: Setup, seed: int
    ) -> None:
        self.name = name
        self.character = character
        self._history = history
        self._setup = setup
        self._buy_in = setup.buy_in or usual_purse(history.rules)
        self._seed = seed
        self._state = _StrategyState()
        self.volunteers = bool(character.raises or character.offers or character.calls_dice)

    def fork(self, history: History, seed: int) -> "Bot":
        """The same bot in a fork of its game."""
        twin = copy(self)
        twin._history, twin._seed, twin._state = history, seed, copy(self._state)
        twin._state.memory = copy_of(self._state.memory)
        return twin

    def move(self, waiting: Collection[str]) -> moves.Move | None:
        """Its one move when the table speaks in turn, and these faders are `waiting` to."""
        table = self._history.table
        if table.caster == self.name:
            return (self.volunteers and self.raise_stake()) or self.cast()
        if self.name in waiting and (bet := self._answer(table, waiting)):
            return bet
        if table.side_bets.until_throw:
            for each in table.side_bets.in_order():
                if take := self.take(each.number, each.offer):
                    return take
        if table.betting_open:
            return None
        return self.raise_stake() or self.offer() or self.call_dice()

    def interject(self) -> moves.Move | None:
        """A fader's move that live play does not ask for by name. A character has none."""
        return None

    def cast(self) -> moves.Move | None:
        """Its next move with the box, once the faders have had their say."""
        table, name = self._history.table, self.name
        if table.betting_open and name not in table.bets.stakes:
            return self.stake() or moves.Pass(name)
        if table.betting_open and table.rules.stakes == "pot" and not pays_evens(table, name):
            return moves.Pass(name)
        move, mains = plain_cast(table), table.rules.mains
        if self.character.fancies_mains and isinstance(move, moves.CallMain):
            return moves.CallMain(name, mains[self._draw("main") % len(mains)])
        return move

    @property
    def cover_limit(self) -> int:
        """The most that it would add to what it has on the table."""
        if self.character.unbounded:
            return min(self._purse, LARGEST_AMOUNT)
        laid = self._history.table.ledger.laid[self.name]
        appetite = min(self.character.largest_cover * self._unit, LARGEST_AMOUNT)
        return max(0, min(self._purse, appetite - laid))

    def buy(self) -> moves.Buy | None:
        """More chips when it has none, so that the game goes on."""
        broke = not self._history.table.ledger.worth(self.name)
        return moves.Buy(self.name, self._buy_in) if broke else None

    def stake(self) -> moves.Stake | None:
        """Its strategy's stake as the caster, or the ordinary stake on another's throw."""
        table, most = self._history.table, self.character.largest_stake
        wanted = self._strategy_stake() if table.caster == self.name else self._unit
        wanted = min(wanted, most * self._unit) if most else wanted
        limit = min(self._purse, table.rules.table_limit)
        if self.character.unbounded:
            return _stake(self.name, min(wanted, limit)) if wanted and limit else None
        return (
            moves.Stake(self.name, coverable(table, min(max(wanted, 1), limit))) if limit else None
        )

    def cover(self, table: Table, sharing: int) -> moves.Cover | None:
        """Its part of the stake, or of a fair raise, when so many bots have yet to answer.

        `table` has the covers of the bots who answer before it.
        """
        if table.betting_open:
            lots, lot = uncovered(table), 1
        elif open_lots(table) and raise_edge(table.rules, table.position) <= 0:
            lots, lot = open_lots(table), price(table.rules, table.position).against
        else:
            return None
        amount = whole_lots(min(-(-lots // sharing) * lot, self.cover_limit), lot)
        return moves.Cover(self.name, amount) if amount else None

    def raise_stake(self) -> moves.Raise | None:
        """Now and then, a raise on a new chance. Bad odds it takes only from the bank."""
        if not self._acts_on("raises", self.character.raises):
            return None
        table = self._history.table
        rules, stake = table.rules, table.bets.stakes.get(self.name, 0)
        if not stake or self.name in table.bets.raises:
            return None
        if rules.stakes != "bank" and raise_edge(rules, table.position) < 0:
            return None
        lot, *_ = raise_terms(rules, table.position)
        move = moves.Raise(self.name, max(lot, whole_lots(min(stake, self._unit), lot)))
        return move if allows(table, move) else None

    def offer(self) -> moves.Offer | None:
        """Now and then, a side bet on a new chance, at true odds or a shade better for itself."""
        table = self._history.table
        if not self._acts_on("offers", self.character.offers) or len(table.faders) < 2:
            return None
        if any(bet.offer.player == self.name for bet in table.side_bets.in_order()):
            return None
        odds, deciders = true_odds(table.position), (table.position.main, table.position.chance)
        totals = tuple(total for total in deciders if total)
        comes, whole = FAIR.probability(*totals).as_integer_ratio()
        candidates: list[tuple[int, int, moves.Proposition, tuple[int, ...]]] = [
            (odds.against, odds.on, "lose", ()),
            (odds.on, odds.against, "win", ()),
            (comes, whole - comes, "next", totals),
        ]
        amount, against, on, totals = candidates[self._draw("event") % len(candidates)]
        lots = max(1, self._unit // (amount + against))
        asked = ceil(against * lots * (1 + self.character.margin))
        move = moves.Offer(self.name, amount * lots, asked, on, totals)
        return move if allows(table, move) else None

    def take(self, number: int, offer: moves.Offer) -> moves.Take | None:
        """An offer that it can afford, and that is good enough for its character."""
        table, move = self._history.table, moves.Take(self.name, number)
        if offer.against > self.cover_limit or not allows(table, move):
            return None
        return move if offer_value(table, number, offer).edge >= self.character.margin else None

    def call_dice(self) -> moves.CallDice | None:
        """Once in a while, a call against another's first throw for the chance."""
        table, rate = self._history.table, self.character.calls_dice
        if not rate or table.caster == self.name or table.position.chance is not None:
            return None
        if self._draw("dice") % 100 >= rate:
            return None
        move = moves.CallDice(self.name)
        unused = table.calls_left(self.name) == table.rules.dice_calls
        return move if unused and allows(table, move) else None

    def _answer(self, table: Table, waiting: Collection[str]) -> moves.Move | None:
        """Its answer to a bet, with no knowing what the others who are `waiting` will do."""
        bets = table.bets
        if not table.betting_open:
            return None if self.name in bets.raise_covers else self.cover(table, len(waiting))
        if table.rules.stakes == "bank":
            return (
                self.stake()
                if table.caster in bets.stakes and self.name not in bets.stakes
                else None
            )
        if not (wanted := uncovered(table)):
            return None
        if table.rules.stakes == "pot":  # Only the whole of a pot is sure to pay evens.
            whole = moves.Cover(self.name, wanted) if wanted <= self.cover_limit else None
            return whole if whole and pays_evens(apply(table, whole).table, self.name) else None
        others = sum(map(table.ledger.purses.__getitem__, waiting)) - self._purse
        amount = min(max(-(-wanted // len(waiting)), wanted - others), self.cover_limit)
        return _cover(self.name, amount) if amount else None

    @property
    def _unit(self) -> int:
        return self._unit_after(len(self._history.rounds))

    def _unit_after(self, rounds: int) -> int:
        unit = self.character.unit
        return unit or stake_in_round(self._history.rules, self._setup, self._buy_in, rounds)

    @property
    def _purse(self) -> int:
        return self._history.table.ledger.purses[self.name]

    def _draw(self, decision: str) -> int:
        return draw(self._seed, f"{self.name}:{len(self._history.rounds)}:{decision}")

    def _acts_on(self, habit: str, rate: int) -> bool:
        """Whether the chance was just set, and this round's draw falls within the habit's rate."""
        if not rate or self._history.table.position.chance is None:
            return False
        thrown = self._history.last_throw
        return bool(thrown and not thrown.position.chance and self._draw(habit) % 100 < rate)

    def _strategy_stake(self) -> int:
        """Bring the strategy up to date with the rounds that it has cast, and ask it."""
        rounds, past, strategy = self._history.rounds, self._state, self.character.strategy
        if past.rounds and (
            past.rounds > len(rounds) or rounds[past.rounds - 1] is not past.latest
        ):
            past = self._state = _StrategyState()  # A round was undone.
        for ended in rounds[past.rounds :]:
            if ended.caster == self.name:
                gain = ended.gains[self.name] - ended.fee
                purse = ended.purses[self.name] - gain
                _, past.memory = ask(
                    strategy, purse, self._unit_after(past.rounds), past.gain, past.memory
                )
                past.gain = gain
            past.rounds, past.latest = past.rounds + 1, ended
        return peek(strategy, self._purse, self._unit, past.gain, past.memory)
