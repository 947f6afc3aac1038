"""The docs' links lead somewhere, and their list of error codes is the source's."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]

# A code is written out as an error's first argument, after a refusal's status, or under its key.
CODE = re.compile(r'(?:Error\(\s*|\brefusal\(\s*\w+,\s*|"code": |\bcode=)"([a-z-]+)",')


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


def test_the_error_codes_listed_are_those_that_the_source_raises():
    section = prose(ROOT / "docs/library.md").partition("### Error codes")[2].partition("\n#")[0]
    sources = (path.read_text(encoding="utf-8") for path in ROOT.glob("src/**/*.py"))
    raised = {code for source in sources for code in CODE.findall(source)}
    assert sorted(re.findall(r"`(.+?)`", section)) == sorted(raised)
