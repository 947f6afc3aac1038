"""Sharing a plan's trials among threads, or among the workers of any executor."""

import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import numpy as np

from hazard.analysis.simulator.chunks import Method, TrialRunner
from hazard.analysis.simulator.compiling import kernel_for
from hazard.analysis.simulator.exact_values import exact_values
from hazard.analysis.simulator.plan import Plan
from hazard.analysis.simulator.refusals import UncompilableError
from hazard.analysis.simulator.results import Simulation, summarise
from hazard.analysis.simulator.totals import ROUNDS, Totals
from hazard.bots.loading import ask, name_of
from hazard.bots.strategies import STRATEGIES
from hazard.text.figures import counted

# Each is a fraction of a second's work, so that progress shows and Ctrl-C is soon obeyed.
ROUNDS_IN_A_CHUNK: dict[Method, int] = {"compiled": 8_000_000, "python": 100_000, "engine": 2_000}
_MOST_TRIALS_IN_A_CHUNK = 2**16
_MOST_IN_FLIGHT = 256
_ROUNDS_CHECKED = 4_000
_LONGEST_TRIAL_CHECKED = 500


def usable_threads(wanted: int | None) -> int:
    """The number of threads asked for, capped at the cores that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min(wanted or cores or 1, cores or 1))


def _require_agreement(plan: Plan) -> None:
    """Compile a user's strategy, and refuse it unless its first trials are plain Python's."""
    sample = replace(plan, rounds=min(plan.rounds, _LONGEST_TRIAL_CHECKED))
    trials = range(min(plan.trials, _ROUNDS_CHECKED // sample.rounds))
    compiled = TrialRunner(sample, "compiled")
    # Python goes first, since Ctrl-C can stop it in a strategy that never answers.
    expected, _ = TrialRunner(sample, "python").play(trials)
    if not np.array_equal(compiled.play(trials)[0], expected):
        raise UncompilableError("compiled, it gives different stakes")


class _ThisThread(Executor):
    """Runs each chunk in the calling thread, where Ctrl-C can stop even an endless strategy."""

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        done: Future[Any] = Future()
        done.set_result(fn(*args, **kwargs))
        return done


class Run:
    """A simulation under way. Its totals always cover trials 0 to n, with no gaps."""

    def __init__(self, plan: Plan, engine: bool) -> None:
        self.plan = plan
        self.totals = Totals()
        self.method: Method = "engine" if engine else "compiled"
        self.why_slow: str | None = None
        # A strategy that cannot answer even once need not be compiled to find that out.
        ask(plan.strategy, plan.purse, plan.stake, 0, 0)
        try:
            if plan.strategy not in STRATEGIES.values():
                _require_agreement(plan)
            elif not engine:
                kernel_for(plan.strategy)
        except UncompilableError as why:
            self.method = "engine" if engine else "python"
            self.why_slow = f"{name_of(plan.strategy)} runs slowly, as plain Python: {why}"
        self._exact = exact_values(plan, pure=self.why_slow is None)

    def play(
        self,
        threads: int | None = None,
        executor: Executor | None = None,
        progress: Callable[[int], object] | None = None,
    ) -> None:
        """Play every trial. If it is interrupted, the totals keep those that were finished."""
        if executor is not None:
            self._distribute(executor, _MOST_IN_FLIGHT, progress)
            return
        if self.method != "compiled":  # Only compiled code runs on several threads at once.
            self._distribute(_ThisThread(), 1, progress)
            return
        workers = usable_threads(threads)
        with ThreadPoolExecutor(workers) as pool:
            self._distribute(pool, 2 * workers, progress)

    def result(self) -> Simulation:
        """The figures so far."""
        note = self.why_slow if self.method == "python" else None
        if self.totals.rerun:
            note = "; ".join(
                f"{counted(trials, 'trial')} {cause}, so ran as plain Python"
                for cause, trials in sorted(self.totals.rerun.items())
            )
        return summarise(self.plan, self.totals, self._exact, self.method, note)

    def _distribute(
        self, executor: Executor, in_flight: int, progress: Callable[[int], object] | None
    ) -> None:
        runner, trials, sent = (
            TrialRunner(self.plan, self.method),
            self.plan.trials,
            self.totals.trials,
        )
        if not isinstance(executor, ThreadPoolExecutor | _ThisThread):
            _ = runner.packed  # Fail here, since an executor would bury the reason.
        pending: deque[Future[Totals]] = deque()
        try:
            while sent < trials or pending:
                while sent < trials and len(pending) < in_flight:
                    chunk = range(sent, min(sent + self._chunk_size(), trials))
                    pending.append(executor.submit(runner, chunk))
                    sent = chunk.stop
                self.totals += pending.popleft().result()
                if progress is not None:
                    progress(self.totals.trials)
        finally:
            for future in pending:
                future.cancel()

    def _chunk_size(self) -> int:
        """Trials for a chunk, from how long they have lasted so far. No result depends on it."""
        done = self.totals
        length = done.sums[ROUNDS] // done.trials + 1 if done.trials else self.plan.rounds
        return max(1, min(ROUNDS_IN_A_CHUNK[self.method] // length, _MOST_TRIALS_IN_A_CHUNK))
