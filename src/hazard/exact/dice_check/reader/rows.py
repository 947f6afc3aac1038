"""A typed or exported table, cut into rows of cells at one delimiter, and the figures in them."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from unicodedata import normalize

from hazard.core.errors import FileError
from hazard.records.files import numbered_lines

Cells = tuple[str, ...]
Row = tuple[int, Cells]  # With the number of its first line.

DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}
SAMPLE = 1200  # The rows that settle the layout.
_LONGEST_LINE = 10_000

_SEP_LINE = re.compile(r'\s*"?sep=([,;\t| ])', re.IGNORECASE)
_REMARK = re.compile(r'(?<=\d)\s+#\s[^"]*$')
_MARKED = re.compile(r"#(?!N/A|[A-Z/0]+[!?])")  # Not a spreadsheet's #N/A or #REF!.
_RULED = re.compile(r"(?i)```.*|sep=.?|(?=.*[-=_]{3})[-=_+|:\s]+")
_TALLY = re.compile(r"^(\d+) ?[:=] ?(\d+)$")
_PAIR = re.compile(r"(\d)(?: ?[-+&\u2013\u2014] ?| and |, | )(\d)")
_SPACED = re.compile(r"\d,?\s+\d")  # Better taken as two cells than as one.
_WHOLE = re.compile(r"\+?([0-9]{1,4000}|[1-9][0-9]{0,2}(?:[,' \u2019][0-9]{3}){1,6})(?:\.0+|,00?)?")
_EXPONENT = re.compile(r"[0-9](?:\.[0-9]+)?[eE]\+?[0-9]{1,2}")  # NumPy's way with every number.


def read_rows(text: str, source: str) -> tuple[str, Iterator[Row]]:
    """The delimiter that Excel declared or that makes the most figures, and the rows."""
    if declared := _SEP_LINE.match(text):
        return declared[1], _rows(text, source, declared[1])
    head = [*islice(filter(str.strip, _lines(text, source)), SAMPLE)]
    head = [line for line in head if not line.startswith("# ")] or head
    delimiter = max(DELIMITERS, key=lambda mark: sum(_share(line, mark) for line in head))
    return delimiter, _rows(text, source, delimiter)


@lru_cache(maxsize=4096)
def figures(cell: str) -> tuple[int, ...]:
    """The whole number in a cell such as 3, 3.0, 3e+00 or 1,000, or the two in 3-4, or none."""
    # An apostrophe is how a spreadsheet is told that 3-4 is not a date.
    cell = " ".join(normalize("NFKC", cell).replace("\u200b", "").strip("'()").split())
    if found := _WHOLE.fullmatch(cell):
        return (int(re.sub(r"\D", "", found[1])),)
    if _EXPONENT.fullmatch(cell) and float(cell).is_integer():
        return (int(float(cell)),)
    return tuple(map(int, found.groups())) if (found := _PAIR.fullmatch(cell)) else ()


def is_marked(cells: Cells) -> bool:
    """Whether a row starts with #, or is a ruled line. Only its shape can show it to be data."""
    return bool(_MARKED.match(cells[0]) or _RULED.fullmatch("".join(cells)))


def _lines(text: str, source: str) -> Iterator[str]:
    for number, line in numbered_lines(text):
        if len(line) > _LONGEST_LINE:
            cause = f"a line may have {_LONGEST_LINE:,} characters; this has {len(line):,}"
            raise FileError("long-line", cause, source, number)
        line = _TALLY.sub(r"\1 \2", line.strip(" ").replace("\xa0", " "))
        yield (_REMARK.sub("", line) if "#" in line and line[0].isdigit() else line) + "\n"


def _share(line: str, delimiter: str) -> float:
    cut = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    found = [bool(figures(c)) and not _SPACED.fullmatch(c) for c in map(str.strip, cut) if c]
    return sum(found) / (len(found) or 1)


def _rows(text: str, source: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(_lines(text, source), delimiter=delimiter, skipinitialspace=True)
    unclosed, line = "a quotation mark here is not closed, and hides the rows below", 1
    try:
        for cut in reader:
            if reader.line_num > line:
                within = (part for cell in cut for part in cell.split("\n")[1:])
                if any(map(figures, delimiter.join(within).split(delimiter))):
                    raise FileError("bad-row", unclosed, source, line)
            if any(cells := tuple(map(str.strip, cut))):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise FileError("bad-row", unclosed, source, line) from error
