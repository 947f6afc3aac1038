"""How often the intervals cover the truth. As a module, it prints the table in the docs."""

from dataclasses import replace

from hazard import Rules
from hazard.analysis.simulator.chunks import add_up
from hazard.analysis.simulator.estimates import estimates
from hazard.analysis.simulator.exact_values import exact_values
from hazard.analysis.simulator.totals import Totals
from hazard.match.strategies import STRATEGIES
from tests.analysis.simulator.helpers import plan_of

DEEP_PURSE = {"rules": Rules(box_fee=0), "purse": 10**6, "stake": 1, "rounds": 20}
ORDINARY = {"purse": 2000, "stake": 60, "rounds": 200}


def plan_for(strategy, terms):
    return plan_of(strategy, goal=2 * terms["purse"] if strategy == "bold" else None, **terms)


def coverage(plan, runs):
    """How many of these runs cover each figure: as printed, and with no exact variances.

    The truth is the exact figure or, failing that, the estimate from all the runs together.
    """
    exact = exact_values(plan, pure=True)
    truth = {
        name: each.value if each.exact is None else each.exact
        for name, each in estimates(plan, sum(runs, Totals()), exact).items()
    }

    def covered(known):
        found = [estimates(plan, totals, known) for totals in runs]
        return {
            name: sum(each[name].low - 1e-9 <= value <= each[name].high + 1e-9 for each in found)
            for name, value in truth.items()
        }

    return covered(exact), covered({})


def main():
    for strategy in STRATEGIES:
        least = []
        for terms in (DEEP_PURSE, ORDINARY):
            plan = plan_for(strategy, terms)
            runs = [add_up(replace(plan, seed=seed), range(100_000)) for seed in range(1, 101)]
            least += [min(counts.values()) for counts in coverage(plan, runs)]
        print(strategy, *least, sep="\t", flush=True)


if __name__ == "__main__":
    main()
