"""How a file of throws was read, so that its owner can see that it was understood."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from hazard.core.wording import listed
from hazard.exact.dice_check.reader.columns import Column
from hazard.exact.dice_check.reader.layout import Layout
from hazard.exact.dice_check.reader.rows import DELIMITERS
from hazard.records.figures import counted

_MOST_LINES = 10


@dataclass(frozen=True, slots=True)
class Reading:
    """A table's layout and what was left out of it. With no delimiter, it was a game record."""

    delimiter: str | None = None
    start: int = 1
    columns: tuple[Column, ...] = ()
    layout: Layout = field(default_factory=Layout)
    blanks: tuple[int, ...] = ()  # The line of each blank cell.
    passed: tuple[int, ...] = ()

    def as_json(self) -> dict[str, Any]:
        """The words, and each column with the option that it answers to."""
        options = ("faces", "count", "by", "totals")
        uses = {each: key for key in options for each in getattr(self.layout, key)}
        return {
            "kind": "table" if self.delimiter else "record",
            "summary": str(self),
            "delimiter": self.delimiter,
            "columns": [
                {"number": e.at + 1, "name": e.name, "use": uses.get(e)} for e in self.columns
            ],
            "blank_cells": len(self.blanks),
            "blank_lines": sorted(set(self.blanks))[:_MOST_LINES],
            "passed_rows": len(self.passed),
            "passed_lines": [*self.passed[:_MOST_LINES]],
        }

    def __str__(self) -> str:
        if self.delimiter is None:
            return "Read as a game record, taking only the throws that count."
        cut = f" cut at {DELIMITERS[self.delimiter]}" * (len(self.columns) > 1)
        start = "its header on" if any(each.name for each in self.columns) else "no header, from"
        return " ".join(
            (f"Read as a table{cut}, with {start} line {self.start}:", *self._details())
        )

    def _details(self) -> Iterator[str]:
        layout = self.layout
        uses = (
            ("one die's faces" if layout.one_die else "faces", layout.faces),
            ("totals, only checked," if layout.faces else "totals", layout.totals),
            ("counts" if layout.faces or layout.totals else "counts of 1 to 6", layout.count),
            ("the die's name", layout.by),
        )
        everywhere = layout.one_die and not self.columns[1:]
        said = (
            f"{use} in {'every cell' if everywhere else listed(e, 'and')}" for use, e in uses if e
        )
        yield f"{'; '.join(said)}."
        if unused := [each for each in self.columns if each.sample and each not in layout.used]:
            yield f"Passed over {listed(unused, 'and')}."
        if self.passed:
            rows = counted(len(self.passed), "row")
            yield f"Passed over {rows} as titles, comments or sums, on {_lines(self.passed)}."
        if self.blanks:
            yield f"Left out {counted(len(self.blanks), 'blank cell')}, on {_lines(self.blanks)}."


def _lines(numbers: tuple[int, ...]) -> str:
    lines = sorted(set(numbers))
    shown = [*lines[:_MOST_LINES], *["others"] * (len(lines) > _MOST_LINES)]
    return f"line{'s' * (len(shown) > 1)} {listed(shown, 'and')}"
