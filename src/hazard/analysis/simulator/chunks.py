"""Playing one chunk of the trials, in this process or in a worker."""

from collections import Counter
from functools import cached_property, lru_cache
from typing import Literal

import cloudpickle
import numpy as np

from hazard.analysis.chunking import packed
from hazard.analysis.simulator.by_engine import engine_trial, seeded_throws
from hazard.analysis.simulator.by_python import endings, python_trial
from hazard.analysis.simulator.compiling import kernel_for
from hazard.analysis.simulator.draws import Integers, seed_key, tabulate
from hazard.analysis.simulator.plan import Plan, TrialResult
from hazard.analysis.simulator.totals import Totals

Method = Literal["compiled", "python", "engine"]

_OVERFLOW = "went beyond 64 bits"


class TrialRunner:
    """Plays any of a plan's trials. It pickles with its strategy, to go to other processes."""

    def __init__(self, plan: Plan, method: Method) -> None:
        self._plan = plan
        self._method = method
        self._kernel = kernel_for(plan.strategy) if method == "compiled" else None

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (self.packed, self._method)

    @cached_property
    def packed(self) -> bytes:
        """The plan as it is sent to other processes."""
        return packed(self._plan, [self._plan.strategy])

    def __call__(self, trials: range) -> Totals:
        """Play these trials, and add them up."""
        return Totals.of(self._plan, *self.play(trials))

    def play(self, trials: range) -> tuple[Integers, Counter[str]]:
        """The trials, one to a column, and how many the kernel handed back to Python, by cause."""
        if self._kernel is None:
            return self._interpret(trials), Counter()
        plan, cause = self._plan, _OVERFLOW
        results = np.empty((len(TrialResult._fields), len(trials)), np.int64)
        _, draws = tabulate(plan)
        try:
            if self._kernel(plan.terms, draws, seed_key(plan), trials.start, results):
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
        plan = self._plan
        if self._method == "engine":
            played = [engine_trial(plan, seeded_throws(plan, trial)) for trial in trials]
        else:
            ends = endings(plan)
            played = [python_trial(plan, trial, ends) for trial in trials]
        return np.array(played, np.int64).T


@lru_cache(maxsize=8)
def _unpickle(plan: bytes, method: Method) -> TrialRunner:
    return TrialRunner(cloudpickle.loads(plan), method)
