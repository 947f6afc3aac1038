"""What the browser tests need from the machine, and what happens without it."""

import os
import shutil

import pytest

REQUIRED = os.environ.get("HAZARD_REQUIRE_BROWSER") == "1"


def do_without(reason):
    if REQUIRED:
        pytest.fail(f"{reason} (HAZARD_REQUIRE_BROWSER is set)", pytrace=False)
    pytest.skip(reason)


def program(*names):
    """The path of the first of these that is installed."""
    found = next(filter(None, map(shutil.which, names)), None)
    return found or do_without(f"not installed: {' or '.join(names)}")
