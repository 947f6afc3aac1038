"""What a result looks like, as plain data: panels of marks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

BAIZE, OXBLOOD, BRASS, SLATE, PLUM, INK = COLOURS = (
    "#1b6b4a",
    "#8c2222",
    "#b8862d",
    "#2d5b8c",
    "#6d3f82",
    "#2b2118",
)

Numbers: TypeAlias = Sequence[float]


@dataclass(frozen=True, slots=True)
class Line:
    """A curve or, with a marker for its `style`, points. Each may have a range, in `spans`."""

    x: Numbers
    y: Numbers
    label: str | None = None
    colour: str | None = None
    style: str = "-"
    spans: Sequence[tuple[float, float]] = ()


@dataclass(frozen=True, slots=True)
class Band:
    """The area between two curves."""

    x: Numbers
    low: Numbers
    high: Numbers
    label: str | None = None
    colour: str = BAIZE
    strength: float = 0.3


@dataclass(frozen=True, slots=True)
class Bars:
    """Bars, which may lie `across`, stand on a `base`, or carry `texts` or `spans`."""

    at: Numbers | Sequence[str]
    sizes: Numbers
    label: str | None = None
    colour: str | Sequence[str] | None = None
    width: float = 0.8
    across: bool = False
    base: Numbers | float = 0
    texts: Sequence[str] = ()
    spans: Sequence[tuple[float, float]] = ()


@dataclass(frozen=True, slots=True)
class Level:
    """A line right across a panel, at one value of an axis."""

    axis: Literal["x", "y"]
    at: float
    label: str | None = None


@dataclass(frozen=True, slots=True)
class Heat:
    """A grid of probabilities, with None where there is none."""

    columns: Sequence[str]
    rows: Sequence[str]
    cells: Sequence[Sequence[float | None]]


Mark: TypeAlias = Line | Band | Bars | Level | Heat


@dataclass(frozen=True, slots=True)
class Axis:
    """What an axis measures. A `share` is shown in per cent, and a `whole` has no fractions."""

    label: str = ""
    kind: Literal["plain", "share", "whole"] = "plain"
    limits: tuple[float, float] | None = None
    ticks: Numbers = ()


@dataclass(frozen=True, slots=True)
class Panel:
    """One pair of axes. Its marks' labels make its legend."""

    title: str
    marks: Sequence[Mark]
    x: Axis = Axis()
    y: Axis = Axis()
    legend_on_top: bool = False  # In one row, for a panel that its marks fill.


@dataclass(frozen=True, slots=True)
class Picture:
    """Panels in so many `columns`, by default one row. If `shared`, they have one scale."""

    title: str
    panels: Sequence[Panel]
    columns: int = 0
    shared: bool = False
    widths: Numbers | None = None  # Of the columns, in proportion.
