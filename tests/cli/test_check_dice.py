import csv
import json
from itertools import product
from pathlib import Path

import pytest

WOLF = Path(__file__).parents[2] / "examples" / "wolf.csv"
RECORD = [
    "set mains 6 7",
    "Ann: sit 100",
    "Bob: sit 100",
    "Ann: stake 10",
    "Bob: cover",
    "Ann: main 7",
    "Ann: no-throw floor",
    "Ann: throw 3 2",
]


def test_wolfs_dice_in_words_and_in_a_picture(hazard):
    result = hazard("check-dice", WOLF, "--plot", "dice.svg")
    assert "20,000 throws: these dice are biased" in result.out
    assert 'Bias shows in "red", "white" and both pooled.' in result.prose
    assert max(map(len, result.out.splitlines())) <= 80
    assert "white" in Path("dice.svg").read_text(encoding="utf-8")


def test_sorted_pairs_rest_on_the_pooled_test_and_prove_nothing(hazard):
    rows = [f"{max(p)} {min(p)}" for p in product(range(1, 7), repeat=2)] * 5
    prose = hazard("check-dice", "-", typed=rows).prose
    for words in ("no sign of bias", "look sorted", "pooled test alone", "no proof"):
        assert words in prose


def test_a_record_gives_its_counting_throws_and_its_rules(hazard):
    found = json.loads(hazard("check-dice", "-", "--json", typed=RECORD).out)
    assert (found["throws"], found["order"], found["verdict"]) == (1, "record", "too-few")
    assert found["pooled"]["counts"] == [0, 1, 1, 0, 0, 0]
    assert [die["name"] for die in found["dice"]] == ["first", "second"]
    assert list(found["mains"]) == ["6", "7"]
    found = json.loads(hazard("check-dice", "-", "--json", "--set", "mains=8", typed=RECORD).out)
    assert list(found["mains"]) == ["8"]


@pytest.mark.parametrize("rows", [RECORD[:3], ["1,1"], ["3,4,0"]])
def test_next_to_nothing_is_too_few(hazard, rows):
    assert "too few throws to tell" in hazard("check-dice", "-", typed=rows).out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_csv_from_any_encoding(hazard, encoding):
    out = hazard("check-dice", "-", "--csv", typed="dé 1;dé 2\r\n3;4".encode(encoding)).out
    assert out.splitlines()[1].startswith("dé 1,0,0,1,0,0,0,5.0,")


@pytest.mark.parametrize("rows", [[*RECORD, "Bob: throw 1 1"], ["1,2", "3,7"]])
def test_a_bad_line_is_named(hazard, rows):
    result = hazard("check-dice", "-", typed=rows)
    assert (result.status, result.out) == (1, "")
    assert f"standard input, line {len(rows)}:" in result.err


def test_it_says_how_it_read_the_file_in_every_format(hazard):
    said = 'counts in column 3 "count"'
    assert said in hazard("check-dice", WOLF).prose
    assert said in hazard("check-dice", WOLF, "--csv").err
    read = json.loads(hazard("check-dice", WOLF, "--json").out)["read"]
    assert said in read["summary"]
    assert [each["use"] for each in read["columns"]] == ["faces", "faces", "count"]
    assert "Read as a game record" in hazard("check-dice", "-", typed=RECORD).out


def test_named_dice_are_told_apart_and_their_names_stay_text(hazard):
    rows = ["die,pips", *(f"=old,{face}" for face in [*range(1, 7)] * 50)]
    rows += ["_new\x1b,6"] * 40 + ["odd,1"]
    options = ("check-dice", "-", "--faces", "pips", "--by", "die")
    prose = hazard(*options, "--plot", "dice.svg", typed=rows).prose
    assert r'Bias shows in die "_new\x1b" and all pooled. No bias shows in die "=old".' in prose
    assert 'too few throws to test die "odd" alone' in prose
    assert "_new" in Path("dice.svg").read_text(encoding="utf-8")
    assert hazard(*options, "--csv", typed=rows).out.splitlines()[1].startswith("'=old,50,")


def test_groups_with_few_throws_are_named_as_groups_and_judged_together(hazard):
    rows = ["Group,Die 1,Die 2", *(f"{n // 10 + 1},{n % 6 + 1},6" for n in range(100))]
    prose = hazard("check-dice", "-", "--by", "group", "--faces", "2-3", typed=rows).prose
    for words in ("200 throws: these dice are biased", "Group 10", "rests on the pooled test"):
        assert words in prose
    assert "Read nothing" not in prose


def test_one_die_across_the_page(hazard):
    prose = hazard("check-dice", "-", "--one-die", typed=["1 3 5 2 4 6"] * 10).prose
    assert "60 throws: no sign of bias" in prose
    assert "one die's faces in every cell" in prose


def test_totals_in_every_format(hazard):
    rows = [str(sum(pair)) for pair in product(range(1, 7), repeat=2)] * 5
    options = ("check-dice", "-", "--totals", "1")
    found = json.loads(hazard(*options, "--json", "--plot", "dice.svg", typed=rows).out)
    assert found["totals"]["counts"] == [5, 10, 15, 20, 25, 30, 25, 20, 15, 10, 5]
    assert (found["totals"]["chi2"], found["totals"]["p"], found["dice"]) == (0, 1, [])
    assert "each total fell" in Path("dice.svg").read_text(encoding="utf-8")
    assert "0.00 on 10 degrees of freedom" in hazard(*options, typed=rows).prose
    assert hazard(*options, "--csv", typed=rows).out.startswith("die,total_2,")


@pytest.mark.parametrize("start", [b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"])
def test_a_workbook_is_to_be_saved_as_csv_whatever_its_name(hazard, start):
    Path("throws.csv").write_bytes(start + bytes(range(256)))
    result = hazard("check-dice", "throws.csv")
    assert result.status == 1
    assert "workbook" in result.err
    assert "as CSV" in result.err


@pytest.mark.parametrize("name", ["=1+1", "Set 2 & 3", "Ann's  ½", "x" * 50, "👩\u200d🔬"])
@pytest.mark.parametrize("by", [False, True])
def test_a_dies_name_comes_out_as_it_was_typed(hazard, name, by):
    rows = ["die,face", f"{name},3", "odd,4"] if by else [f"{name},odd", "3,4", "1,2"]
    options = ("check-dice", "-", *(("--by", "die") if by else ("--faces", "1,2")))
    assert json.loads(hazard(*options, "--json", typed=rows).out)["dice"][0]["name"] == name
    key = [*csv.reader(hazard(*options, "--csv", typed=rows).out.splitlines())][1][0]
    assert key == "'" * name.startswith("=") + name
    assert f"\n{name[:30]}" in hazard(*options, typed=rows).out


def test_a_repeated_option_adds_to_the_earlier_one(hazard):
    options = ("check-dice", "-", "--json", "--totals", "Fri", "--totals", "2-3")
    found = json.loads(hazard(*options, typed=["Fri,Sat,Sun", "2,7,12", ",7,"]).out)
    assert found["totals"]["counts"] == [1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1]


def test_pairs_that_are_half_sorted_have_both_causes_named(hazard):
    pairs = [*product(range(1, 7), repeat=2)] * 10
    rows = [f"{a},{b}" for a, b in pairs] + [f"{max(p)},{min(p)}" for p in pairs]
    prose = hazard("check-dice", "-", typed=rows).prose
    assert "720 throws: these dice are biased, or were often noted in order of size" in prose
    assert "Bias shows" not in prose
