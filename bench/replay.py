"""Replay takes time in proportion to a record's length, even if the record is hostile."""

import sys
from collections.abc import Iterator
from itertools import chain, cycle, islice, repeat

import hazard
from bench.measure import best_times, report

SHORT, LONG = 20_000, 200_000
SEATS = ("Ann: sit 1000000", "Bob: sit 1000000")
# A win with a raise, then a loss, so that the box stays and these can repeat for ever.
TWO_ROUNDS = (
    *("Ann: stake 10", "Bob: cover", "Ann: main 7", "Ann: throw 3 2"),
    *("Ann: raise 4", "Bob: cover 6", "Ann: throw 4 4", "Ann: throw 4 1"),
    *("Ann: stake 10", "Bob: cover", "Ann: main 7", "Ann: throw 1 1"),
)
# No throw ever sweeps these away, so every one is still on the table at the end.
OFFER = "Bob: offer 1 to 1 on lose"


def record(lines: Iterator[str], length: int) -> str:
    return "\n".join(islice(chain(SEATS, lines), length))


def compare(name: str, lines: tuple[str, ...]) -> bool:
    short, long = (record(cycle(lines), length) for length in (SHORT, LONG))
    times = LONG // SHORT

    def replay_short() -> None:
        # Timed over as long a spell as the long record, or it alone could find a quiet moment.
        for text in repeat(short, times):
            hazard.Game.from_record(text)

    shorts, slow = best_times(replay_short, lambda: hazard.Game.from_record(long), repeats=3)
    quick = shorts / times
    print(f"Replaying {name}: {SHORT:,} moves in {quick:.2f} s, {LONG:,} in {slow:.2f} s")
    return report("The long record's time over the short one's", slow / quick, at_most=12)


def main() -> bool:
    return all([compare("ordinary play", TWO_ROUNDS), compare("nothing but offers", (OFFER,))])


if __name__ == "__main__":
    sys.exit(not main())
