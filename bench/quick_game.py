"""How the quick game plays for a prompt player who takes the advice, on a simulated clock."""

import statistics
import sys
from dataclasses import dataclass, field, replace
from math import inf

from bench.measure import report
from hazard.core.moves import Throw
from hazard.core.names import YOU
from hazard.live.game import LiveGame
from hazard.live.planning import plan
from hazard.match.new_game import QUICK_SETUP, quick_game
from hazard.match.parsing import parse_action
from hazard.match.reckoning import reckon
from hazard.rooms.limits import PACE

GAMES = 500
THINKING = 1.0


@dataclass
class Evening:
    """One game, played out."""

    now: float = 0
    waits: list[float] = field(default_factory=list)

    def play(self, seed: int) -> LiveGame:
        """Play to the end, never skipping."""
        history = quick_game(seed)
        live = LiveGame(history, replace(PACE, betting=inf), lambda: self.now)
        shown_at = acted_at = 0.0
        while not live.match.finished:
            if advice := live.advice(YOU):
                self.waits.append(max(self.now, shown_at) - acted_at)
                self.now = acted_at = max(self.now, shown_at) + THINKING
                change = plan(live, parse_action(YOU, advice.words))
            elif due := live.due():
                self.now = max(self.now, due.at)
                change = plan(live, due.action)
            else:
                raise RuntimeError(f"game {seed} is stuck")
            live.commit(change)
            if any(isinstance(step.move, Throw) for step in change.steps):
                shown_at = live.clocks.quiet_until  # The page has shown the dice landing by then.
        return live


def main(games: int = GAMES) -> bool:
    """Run the benchmark."""
    evenings = [Evening() for _ in range(games)]
    played = [evening.play(seed) for seed, evening in enumerate(evenings)]
    minutes = [evening.now / 60 for evening in evenings]
    worth = [[live.table.ledger.worth(name) for name in (YOU, *live.match.bots)] for live in played]
    shares = {
        "last 3 to 6 minutes": [3 <= length <= 6 for length in minutes],
        "reach the target": [max(purses) >= (QUICK_SETUP.target or 0) for purses in worth],
        "knock out a bot": [0 in purses[1:] for purses in worth],
        "knock out the player": [not purses[0] for purses in worth],
        "are won by the player": [YOU in reckon(g.history, g.match.setup).winners for g in played],
    }
    print(", ".join(f"{statistics.mean(each):.0%} {what}" for what, each in shares.items()))
    first, *_, last = statistics.quantiles(minutes, n=10)
    print(f"Four games in five last from {first:.1f} to {last:.1f} minutes.")
    rate = sum(len(live.history.rounds) for live in played) / sum(minutes)
    wait = statistics.quantiles([wait for each in evenings for wait in each.waits], n=20)[-1]
    return (
        report("Median minutes", statistics.median(minutes), at_least=3, at_most=6)
        & report("Rounds a minute", rate, at_least=8)
        & report("Seconds that 95% of waits are under", wait, at_most=10)
    )


if __name__ == "__main__":
    sys.exit(not main())
