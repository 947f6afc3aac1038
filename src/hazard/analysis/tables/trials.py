"""Playing evenings at a table, and counting what happened."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from hazard.analysis.runner.plan import BasePlan, Method, check_count
from hazard.core import events
from hazard.core.rules import SEATS
from hazard.match.bot import InCharacter
from hazard.match.game import Game
from hazard.match.players import Player
from hazard.match.strategies import Strategy
from hazard.records.amounts import ordinary_stake
from hazard.records.randomness import draw

USUAL_TABLE_TRIALS = 1000
MOST_ROUNDS = 100_000  # A trial's whole history is kept, for its players to see.
LONGEST_RUN = 12  # Longer ones are counted with it.
_NO_BET = frozenset((events.Thrown, events.MainCalled))  # Most events, and slow to match.

_BySeat = Literal["result", "square", "ruined", "ahead"]
_ByWinsRunning = Literal["stakes", "short", "cleaned"]
Counts = Counter[tuple[_BySeat | _ByWinsRunning, int]]


@dataclass(frozen=True, kw_only=True, eq=False)
class TablePlan(BasePlan):
    """A table's trials. Each of the `seats` is a label and a player."""

    name: str = "The table"
    method: Method = "engine"
    seats: tuple[tuple[str, Player], ...]

    def __post_init__(self) -> None:
        super().__post_init__()
        check_count("the seats", len(self.seats), 1 if self.rules.stakes == "bank" else 2, SEATS)
        check_count("a table's rounds", self.rounds, 1, MOST_ROUNDS)

    def functions(self) -> list[Any]:
        """Each seat's strategy, or else its player."""
        return [p.character.strategy if isinstance(p, InCharacter) else p for _, p in self.seats]

    def units(self) -> list[tuple[Strategy, int]]:
        """The strategy of each seat that has one, and its unit."""
        usual, limit = ordinary_stake(self.rules, self.purse), self.rules.table_limit
        characters = (p.character for _, p in self.seats if isinstance(p, InCharacter))
        return [(each.strategy, min(each.unit or usual, limit)) for each in characters]


@dataclass(frozen=True, slots=True)
class TableTotals:
    """`furthest` is the most that any seat was ever up or down."""

    trials: int = 0
    rounds_played: int = 0
    furthest: int = 0
    counts: Counts = field(default_factory=Counts)

    def __add__(self, other: "TableTotals") -> "TableTotals":
        counts = self.counts.copy()
        counts.update(other.counts)  # Unlike +, this keeps a loss.
        rounds = self.rounds_played + other.rounds_played
        furthest = max(self.furthest, other.furthest)
        return TableTotals(self.trials + other.trials, rounds, furthest, counts)


def play_evenings(plan: TablePlan, trials: range) -> TableTotals:
    """Play these trials, and add them up."""
    counts, rounds, furthest = Counts(), 0, 0
    seats = {f"Seat {at}": player for at, (_, player) in enumerate(plan.seats, 1)}
    for trial in trials:
        seed, purses = draw(plan.seed, f"table:{trial}") % 2**64, dict.fromkeys(seats, plan.purse)
        game = Game(plan.rules, purses, seed=seed, dice=plan.dice, rebuy=False)
        _count_stakes(game, game.run(seats, rounds=plan.rounds), counts)
        _count_seats(game, seats, counts)
        rounds, furthest = rounds + len(game.rounds), max(furthest, _furthest(plan.purse, game))
    return TableTotals(len(trials), rounds, furthest, counts)


def _furthest(start: int, game: Game) -> int:
    purses = [purse for end in game.rounds for purse in end.purses.values()] or [start]
    return max(max(purses) - start, start - min(purses))


def _count_seats(game: Game, seats: Iterable[str], counts: Counts) -> None:
    history = game.match.history
    for at, name in enumerate(seats):
        is_seated = name in game.purses
        net = history.net(name) if is_seated else history.accounts.earlier_net(name) or 0
        counts["result", at] += net
        counts["square", at] += net**2
        counts["ahead", at] += net > 0
        counts["ruined", at] += is_seated and not history.table.ledger.worth(name)


def _count_stakes(game: Game, happened: list[events.Event], counts: Counts) -> None:
    """Count each stake that was played or given up, by the caster's wins running when he set it."""
    wins = staked = covered = 0
    caster, has_bank = "Seat 1", game.rules.stakes == "bank"
    for event in (each for each in happened if type(each) not in _NO_BET):
        match event:
            case events.Covered() if event.of == "stake":
                covered += event.amount
            case events.Staked() if event.player == caster:
                staked += event.amount
            case events.Returned(player, amount, "withdrawn") if player == caster:
                staked -= amount
            case events.Returned(_, amount, "withdrawn"):
                covered -= amount
            case events.RoundEnded() | events.BoxPassed():
                counts["stakes", wins] += staked > 0
                counts["short", wins] += covered < staked and not has_bank
                wins = staked = covered = 0
                if isinstance(event, events.BoxPassed):
                    caster = event.to or ""
                else:
                    wins = min(event.run, LONGEST_RUN)
    counts["cleaned", wins] += game.over and wins > 0
