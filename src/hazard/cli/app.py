"""The `hazard` command, and the one place where errors become messages."""

import sys
import warnings
from typing import NoReturn

from hazard.cli.streams import INTERRUPTED, defused, flush_output, prepare_streams
from hazard.core.errors import HazardError, RecordWarning
from hazard.core.wording import printable

_EXTRAS = dict.fromkeys(
    ("cloudpickle", "cycler", "matplotlib", "numba", "numpy", "scipy"), "analysis"
) | {"distributed": "cluster"}


def main() -> None:
    """Run the command line."""
    prepare_streams()
    try:
        _run()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except HazardError as error:
        _fail(error.message)
    except ModuleNotFoundError as error:
        extra = _EXTRAS.get((error.name or "").partition(".")[0])
        if extra is None:
            raise
        by_make = "make study\nOr, without make: " if extra == "analysis" else ""
        _fail(
            f"this needs the {extra} extra, since {error.name} is missing. In a clone of"
            f' Hazard, run: {by_make}{sys.executable} -m pip install ".[{extra}]"'
        )
    except BrokenPipeError:
        sys.exit(1)  # The reader has all that it wants, as with `| head`.
    except OSError as error:
        place = f": {printable(str(error.filename))}" if error.filename else ""
        _fail(f"{error.strerror or error}{place}")


def _run() -> None:
    # Loading is most of a quick command's time, so it is where Ctrl-C most often lands.
    from hazard.cli.commands import app

    try:
        with warnings.catch_warnings(action="always", category=RecordWarning):
            warnings.showwarning = _warn
            app(prog_name="hazard")
    finally:
        flush_output()


def _warn(message: Warning | str, *_: object, **__: object) -> None:
    print(f"hazard: {defused(str(message))}", file=sys.stderr)


def _fail(message: str) -> NoReturn:
    sys.exit(f"hazard: {defused(message)}")
