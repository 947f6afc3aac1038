"""Figures reach a pipe or a file whole."""

import io
import json
import re
import sys
from pathlib import Path

import pytest

from hazard import Game
from hazard.cli.showing import Output
from hazard.cli.streams import prepare_streams
from hazard.exact import round_odds
from hazard.exact.comparison import Comparison

FIGURE = re.compile(r"[0-9][0-9,./]*[0-9]")


@pytest.fixture
def rich_game():
    game = Game("english", {"Annabella Fitzwilliam": 10**12, "Bob": 10**12})
    ann = "Annabella Fitzwilliam"
    game.play(f"{ann}: stake 999999999999", "Bob: cover", f"{ann}: main 7", f"{ann}: throw 3 4")
    game.play("Bob: buy 99999999999")
    Path("game.hazard").write_text(game.record(), encoding="utf-8")


@pytest.mark.usefixtures("rich_game")
@pytest.mark.parametrize(
    "words",
    [
        "odds --compare",
        "hand",
        "ruin --purse 1,000,009 --goal 3,000,000 --stake 1,000,009 --set box_fee=0",
        "review game.hazard",
        "replay game.hazard",
    ],
)
def test_a_narrow_page_has_every_figure_of_a_wide_one(hazard, monkeypatch, words):
    def figures(columns):
        monkeypatch.setenv("COLUMNS", str(columns))
        return sorted(FIGURE.findall(hazard(*words.split()).out))

    assert figures(30) == figures(500) != []


@pytest.mark.parametrize("code_page", ["cp1252", "cp437", "ascii"])
def test_redirected_csv_is_utf8(monkeypatch, code_page):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(file := io.BytesIO(), code_page))
    prepare_streams()
    Output(as_csv=True).show(Comparison({"Łódź 红 £\udcff": round_odds()}, explained=False))
    sys.stdout.flush()
    assert file.getvalue().decode().splitlines()[1].startswith("Łódź 红 £?,")


@pytest.mark.usefixtures("rich_game")
@pytest.mark.parametrize(("words", "fee"), [("hand", "5 chips"), ("review game.hazard", "5s")])
def test_the_fee_heads_the_page_and_the_json(hazard, words, fee):
    assert f"a box fee of {fee}" in hazard(*words.split()).out.splitlines()[0]
    assert json.loads(hazard(*words.split(), "--json").out)["box_fee"] == 5
