"""Lines of a typed or exported table, cut into cells, and the figures in those cells."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from unicodedata import normalize

from hazard.core.errors import FileError, HazardError, NotationError
from hazard.text.files import numbered_lines
from hazard.text.notation import LONGEST_LINE

SPACES = " "

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)
# Neither a spreadsheet's #N/A nor a column headed # begins a comment.
_COMMENT = re.compile(
    r'\s*"?#(?!N/A|[A-Z/0]+[!?]\s*(?:[,;\t]|$)|#+[,;\t]\d|"?(?:[,;\t] ?"?\d?[^\W\d][^,;\t]*){2})'
)
_REMARK = re.compile(r'\s#\s[^"]*$')
_RULED = re.compile(r"[-=_+|,;\s]*[-=_]{3}[-=_+|,;\s]*")
_QUOTED = re.compile(r'"[^"]*"')
_SPACED_COUNT = re.compile(r"(?:\S+ +[^\s,]+|\d[-+]\d) +\d{1,3}(?:,\d{3})+")
_LEADING_COUNT = re.compile(r"\d{1,3}(?:,\d{3})+ +\d(?:[-+]| +)\d")
_JOINED = re.compile(r"(?<=\d) +(?:[-+&]|and) +(?=\d)")
_PAIR = re.compile(r"\(?([0-9])(?: ?[-+&,] ?| and | )([0-9])\)?")
_WHOLE = re.compile(r"\+?([0-9]+|[1-9][0-9]{0,2}(?:[,' \u2019][0-9]{3})+)(?:\.0+|,00?)?")
_EXPONENT = re.compile(r"[0-9](?:\.[0-9]+)?[eE][-+]?[0-9]{1,2}")  # NumPy's way with every number.


@dataclass(frozen=True, slots=True)
class Row:
    """A line that has something on it. Empty cells at its end are gone."""

    line: int
    cells: tuple[str, ...]
    separator: str

    def __str__(self) -> str:
        return self.separator.replace("\t", SPACES).join(self.cells)


def read_rows(text: str, source: str) -> Iterator[Row]:
    """Every row of a table, passing over comments, ruled lines and empty rows."""
    declared = None
    for number, line in numbered_lines(text):
        if "=" in line and (found := _SEP_LINE.fullmatch(line)):
            declared = found[1]
            continue
        try:
            cells, separator = _cut(line, declared)
        except HazardError as error:
            raise FileError(error.code, error.message, source, number) from error
        if cells:
            yield Row(number, cells, separator)


@lru_cache(maxsize=4096)
def whole(cell: str) -> int | None:
    """The whole number in a cell such as 3, 3.0, 3e+00 or 1,000."""
    if _EXPONENT.fullmatch(cell):
        above, below = Decimal(cell).as_integer_ratio()
        return above if below == 1 else None
    found = _WHOLE.fullmatch(cell)
    return int(re.sub(r"\D", "", found[1])) if found else None


def pair(cell: str) -> tuple[int, int] | None:
    """The two figures in a cell such as 3-4."""
    found = _PAIR.fullmatch(cell)
    return (int(found[1]), int(found[2])) if found and whole(cell) is None else None


@lru_cache(maxsize=4096)  # A long list of throws repeats 36 lines.
def _cut(line: str, declared: str | None) -> tuple[tuple[str, ...], str]:
    if len(line) > LONGEST_LINE:
        raise NotationError(
            "long-line", f"a line may have {LONGEST_LINE:,} characters; this has {len(line):,}"
        )
    if _COMMENT.match(line) or line.startswith("```") or _is_ruled(line):
        return (), SPACES
    line = _REMARK.sub("", normalize("NFKC", line).translate(_DASHES)).rstrip().lstrip(" ")
    separator = declared if declared and declared in line else _separator(line)
    if separator == SPACES:
        line = _JOINED.sub("-", line)
    try:
        cut = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except (csv.Error, ValueError) as error:
        raise NotationError("bad-row", "cannot cut this into cells; use commas") from error
    # An apostrophe is how a spreadsheet is told that 3-4 is not a date.
    cells = [" ".join(cell.split()).strip("'") for cell in cut]
    while cells and not cells[-1]:
        cells.pop()
    return tuple(cells), separator


def _is_ruled(line: str) -> bool:
    return not any(map(str.isalnum, line)) and _RULED.match(line) is not None


def _separator(line: str) -> str:
    bare = _QUOTED.sub("x", line)
    if _SPACED_COUNT.fullmatch(bare) and not re.search(r"[;|\t]|, ", bare):
        return SPACES
    if _LEADING_COUNT.fullmatch(bare) or (bare.startswith("(") and _PAIR.fullmatch(bare)):
        return ";" if bare.startswith("(") else SPACES
    # A comma and a tab together are a comma and padding.
    return next((mark for mark in ";\t|," if mark in bare.replace(",\t", ",")), SPACES)
