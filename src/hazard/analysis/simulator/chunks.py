"""Playing one chunk of the trials, in this process or in a worker."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from hazard.analysis.runner.run import Method
from hazard.analysis.simulator.by_engine import engine_trial, seeded_throws
from hazard.analysis.simulator.by_python import endings, python_trial
from hazard.analysis.simulator.draws import Integers, seed_key, tabulate
from hazard.analysis.simulator.plan import Plan, TrialResult
from hazard.analysis.simulator.totals import Totals

_OVERFLOW = "went beyond 64 bits"


@dataclass(frozen=True)
class TrialRunner:
    """Plays any of a plan's trials."""

    plan: Plan
    method: Method

    def __reduce__(self) -> tuple[object, ...]:
        return _in_worker, (self.plan, self.method)

    @cached_property
    def kernel(self) -> Callable[..., bool]:
        """The loop compiled for the strategy, or `UncompilableError`."""
        from hazard.analysis.simulator.compiling import kernel_for  # Numba is slow to load.

        return kernel_for(self.plan.strategy)

    def __call__(self, trials: range) -> Totals:
        """Play these trials, and add them up."""
        return Totals.of(self.plan, *self.play(trials))

    def play(self, trials: range) -> tuple[Integers, Counter[str]]:
        """The trials, one to a column, and how many the kernel handed back to Python, by cause."""
        if self.method != "compiled":
            return self._interpret(trials), Counter()
        plan, kernel, cause = self.plan, self.kernel, _OVERFLOW
        results = np.empty((len(TrialResult._fields), len(trials)), np.int64)
        _, draws = tabulate(plan)
        try:
            if kernel(plan.terms, draws, seed_key(plan), trials.start, results):
                return results, Counter()
        except OverflowError:
            pass
        except Exception as error:
            cause = f"raised {type(error).__name__} when compiled"
        if half := len(trials) // 2:
            (left, some), (right, more) = self.play(trials[:half]), self.play(trials[half:])
            return np.hstack((left, right)), some + more
        # Python will either get the right answer, or say what went wrong and where.
        return self._interpret(trials), Counter([cause])

    def _interpret(self, trials: range) -> Integers:
        plan = self.plan
        if self.method == "engine":
            played = [engine_trial(plan, seeded_throws(plan, trial)) for trial in trials]
        else:
            ends = endings(plan)
            played = [python_trial(plan, trial, ends) for trial in trials]
        return np.array(played, np.int64).T


@lru_cache(maxsize=8)
def _in_worker(plan: Plan, method: Method) -> TrialRunner:
    """One runner for all of a plan's chunks, so that its kernel is looked up once."""
    return TrialRunner(plan, method)
