"""A bot's decisions. Each follows from the history and the seed, so a resumed game plays alike."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from math import ceil
from typing import Any, NamedTuple

from hazard.core import moves
from hazard.core.dice import FAIR
from hazard.core.engine import allows
from hazard.core.events import RoundEnded
from hazard.core.odds import price, true_odds
from hazard.core.payouts import whole_lots
from hazard.core.raises import open_lots, raise_terms
from hazard.core.round import throwing_from
from hazard.core.rules import LARGEST_AMOUNT
from hazard.core.stakes import uncovered
from hazard.core.table import SideBet, Table
from hazard.exact.bet_values import best_main, offer_value, raise_edge
from hazard.match.actions import Act, Answer
from hazard.match.characters import CHARACTERS, OWN, Character, follower_of, own_name
from hazard.match.legal_moves import coverable
from hazard.match.loading import ask, copy_of, name_of, peek
from hazard.match.match import Match
from hazard.match.pots import is_in_or_out, pays_evens
from hazard.match.strategies import STRATEGIES
from hazard.match.turns import undecided
from hazard.records.randomness import draw

# The same few bets recur, and finding one costs less than checking it again.
_stake, _cover = lru_cache(1024)(moves.Stake), lru_cache(1024)(moves.Cover)
_call_main = lru_cache(256)(moves.CallMain)


class _StrategyState(NamedTuple):
    """A strategy's state after so many rounds of the game."""

    rounds: int = 0
    latest: RoundEnded | None = None
    gain: int = 0
    memory: Any = 0


class InCharacter:
    """A character as a player. What it remembers is kept by each game, so it can sit anywhere."""

    def __init__(self, character: Character) -> None:
        self.character = character
        self.__name__ = character.name.removeprefix(OWN)

    def __call__(self, game: Any, name: str) -> Act | None:
        """Its move in a `Game`."""
        match: Match = game.match
        return Bot(match, self.character, match.table.seated(name)).move(undecided(match))

    def __repr__(self) -> str:
        return f"<a player who {self.character.manner}>"


IN_CHARACTER = {name: InCharacter(each) for name, each in CHARACTERS.items()}
FOLLOWERS = {own_name(each): InCharacter(follower_of(each)) for each in STRATEGIES.values()}


def kind_of(player: object) -> str:
    """The character under which a record notes a player."""
    return player.character.name if isinstance(player, InCharacter) else own_name(player)


def manner_of(player: object) -> str:
    """How a player plays, in a phrase."""
    if isinstance(player, InCharacter):
        return player.character.manner
    return f"plays as {name_of(player)} says"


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

    def __init__(self, match: Match, character: Character, name: str) -> None:
        self.name = name
        self.character = character
        self.throw = moves.Throw(name)
        self._match = match
        self._history = match.history
        self.volunteers = bool(character.raises or character.offers or character.calls_dice)

    def move(self, answering: Collection[str]) -> Act | None:
        """Its one move, when these faders have yet to answer the caster's bet."""
        table = self._history.table
        if not table.ledger.purses[self.name] and (purchase := self.buy()):
            return purchase
        if table.caster == self.name:
            return (self.volunteers and self.raise_stake()) or self.cast()
        if self.name in answering and (bet := self._answer(table, answering)):
            return bet
        if table.betting_open and self.name in table.bets.covers and not self._is_fair(table):
            return moves.Withdraw(self.name)
        if table.side_bets.until_throw and (take := self.take(table.side_bets.in_order())):
            return take
        if table.betting_open:
            return None
        return self.raise_stake() or self.offer() or self.call_dice()

    def cast(self) -> moves.Move | None:
        """Its next move with the box, once the faders have had their say."""
        table, name = self._history.table, self.name
        if table.betting_open and name not in table.bets.stakes:
            return self.stake() or moves.Pass(name)
        if table.betting_open and not self._is_fair(table):
            return moves.Pass(name)
        move, mains = plain_cast(table), table.rules.mains
        if self.character.fancies_mains and isinstance(move, moves.CallMain):
            return moves.CallMain(name, mains[self._draw("main") % len(mains)])
        return move

    @property
    def cover_limit(self) -> int:
        """The most that it would add to what it has on the table."""
        if self.character.unbounded or self._match.setup.always_in:
            return min(self._purse, LARGEST_AMOUNT)
        laid = self._history.table.ledger.laid[self.name]
        appetite = min(self.character.largest_cover * self._unit, LARGEST_AMOUNT)
        return max(0, min(self._purse, appetite - laid))

    def buy(self) -> moves.Buy | None:
        """More chips when it has none, so that the game goes on."""
        may_buy = self._match.setup.rebuy and not self.character.unbounded
        broke = may_buy and not self._history.table.ledger.worth(self.name)
        return moves.Buy(self.name, self._match.buy_in(self.name)) if broke else None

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
        has_one = any(bet.offer.player == self.name for bet in table.side_bets.in_order())
        if has_one or self._match.setup.is_guided:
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

    def take(self, bets: Iterable[SideBet]) -> moves.Take | None:
        """The first offer that it can afford, and that is good enough for its character."""
        table, margin = self._history.table, self.character.margin
        for bet in bets:
            move = moves.Take(self.name, bet.number)
            may = (
                bet.taker is None and bet.offer.against <= self.cover_limit and allows(table, move)
            )
            if may and offer_value(table, bet.number, bet.offer).edge >= margin:
                return move
        return None

    def call_dice(self) -> moves.CallDice | None:
        """Once in a while, a call against another's first throw for the chance."""
        table, rate = self._history.table, self.character.calls_dice
        if not rate or table.caster == self.name or table.position.chance is not None:
            return None
        if self._match.setup.dice == "real" or self._draw("dice") % 100 >= rate:
            return None
        move = moves.CallDice(self.name)
        unused = table.calls_left(self.name) == table.rules.dice_calls
        return move if unused and allows(table, move) else None

    def _answer(self, table: Table, answering: Collection[str]) -> Act | None:
        """Its share of the stake or of a fair raise, not knowing what the others will do."""
        if (stakes := table.rules.stakes) == "bank":
            return self.stake()
        if not table.betting_open:
            if raise_edge(table.rules, table.position) > 0:
                return None
            lot = price(table.rules, table.position).against
            share = -(-open_lots(table) // len(answering)) * lot
            amount = whole_lots(min(share, self.cover_limit), lot)
        elif stakes == "pot":
            return self._join_pot(table, len(answering) + len(self._match.turn.in_pot))
        else:
            wanted, purses = uncovered(table), table.ledger.purses
            others = sum(map(purses.__getitem__, answering)) - purses[self.name]
            amount = min(max(-(-wanted // len(answering)), wanted - others), self.cover_limit)
        return _cover(self.name, amount) if amount else None

    def _join_pot(self, table: Table, sharing: int) -> Answer | None:
        """In, unless someone would take an even split of the pot for less than a share."""
        share, covers = uncovered(table) // sharing, table.bets.covers
        is_lopsided = is_in_or_out(table.rules) and min(covers.values(), default=share) < share - 1
        if is_lopsided or not (uncovered(table) and self.cover_limit):
            return None
        return Answer(self.name, is_in=True, most=self.cover_limit)

    def _is_fair(self, table: Table) -> bool:
        return table.rules.stakes != "pot" or pays_evens(table, self.name)

    @property
    def _unit(self) -> int:
        return self.character.unit or self._match.unit(self.name)

    @property
    def _purse(self) -> int:
        return self._history.table.ledger.purses[self.name]

    def _draw(self, decision: str) -> int:
        return draw(self._match.whims, f"{self.name}:{len(self._history.rounds)}:{decision}")

    def _acts_on(self, habit: str, rate: int) -> bool:
        """Whether the chance was just set, and this round's draw falls within the habit's rate."""
        if not rate or self._history.table.position.chance is None:
            return False
        thrown = self._history.last_throw
        return bool(thrown and not thrown.position.chance and self._draw(habit) % 100 < rate)

    def _strategy_stake(self) -> int:
        """Bring the strategy up to date with the rounds that it has cast, and ask it."""
        rounds, strategy = self._history.rounds, self.character.strategy
        seat = self.character, self.name
        played, latest, gain, memory = self._match.memories.get(seat) or _StrategyState()
        if played and (played > len(rounds) or rounds[played - 1] is not latest):
            played, latest, gain, memory = _StrategyState()  # A round was undone.
        memory = copy_of(memory)  # Forks share it, and a strategy may change it in place.
        for latest in rounds[played:]:
            if latest.caster == self.name:
                won = latest.gains[self.name] - latest.fee
                purse = latest.purses[self.name] - won
                unit = self.character.unit or self._match.unit(self.name, played)
                _, memory = ask(strategy, purse, unit, gain, memory)
                gain = won
            played += 1
        self._match.memories[seat] = _StrategyState(played, latest, gain, memory)
        return peek(strategy, self._purse, self._unit, gain, memory)
