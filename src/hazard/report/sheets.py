"""A table as CSV."""

import csv
from itertools import chain
from typing import TextIO

from hazard.report.page import Table

_FORMULA_MARKS = ("=", "+", "-", "@", "\t", "\r")


def write_csv(table: Table, stream: TextIO) -> None:
    """Give numbers as numbers: text that a spreadsheet would run is marked as text."""
    writer = csv.writer(stream, lineterminator="\n")
    for row in chain([table.headers], table.rows):
        writer.writerow(map(_inert, row))


def _inert(cell: object) -> object:
    # Some spreadsheets trim a cell before they look at it.
    is_formula = isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_MARKS)
    return f"'{cell}" if is_formula else cell
