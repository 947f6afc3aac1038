from dataclasses import replace

from hazard import Rules, load_dice
from hazard.analysis.simulator.chunks import play
from hazard.analysis.simulator.plan import Plan, TrialResult
from hazard.match.loading import load_strategy


def plan_of(strategy="flat", rules=None, dice="fair", **terms):
    terms = {"purse": 100, "stake": 10, "rounds": 40, "trials": 20, "seed": 1} | terms
    terms = {"name": "", "method": "compiled"} | terms
    rules = rules or Rules()
    return Plan(rules=rules, dice=load_dice(dice), strategy=load_strategy(strategy), **terms)


def trials_of(plan, method="compiled"):
    columns, _ = play(replace(plan, method=method), range(plan.trials))
    return [TrialResult(*column) for column in columns.T.tolist()]


def agrees(estimate, exact):
    """Within twice the 95% interval, which an honest estimate misses once in 10,000."""
    return abs(estimate.value - exact) <= estimate.high - estimate.low + 1e-9
