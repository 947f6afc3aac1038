"""A table of real dice's throws: where it starts, and what each of its rows says."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from hazard.core.dice import FACES, TOTALS
from hazard.core.errors import FileError, NotationError
from hazard.core.rules import LARGEST_AMOUNT
from hazard.core.wording import quote
from hazard.text.columns import Column, Layout, Options, Role, find_layout, role
from hazard.text.layout_advice import advice
from hazard.text.rows import SAMPLE, Cells, Row, figures, read_rows

_NAMES = re.compile(r"(?i)(?:die|dice|face) [1-9ab]\b|\S+ (?:die|face)\b(?! \d)|\S+")
_WORD_OR_DATE = re.compile(r"[^\W\d_]{3}|^\d{4}\b|\d+([-/.])\d+\1\d+")
_NOT_A_NAME = re.compile(r" .* |^\d{3}|\d{4}|^\w-\w$")  # Prose, or half a throw.
_LIKE_A_THROW = re.compile(r"(?i)\d\W+(\w|one|two|three|four|five|six)\b|\w\W+\d\b")
_RUN = re.compile(r"[1-6]{3,}|[1-6]([- ][1-6])+")  # 21 is more likely a count or a slip.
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
        cells += ("",) * (width - len(cells)) * layout.one_die  # The last line may be short.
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
                raise _bad(f"the faces make {sum(faces)}, not {quote(total)}", "is it a --count?")
        return die, faces, [_count(cells[each.at]) for each in layout.count] or [1]


def read_table(text: str, source: str, options: Options) -> tuple[Table, Iterator[Row]]:
    """A table's layout, and its rows below the header."""
    delimiter, rows = read_rows(text, source)
    head = [*islice(rows, SAMPLE)]
    if text.startswith("<") or not any(figures(cell) for _, cells in head for cell in cells):
        cause = "found no throws; give a game record, or a table saved as CSV with rows such as 3,4"
        raise FileError("no-throws", cause, source)
    at, names = _find_start([cells for _, cells in head], delimiter == " ", options)
    start, header = head[at - 1] if any(names) else (head[at][0], ())
    rows = chain(head[at:], rows)
    if [*options] == ["one-die"] and not header:  # Lines may be of any length.
        rows, names = ((line, each) for line, cells in rows for each in _apart(cells)), ("",)
    head = [*islice(rows, SAMPLE)]
    body = [cells for _, cells in head if not is_passed_over(cells, header)]
    # The first column has no name where pandas or R has numbered the rows.
    roles = [role(name or "index" * (bool(header) and not n)) for n, name in enumerate(names)]
    columns = tuple(
        Column(n, name, tuple(row[n] for row in body if n < len(row) and row[n]), roles[n])
        for n, name in enumerate(names)
    )
    try:
        layout = find_layout(columns, options)
    except NotationError as error:
        raise FileError(error.code, advice(error.message, columns), source, start) from error
    has_remarks = bool(options) or columns[-1] not in layout.used
    return Table(delimiter, start, header, columns, layout, has_remarks), chain(head, rows)


def is_passed_over(cells: Cells, header: Cells) -> bool:
    """Whether a row sums up the others, or is the header again, as in files joined end to end."""
    return cells == header or _SUMMARY.fullmatch(next(filter(None, cells))) is not None


def _find_start(head: Sequence[Cells], spaced: bool, options: Options) -> tuple[int, Cells]:
    """Where the throws start, and the columns' names, which are blank if there is no header."""
    shapes = [frozenset(at for at, cell in enumerate(cells) if figures(cell)) for cells in head]
    [(shape, _)] = Counter(filter(None, reversed(shapes))).most_common(1)
    first = next(at for at, each in enumerate(shapes) if each >= shape)
    [(width, _)] = Counter(len(_trimmed(cells)) for cells in head[first:][::-1]).most_common(1)
    above = [_trimmed(cells) for cells in head[: first + 1]]
    names = [(*_NAMES.findall(" ".join(c)),) if spaced and len(c) > width else c for c in above]
    rank, at = max((_rank(each, width, spaced, options), at) for at, each in enumerate(names))
    if rank:
        # With a name missing, as R leaves one out, the rest may be over the wrong columns.
        found = names[at] if len(head[at]) > max(shape) else ("?",) * width
        return at + 1, found + ("",) * (width - len(found))
    # What might be a spoilt throw is left in the table, to be refused.
    for at, cells in enumerate(above):
        text = " ".join(cells)
        in_place = len(cells) <= width and any(len(cells[n]) < 3 for n in shapes[at] & shape)
        if in_place or _LIKE_A_THROW.match(text) or not _WORD_OR_DATE.search(text):
            break
    return at, ("",) * width


def _rank(cells: Cells, width: int, spaced: bool, options: Options) -> int:
    """How surely a row is the header, from 0 for not at all."""
    words = [cell for cell in cells if cell and not figures(cell)]
    roles = {role(word) for word in words}
    wanted = {str(each).casefold() for option in options.values() for each in option}
    asked = any(word.casefold() in wanted for word in words)
    labelled = any(w.isalpha() and role(w) in (Role.LONE, Role.INDEX, Role.NOTE) for w in words[:1])
    if numbers := [n for cell in cells for n in figures(cell)]:
        # Dice and faces are numbered from 1, and pandas numbers its columns from 0.
        counts_up = len(numbers) > 1 and numbers == [*range(1, len(numbers) + 1)]
        across = len(numbers) == len(options.get("count", ())) == len(FACES)
        return int((counts_up and (asked or labelled or across)) or cells[:3] == ("", "0", "1"))
    if len(cells) < min(width, 2):
        return 0
    if spaced:  # Words that merely number as many as the columns are a title.
        return 3 if asked else 2 * (Role.UNKNOWN not in roles or (len(cells) == width and labelled))
    is_odd = len(set(words)) < len(words) or any(map(_NOT_A_NAME.search, words))
    return 3 if asked else 2 if roles - {Role.UNKNOWN} else int(not is_odd)


def _apart(cells: Cells) -> Iterable[Cells]:
    """A row of one die's throws, as a row for each."""
    faces = (filter(str.isdigit, c) if _RUN.fullmatch(c) else [c] for c in cells if c)
    return [cells] if is_passed_over(cells, ()) else zip(chain(*faces))


def _trimmed(cells: Cells) -> Cells:
    return cells[: max(at for at, cell in enumerate(cells, start=1) if cell)]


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
