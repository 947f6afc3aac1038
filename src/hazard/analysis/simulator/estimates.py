"""A simulation's figures, each with its interval, from the totals of its trials."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf

from hazard.analysis.simulator.exact_values import Exact
from hazard.analysis.simulator.intervals import Range, Sample, share_interval
from hazard.analysis.simulator.plan import Plan
from hazard.analysis.simulator.ranges import ranges
from hazard.analysis.simulator.totals import DRAWDOWN, FEES, RESULT, ROUNDS, STAKED, Totals


@dataclass(frozen=True, slots=True)
class Estimate:
    """A figure with its 95% confidence interval, and its `exact` value where that is known."""

    value: float
    low: float
    high: float
    exact: float | None


def estimates(plan: Plan, totals: Totals, exact: Mapping[str, Exact]) -> dict[str, Estimate]:
    """Every figure by name, from one trial or more."""
    trials, unseen, staked = totals.trials, ranges(plan, totals), totals.sums[STAKED]

    def interval(name: str, sample: Sample, within: Range) -> tuple[float, float]:
        variance = exact[name].variance if name in exact else None
        return sample.given_range(within) if variance is None else sample.given_variance(variance)

    def share(hits: int) -> tuple[float, float, float]:
        return hits / trials, *share_interval(hits, trials)

    def mean(name: str, row: int) -> tuple[float, float, float]:
        sample = Sample.of(trials, totals.sums[row], totals.squares[row])
        return sample.mean, *interval(name, sample, unseen[row])

    def over_stakes(name: str, row: int, by_staked: int, sign: int) -> tuple[float, float, float]:
        """A ratio's error is the mean of `total - ratio * stakes`, over the mean of the stakes."""
        if not staked:
            return 0.0, 0.0, 0.0
        total = totals.sums[row]
        ratio = sign * total / staked
        squares = (
            totals.squares[row] * staked**2
            - 2 * total * staked * by_staked
            + total**2 * totals.squares[STAKED]
        )
        corners = [sign * own - ratio * stakes for own in unseen[row] for stakes in unseen.staked]
        errors = Sample.of(trials, 0, squares, scale=staked)
        low, high = interval(name, errors, Range(min(corners), max(corners)))
        return ratio, ratio + low * trials / staked, ratio + high * trials / staked

    found = {
        "ruin": share(totals.ruined),
        "goal": share(totals.reached),
        "stop_loss": share(totals.stopped),
        "result": mean("result", RESULT),
        "edge": over_stakes("edge", RESULT, totals.result_by_staked, 1),
        "fee_share": over_stakes("fee_share", FEES, totals.fees_by_staked, -1),
        "drawdown": mean("drawdown", DRAWDOWN),
        "rounds": mean("rounds", ROUNDS),
    }
    possible = {
        "result": (-plan.purse, inf),
        "edge": (-1 - plan.raise_by, inf if plan.raise_by else 1),
        "fee_share": (-inf, 0),
        "drawdown": (0, inf),
        "rounds": (0, plan.rounds),
    }
    figures = {}
    for name, (value, low, high) in found.items():
        least, most = map(float, possible.get(name, (0, 1)))
        known = exact[name].value if name in exact else None
        figures[name] = Estimate(value, max(low, least), min(high, most), known)
    return figures
