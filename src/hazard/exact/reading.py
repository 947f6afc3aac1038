"""How a file of throws was read, so that its owner can see that it was understood."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypedDict

from hazard.core.wording import listed, quote
from hazard.text.columns import Column, Layout, Role
from hazard.text.figures import counted
from hazard.text.rows import DELIMITERS
from hazard.text.throws import Table

_MOST_LINES = 10


class ColumnJson(TypedDict):
    number: int
    name: str
    use: str | None


class ReadingJson(TypedDict):
    kind: Literal["record", "table"]
    summary: str
    delimiter: str | None
    columns: list[ColumnJson]
    blank_cells: int
    blank_lines: list[int]


@dataclass(frozen=True, slots=True)
class Lines:
    """How many things were found, and the first few lines that had them."""

    count: int = 0
    first: tuple[int, ...] = ()

    def plus(self, each: int, lines: Sequence[int]) -> "Lines":
        first = sorted({*self.first, *lines})[: _MOST_LINES + 1]
        return Lines(self.count + each * len(lines), tuple(first))

    def __str__(self) -> str:
        shown = [*self.first[:_MOST_LINES], *["others"] * (len(self.first) > _MOST_LINES)]
        return f"line{'s' * (len(shown) > 1)} {listed(shown, 'and')}"


@dataclass(frozen=True, slots=True)
class Reading:
    """A table's layout and what was left out of it. With no table, the file was a game record."""

    throws: int
    table: Table | None = None
    blanks: Lines = Lines()
    passed_over: Lines = Lines()

    @property
    def layout(self) -> Layout:
        return self.table.layout if self.table else Layout()

    @property
    def is_pair(self) -> bool:
        """Whether each row has a first die and a second."""
        layout = self.layout
        return self.table is None or (layout.width == 2 and not (layout.by or layout.one_die))

    def name(self, die: str | int) -> str:
        """What the file calls a die that was counted by its name or its place."""
        if isinstance(die, str):
            return die
        layout = self.layout
        columns = layout.count if layout.faces and len(layout.count) > 1 else layout.faces
        if len(columns) < 2 or layout.one_die or any(each.is_paired for each in columns):
            return ("first", "second")[die] if self.is_pair else ""
        column, names = columns[die], [each.name for each in columns]
        return column.name if names.count(column.name) == 1 else f"column {column.at + 1}"

    def as_json(self) -> ReadingJson:
        """The words, and each column with the option that it answers to."""
        table, columns = self.table, []
        if table:
            for each in table.columns:
                options = ("faces", "count", "by", "totals")
                use = next((key for key in options if each in getattr(table.layout, key)), None)
                columns.append(ColumnJson(number=each.at + 1, name=each.name, use=use))
        return {
            "kind": "table" if table else "record",
            "summary": str(self),
            "delimiter": table.delimiter if table else None,
            "columns": columns,
            "blank_cells": self.blanks.count,
            "blank_lines": [*self.blanks.first[:_MOST_LINES]],
        }

    def __str__(self) -> str:
        if self.table is None:
            return "Read as a game record, taking only the throws that count."
        return " ".join(self._sentences(self.table))

    def _sentences(self, table: Table) -> Iterator[str]:
        cut = f" cut at {DELIMITERS[table.delimiter]}" * (len(table.columns) > 1)
        start = "its header on" if table.header else "no header, from"
        yield f"Read as a table{cut}, with {start} line {table.start}:"
        yield f"{'; '.join(self._uses(table))}."
        unused = [e for e in table.columns if e.sample and e not in table.layout.used]
        if unused:
            yield f"Passed over {_named(unused)}."
        if not table.layout.count and any(each.role is Role.COUNT for each in unused):
            yield "Each row is one throw; if a column counts them, give it as --count."
        if self.passed_over.count:
            yield f"Passed over {self.passed_over}, as a sum of other rows or the header again."
        if blanks := self.blanks.count:
            are = "is" if blanks == 1 else "are"
            yield f"{counted(blanks, 'cell')}, on {self.blanks}, {are} blank and left out."

    def _uses(self, table: Table) -> Iterator[str]:
        layout = table.layout
        if layout.one_die:
            where = _named(layout.faces) if table.columns[1:] else "every cell"
            yield f"one die's faces in {where}"
        elif self.is_pair and len(layout.faces) == 2:
            yield f"the first die in {layout.faces[0]}, the second in {layout.faces[1]}"
        elif layout.faces:
            yield f"{'both faces' if self.is_pair else 'faces'} in {_named(layout.faces)}"
        if layout.totals:
            yield f"totals{', only checked,' * bool(layout.faces)} in {_named(layout.totals)}"
        if layout.count:
            whose = " of each die" if layout.faces and not layout.by else ""
            whose = whose if layout.faces else " of the faces 1 to 6"
            yield f"counts{whose * (len(layout.count) > 1)} in {_named(layout.count)}"
        if layout.by:
            yield f"the die's name in {_named(layout.by)}"


def _named(columns: Sequence[Column]) -> str:
    each = [f"{e.at + 1} {quote(e.name)}" if e.name else e.at + 1 for e in columns]
    return f"column{'s' * (len(columns) > 1)} {listed(each, 'and')}"
