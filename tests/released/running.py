"""What the tests in this folder share."""

import io
import runpy
import sys
from contextlib import redirect_stdout
from unittest.mock import patch


def hazard(*arguments, typed=""):
    """The output of a command that must succeed. It runs in this process, which is quicker."""
    out = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True)
    keyboard = io.TextIOWrapper(io.BytesIO(typed.encode()), encoding="utf-8")
    with (
        patch.multiple(sys, argv=["hazard", *map(str, arguments)], stdin=keyboard),
        redirect_stdout(out),
    ):
        try:
            runpy.run_module("hazard", run_name="__main__")
        except SystemExit as stopped:
            if stopped.code:
                raise AssertionError(f"hazard {arguments} exited with {stopped.code}") from None
    return out.buffer.getvalue().decode()
