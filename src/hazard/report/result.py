"""What every study's result can do, once it has described itself."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING

from hazard.report.html import as_html
from hazard.report.page import Block, Table
from hazard.report.picture import Picture

if TYPE_CHECKING:
    from hazard.report.drawing import StyledFigure


class Result(ABC):
    """The terminal and a notebook show the same `page`."""

    __slots__ = ()

    @abstractmethod
    def page(self) -> Iterable[Block]:
        """The answer, to read."""

    @abstractmethod
    def sheet(self) -> Table:
        """The figures, unrounded, for CSV."""

    @abstractmethod
    def as_json(self) -> object:
        """What `--json` prints."""

    @abstractmethod
    def picture(self) -> Picture:
        """What `plot` draws."""

    def plot(self) -> "StyledFigure":
        """The result as a Matplotlib figure. Needs the `analysis` extra."""
        from hazard.report.drawing import draw

        return draw(self.picture())

    def _repr_html_(self) -> str:
        return as_html(self.page())
