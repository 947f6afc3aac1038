"""How a study command gives its result: to read, as JSON or CSV, and as a picture."""

import os
import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

from hazard.cli.streams import console, print_json, redirect_as_utf8
from hazard.core.errors import HazardError, StrategyError
from hazard.core.wording import printable
from hazard.report.page import Block
from hazard.report.result import Result
from hazard.report.sheets import write_csv


@dataclass(frozen=True)
class Output:
    """The formats that were asked for. Make it first: it refuses them before any long work."""

    as_json: bool = False
    as_csv: bool = False
    plot: Path | None = None

    def __post_init__(self) -> None:
        if self.as_json and self.as_csv:
            raise HazardError("bad-options", "choose either --json or --csv")
        if self.plot is not None:
            _check_plot(self.plot)

    def show(self, result: Result) -> None:
        """Print a result, and save its picture if one was asked for.

        A picture that fails costs no figures, unless its own dice found a fault in a strategy.
        """
        try:
            self._save_plot(result)
        except (KeyboardInterrupt, Exception) as error:
            if not isinstance(error, StrategyError):
                self._print(result)
            raise
        self._print(result)

    def _save_plot(self, result: Result) -> None:
        if self.plot is not None:
            with quiet_strategies():
                figure = result.plot()
            is_svg = self.plot.suffix.lower() == ".svg"
            figure.savefig(self.plot, dpi=120, metadata={"Date": None} if is_svg else None)

    def _print(self, result: Result) -> None:
        if self.as_json:
            print_json(result.as_json())
        elif self.as_csv:
            redirect_as_utf8()
            write_csv(result.sheet(), sys.stdout)
        else:
            print_page(result.page())


def quiet_strategies() -> AbstractContextManager[object]:
    """Keep whatever a strategy prints out of the results."""
    return redirect_stdout(sys.stderr)


def print_page(page: Iterable[Block]) -> None:
    """Print headings, sentences and tables to read."""
    from hazard.report.terminal import as_text

    console().print(as_text(page))


def _check_plot(plot: Path) -> None:
    name, folder = printable(str(plot)), printable(str(plot.parent))
    if plot.suffix.lower() not in (".png", ".svg"):
        raise HazardError("bad-options", f"--plot needs a .png or .svg file, not {name}")
    if not plot.parent.is_dir():
        raise HazardError("bad-options", f"there is no folder {folder} to plot in")
    if plot.is_dir() or not os.access(plot if plot.exists() else plot.parent, os.W_OK):
        raise HazardError("bad-options", f"--plot cannot write to {name}")
    import hazard.report.drawing  # noqa: F401  Fails now if the extra is missing.
