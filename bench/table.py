"""A whole table beside crapssim with as many players, and a fork of a long game."""

import sys
from functools import partial

import crapssim
from crapssim.strategy.single_bet import BetPassLine

from bench.measure import best_times, report
from hazard import Game, players
from hazard.analysis import simulate_table

ROUNDS, TRIALS, PURSE, STAKE = 200, 15, 10**6, 60
FLAT = players.following("flat", stake=STAKE)


def with_hazard(seats: int) -> None:
    """One stakes and all the others cover, through the whole library call."""
    simulate_table("english", [FLAT] * seats, purse=PURSE, rounds=ROUNDS, trials=TRIALS, seed=1)


def with_crapssim(seats: int) -> None:
    """Everyone on the pass line, for as many rounds at 557/165 throws each."""
    for seed in range(TRIALS):
        table = crapssim.Table(seed=seed)
        for _ in range(seats):
            table.add_player(bankroll=PURSE, strategy=BetPassLine(STAKE))
        table.run(max_rolls=ROUNDS * 557 // 165, verbose=False)


def forks(game: Game) -> None:
    """Fork a game, and play a round in each fork."""
    for seed in range(500):
        game.fork(seed=seed).run(dict.fromkeys(game.purses, FLAT), rounds=1)


def main() -> bool:
    met = True
    for seats in (2, 4, 6, 12):
        jobs = (partial(each, seats) for each in (with_hazard, with_crapssim))
        ours, theirs = (ROUNDS * TRIALS / seconds for seconds in best_times(*jobs, repeats=7))
        label = f"{seats} players, {ours:,.0f} rounds a second over crapssim's {theirs:,.0f}"
        met &= report(label, ours / theirs, at_least=2)
    games = [Game("english", {"Ann": PURSE, "Bob": PURSE}, seed=1) for _ in range(2)]
    for game, rounds in zip(games, (1000, 100_000), strict=True):
        game.run(dict.fromkeys(game.purses, FLAT), rounds=rounds)
    short, long = best_times(*(partial(forks, game) for game in games), repeats=5)
    label = f"A fork and a round after 100,000 rounds, over {short / 500e-6:.0f} µs after 1,000"
    return met & report(label, long / short, at_most=1.5)


if __name__ == "__main__":
    sys.exit(not main())
