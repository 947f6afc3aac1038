"""A table that never breaks or shortens a figure to fit the screen."""

import re
import sys
from copy import copy
from dataclasses import replace

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.measure import Measurement
from rich.table import Column, Table

_WORD = re.compile(r"[^\W\d]{2}")


class Grid(Table):
    """Wraps only between words, and runs wider than the screen if that is not enough."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        # Rich alone would narrow the widest columns, whatever is in them.
        unlimited = options.update_width(sys.maxsize)
        sizes = [_column_size(console, unlimited, column) for column in self.columns]
        slack = [size.span for size in sizes]
        excess = console.measure(self, options=unlimited).maximum - options.max_width
        for _ in range(min(excess, sum(slack))):
            slack[slack.index(max(slack))] -= 1
        fitted = copy(self)
        fitted.columns = [
            replace(column, max_width=size.minimum + spare)
            for column, size, spare in zip(self.columns, sizes, slack, strict=True)
        ]
        return Table.__rich_console__(fitted, console, unlimited)


def _column_size(console: Console, options: ConsoleOptions, column: Column) -> Measurement:
    cells = [_cell_size(console, options, cell) for cell in (column.header, *column.cells)]
    least, most = map(max, zip(*cells, strict=True))
    if column.no_wrap:
        least = most
    return Measurement(least, max(least, min(most, column.max_width or most)))


def _cell_size(console: Console, options: ConsoleOptions, cell: RenderableType) -> Measurement:
    size = console.measure(cell, options=options)
    # A cell with no word in it is one figure, even with a space, as in £5 10s.
    return size if _WORD.search(str(cell)) else size.with_minimum(size.maximum)
