"""A plan's trials under way, by the quickest method that can be trusted with its strategy."""

from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

import numpy as np

from hazard.analysis.chunking import MOST_IN_FLIGHT, share_out, usable_threads
from hazard.analysis.simulator.chunks import Method, TrialRunner
from hazard.analysis.simulator.compiling import kernel_for
from hazard.analysis.simulator.exact_values import exact_values
from hazard.analysis.simulator.plan import Plan
from hazard.analysis.simulator.purity import first_trials, require_purity
from hazard.analysis.simulator.refusals import UncompilableError
from hazard.analysis.simulator.results import Simulation, summarise
from hazard.analysis.simulator.totals import ROUNDS, Totals
from hazard.analysis.simulator.workers import Threads
from hazard.match.loading import ask, name_of
from hazard.match.strategies import STRATEGIES
from hazard.records.figures import counted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Each is a fraction of a second's work, so that progress shows and Ctrl-C is soon obeyed.
ROUNDS_IN_A_CHUNK: dict[Method, int] = {"compiled": 8_000_000, "python": 100_000, "engine": 2_000}
_MOST_TRIALS_IN_A_CHUNK = 2**16


def _require_agreement(plan: Plan) -> None:
    """Compile a user's strategy, and refuse it unless its first trials are plain Python's."""
    sample, trials = first_trials(plan)
    compiled = TrialRunner(sample, "compiled")
    # Python goes first, since Ctrl-C can stop it in a strategy that never answers.
    expected, _ = TrialRunner(sample, "python").play(trials)
    if not np.array_equal(compiled.play(trials)[0], expected):
        raise UncompilableError("compiled, it gives different stakes")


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
            require_purity(plan)  # What compiles can keep no state.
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
        runner = TrialRunner(self.plan, self.method)
        trials, in_flight = range(self.totals.trials, self.plan.trials), MOST_IN_FLIGHT
        with ExitStack() as stack:
            # Only compiled code runs on several threads at once.
            if executor is None and self.method == "compiled":
                in_flight = 2 * usable_threads(threads)
                executor = stack.enter_context(Threads(usable_threads(threads)))
            chunks = share_out(runner, trials, self._chunk_size, executor, in_flight)
            for totals in stack.enter_context(closing(chunks)):
                self.totals += totals
                if progress is not None:
                    progress(self.totals.trials)

    def result(self) -> Simulation:
        """The figures so far."""
        note = self.why_slow if self.method == "python" else None
        if self.totals.rerun:
            note = "; ".join(
                f"{counted(trials, 'trial')} {cause}, so ran as plain Python"
                for cause, trials in sorted(self.totals.rerun.items())
            )
        found = summarise(self.plan, self.totals, self._exact, self.method, note)
        object.__setattr__(found, "_draw", self._draw)
        return found

    def _draw(self) -> "Figure":
        from hazard.analysis.plots.simulation import plot_simulations

        return plot_simulations({name_of(self.plan.strategy): self})

    def _chunk_size(self) -> int:
        """Trials for a chunk, from how long they have lasted so far. No result depends on it."""
        done = self.totals
        length = done.sums[ROUNDS] // done.trials + 1 if done.trials else self.plan.rounds
        return max(1, min(ROUNDS_IN_A_CHUNK[self.method] // length, _MOST_TRIALS_IN_A_CHUNK))
