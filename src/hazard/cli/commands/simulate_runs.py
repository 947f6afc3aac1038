"""Running simulations for the command: the executor, the progress line, and stopping short."""

import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager, nullcontext
from threading import Timer
from typing import Any

import typer

from hazard.analysis.runner.plan import BasePlan
from hazard.analysis.runner.run import ROUNDS_IN_A_CHUNK, Run
from hazard.analysis.runner.workers import WorkersError, processes, usable_threads
from hazard.analysis.simulator.plan import Plan
from hazard.analysis.simulator.results import Comparison
from hazard.analysis.simulator.simulation import lone_run
from hazard.analysis.tables.simulation import table_run
from hazard.analysis.tables.trials import TablePlan
from hazard.cli.showing import Output, quiet_strategies
from hazard.cli.streams import INTERRUPTED

# Starting processes costs about as much as playing so many chunks.
_CHUNKS_WORTH_PROCESSES = 20
_SECONDS_BEFORE_NOTICE = 1.5


def play_and_show(
    plans: Sequence[Plan | TablePlan], output: Output, threads: int | None, address: str | None
) -> None:
    """Play each plan in turn, and show all the trials that were finished."""
    runs: list[Run[Any, Any]] = []
    stop: KeyboardInterrupt | WorkersError | None = None
    try:
        with quiet_strategies():
            for plan in plans:
                runs.append(run := _prepared(plan))
                with _executor(run.plan, threads, address) as executor:
                    run.play(executor, _progress(plan.name, plan.trials), threads)
    except (KeyboardInterrupt, WorkersError) as error:
        stop = error
    finally:
        _to_stderr("", end="")
    if results := [run.summarise(run.tally) for run in runs if run.tally.trials]:
        for run, found in zip(runs, results, strict=False):
            if run.plan.method == "compiled" and found.note:
                _to_stderr(f"{run.plan.name}: {found.note}.")
        output.show(Comparison(results) if len(plans) > 1 else results[0])
    kept = "only the trials that were finished are reported" if results else "no trial was finished"
    if isinstance(stop, WorkersError):
        raise WorkersError(stop.code, f"{stop.message}; {kept}") from stop
    if stop is not None:
        _to_stderr(f"Interrupted; {kept}.")
        raise typer.Exit(INTERRUPTED)


def _prepared(plan: Plan | TablePlan) -> Run[Any, Any]:
    if isinstance(plan, TablePlan):
        return table_run(plan)
    notice = f"Compiling {plan.name}, which later runs will not need."
    timer = Timer(_SECONDS_BEFORE_NOTICE, _to_stderr, [notice])
    if sys.stderr.isatty():
        timer.start()
    try:
        run = lone_run(plan)
    finally:
        timer.cancel()
    if run.why_slow:
        _to_stderr(f"{run.why_slow}.")
    return run


def _executor(
    plan: BasePlan, threads: int | None, address: str | None
) -> AbstractContextManager[Executor | None]:
    if address is not None:
        from hazard.analysis.runner import cluster

        return cluster.connect(address, _to_stderr)
    cores = usable_threads(threads)
    chunks = plan.trials * plan.rounds / ROUNDS_IN_A_CHUNK[plan.method]
    if cores > 1 and plan.method != "compiled" and chunks > _CHUNKS_WORTH_PROCESSES:
        return processes(cores)
    return nullcontext()


def _progress(name: str, trials: int) -> Callable[[int], None]:
    """One line that rewrites itself at a terminal, or a line now and then in a log."""
    began = time.monotonic()
    pause, end = (0.25, "") if sys.stderr.isatty() else (10, "\n")
    next_at = began + 1

    def show(done: int) -> None:
        nonlocal next_at
        if (now := time.monotonic()) >= next_at:
            next_at, left = now + pause, (now - began) * (trials - done) / done
            _to_stderr(
                f"{name[:24]}: {done:,} of {trials:,} trials, about {_duration(left)} to go", end
            )

    return show


def _duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} minutes" if seconds < 6000 else f"{seconds / 3600:,.0f} hours"


def _to_stderr(words: str, end: str = "\n") -> None:
    wipe = f"\r{' ' * 79}\r" if sys.stderr.isatty() else ""
    print(wipe + words, end=end, file=sys.stderr, flush=True)
