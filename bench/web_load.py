"""One server process with 250 tables and 1,000 sockets, at a rising rate of moves."""

import asyncio
import gc
import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil

from bench.measure import report
from bench.web_client import Party, running_server

TABLES = 250
SECONDS = 20
TARGET_MS = 100
RATES = (1, 1.5, 2, 2.5, 3, 4)


async def play(party: Party, first_at: float, interval: float, moves: int) -> list[float]:
    """Latencies on a fixed timetable, so that a late start counts against the server."""
    latencies = []
    for number in range(moves):
        late = time.perf_counter() - (first_at + number * interval)
        await asyncio.sleep(max(0, -late))
        latencies.append(max(0, late) + await party.move())
    return latencies


async def measure(port: int, server: psutil.Process, dice: str) -> bool:
    """Raise the rate until the latency target is missed. Only the first rate must meet it."""
    parties = [await Party.gather(port, dice) for _ in range(TABLES)]
    gc.freeze()
    met = True
    for rate in RATES:
        start, cpu = time.perf_counter(), sum(server.cpu_times()[:2])
        runs = await asyncio.gather(
            *(
                play(party, start + at / TABLES / rate, 1 / rate, int(SECONDS * rate))
                for at, party in enumerate(parties)
            )
        )
        elapsed, latencies = time.perf_counter() - start, [1000 * x for run in runs for x in run]
        p99 = statistics.quantiles(latencies, n=100)[98]
        print(
            f"{len(latencies) / elapsed:.0f} moves a second: median"
            f" {statistics.median(latencies):.1f} ms, p99 {p99:.1f} ms, server CPU"
            f" {(sum(server.cpu_times()[:2]) - cpu) / elapsed:.0%},"
            f" throws lost {sum(party.throws_lost for party in parties)}"
        )
        if rate == 1:
            met &= report("p99 in ms at a move a second a table", p99, at_most=TARGET_MS)
            met &= report("Server memory in MB", server.memory_info().rss / 1e6, at_most=300)
        if p99 > TARGET_MS:
            print(f"Saturated at {rate:g} moves a second a table.")
            break
    return met


def run(dice: str) -> bool:
    """Measure a new server, with one kind of dice at every table."""
    print(f"With {dice} dice:")
    with tempfile.TemporaryDirectory() as folder, running_server(Path(folder, "db")) as (port, pid):
        return asyncio.run(measure(port, psutil.Process(pid), dice))


if __name__ == "__main__":
    sys.exit(not run("box") & run("shaken"))
