"""How far a strategy can be trusted, as its first trials show before a run."""

from dataclasses import replace

import numpy as np

from hazard.analysis.simulator.by_python import python_trials
from hazard.analysis.simulator.chunks import kernel_of, play
from hazard.analysis.simulator.plan import Plan
from hazard.core.errors import StrategyError
from hazard.match.loading import ask, name_of
from hazard.match.strategies import STRATEGIES

_ROUNDS_CHECKED = 4_000
_LONGEST_TRIAL_CHECKED = 500


def why_uncompiled(plan: Plan) -> str | None:
    """Why the strategy cannot run in the kernel, if it cannot."""
    from hazard.analysis.simulator.refusals import UncompilableError  # Numba is slow to load.

    is_theirs = plan.strategy not in STRATEGIES.values()
    # A strategy that cannot answer even once need not be compiled to find that out.
    ask(plan.strategy, plan.purse, plan.stake, 0, 0)
    try:
        if is_theirs or plan.method == "compiled":
            kernel_of(plan)
    except UncompilableError as why:
        return str(why)
    if is_theirs:
        sample, trials = _first_trials(plan)
        # Python goes first, since Ctrl-C can stop it in a strategy that never answers.
        if not np.array_equal(python_trials(sample, trials), play(sample, trials)[0].T):
            return "compiled, it gives different stakes"
    return None


def require_purity(plan: Plan) -> None:
    """Refuse a strategy whose first trials end otherwise when played again, in reverse order."""
    sample, trials = _first_trials(plan)
    if python_trials(sample, trials) != python_trials(sample, trials[::-1])[::-1]:
        raise StrategyError(
            "bad-strategy",
            f"your strategy {name_of(plan.strategy)} staked differently when the same trials were"
            " played again; it must depend on its four arguments alone, so keep any state, or a"
            " seeded random generator, in its memory",
        )


def _first_trials(plan: Plan) -> tuple[Plan, range]:
    """The first trials, cut short enough to be played in plain Python at once."""
    sample = replace(plan, method="compiled", rounds=min(plan.rounds, _LONGEST_TRIAL_CHECKED))
    return sample, range(min(plan.trials, _ROUNDS_CHECKED // sample.rounds))
