"""A picture drawn by Matplotlib, with one look and no screen."""

from collections.abc import Sequence
from io import BytesIO
from math import ceil, nan
from textwrap import fill
from typing import Any, assert_never

import matplotlib
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.axis import Axis as Scale
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from hazard.report.picture import COLOURS, INK, Axis, Band, Bars, Heat, Level, Line, Mark, Picture

_STYLE: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "font.family": "serif",
    "grid.color": "#e6e0d4",
    "legend.fontsize": 9,
    "legend.frameon": False,
    "svg.hashsalt": "hazard",  # The same figures make the same file.
    "text.parse_math": False,  # A dollar sign in a user's name for something is just that.
}


class StyledFigure(Figure):
    """A figure that keeps its look when it is saved, and shows in a notebook without pyplot."""

    def savefig(self, *args: Any, **kwargs: Any) -> None:
        """Save it. Ticks and their labels are made only now, so they need the style too."""
        with matplotlib.rc_context(_STYLE):
            super().savefig(*args, **kwargs)

    def _repr_png_(self) -> bytes:
        self.savefig(png := BytesIO(), format="png", dpi=90)
        return png.getvalue()


def draw(picture: Picture) -> StyledFigure:
    """The figure of a picture."""
    columns = picture.columns or max(1, len(picture.panels))
    rows = max(1, ceil(len(picture.panels) / columns))
    with matplotlib.rc_context(_STYLE):
        figure = StyledFigure((6 + 2.3 * columns, 1.6 + 3 * rows), layout="constrained")
        # Matplotlib's own wrapping mismeasures a line with dollar signs in it.
        lines = (fill(line, int(9.5 * figure.get_figwidth())) for line in picture.title.split("\n"))
        figure.suptitle("\n".join(lines), fontweight="bold")
        shared = picture.shared
        grid = figure.subplots(
            rows, columns, sharex=shared, sharey=shared, squeeze=False, width_ratios=picture.widths
        )
        for axes in grid.flat[len(picture.panels) :]:
            axes.remove()
        for at, (axes, panel) in enumerate(zip(grid.flat, picture.panels, strict=False)):
            drawn = [(_mark(axes, mark), getattr(mark, "label", None)) for mark in panel.marks]
            axes.set_title(panel.title)
            # Even a limit of None would fix a shared scale before the other panels were drawn.
            if panel.x.limits:
                axes.set_xlim(panel.x.limits)
            if panel.y.limits:
                axes.set_ylim(panel.y.limits)
            axes.tick_params(labelbottom=True, labelleft=True)
            _scale(axes.xaxis, panel.x)
            _scale(axes.yaxis, panel.y)
            named = [(artist, fill(label, 40, max_lines=2)) for artist, label in drawn if label]
            if named and not (shared and at):
                _legend(axes, panel.legend_on_top, *zip(*named, strict=True))
    return figure


def _legend(axes: Axes, on_top: bool, artists: Sequence[Any], labels: Sequence[str]) -> None:
    if on_top:
        axes.legend(artists, labels, loc="upper left", ncols=len(labels))
    elif len(labels) < 4:
        axes.legend(artists, labels)
    else:  # More would hide the marks, so they go underneath.
        columns = max(2, 64 // (max(map(len, labels)) + 6))
        place: Any = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "borderaxespad": 4}
        axes.legend(artists, labels, ncols=columns, **place)


def _mark(axes: Axes, mark: Mark) -> object:
    match mark:
        case Line(x, y, _, colour, style, spans):
            [line] = axes.plot(x, y, style, color=colour)
            if spans:
                axes.vlines(x, *zip(*spans, strict=True), color=line.get_color())
            return line
        case Band(x, low, high, _, colour, strength):
            return axes.fill_between(x, low, high, color=colour, alpha=strength, lw=0)
        case Bars():
            return _bars(axes, mark)
        case Level(axis, at):
            rule = axes.axvline if axis == "x" else axes.axhline
            return rule(at, color=INK, linewidth=0.8, linestyle="--" if at else "-")
        case Heat():
            _heat(axes, mark)
            return None
        case _:
            assert_never(mark)


def _bars(axes: Axes, mark: Bars) -> object:
    place: Any = axes.barh if mark.across else axes.bar
    bars = place(mark.at, mark.sizes, mark.width, mark.base, color=mark.colour)
    if mark.spans:
        span: Any = axes.hlines if mark.across else axes.vlines
        span(mark.at, *zip(*mark.spans, strict=True), color=INK)
    axes.grid(axis="y" if mark.across else "x", visible=False)
    if mark.texts:
        axes.bar_label(bars, mark.texts, fontsize=8, padding=2, rotation=90 * (mark.width < 0.3))
        axes.use_sticky_edges = min(mark.sizes) > 0
        axes.margins(*((0.2, 0.05) if mark.across else (0.05, 0.25)))
    if len(mark.at) > 10 and isinstance(mark.at[0], str) and not mark.across:
        axes.tick_params("x", labelrotation=90)
    return bars


def _heat(axes: Axes, mark: Heat) -> None:
    if mark.columns:
        cells = [[nan if cell is None else cell for cell in row] for row in mark.cells]
        axes.imshow(cells, cmap="BrBG", vmin=-0.1, vmax=1.1, aspect="auto")
    for y, row in enumerate(mark.cells):
        for x, cell in enumerate(row):
            if cell is not None:
                colour = "white" if abs(cell - 0.5) > 0.35 else INK
                axes.text(x, y, f"{cell:.1%}", ha="center", va="center", size=9, color=colour)
    axes.set_xticks(range(len(mark.columns)), mark.columns)
    axes.set_yticks(range(len(mark.rows)), mark.rows)
    axes.grid(visible=False)


def _scale(scale: Scale, axis: Axis) -> None:
    scale.set_label_text(axis.label)
    if axis.kind == "share":
        scale.set_major_formatter(PercentFormatter(1))
    elif axis.kind == "whole":
        scale.set_major_locator(MaxNLocator(6, steps=(1, 2, 5, 10), integer=True))
        scale.set_major_formatter("{x:,.0f}")
    if axis.ticks:
        scale.set_ticks(axis.ticks)
