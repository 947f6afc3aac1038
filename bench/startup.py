"""How long the quick commands keep someone waiting, the interpreter's own start included."""

import subprocess
import sys
import sysconfig
import time
from functools import partial
from pathlib import Path

from bench.measure import best_times, report


def run(*arguments: str) -> None:
    command = Path(sysconfig.get_path("scripts")) / "hazard"
    subprocess.run([command, *arguments], check=True, capture_output=True)


def main() -> bool:
    met = True
    for argument in ("--help", "odds"):
        (seconds,) = best_times(partial(run, argument), repeats=10, clock=time.perf_counter)
        met &= report(f"Seconds for hazard {argument}", seconds, at_most=0.5)
    return met


if __name__ == "__main__":
    sys.exit(not main())
