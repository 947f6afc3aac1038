"""What a result says, as plain data: headings, sentences and tables."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias


class Heading(str):
    """A line that stands out."""


class Table:
    """Labels in the first column, and figures in the rest. Its rows may be read only once."""

    def __init__(self, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        self.headers = headers
        self.rows = rows


# A plain string is a paragraph, and an empty one is a gap.
Block: TypeAlias = Heading | Table | str
