"""What is exported is promised for ever, so nothing is exported that the docs do not describe."""

import re
from importlib import import_module
from pathlib import Path

import pytest

PAGES = "\n".join(
    page.read_text(encoding="utf-8") for page in (Path(__file__).parents[1] / "docs").glob("*.md")
)
DOCUMENTED = set(re.findall(r"\w+", " ".join(re.findall(r"(?s)```.*?```|`[^`]*`", PAGES))))
MODULES = ["hazard", "hazard.core.events", "hazard.core.moves", "hazard.exact", "hazard.analysis"]
# The other layers need these, so they cannot be private.
SHARED_WITHIN = {"Dice.probability", "Dice.ways", "Rules.table_limit"}


@pytest.mark.parametrize("module", MODULES)
def test_every_export_is_documented(module):
    assert set(import_module(module).__all__) - DOCUMENTED == set()


@pytest.mark.parametrize("module", MODULES)
def test_every_public_member_of_an_export_is_documented(module):
    exports = {name: getattr(import_module(module), name) for name in import_module(module).__all__}
    undocumented = {
        f"{name}.{member}"
        for name, export in exports.items()
        if isinstance(export, type)
        for member in (*vars(export), *getattr(export, "__annotations__", ()))
        if not member.startswith("_") and member not in DOCUMENTED
    }
    assert undocumented <= SHARED_WITHIN
