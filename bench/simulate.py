"""The simulator beside crapssim's line bets, and beside a loop that only draws random numbers."""

import os
import subprocess
import sys
import sysconfig
import time
from functools import partial
from pathlib import Path
from typing import Any

import crapssim
import numba
from crapssim.strategy.odds import DontPassOddsMultiplier, PassLineOddsMultiplier
from crapssim.strategy.single_bet import BetDontPass, BetPassLine

from bench.measure import best_times, report
from hazard import Rules
from hazard.analysis import simulate
from hazard.analysis.simulator.draws import luck

# An evening of 200 throws is 59 rounds. The purse is deep, so that no evening ends early.
THROWS, ROUNDS, PURSE, STAKE = 200, 59, 10**6, 10
EVENINGS, CRAPSSIM_EVENINGS = 1_000_000, 40
PASS_LINE = Rules.named("english", mains=[7], box_fee=0)
OWN = f"{Path(__file__).parents[1] / 'examples/strategies.py'}:one_three_two_six"
HAZARD = Path(sysconfig.get_path("scripts")) / "hazard"
PEERS = {
    "the pass line": BetPassLine(STAKE),
    "the pass line with odds": BetPassLine(STAKE) + PassLineOddsMultiplier(2),
    "don't pass": BetDontPass(STAKE),
    "don't pass with odds": BetDontPass(STAKE) + DontPassOddsMultiplier(2),
}
# What is measured, crapssim's bet beside it, and the least ratio.
CASES: dict[str, tuple[dict[str, Any], str, int]] = {
    "Flat stakes": ({}, "the pass line", 7500),
    "Martingale": ({"strategy": "martingale"}, "the pass line", 5000),
    "Labouchère": ({"strategy": "labouchere"}, "the pass line", 2000),
    "A user's strategy": ({"strategy": OWN}, "the pass line", 5000),
    "Raises at the odds": ({"raise_by": 2}, "the pass line with odds", 5000),
    "A flat fader": ({"side": "fader"}, "don't pass", 15_000),
    "Laying the odds": ({"side": "fader", "raise_by": 2}, "don't pass with odds", 10_000),
}

compiled_luck = numba.njit(luck)


def only_draw(draws: int) -> int:
    """The ceiling: the simulator's own random numbers, and nothing else."""
    total = 0
    for number in range(draws):
        total ^= compiled_luck(1, number)
    return total


def with_crapssim(strategy: Any) -> None:
    """Evenings of one bet, through crapssim's own loop."""
    for seed in range(CRAPSSIM_EVENINGS):
        table = crapssim.Table(seed=seed)
        table.add_player(bankroll=PURSE, strategy=strategy)
        table.run(max_rolls=THROWS, verbose=False)


def with_hazard(threads: int = 1, evenings: int = EVENINGS, **options: Any) -> None:
    """The whole library call, statistics and exact figures included."""
    money: dict[str, Any] = {"purse": PURSE, "stake": STAKE, "rounds": ROUNDS, "trials": evenings}
    simulate(PASS_LINE, seed=1, threads=threads, **money, **options)


def rates() -> bool:
    """Rounds a second on one core, and the gain from two."""
    jobs = [partial(with_hazard, **options) for options, _, _ in CASES.values()]
    peers = [partial(with_crapssim, strategy) for strategy in PEERS.values()]
    ceiling, *times = best_times(partial(numba.njit(only_draw), 10**8), *peers, *jobs, repeats=4)
    rounds = CRAPSSIM_EVENINGS * THROWS * 165 / 557
    theirs = {bet: rounds / seconds for bet, seconds in zip(PEERS, times, strict=False)}
    for bet, rate in theirs.items():
        print(f"crapssim, {bet}: {rate:,.0f} rounds a second")
    print(f"The ceiling: {100 / ceiling:,.0f} million draws a second")
    met = True
    for (label, (_, bet, least)), seconds in zip(CASES.items(), times[len(PEERS) :], strict=True):
        rate = EVENINGS * ROUNDS / seconds
        label += f", {rate / 1e6:.0f} million rounds a second, over {bet}"
        met &= report(label, rate / theirs[bet], at_least=least)
    on_cores = (partial(with_hazard, threads, 5 * EVENINGS) for threads in (1, 2))
    one, two = best_times(*on_cores, repeats=3, clock=time.perf_counter)
    print(f"Two cores over one: {one / two:.2f}")
    return met


def command(trials: int) -> float:
    """Run `hazard simulate` for so many trials of 200 rounds, and give its peak memory in MB."""
    line = [str(HAZARD), "simulate", "--trials", str(trials), "--seed", "1"]
    process = subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, line)
    return usage.ru_maxrss * 1024 / 1e6


def commands() -> bool:
    """Whole commands, with the kernel cached."""
    sizes = (partial(command, trials) for trials in (1000, 10**6))
    small, million = best_times(*sizes, repeats=4, clock=time.perf_counter)
    print(f"Seconds for a million trials: {million:.2f}")
    met = report("Seconds for a thousand trials", small, at_most=2)
    return met & report("Peak MB for 10^8 trials", command(10**8), at_most=400)


if __name__ == "__main__":
    # Commands first: a child's peak memory starts from that of the process that forked it.
    sys.exit(not commands() & rates())
