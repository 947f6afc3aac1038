"""What was released stays."""

import re
from pathlib import Path

import pytest

from tests.released import surface
from tests.released.names import MODULES

RELEASED = surface.read("surface.txt")


@pytest.fixture(scope="module")
def present(tmp_path_factory):
    return surface.gather(tmp_path_factory.mktemp("surface"))


def honours(fact, released):
    """What was required may become optional, and a float's 0 may be spelt 0.0. That is all."""
    if released.endswith("required") and fact is not None:
        return fact.startswith(released.removesuffix("required"))
    return fact == released or (fact, released) == ("float", "float or integer")


def test_everything_released_is_still_there(present):
    broken = {
        name: f"was {fact}; is {present.get(name, 'gone')}"
        for name, fact in RELEASED.items()
        if not honours(present.get(name), fact)
    }
    assert not broken, f"programs rely on these:\n{surface.written(broken)}"


def test_nothing_released_requires_something_new(present):
    demands = {
        name: fact
        for name, fact in present.items()
        if fact.endswith("required") and name not in RELEASED
        if name.rpartition(" ")[0] in RELEASED
    }
    assert not demands, f"programs do not give these:\n{surface.written(demands)}"


def test_the_scenario_gets_a_reply_from_every_route(present):
    routes = {name.removeprefix("route ") for name, fact in present.items() if fact == "route"}
    answered = {" ".join(name.split()[1:3]) for name in present if name.startswith("json ")}
    assert routes - answered == {"GET /api/tables/{}/events"}  # That one is the socket.


@pytest.mark.parametrize("module", MODULES)
def test_every_export_is_named_in_the_docs(module):
    """It must have a code span to itself, or be imported in an example."""
    docs = Path(__file__).parents[2] / "docs"
    text = "\n".join(page.read_text(encoding="utf-8") for page in docs.glob("*.md"))
    named = set(re.findall(r"`(?:hazard\.)?(\w+)[`(]", text))
    for imported in re.findall(rf">>> from {re.escape(module)} import (.+)", text):
        named.update(imported.split(", "))
    assert set(MODULES[module].__all__) <= named
