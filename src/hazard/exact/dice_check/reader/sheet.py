"""A table of real dice's throws, and the counting of its rows."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from hazard.core.dice import FACES, TOTALS
from hazard.core.errors import FileError, NotationError
from hazard.core.rules import LARGEST_AMOUNT
from hazard.core.wording import quote
from hazard.exact.dice_check.counts import ThrowCounts
from hazard.exact.dice_check.options import Options
from hazard.exact.dice_check.reader.columns import Column, Role, check_sides, find_header, role
from hazard.exact.dice_check.reader.layout import Layout, find_layout
from hazard.exact.dice_check.reader.rows import SAMPLE, Cells, figures, is_marked, read_rows
from hazard.exact.dice_check.reading import Reading

MOST_DICE = 100

_BATCH = 10_000
_RUN = re.compile(r"[1-6]{3,}|[1-6]([- ][1-6])+")  # 21 is more likely a count or a slip.
_SUMMARY = re.compile(r"(?i)((\w+ )?totals?|sum|pooled|all|mean|average):?")


class DiceSheet:
    """A table's columns, and its rows below the titles and the header, to be counted once."""

    def __init__(self, text: str, source: str, options: Options) -> None:
        self.source, self.options = source, options
        self.delimiter, rows = read_rows(text, source)
        head = [*islice(rows, SAMPLE)]
        if text.startswith("<") or not any(figures(cell) for _, cells in head for cell in cells):
            cure = "give a game record, or a table saved as CSV with rows such as 3,4"
            raise FileError("no-throws", f"found no throws; {cure}", source)
        asked = {str(each).casefold() for each in chain(options, *options.values())}
        at, names = find_header([row for _, row in head], self.delimiter == " ", asked)
        names = tuple(str(*figures(n)) if len(figures(n)) == 1 else n for n in names)  # 1.0 is 1.
        self.start, self.header = head[at - 1] if any(names) else (head[at][0], ())
        self.passed = [line for line, _ in head if line < self.start]
        rows = chain(head[at:], rows)
        if [*options] == ["one-die"] and not self.header[1:]:  # Lines may be of any length.
            rows = ((line, each) for line, cells in rows for each in _apart(cells))
            names = names[:1]
        head = [*islice(rows, SAMPLE)]
        body = [cells for _, cells in head if cells != self.header and not _is_summary(cells)]
        body = [cells for cells in body if not is_marked(cells)] or body
        # The first column has no name where pandas or R has numbered the rows.
        roles = [role(name or "index" * (any(names) and not n)) for n, name in enumerate(names)]
        self.columns = tuple(
            Column(n, name, tuple(row[n] for row in body if n < len(row) and row[n]), roles[n])
            for n, name in enumerate(names)
        )
        self.rows, self.counted = chain(head, rows), ThrowCounts()
        self.spellings: dict[object, str] = {}
        self.rows_counted = 0

    def count(self) -> ThrowCounts:
        """The throws, and how they were read."""
        counted, passed, blanks, on = self.counted, self.passed, list[int](), [self.start]
        try:
            layout = find_layout(self.columns, self.options)
            others = [e for e in self.columns if layout.faces and e not in layout.faces]
            labels = dict[str, int]()
            # A long list repeats the same few rows, so each is read once in a batch.
            while batch := [*islice(self.rows, _BATCH)]:
                lines = defaultdict(list)
                for line, cells in batch:
                    lines[cells].append(line)
                for cells, on in lines.items():
                    if cells == self.header or self._is_not_data(cells, layout):
                        passed += on
                    else:
                        blanks += on * self._add(cells, len(on), layout)
                        labels.update((label, 0) for label in _labels(cells, others, layout))
            on = [self.start]
            names = filter(None, self.spellings.values())
            named = {name: max(+counted.dice[name], default=0) for name in names}
            check_sides(labels | named)
        except NotationError as error:
            raise FileError(error.code, error.message, self.source, on[0]) from error
        if not (counted.dice or counted.totals):
            raise FileError("no-throws", "found no throws below the header", self.source, on[0])
        table = (self.delimiter, self.start, self.columns, layout)
        counted.read = Reading(*table, tuple(blanks), tuple(sorted(passed)))
        return counted

    def _is_not_data(self, cells: Cells, layout: Layout) -> bool:
        """Whether a row adds up those above, or starts as a comment or a sum and is not data."""
        if not layout.width and self.rows_counted > 1:
            sums = [(sum(die[face] for die in self.counted.dice.values()),) for face in FACES]
            if sums == [figures(cells[e.at]) for e in layout.count if e.at < len(cells)]:
                return True
        if not (is_marked(cells) or _is_summary(cells)):
            return False
        places = [each.at for each in layout.used if each not in layout.by]
        if 0 in places or max(places) >= len(cells) or any(cells[len(self.columns) :]):
            return True
        found = [n for at in places for n in figures(cells[at])]
        # Someone may be called Sum, but no throw is a sum of many.
        is_sum = bool(layout.count) or not set(found) <= set(FACES if layout.faces else TOTALS)
        return not found or (is_sum and _is_summary(cells))

    def _add(self, cells: Cells, times: int, layout: Layout) -> int:
        """Count a row that stands so many times, and say how many of its cells are blank."""
        width = len(self.columns)
        has_remarks = self.options or self.columns[-1] not in layout.used
        if layout.one_die or layout.totals[1:]:  # One list may end before the others.
            cells += ("",) * (width - len(cells))
        extra = any(map(figures if has_remarks else str, cells[width:]))
        if extra or any(each.at >= len(cells) for each in layout.used):
            raise _bad(f"the table has {width} columns, and this row has {len(cells)}")
        for each in layout.used if layout.count else layout.by:
            if not cells[each.at]:
                raise _bad(f"{each} is blank", "write 0" if each in layout.count else "fill it in")
        name = " ".join(cells[each.at] for each in layout.by)
        # "Red" is "red", and "1.0" is "1", under the spelling that came first.
        key = figures(name) if len(figures(name)) == 1 else " ".join(name.casefold().split())
        name = self.spellings.setdefault(key, name)
        faces = [face for each in layout.faces for face in _faces(cells[each.at], each.is_paired)]
        totals = [_figure(cells[each.at], TOTALS, "total") for each in layout.totals if not faces]
        for total in (cells[each.at] for each in layout.totals if faces and all(faces)):
            if figures(total) != (sum(faces),):
                raise _bad(f"the faces make {sum(faces)}, not {quote(total)}", "is it a --count?")
        counts = [_count(cells[each.at]) * times for each in layout.count] or [times]
        dice = [name or die for die in layout.dice]
        if totals:
            self.counted.add_totals(totals, counts[0])
        elif not counts[1:]:
            self.counted.add(dice, faces, counts[0])
        else:  # A column of counts for each die, or else for each face.
            for at, count in enumerate(counts):
                self.counted.add([dice[at]], faces or [FACES[at]], count)
        self.rows_counted += times * any(counts)
        if len(self.counted.dice) > MOST_DICE:
            raise _bad(f"a file may have {MOST_DICE} dice at most", "check them in parts")
        return (faces or totals).count(0)


def _is_summary(cells: Cells) -> bool:
    return _SUMMARY.fullmatch(next(filter(None, cells))) is not None


def _labels(cells: Cells, columns: Iterable[Column], layout: Layout) -> Iterator[str]:
    """Whatever a row says of its kind of die, besides the name that it is counted under."""
    for each in (e for e in columns if e.at < len(cells)):
        if each.name.casefold() == "sides":
            yield f"{cells[each.at]} sides"
        elif each.role is Role.LONE and each not in layout.by:
            yield cells[each.at]


def _apart(cells: Cells) -> Iterable[Cells]:
    """A row of one die's throws, as a row for each."""
    faces = (filter(str.isdigit, c) if _RUN.fullmatch(c) else [c] for c in cells if c)
    return [cells] if is_marked(cells) or _is_summary(cells) else zip(chain(*faces))


def _faces(cell: str, paired: bool) -> list[int]:
    if paired and cell and len(figures(cell)) != 2:
        raise _bad(f"give both faces, as in 3-4, not {quote(cell)}")
    cells = ([*map(str, figures(cell))] or ["", ""]) if paired else [cell]
    return [_figure(each, FACES, "face") for each in cells]


def _figure(cell: str, allowed: range, noun: str) -> int:
    if cell and (len(figures(cell)) != 1 or figures(cell)[0] not in allowed):
        raise _bad(f"a {noun} is {allowed[0]} to {allowed[-1]:,}, not {quote(cell)}")
    return sum(figures(cell))


def _count(cell: str) -> int:
    if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", cell):
        raise _bad(f"the point in {quote(cell)} could mark thousands or decimals", "leave it out")
    return _figure(cell, range(LARGEST_AMOUNT + 1), "count")


def _bad(cause: str, cure: str = "mend the line or delete it") -> NotationError:
    return NotationError("bad-row", f"{cause}; {cure}")
