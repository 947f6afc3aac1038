"""Every relative link in the README and the docs leads to a file, and to any heading it names."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """The headings' anchors, spelt as GitHub spells them."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    target = page.parent / link.path if link.path else page
    return target.exists() and (not link.fragment or link.fragment in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_and_anchors_resolve(page):
    links = map(urlsplit, re.findall(r"\]\(([^)\s]+)\)", prose(page)))
    assert [link.geturl() for link in links if not link.scheme and not resolves(page, link)] == []
