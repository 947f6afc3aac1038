"""A page for the terminal, whose tables never break or shorten a figure to fit the screen."""

import re
import sys
from collections.abc import Iterable
from copy import copy
from dataclasses import replace

from rich import box
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.measure import Measurement
from rich.table import Column
from rich.table import Table as RichTable
from rich.text import Text

from hazard.report.page import Block, Heading, Table

_WORD = re.compile(r"[^\W\d]{2}")


def as_text(page: Iterable[Block]) -> Group:
    """A page for Rich to print, with a gap round each table and above each heading."""
    parts: list[RenderableType] = []
    last: Block | None = None
    for block in page:
        if last is not None and (isinstance(block, Heading | Table) or isinstance(last, Table)):
            parts.append("")
        style = "bold" if isinstance(block, Heading) else ""
        parts.append(_grid(block) if isinstance(block, Table) else Text(block, style))
        last = block
    return Group(*parts)


class Grid(RichTable):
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
        return RichTable.__rich_console__(fitted, console, unlimited)


def _grid(table: Table) -> Grid:
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for at, header in enumerate(table.headers):
        grid.add_column(header, justify="right" if at else "left")
    for row in table.rows:
        grid.add_row(*map(str, row))
    return grid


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
