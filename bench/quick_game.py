"""How the quick game plays for four kinds of prompt player, on a simulated clock."""

import statistics
import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from math import inf

from bench.measure import report
from hazard.core.moves import Throw
from hazard.core.names import YOU
from hazard.live.game import LiveGame
from hazard.live.planning import plan
from hazard.match.new_game import quick_game
from hazard.match.parsing import parse_action
from hazard.match.reckoning import reckon
from hazard.rooms.limits import PACE

GAMES = 500
THINKING = 1.5

Habit = Callable[[LiveGame, str], str]


def advised(live: LiveGame, advice: str) -> str:
    """Press Enter."""
    return advice


def all_in(live: LiveGame, advice: str) -> str:
    """Bet the most, whenever there is a bet to make."""
    bets = [each for each in live.legal(YOU) if each.greatest]
    return bets[0].words(bets[0].greatest) if bets else advice


def sitter(live: LiveGame, advice: str) -> str:
    """Go all in until ahead of everyone, and then pass, sit out, or else bet the least."""
    worth = live.table.ledger.worth
    if worth(YOU) <= max(map(worth, live.match.bots)):
        return all_in(live, advice)
    return next((each.move for each in live.legal(YOU) if each.move in ("pass", "out")), advice)


def nervy(live: LiveGame, advice: str) -> str:
    """Bet the least for twelve rounds, and then the most whenever behind."""
    return sitter(live, advice) if len(live.history.rounds) >= 12 else advice


@dataclass
class Sitting:
    """One game, played to its end with no skipping. Each of the `waits` came before a move."""

    seed: int
    habit: Habit
    now: float = 0
    waits: list[float] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.live = live = LiveGame(
            quick_game(self.seed), replace(PACE, betting=inf), lambda: self.now
        )
        shown_at = acted_at = 0.0
        while not live.match.finished:
            if advice := live.advice(YOU):
                self.waits.append(max(self.now, shown_at) - acted_at)
                self.now = acted_at = max(self.now, shown_at) + THINKING
                change = plan(live, parse_action(YOU, self.habit(live, advice.words)))
            elif due := live.due():
                self.now = max(self.now, due.at)
                change = plan(live, due.action)
            else:
                raise RuntimeError(f"game {self.seed} is stuck")
            live.commit(change)
            if any(isinstance(step.move, Throw) for step in change.steps):
                shown_at = live.clocks.quiet_until  # The page has shown the dice landing by then.


def describe(habit: Habit, games: int) -> list[Sitting]:
    """Play so many games, and say how they went."""
    played = [Sitting(seed, habit) for seed in range(games)]
    won = statistics.mean(YOU in reckon(s.live.history, s.live.match.setup).winners for s in played)
    broke = statistics.mean(not s.live.table.ledger.worth(YOU) for s in played)
    moves = statistics.median(len(each.waits) for each in played)
    minutes = statistics.median(each.now / 60 for each in played)
    print(
        f"{habit.__name__}: wins {won:.0%}, goes broke in {broke:.0%};"
        f" a median of {moves:.0f} moves in {minutes:.1f} minutes"
    )
    return played


def main(games: int = GAMES) -> bool:
    """Run the benchmark."""
    played, *_ = [describe(habit, games) for habit in (advised, sitter, all_in, nervy)]
    minutes = statistics.median(each.now / 60 for each in played)
    wait = statistics.quantiles([wait for each in played for wait in each.waits], n=20)[-1]
    return (
        report("Median minutes", minutes, at_least=2, at_most=3)
        & report("Median moves", statistics.median(len(s.waits) for s in played), at_most=50)
        & report("Seconds that 95% of waits are under", wait, at_most=10)
    )


if __name__ == "__main__":
    sys.exit(not main())
