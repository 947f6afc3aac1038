"""Standard input and output, made safe for consoles that cannot show every character."""

import codecs
import io
import json
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

INTERRUPTED = 130  # The exit status after Ctrl-C.

_STAND_INS = {"£": "L", "…": "~"}


def prepare_streams() -> None:
    """Let no character, read or written, stop a command."""
    codecs.register_error("hazard", _stand_in)
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "hazard"), (sys.stderr, "hazard")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def console() -> "Console":
    """A console on which users' text is only ever text."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False)


def print_json(value: object) -> None:
    """Print one JSON object, in ASCII so that any console carries it whole."""
    print(json.dumps(value))


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    missing = error.object[error.start : error.end]
    return "".join(_STAND_INS.get(char, "?") for char in missing), error.end
