"""A typed or exported table, cut into rows of cells at one delimiter, and the figures in them."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from unicodedata import normalize

from hazard.core.errors import FileError
from hazard.text.files import numbered_lines

Cells = tuple[str, ...]
Row = tuple[int, Cells]  # With the number of its first line.

DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}
SAMPLE = 1200  # The rows that settle the layout.
_LONGEST_LINE = 10_000

_SEP_LINE = re.compile(r'\s*"?sep=([,;\t| ])', re.IGNORECASE)
# Neither a column headed # nor a spreadsheet's #N/A or ### begins a comment.
_COMMENT = re.compile(r'\s*"?#(?!"?(?:[,;]|\t.*\t) ?"?\w|N/A|[A-Z/0]+[!?]|#+[,;\t]\d)')
_RULED = re.compile(r"```.*|(?=.*[-=_]{3})[-=_+|:,;\s]+")
_REMARK = re.compile(r'(?<=\d)\s+#\s[^"]*$')
_TALLY = re.compile(r"^(\d+) ?[:=] ?(\d+)$")
_JOINED = re.compile(r"\((\d), ?(\d)\)|\b(\d) ?(?:[-+&\u2013\u2014]| and ) ?(\d)\b")
_WHOLE = re.compile(r"\+?([0-9]{1,4000}|[1-9][0-9]{0,2}(?:[,' \u2019][0-9]{3}){1,6})(?:\.0+|,00?)?")
_EXPONENT = re.compile(r"[0-9](?:\.[0-9]+)?[eE]\+?[0-9]{1,2}")  # NumPy's way with every number.


def read_rows(text: str, source: str) -> tuple[str, Iterator[Row]]:
    """The delimiter that Excel declared or that makes the most figures, and the rows."""
    if declared := _SEP_LINE.match(text):
        return declared[1], islice(_rows(text, source, declared[1]), 1, None)
    head = [*islice(filter(str.strip, _lines(text, source)), SAMPLE)]
    delimiter = max(DELIMITERS, key=lambda mark: sum(_share(line, mark) for line in head))
    return delimiter, _rows(text, source, delimiter)


@lru_cache(maxsize=4096)
def figures(cell: str) -> tuple[int, ...]:
    """The whole number in a cell such as 3, 3.0, 3e+00 or 1,000, or the two in 3-4, or none."""
    if found := _WHOLE.fullmatch(cell):
        return (int(re.sub(r"\D", "", found[1])),)
    if _EXPONENT.fullmatch(cell) and float(cell).is_integer():
        return (int(float(cell)),)
    return (int(cell[0]), int(cell[2])) if re.fullmatch("[0-9][- ][0-9]", cell) else ()


def _lines(text: str, source: str) -> Iterator[str]:
    for number, line in numbered_lines(text):
        if len(line) > _LONGEST_LINE:
            cause = f"a line may have {_LONGEST_LINE:,} characters; this has {len(line):,}"
            raise FileError("long-line", cause, source, number)
        yield _tidy(line)


@lru_cache(maxsize=4096)  # A long list of throws repeats 36 lines.
def _tidy(line: str) -> str:
    if _COMMENT.match(line) or _RULED.fullmatch(line):
        return "\n"
    line = normalize("NFKC", line).replace("\u200b", "").strip(" ")
    line = _TALLY.sub(r"\1 \2", _REMARK.sub("", line)) if line[:1].isdigit() else line
    return _JOINED.sub(r"\1\3-\2\4", line) + "\n"


@lru_cache(maxsize=4096)
def _cells(*cut: str) -> Cells:
    # An apostrophe is how a spreadsheet is told that 3-4 is not a date.
    return tuple(" ".join(cell.split()).strip("'") for cell in cut)


def _share(line: str, delimiter: str) -> float:
    cut = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    # "3 4" is better taken as two cells than as one.
    found = [bool(figures(cell)) and cell[1:-1] != " " for cell in _cells(*cut) if cell]
    return sum(found) / (len(found) or 1)


def _rows(text: str, source: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(_lines(text, source), delimiter=delimiter, skipinitialspace=True)
    unclosed, line = "a quotation mark here is not closed, and hides the rows below", 1
    try:
        for cut in reader:
            if reader.line_num > line:
                within = (part for cell in cut for part in cell.split("\n")[1:])
                if any(map(figures, _cells(*delimiter.join(within).split(delimiter)))):
                    raise FileError("bad-row", unclosed, source, line)
            if any(cells := _cells(*cut)):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise FileError("bad-row", unclosed, source, line) from error
