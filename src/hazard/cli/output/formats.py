"""How the study commands give their answers: as tables to read, JSON, CSV and pictures."""

import csv
import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from hazard.cli.streams import redirect_as_utf8
from hazard.core.errors import HazardError
from hazard.core.round import Position
from hazard.core.wording import printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from rich.table import Table

_FORMULA_MARKS = ("=", "+", "-", "@", "\t", "\r")


def check_outputs(as_json: bool, as_csv: bool, plot: Path | None) -> None:
    """Refuse conflicting formats or an unwritable plot, before any long work is done."""
    if as_json and as_csv:
        raise HazardError("bad-options", "choose either --json or --csv")
    if plot is None:
        return
    if plot.suffix.lower() not in (".png", ".svg"):
        raise HazardError(
            "bad-options", f"--plot needs a .png or .svg file, not {printable(str(plot))}"
        )
    if not plot.parent.is_dir():
        raise HazardError(
            "bad-options", f"there is no folder {printable(str(plot.parent))} to plot in"
        )
    if plot.is_dir() or not os.access(plot if plot.exists() else plot.parent, os.W_OK):
        raise HazardError("bad-options", f"--plot cannot write to {printable(str(plot))}")
    import hazard.analysis.plots.canvas  # noqa: F401  Fails now if the extra is missing.


def save_plot(draw: Callable[[], "Figure"], path: Path | None) -> None:
    """Draw a picture as the PNG or SVG that `--plot` names, if it names one."""
    if path is not None:
        is_svg = path.suffix.lower() == ".svg"
        draw().savefig(path, dpi=120, metadata={"Date": None} if is_svg else None)


def table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> "Table":
    """A plain table: labels on the left, figures on the right, and nothing ever cut short."""
    from rich import box

    from hazard.report.terminal import Grid

    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for at, header in enumerate(headers):
        grid.add_column(header, justify="right" if at else "left")
    for row in rows:
        grid.add_row(*map(str, row))
    return grid


def raises_table(raises: Mapping[Position, int]) -> "Table | str":
    """The raise on each main and chance of one round."""
    if not any(raises.values()):
        return "It makes no raise in that round."
    mains = sorted({position.main or 0 for position in raises})
    chances = sorted({position.chance or 0 for position in raises})
    rows = (
        (f"Raise, on main {main}", *(raises.get(Position(main, c), "-") for c in chances))
        for main in mains
    )
    return table(("Chance", *map(str, chances)), rows)


def print_csv(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print CSV. Give numbers as numbers: text that a spreadsheet would run is marked as text."""
    redirect_as_utf8()
    writer = csv.writer(sys.stdout, lineterminator="\n")
    for row in chain([headers], rows):
        writer.writerow(map(_inert, row))


def _inert(cell: object) -> object:
    # Some spreadsheets trim a cell before they look at it.
    is_formula = isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_MARKS)
    return f"'{cell}" if is_formula else cell
