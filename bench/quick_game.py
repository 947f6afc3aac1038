"""How the quick game plays for a prompt player who takes the advice, on a simulated clock."""

import statistics
import sys
from dataclasses import dataclass, field, replace
from math import inf

from bench.measure import report
from hazard.core.moves import Throw
from hazard.core.names import YOU
from hazard.live.actions import parse_action
from hazard.live.advice import advise
from hazard.live.game import LiveGame
from hazard.live.new_game import open_game
from hazard.live.quick_game import QUICK_BOTS, QUICK_RULES, QUICK_SETUP
from hazard.live.reckoning import reckon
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
        history = open_game(QUICK_RULES, replace(QUICK_SETUP, seed=seed), [YOU], QUICK_BOTS)
        live = LiveGame(history, replace(PACE, betting=inf), lambda: self.now)
        shown_at = acted_at = 0.0
        while not live.finished:
            if advice := advise(live, YOU):
                self.waits.append(max(self.now, shown_at) - acted_at)
                self.now = acted_at = max(self.now, shown_at) + THINKING
                change = live.plan(parse_action(YOU, advice.words))
            elif due := live.due():
                self.now = max(self.now, due.at)
                change = live.plan_own(due.action)
            else:
                raise RuntimeError(f"game {seed} is stuck")
            live.commit(change)
            if any(isinstance(step.move, Throw) for step in change.steps):
                shown_at = live.flow.quiet_until  # The page has shown the dice landing by then.
        return live


def main(games: int = GAMES) -> bool:
    """Run the benchmark."""
    evenings = [Evening() for _ in range(games)]
    played = [evening.play(seed) for seed, evening in enumerate(evenings)]
    minutes = [evening.now / 60 for evening in evenings]
    worth = [[live.table.ledger.worth(name) for name in (YOU, *live.bots)] for live in played]
    shares = {
        "last 3 to 6 minutes": [3 <= length <= 6 for length in minutes],
        "reach the target": [max(purses) >= (QUICK_SETUP.target or 0) for purses in worth],
        "knock out a bot": [0 in purses[1:] for purses in worth],
        "knock out the player": [not purses[0] for purses in worth],
        "are won by the player": [YOU in reckon(g.history, g.setup).winners for g in played],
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
