"""Throws of real dice as people keep them: two faces a row, perhaps with a count."""

import re
from collections import Counter
from functools import lru_cache, partial
from itertools import chain, islice

from hazard.core.dice import FACES
from hazard.core.errors import FileError, HazardError, NotationError
from hazard.core.rules import LARGEST_AMOUNT
from hazard.core.wording import quote
from hazard.text.columns import Columns, find_columns
from hazard.text.figures import counted
from hazard.text.files import check_size
from hazard.text.headings import is_throw, split_heading
from hazard.text.record import at_line
from hazard.text.rows import pair, read_rows, whole

Pair = tuple[int, int]

_LONGEST_TITLE = 1000
_SAMPLE = 200
_IF_NO_THROW = "if the line is not a throw, start it with #"


def read_throws(text: str, source: str) -> Counter[Pair]:
    """How often each pair of faces fell. A bad row is refused by its line."""
    check_size(text, source)
    rows = read_rows(text, source)
    above = []
    for first in islice(rows, _LONGEST_TITLE):
        if is_throw(first):
            break
        above.append(first)
    else:
        line = next((row.line for row in above if row.cells[0][:1].isdigit()), None)
        cause = "found no throws; give a game record, or both faces on each row, as in 3,4"
        raise FileError("no-throws", cause, source, line)

    header, spoilt = split_heading(above, first)
    sample = [first, *islice(rows, _SAMPLE)]
    try:
        columns = find_columns(header, sample)
    except HazardError as error:
        raise at_line(error, source, (header or first).line) from error

    read = lru_cache(maxsize=4096)(partial(_read_row, columns))
    counts: Counter[Pair] = Counter()
    for row in chain(spoilt, sample, rows):
        if header and row.cells == header.cells:  # Files joined end to end repeat it.
            continue
        try:
            faces, count = read(row.cells)
        except HazardError as error:
            raise at_line(error, source, row.line) from error
        counts[faces] += count
    return counts


def _read_row(columns: Columns, cells: tuple[str, ...]) -> tuple[Pair, int]:
    if len(cells) not in columns.widths:
        has = counted(len(cells), "cell")
        raise _bad(f"this row has {has} and the table has {columns.widths[-1]}; {_IF_NO_THROW}")
    for at in columns.empty:
        if at < len(cells) and cells[at]:
            raise _bad(f"{quote(cells[at])} is in a column that is otherwise empty")
    faces = _faces([cells[at] for at in columns.faces], counted=columns.count is not None)
    for at in columns.totals:
        if whole(cells[at]) != sum(faces):
            raise _bad(
                f"the faces make {sum(faces)}, not {quote(cells[at])};"
                " if that column counts throws, name it count"
            )
    return faces, 1 if columns.count is None else _count(cells[columns.count])


def _faces(cells: list[str], counted: bool) -> Pair:
    if len(cells) == 1:
        both = pair(cells[0])
        if both is None:
            raise _bad(f"give both faces, as in 3-4, not {quote(cells[0])}; {_IF_NO_THROW}")
        cells = [str(face) for face in both]
    return _face(cells[0], counted), _face(cells[1], counted)


def _face(cell: str, counted: bool) -> int:
    face = whole(cell)
    if face is not None and face in FACES:
        return face
    hint = "; if the faces are in other columns, name them die1 and die2 in a header" * counted
    raise _bad(f"a face is 1 to 6, not {quote(cell)}{hint if face else f'; {_IF_NO_THROW}'}")


def _count(cell: str) -> int:
    if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", cell):
        raise _bad(f"the point in {quote(cell)} could mark thousands or decimals; leave it out")
    count = whole(cell)
    if count is None or count > LARGEST_AMOUNT:
        raise _bad(f"a count is a whole number from 0 to {LARGEST_AMOUNT:,}, not {quote(cell)}")
    return count


def _bad(cause: str) -> NotationError:
    return NotationError("bad-row", cause)
