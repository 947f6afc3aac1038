"""Playing evenings at a table, and counting what happened."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import cloudpickle

from hazard.analysis.chunking import packed
from hazard.analysis.simulator.plan import MOST_TRIALS, check_count
from hazard.core import events
from hazard.core.dice import Dice
from hazard.core.moves import check_amount
from hazard.core.rules import SEATS, Rules
from hazard.match.bot import InCharacter
from hazard.match.game import Game
from hazard.match.loading import ask
from hazard.match.players import Player
from hazard.records.amounts import ordinary_stake
from hazard.records.randomness import draw

MOST_ROUNDS = 100_000  # A trial's whole history is kept, for its players to see.
LONGEST_RUN = 12  # Longer ones are counted with it.
_NO_BET = frozenset((events.Thrown, events.MainCalled))  # Most events, and slow to match.

# The first three are counted at 0, the next four by seat, and the last three by wins running.
# "furthest" is the most that any seat was ever up or down.
_Figure = Literal[
    "trials",
    "rounds",
    "furthest",
    "result",
    "square",
    "ruined",
    "ahead",
    "stakes",
    "short",
    "cleaned",
]
Counts = Counter[tuple[_Figure, int]]


@dataclass(frozen=True, kw_only=True)
class TablePlan:
    """A table's arguments, validated. Called with some trials, it plays them."""

    rules: Rules
    dice: Dice
    players: tuple[Player, ...]
    labels: tuple[str, ...]
    purse: int
    rounds: int
    trials: int
    seed: int

    def __post_init__(self) -> None:
        check_amount(self.purse)
        check_count("the seats", len(self.players), 1 if self.rules.stakes == "bank" else 2, SEATS)
        check_count("a table's rounds", self.rounds, 1, MOST_ROUNDS)
        check_count("trials", self.trials, 1, MOST_TRIALS)
        # In a short evening, a seat that fails whenever it has the box might never get it.
        for each in (
            player.character for player in self.players if isinstance(player, InCharacter)
        ):
            ask(
                each.strategy, self.purse, each.unit or ordinary_stake(self.rules, self.purse), 0, 0
            )

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (self._packed,)

    def __call__(self, trials: range) -> Counts:
        """Play these trials. Every count is exact, so it does not matter how they are shared."""
        counts = Counts()
        seats = {f"Seat {at + 1}": player for at, player in enumerate(self.players)}
        for trial in trials:
            seed = draw(self.seed, f"table:{trial}") % 2**64
            purses = dict.fromkeys(seats, self.purse)
            game = Game(self.rules, purses, seed=seed, dice=self.dice, rebuy=False)
            happened = game.run(seats, rounds=self.rounds)
            _count_stakes(game, happened, counts)
            counts["furthest", 0] = max(counts["furthest", 0], _furthest(self.purse, game))
            _count_seats(game, seats, counts)
        counts["trials", 0] = len(trials)
        return counts

    @cached_property
    def _packed(self) -> bytes:
        code = [p.character.strategy if isinstance(p, InCharacter) else p for p in self.players]
        return packed(dict(vars(self)), code)


def combined(ours: Counts, theirs: Counts) -> Counts:
    """The counts of two sets of trials together."""
    both = ours.copy()
    both.update(theirs)
    both["furthest", 0] = max(ours["furthest", 0], theirs["furthest", 0])
    return both


def _unpickle(fields: bytes) -> TablePlan:
    return TablePlan(**cloudpickle.loads(fields))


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
                    counts["rounds", 0] += 1
                    wins = min(event.run, LONGEST_RUN)
    counts["cleaned", wins] += game.over and wins > 0
