"""Standard input and output, made safe: they may be closed, or unable to show everything."""

import codecs
import io
import json
import os
import sys
from typing import TYPE_CHECKING, Any

from hazard.core.names import is_control
from hazard.core.wording import printable
from hazard.records.files import LARGEST_FILE, read_bytes

if TYPE_CHECKING:
    from rich.console import Console

INTERRUPTED = 130  # The exit status after Ctrl-C.

_STAND_INS = {"£": "L", "…": "~"}


def prepare_streams() -> None:
    """Let no closed stream, and no character read or written, stop a command."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115, PTH123
    codecs.register_error("hazard", _stand_in)
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "hazard"), (sys.stderr, "hazard")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def flush_output() -> None:
    """Deliver what is buffered now, while a failure can still be put into words."""
    try:
        sys.stdout.flush()
    except OSError:
        # Python would try again as it exits, and complain in its own way.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def read_input(file: str) -> tuple[bytes, str]:
    """The bytes of a file or of standard input, and what to call it in errors."""
    if file == "-":
        return sys.stdin.buffer.read(LARGEST_FILE + 1), "standard input"
    return read_bytes(file), file


def defused(message: str) -> str:
    """A message that a terminal will only show. Its lines, and any allowed name, are kept."""
    return "".join(printable(c) if c != "\n" and is_control(c) else c for c in message)


def console() -> "Console":
    """A console on which users' text is only ever text, and no line is cut short."""
    from rich.console import Console

    class Uncropped(Console):
        def print(self, *objects: Any, **options: Any) -> None:
            super().print(*objects, **{"crop": False, **options})

    return Uncropped(markup=False, emoji=False, highlight=False)


def redirect_as_utf8() -> None:
    """Write UTF-8 from now on, whatever the code page, unless a terminal is reading."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)


def print_json(value: object) -> None:
    """Print one JSON object, in ASCII so that any console carries it whole."""
    print(json.dumps(value))


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    missing = error.object[error.start : error.end]
    return "".join(_STAND_INS.get(char, "?") for char in missing), error.end
