"""The licence texts that a build of the app takes from installed packages."""

import pytest

from tests.browser.needs import do_without
from tools import licences

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def debian(monkeypatch, tmp_path):
    if not licences.SPDX.is_dir():
        do_without("no licence list: run npm install")
    monkeypatch.setattr(licences, "DEBIAN", tmp_path)
    return tmp_path


def test_python_and_pyodide_have_their_texts_on_any_system():
    for shipped in (licences.as_text(), licences.as_page()):
        assert "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2" in shipped
        assert "Mozilla Public License Version 2.0" in shipped
        assert "Julian R Seward" in shipped


def test_a_text_is_shipped_if_it_is_installed_and_said_to_be_missing_if_not(debian):
    (debian / "libexpat1").mkdir()
    (debian / "libexpat1/copyright").write_text("Copyright Zoë <zoe@dice.test>", encoding="utf-8")
    terms = {work.name: work.terms for work in licences.works()}
    assert terms["Expat"].endswith("Copyright Zoë <zoe@dice.test>")
    assert "Zoë &lt;zoe@dice.test&gt;" in licences.as_page()
    assert "was not installed" in terms["libffi"]
