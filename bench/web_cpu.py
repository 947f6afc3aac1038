"""The server's CPU time for a move beside the last release's, and a move beside a class."""

import asyncio
import gc
import io
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

import psutil

from bench.measure import report
from bench.web_client import Http, Party, running_server
from bench.web_load import TABLES, play

RELEASE = "799acb6"
TURNS, SECONDS_IN_A_TURN = 5, 3
PUPILS = 30


async def cpu_for_a_move(parties: list[Party], server: psutil.Process) -> float:
    """Milliseconds, while every table moves once a second."""
    start, used = time.perf_counter(), sum(server.cpu_times()[:2])
    runs = (play(p, start + at / TABLES, 1, SECONDS_IN_A_TURN) for at, p in enumerate(parties))
    moves = sum(map(len, await asyncio.gather(*runs)))
    return 1000 * (sum(server.cpu_times()[:2]) - used) / moves


async def compare(servers: list[tuple[int, int]], dice: str) -> bool:
    """The two servers take turns, so that a busy spell falls on both alike."""
    loads = [
        ([await Party.gather(port, dice) for _ in range(TABLES)], psutil.Process(pid))
        for port, pid in servers
    ]
    gc.freeze()
    turns = [[await cpu_for_a_move(*load) for load in loads] for _ in range(TURNS)]
    ours, theirs = map(statistics.mean, zip(*turns, strict=True))
    label = f"With {dice} dice, {ours:.2f} ms a move over the release's {theirs:.2f}"
    return report(label, ours / theirs, at_most=2 / 3)


async def beside_a_class(port: int, question: str) -> bool:
    """A table's median move while pupils at one address ask a question without a pause."""
    party, trials = await Party.gather(port, "box"), []

    async def median_move() -> float:
        return 1000 * statistics.median(await play(party, time.perf_counter(), 0.023, 200))

    async def pupil(http: Http) -> None:
        while True:
            trials.append(len(await http.get(f"/api/{question}")))

    alone = await median_move()
    pupils = [asyncio.create_task(pupil(await Http.open(port))) for _ in range(PUPILS)]
    beside = await median_move()
    for task in pupils:
        if task.done():
            task.result()  # A refusal.
        task.cancel()
    label = f"{beside:.1f} ms beside {len(trials)} of {question}, over {alone:.1f} alone"
    return report(label, beside / alone, at_most=2)


def main(folder: Path) -> bool:
    archive = subprocess.check_output(["git", "archive", RELEASE, "src"])
    with tarfile.open(fileobj=io.BytesIO(archive)) as release:
        release.extractall(folder, filter="data")
    met = True
    for dice in ("box", "shaken"):
        with (
            running_server(folder / f"new-{dice}") as ours,
            running_server(folder / f"old-{dice}", folder / "src") as theirs,
        ):
            met &= asyncio.run(compare([ours, theirs], dice))
    for at, question in enumerate(("odds/trial?rounds=10", "odds/trial?rounds=10000", "odds")):
        with running_server(folder / f"class-{at}") as (port, _):
            met &= asyncio.run(beside_a_class(port, question))
    return met


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(Path(scratch)))
