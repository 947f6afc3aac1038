import csv
import io
import json

import pytest

from hazard.analysis import best_play

VENTURE = ("ruin", "--purse", 10, "--goal", "£1")
MODES = pytest.mark.parametrize("mode", [("--stake", 1), ("--best",)])
FEE = "a box fee of 5 chips for every 3 wins running"
EVERY_MODE = pytest.mark.parametrize(
    "mode", [("--stake", 1), ("--best",), ("--best", "--rounds", 4, "--set", "max_stake=2")]
)


def test_flat_stakes(hazard):
    asked = (*VENTURE, "--stake", 1, "--set", "box_fee=0")
    answer = json.loads(hazard(*asked, "--json").out)
    assert (round(answer["goal"], 6), round(answer["ruin"], 6)) == (0.429756, 0.570244)
    assert "Flat stakes of 1 42.9756% 57.0244% 99.35" in hazard(*asked).prose
    rows = list(csv.DictReader(io.StringIO(hazard(*asked, "--csv").out)))
    assert (rows[9]["purse"], float(rows[9]["ruin"])) == ("10", answer["ruin"])


def test_best_play_is_shown_beside_bold_and_flat(hazard):
    page, play = hazard(*VENTURE, "--best").prose, best_play(purse=10, goal=20)
    first = play.decision(10)
    opening = f"staking {first.stake} on main {first.main}"
    for words in (f"Best {play.goal:.4%}", "Bold 49.2929%", "Flat stakes of 1 8.5956%", opening):
        assert words in page


def test_json_and_csv_hold_the_same_whole_policy(hazard):
    answer = json.loads(hazard(*VENTURE, "--best", "--json").out)
    rows = list(csv.DictReader(io.StringIO(hazard(*VENTURE, "--best", "--csv").out)))
    assert answer["goal"] >= answer["bold"]["goal"] > answer["flat"]["goal"]
    assert len(rows) == 19 * 3
    for row, decision in zip(rows, answer["policy"], strict=True):
        raises = {f"raise_{r['chance']}_to_{r['main']}": r["raise"] for r in decision.pop("raises")}
        assert {key: float(cell) for key, cell in row.items() if cell} == decision | raises


@MODES
@pytest.mark.parametrize(
    "more", [(), ("--rules", "tavern"), ("--rules", "tavern", "--set", "odds=fair"), ("--goal", 11)]
)
def test_pages_fit_the_terminal(hazard, mode, more):
    result = hazard(*VENTURE, *mode, *more)
    assert result.status == 0
    assert max(map(len, result.out.splitlines())) <= 80


@EVERY_MODE
def test_a_goal_already_reached_is_said_so_and_still_drawn(hazard, tmp_path, mode):
    result = hazard("ruin", "--purse", 10, "--goal", 5, *mode, "--plot", "ruin.svg")
    assert "already reached" in result.prose
    assert "Chance of reaching 5" in (tmp_path / "ruin.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ((), "either --stake"),
        (("--stake", 1, "--best"), "either --stake"),
        (("--stake", 0), "from 1 to"),
        (("--stake", 6, "--set", "max_stake=5"), "limit of 5; stake less"),
        (("--best", "--rules", "gamester", "--main", 7), "main is thrown"),
        (("--best", "--goal", 1001), "larger chips"),
        (("--stake", 1, "--goal", 10**9), "aim for 250,000 or less"),
        (("--stake", 1, "--rules", "tavern", "--dice", "1,0,0,0,0,0"), "never end"),
    ],
)
def test_refusals(hazard, more, words):
    result = hazard(*VENTURE, *more)
    assert result.status != 0
    assert not result.out
    assert words in result.err


def test_a_fader(hazard):
    asked = (*VENTURE, "--side", "fader")
    page = hazard(*asked, "--stake", 1).prose
    assert "Flat covers of 1 57.0244%" in page
    assert "The caster calls 7" in page
    assert "bank covers every bet" in hazard(*asked, "--stake", 1, "--rules", "french").err
    assert "only for the caster" in hazard(*asked, "--best").err


def test_the_textbook_figure_stands_beside_the_one_with_the_fee(hazard):
    page = hazard(*VENTURE, "--stake", 1).prose
    assert "Flat stakes of 1 8.5956%" in page
    assert "without the fee 42.9756%" in page


@EVERY_MODE
def test_the_fee_is_named_and_the_figure_without_it_given(hazard, mode):
    paid, free = (
        json.loads(hazard(*VENTURE, *mode, *more, "--json").out)
        for more in ((), ("--set", "box_fee=0"))
    )
    assert (paid["box_fee"], free["box_fee"], free["without_fee"]) == (5, 0, None)
    assert paid["goal"] < paid["without_fee"]["goal"] == pytest.approx(free["goal"])
    page = hazard(*VENTURE, *mode).prose
    assert FEE in page.partition("From a purse")[0]
    assert f"{free['goal']:.4%}" in page
    assert "the fee" not in hazard(*VENTURE, *mode, "--set", "box_fee=0").prose


def test_a_fader_is_told_of_no_fee(hazard):
    asked = (*VENTURE, "--side", "fader", "--stake", 1)
    assert "fee" not in hazard(*asked).out
    assert json.loads(hazard(*asked, "--json").out)["box_fee"] == 0
