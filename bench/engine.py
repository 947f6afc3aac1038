"""Rounds a second through `hazard.Game`, stake to settlement, beside crapssim's pass line."""

import sys

import crapssim
from crapssim.strategy.single_bet import BetPassLine

import hazard
from bench.measure import best_times, report
from hazard import moves

ROUNDS = 3000
PURSE = 10**6
SEED = 1


def play_hazard() -> None:
    """English rules with a main of 7, which is the pass line's own game."""
    game = hazard.Game("english", {"Ann": PURSE, "Bob": PURSE}, seed=SEED)
    for _ in range(ROUNDS):
        caster, fader = ("Ann", "Bob") if game.caster == "Ann" else ("Bob", "Ann")
        game.play(moves.Stake(caster, 10), moves.Cover(fader), moves.CallMain(caster, 7))
        while game.position.main is not None:
            game.play(moves.Throw(caster))


def play_crapssim(rolls: int) -> None:
    """One player on the pass line, through crapssim's own loop."""
    table = crapssim.Table(seed=SEED)
    table.add_player(bankroll=PURSE, strategy=BetPassLine(10))
    table.run(max_rolls=rolls, verbose=False)


def rolls_needed() -> int:
    """How many of crapssim's seeded rolls settle the same number of rounds."""
    table = crapssim.Table(seed=SEED)
    rolls, rounds = 0, 0
    while rounds < ROUNDS:
        crapssim.table.TableUpdate().run(table)
        rolls += 1
        rounds += table.point.number is None
    return rolls


def main() -> bool:
    rolls = rolls_needed()
    ours, theirs = best_times(play_hazard, lambda: play_crapssim(rolls), repeats=5)
    print(f"Rounds a second: Hazard {ROUNDS / ours:,.0f}, crapssim {ROUNDS / theirs:,.0f}")
    return report("Hazard's rate over crapssim's", theirs / ours, at_least=2)


if __name__ == "__main__":
    sys.exit(not main())
