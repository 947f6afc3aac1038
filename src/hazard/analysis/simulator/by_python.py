"""The kernel's trial in plain Python, for a strategy that cannot be compiled."""

from collections.abc import Callable, Iterator
from typing import Any

from hazard.analysis.simulator.draws import drawn, tabulate
from hazard.analysis.simulator.money import is_won, plays_on, raise_gain, settled, stake_made
from hazard.analysis.simulator.plan import Plan, Terms, TrialResult, check_size
from hazard.match.loading import ask

# Whether the round is won, then a row of `Draws.prices`.
Ending = tuple[int, ...]
# Given the purse, the stake and the wins running, it gives what `round_result` does.
PlayRound = Callable[[int, int, int], tuple[int, int, int]]


def endings(plan: Plan) -> list[Ending]:
    """Whether each outcome wins, and its raise's price, in the order of the table of draws."""
    ends, draws = tabulate(plan)
    rows = zip(ends, draws.prices.tolist(), strict=True)
    return [(is_won(plan.terms, end.reason.won), *row) for end, row in rows]


def round_result(
    terms: Terms, ending: Ending, purse: int, stake: int, wins: int
) -> tuple[int, int, int]:
    """The gain, the fee and the wins running, after a round that ends so."""
    won, (may_raise, lot, against, on, cut) = bool(ending[0]), ending[1:]
    wanted = stake * terms.raise_by * may_raise
    from_raise = wanted and raise_gain(wanted, purse - stake, won, lot, against, on, cut)
    return settled(terms, stake, from_raise, won, wins)


def python_trials(plan: Plan, trials: range) -> list[TrialResult]:
    """These trials, on the very rounds that the kernel would draw."""
    terms, ends = plan.terms, endings(plan)

    def on(luck: Iterator[int]) -> TrialResult:
        return play_trial(plan, lambda *before: round_result(terms, ends[next(luck)], *before))

    return [on(drawn(plan, trial)) for trial in trials]


def play_trial(plan: Plan, play_round: PlayRound) -> TrialResult:
    """Ask the strategy and play a round, until the trial ends."""
    terms = plan.terms
    purse = peak = terms.purse
    gain = wins = drawdown = staked = rounds = fees = 0
    memory: Any = 0
    while rounds < terms.rounds and plays_on(terms, purse):
        asked, memory = ask(plan.strategy, purse, terms.unit, gain, memory)
        if not (stake := stake_made(terms, asked, purse, wins)):
            break
        gain, fee, wins = play_round(purse, stake, wins)
        purse, staked, rounds, fees = purse + gain, staked + stake, rounds + 1, fees + fee
        peak = max(peak, purse)
        drawdown = max(drawdown, peak - purse)
        check_size(purse, staked, fees)
    return TrialResult(purse, drawdown, staked, rounds, fees)
