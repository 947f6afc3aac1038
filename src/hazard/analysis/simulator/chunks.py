"""Playing one chunk of the trials, in this process or in a worker."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from hazard.analysis.simulator.by_engine import engine_trials
from hazard.analysis.simulator.by_python import python_trials
from hazard.analysis.simulator.draws import Integers, seed_key, tabulate
from hazard.analysis.simulator.plan import Plan, TrialResult
from hazard.analysis.simulator.totals import Totals


def add_up(plan: Plan, trials: range) -> Totals:
    """Play these trials, and add them up."""
    return Totals.of(plan, *play(plan, trials))


def play(plan: Plan, trials: range) -> tuple[Integers, Counter[str]]:
    """The trials, one to a column, and how many the kernel handed back to Python, by cause."""
    causes = Counter[str]()
    if plan.method == "compiled":
        kernel, (_, draws), cause = kernel_of(plan), tabulate(plan), "went beyond 64 bits"
        results = np.empty((len(TrialResult._fields), len(trials)), np.int64)
        try:
            if kernel(plan.terms, draws, seed_key(plan), trials.start, results):
                return results, causes
        except OverflowError:
            pass
        except Exception as error:
            cause = f"raised {type(error).__name__} when compiled"
        if half := len(trials) // 2:
            (left, some), (right, more) = play(plan, trials[:half]), play(plan, trials[half:])
            return np.hstack((left, right)), some + more
        causes[cause] = 1  # Python will get the right answer, or say what went wrong and where.
    slowly = engine_trials if plan.method == "engine" else python_trials
    return np.array(slowly(plan, trials), np.int64).T, causes


@lru_cache(maxsize=8)
def kernel_of(plan: Plan) -> Callable[..., bool]:
    """The loop compiled for a plan's strategy, looked up once for all its chunks."""
    from hazard.analysis.simulator.compiling import kernel_for  # Numba is slow to load.

    return kernel_for(plan.strategy)
