"""One look for every plot, drawn with no screen."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any

import matplotlib
from cycler import cycler
from matplotlib.figure import Figure

BAIZE, OXBLOOD, BRASS, SLATE, PLUM, INK = COLOURS = (
    "#1b6b4a",
    "#8c2222",
    "#b8862d",
    "#2d5b8c",
    "#6d3f82",
    "#2b2118",
)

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
    "legend.frameon": False,
    "svg.hashsalt": "hazard",  # The same figures make the same file.
    "text.parse_math": False,  # A dollar sign in a user's name for something is just that.
}


class Picture(Figure):
    """A figure that keeps its look when it is saved, and shows in a notebook without pyplot."""

    def savefig(self, *args: Any, **kwargs: Any) -> None:
        """Save it. Ticks and their labels are made only now, so they need the style too."""
        with matplotlib.rc_context(_STYLE):
            super().savefig(*args, **kwargs)

    def _repr_png_(self) -> bytes:
        self.savefig(png := BytesIO(), format="png", dpi=90)
        return png.getvalue()


@contextmanager
def picture(title: str, width: float = 8, height: float = 4.5) -> Iterator[Figure]:
    """A figure to draw on."""
    with matplotlib.rc_context(_STYLE):
        figure = Picture((width, height), layout="constrained")
        figure.suptitle(title, fontweight="bold", wrap=True)
        yield figure
