"""A bot's decisions. Each follows from the history and the seed, so a resumed game plays alike."""

from dataclasses import dataclass
from math import ceil

from hazard.bots.characters import Character
from hazard.bots.loading import ask, peek
from hazard.core import moves
from hazard.core.dice import FAIR
from hazard.core.engine import allows
from hazard.core.events import RoundEnded
from hazard.core.odds import price, true_odds
from hazard.core.payouts import whole_lots
from hazard.core.raises import open_lots, raise_terms
from hazard.core.rules import LARGEST_AMOUNT
from hazard.core.stakes import uncovered
from hazard.core.table import Table
from hazard.exact.bet_values import best_main, offer_value, raise_edge
from hazard.play.history import History
from hazard.play.legal import coverable, stake_in_round, usual_purse
from hazard.play.randomness import draw
from hazard.play.setup import Setup


@dataclass(slots=True)
class _StrategyState:
    """A strategy's state after so many rounds of the game."""

    rounds: int = 0
    latest: RoundEnded | None = None
    gain: int = 0
    memory: int = 0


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

    @property
    def cover_limit(self) -> int:
        """The most that it would add to what it has on the table."""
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
        return (
            moves.Stake(self.name, coverable(table, min(max(wanted, 1), limit))) if limit else None
        )

    def main(self) -> moves.CallMain:
        """The best main, or a random one if its character `fancies_mains`."""
        rules = self._history.rules
        fancy = rules.mains[self._draw("main") % len(rules.mains)]
        return moves.CallMain(
            self.name, fancy if self.character.fancies_mains else best_main(rules)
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
        table = self._history.table
        rules, stake = table.rules, table.bets.stakes.get(self.name, 0)
        if not stake or self.name in table.bets.raises or not self._acts_on("raises"):
            return None
        if rules.stakes != "bank" and raise_edge(rules, table.position) < 0:
            return None
        lot, *_ = raise_terms(rules, table.position)
        move = moves.Raise(self.name, max(lot, whole_lots(min(stake, self._unit), lot)))
        return move if allows(table, move) else None

    def offer(self) -> moves.Offer | None:
        """Now and then, a side bet on a new chance, at true odds or a shade better for itself."""
        table = self._history.table
        if len(table.faders) < 2 or not self._acts_on("offers"):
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
        table, move = self._history.table, moves.CallDice(self.name)
        captious = self._draw("dice") % 100 < self.character.calls_dice
        if not captious or table.caster == self.name or table.position.chance is not None:
            return None
        unused = table.calls_left(self.name) == table.rules.dice_calls
        return move if unused and allows(table, move) else None

    @property
    def _unit(self) -> int:
        return self._unit_after(len(self._history.rounds))

    def _unit_after(self, rounds: int) -> int:
        return stake_in_round(self._history.rules, self._setup, self._buy_in, rounds)

    @property
    def _purse(self) -> int:
        return self._history.table.ledger.purses[self.name]

    def _draw(self, decision: str) -> int:
        return draw(self._seed, self.name, len(self._history.rounds), decision)

    def _acts_on(self, habit: str) -> bool:
        """Whether the chance was just set, and this round's draw falls within the habit's rate."""
        thrown = self._history.last_throw
        if self._history.table.position.chance is None or not thrown or thrown.position.chance:
            return False
        return bool(self._draw(habit) % 100 < getattr(self.character, habit))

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
