"""A table of real dice's throws, and what each of its rows says."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from hazard.core.dice import FACES, TOTALS
from hazard.core.errors import FileError, NotationError
from hazard.core.rules import LARGEST_AMOUNT
from hazard.core.wording import quote
from hazard.text.columns import Column, Layout, Options, find_layout
from hazard.text.headings import find_start
from hazard.text.record import at_line
from hazard.text.rows import SAMPLE, Cells, Row, figures, read_rows

_SUMMARY = re.compile(r"(?i)((grand )?totals?|sum|pooled):?")


@dataclass(frozen=True, slots=True)
class Table:
    """How a table is laid out. `start` is its first line, which is the header if it has one."""

    delimiter: str
    start: int
    header: Cells
    columns: tuple[Column, ...]
    layout: Layout
    has_remarks: bool  # Whether words may follow the last column.

    def read(self, cells: Cells) -> tuple[str, list[int], list[int]]:
        """A row's name for its die, its faces or its total with 0 for a blank, and its counts."""
        layout, width = self.layout, len(self.columns)
        extra = any(map(figures if self.has_remarks else str, cells[width:]))
        if extra or any(each.at >= len(cells) for each in layout.used):
            raise _bad(f"the table has {width} columns, and this row has {len(cells)}")
        die = "".join(cells[each.at] for each in layout.by)
        if layout.by and not die:
            raise _bad(f"{layout.by[0]} should name the die, and is blank")
        faces = [face for each in layout.faces for face in _faces(cells[each.at], each.is_paired)]
        if layout.count and any(not cells[each.at] for each in layout.faces + layout.totals):
            raise _bad("this row has a count, and a blank where it should say of what")
        for total in (cells[each.at] for each in layout.totals):
            if not faces:
                faces = [_figure(total, TOTALS, "total")]
            elif all(faces) and figures(total) != (sum(faces),):
                cause = f"the faces make {sum(faces)}, not {quote(total)}"
                raise _bad(cause, "if that column counts throws, give it as --count")
        return die, faces, [_count(cells[each.at]) for each in layout.count] or [1]


def read_table(text: str, source: str, options: Options) -> tuple[Table, Iterator[Row]]:
    """A table's layout, and its rows below the header."""
    delimiter, rows = read_rows(text, source)
    head = [*islice(rows, SAMPLE)]
    if text.startswith("<") or not any(figures(cell) for _, cells in head for cell in cells):
        cause = "found no throws; give a game record, or a table saved as CSV with rows such as 3,4"
        raise FileError("no-throws", cause, source)
    at, names = find_start([cells for _, cells in head], delimiter == " ", options)
    start, header = head[at - 1] if any(names) else (head[at][0], ())
    body = [cells for _, cells in head[at:] if not is_passed_over(cells, header)]
    columns = tuple(
        Column(n, name, tuple(cells[n] for cells in body if n < len(cells) and cells[n]))
        for n, name in enumerate(names)
    )
    try:
        layout = find_layout(columns, options)
    except NotationError as error:
        raise at_line(error, source, start) from error
    has_remarks = bool(options) or columns[-1] not in layout.used
    return Table(delimiter, start, header, columns, layout, has_remarks), chain(head[at:], rows)


def is_passed_over(cells: Cells, header: Cells) -> bool:
    """Whether a row sums up the others, or is the header again, as in files joined end to end."""
    return cells == header or _SUMMARY.fullmatch(next(filter(None, cells))) is not None


def _faces(cell: str, paired: bool) -> list[int]:
    if paired and cell and len(figures(cell)) != 2:
        raise _bad(f"give both faces, as in 3-4, not {quote(cell)}")
    return [_figure(each, FACES, "face") for each in ([cell[:1], cell[2:]] if paired else [cell])]


def _figure(cell: str, allowed: range, noun: str) -> int:
    if cell and (len(figures(cell)) != 1 or figures(cell)[0] not in allowed):
        raise _bad(f"a {noun} is {allowed[0]} to {allowed[-1]:,}, not {quote(cell)}")
    return sum(figures(cell))


def _count(cell: str) -> int:
    if not cell:
        raise _bad("a count is blank", "write 0")
    if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", cell):
        raise _bad(f"the point in {quote(cell)} could mark thousands or decimals", "leave it out")
    return _figure(cell, range(LARGEST_AMOUNT + 1), "count")


def _bad(cause: str, cure: str = "if the line is not a throw, start it with #") -> NotationError:
    return NotationError("bad-row", f"{cause}; {cure}")
