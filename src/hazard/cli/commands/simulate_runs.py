"""Running simulations for the command: the executor, the progress line, and stopping short."""

import sys
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import AbstractContextManager, contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from threading import Timer
from typing import NoReturn

import typer

from hazard.analysis.chunking import usable_threads
from hazard.analysis.simulator import workers
from hazard.analysis.simulator.plan import Plan
from hazard.analysis.tables import simulation as tables
from hazard.analysis.tables.trials import TablePlan
from hazard.cli.output.formats import save_plot
from hazard.cli.output.simulate import print_results
from hazard.cli.output.table import print_table
from hazard.cli.streams import INTERRUPTED
from hazard.core.errors import StrategyError

# Starting processes costs about as much as playing so many chunks.
_CHUNKS_WORTH_PROCESSES = 20
_SECONDS_BEFORE_NOTICE = 1.5

_Stop = KeyboardInterrupt | workers.WorkersError


def quiet_strategies() -> AbstractContextManager[object]:
    """Keep whatever a strategy prints out of the results."""
    return redirect_stdout(sys.stderr)


def play_and_report(
    plans: Mapping[str, Plan],
    *,
    engine: bool,
    threads: int | None,
    address: str | None,
    form: str,
    plot: Path | None,
) -> None:
    """Play each plan in turn, and report all that was finished."""
    from hazard.analysis.simulator.run import ROUNDS_IN_A_CHUNK, Run

    runs: dict[str, Run] = {}
    stop: _Stop | None = None
    with quiet_strategies():
        try:
            for name, plan in plans.items():
                with _notice_if_slow(f"Compiling {name}, which later runs will not need."):
                    run = runs[name] = Run(plan, engine)
                if run.method == "python":
                    _to_stderr(f"{run.why_slow}.")
                chunks = plan.trials * plan.rounds / ROUNDS_IN_A_CHUNK[run.method]
                with _executor(chunks * (run.method != "compiled"), threads, address) as executor:
                    run.play(threads, executor, _progress(name, plan.trials))
        except (KeyboardInterrupt, workers.WorkersError) as error:
            stop = error
            runs = {name: run for name, run in runs.items() if run.totals.trials}
        finally:
            _to_stderr("", end="")
        results = {name: (run.plan, run.result()) for name, run in runs.items()}
    for name, run in runs.items():
        if run.totals.rerun:
            _to_stderr(f"{name}: {results[name][1].note}.")
    try:
        if plot and runs:
            from hazard.analysis.plots.simulation import plot_simulations

            with quiet_strategies():
                save_plot(lambda: plot_simulations(runs), plot)
    except StrategyError:
        results = {}  # The plot's dice are not the engine's, so it may find a fault of its own.
        raise
    finally:
        if results:
            print_results(results, form, compared=len(plans) > 1)
    if stop is not None:
        _stop_short(stop, bool(runs))


def play_table(
    plan: TablePlan, *, threads: int | None, address: str | None, form: str, plot: Path | None
) -> None:
    """Play a whole table's trials, and report all that were finished."""
    run, chunks = tables.TableRun(plan), plan.trials * plan.rounds / tables.ROUNDS_IN_A_CHUNK
    stop: _Stop | None = None
    try:
        with quiet_strategies(), _executor(chunks, threads, address) as executor:
            run.play(executor, _progress("The table", plan.trials))
    except (KeyboardInterrupt, workers.WorkersError) as error:
        stop = error
    finally:
        _to_stderr("", end="")
    if run.finished:
        result = run.result()
        print_table(plan, result, form)
        save_plot(result.plot, plot)
    if stop is not None:
        _stop_short(stop, bool(run.finished))


def _stop_short(stop: _Stop, has_results: bool) -> NoReturn:
    if isinstance(stop, workers.WorkersError):
        kept = (
            "only the trials that were finished are reported"
            if has_results
            else "no trial was finished"
        )
        raise workers.WorkersError(stop.code, f"{stop.message}; {kept}") from stop
    _to_stderr(
        f"Interrupted{'; these trials were finished.' if has_results else ' too soon to tell.'}"
    )
    raise typer.Exit(INTERRUPTED)


@contextmanager
def _notice_if_slow(notice: str) -> Iterator[None]:
    timer = Timer(_SECONDS_BEFORE_NOTICE, _to_stderr, [notice])
    if sys.stderr.isatty():
        timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _executor(
    slow_chunks: float, threads: int | None, address: str | None
) -> AbstractContextManager[Executor | None]:
    if address is not None:
        from hazard.analysis.simulator import cluster

        return cluster.connect(address, _to_stderr)
    cores = usable_threads(threads)
    if cores > 1 and slow_chunks > _CHUNKS_WORTH_PROCESSES:
        return workers.processes(cores)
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
