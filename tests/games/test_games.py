"""Whole records, with results worked out by a separate implementation of the rules."""

import json
from pathlib import Path

import pytest

from hazard import Game
from hazard.records.summary import summary

RECORDS = sorted(Path(__file__).parent.glob("*.hazard"))


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_a_record_and_its_rewriting_give_the_result_beside_it(path):
    expected = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    for game in (Game.load(path), Game.from_record(Game.load(path).record())):
        assert summary(game.match.table, game.rounds) == expected
        assert list(game.purses) == list(expected["purses"])
