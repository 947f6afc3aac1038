"""How long `hazard --help` keeps someone waiting, the interpreter's own start included."""

import subprocess
import sys
import sysconfig
import time
from pathlib import Path

from bench.measure import best_times, report


def ask_for_help() -> None:
    command = Path(sysconfig.get_path("scripts")) / "hazard"
    subprocess.run([command, "--help"], check=True, capture_output=True)


def main() -> bool:
    (seconds,) = best_times(ask_for_help, repeats=10, clock=time.perf_counter)
    return report("Seconds for hazard --help", seconds, at_most=0.5)


if __name__ == "__main__":
    sys.exit(not main())
