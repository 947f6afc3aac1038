"""`strategies.labouchere` for the kernel, where a memory is one integer and cannot hold a line."""

from hazard.analysis.simulator.draws import Integers
from hazard.match.strategies import LONGEST_LINE, OPENING_LINE


def labouchere_in_place(
    unit: int, gain: int, memory: int, lines: Integers, column: int
) -> tuple[int, int]:
    """The line runs round a column of `lines`, and the memory is its length and where it starts."""
    length, first = divmod(memory, LONGEST_LINE)
    lines[(first + length) % LONGEST_LINE, column] = -gain  # After a win it is never read.
    first, length = (first, length + 1) if gain < 0 else ((first + 1) % LONGEST_LINE, length - 2)
    if not 0 < length <= LONGEST_LINE:
        first, length = 0, len(OPENING_LINE)
        for place in range(length):
            lines[place, column] = unit * OPENING_LINE[place]
    last = lines[(first + length - 1) % LONGEST_LINE, column]
    return lines[first, column] + last * (length > 1), length * LONGEST_LINE + first
