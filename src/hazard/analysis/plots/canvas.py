"""One look for every plot, drawn with no screen."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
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


@contextmanager
def picture(path: Path, title: str, width: float = 8, height: float = 4.5) -> Iterator[Figure]:
    """A figure to draw on, which is saved as the PNG or SVG that `path` names."""
    with matplotlib.rc_context(_STYLE):
        figure = Figure((width, height), layout="constrained")
        figure.suptitle(title, fontweight="bold", wrap=True)
        yield figure
        is_svg = path.suffix.lower() == ".svg"
        figure.savefig(path, dpi=120, metadata={"Date": None} if is_svg else None)
