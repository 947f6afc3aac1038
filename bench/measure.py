"""Timing, and printing a figure beside its target."""

import gc
import time
from collections.abc import Callable


def best_times(
    *jobs: Callable[[], object], repeats: int, clock: Callable[[], float] = time.process_time
) -> list[float]:
    """Each job's least time in seconds. They take turns, so a busy spell falls on all alike."""
    laps = [[_time(job, clock) for job in jobs] for _ in range(repeats)]
    return [min(times) for times in zip(*laps, strict=True)]


def report(
    label: str, figure: float, *, at_least: float | None = None, at_most: float | None = None
) -> bool:
    """Print a figure and its target, and say whether it is met."""
    met = (at_least is None or figure >= at_least) and (at_most is None or figure <= at_most)
    bounds = (("at least", at_least), ("at most", at_most))
    target = ", ".join(f"{words} {bound:g}" for words, bound in bounds if bound is not None)
    print(f"{label}: {figure:.2f} (target {target}) {'ok' if met else 'MISSED'}")
    return met


def _time(job: Callable[[], object], clock: Callable[[], float]) -> float:
    gc.collect()
    start = clock()
    job()
    return clock() - start
