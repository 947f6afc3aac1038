import csv
import io
import json

import pytest

VENTURE = ("ruin", "--purse", 10, "--goal", "£1")
MODES = pytest.mark.parametrize("mode", [("--stake", 1), ("--best",)])


def test_flat_stakes(hazard):
    asked = (*VENTURE, "--stake", 1, "--set", "box_fee=0")
    answer = json.loads(hazard(*asked, "--json").out)
    assert (round(answer["goal"], 6), round(answer["ruin"], 6)) == (0.429756, 0.570244)
    assert "is ruined 57.0244%" in hazard(*asked).prose
    rows = list(csv.DictReader(io.StringIO(hazard(*asked, "--csv").out)))
    assert (rows[9]["purse"], float(rows[9]["ruin"])) == ("10", answer["ruin"])


def test_best_play_is_shown_beside_bold_and_flat(hazard):
    page = hazard("ruin", "--purse", 50, "--goal", 100, "--best").prose
    for words in ("Best 49.7996%", "Bold 49.2929%", "Flat stakes of 5", "on main 5"):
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


@MODES
@pytest.mark.parametrize(("goal", "file"), [(20, "ruin.png"), (5, "ruin.svg")])
def test_plots(hazard, tmp_path, mode, goal, file):
    result = hazard("ruin", "--purse", 10, "--goal", goal, *mode, "--plot", file)
    assert ("already reached" in result.prose) == (goal == 5)
    assert (tmp_path / file).stat().st_size > 1000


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
    assert "covering 1 against main 7. The fader reaches the goal 57.0244%" in page
    assert "bank covers every bet" in hazard(*asked, "--stake", 1, "--rules", "french").err
    assert "only for the caster" in hazard(*asked, "--best").err


FEE = "a box fee of 5 chips for every 3 wins running"
EVERY_MODE = pytest.mark.parametrize(
    "mode", [("--stake", 1), ("--best",), ("--best", "--rounds", 4, "--set", "max_stake=2")]
)


def test_the_textbook_figure_stands_beside_the_one_with_the_fee(hazard):
    page = hazard(*VENTURE, "--stake", 1).prose
    assert "reaches the goal 8.5956%" in page
    assert "Without the fee he reaches it 42.9756%" in page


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
