from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hazard.core.errors import FileError, HazardError
from hazard.exact.fairness import check_counts
from hazard.exact.throw_counts import count_text
from hazard.text.files import decode
from hazard.text.throws import read_throws


@pytest.mark.parametrize(
    "text",
    [
        "3,4\n6,1\n3,4",
        "3 4\r6   1\r\n3\u00a04\n",
        "3-4\n6 – 1\n3 and 4",
        "(3, 4)\n(6, 1)\n(3, 4)",
        'sep=;\n"3";"4";;\n;;\n6,0;1,0\n3.0;4',
        "# mine\n3\t4 # lucky\n\n6\t1\n3\t4",
        ",3,4\n,6,1\n,3,4",
        "Wolf's 20,000 throws\nSession 3 of 4\n2024-01-02\n3,4\n6,1\n3,4",
        "Session,3\nDie 1,Die 2\n3,4\n6,1\nDie 1,Die 2\n3,4",
        "rot;weiß\n3;4\n6;1\n3;4",
        "Red and white dice\n3 4\n6 1\n3 4",
        "die 1  die 2  total\n-----  -----  -----\n3 4 7\n6 1 7\n3 4 7",
        "throw,a,b,sum,notes\n1,3,4,7\n2,6,1,7,cocked?\n3,3,4,7",
        "#,1st,2nd\n1,3,4\n2,6,1\n3,3,4",
        ",die1,die2\n0,3,4\n1,6,1\n2,3,4",
        "3,4,2\n6,1,1",
        "die2,die1\n4,3\n1,6\n4,3",
        "Dice throws\n3 4\n6 1\n3 4",
        "Counts of dice\n3 4 2\n6 1 1",
        "red throw,white throw\n3,4\n6,1\n3,4",
        "```\n3.00e+00 4.00e+00\n６ １\n3 4\n```",
        "count,red,white\n2,3,4\n1,6,1",
        "throw,n\n3-4,2\n6-1,1",
    ],
)
def test_every_form_gives_the_same_throws(text):
    assert read_throws(text, "f") == {(3, 4): 2, (6, 1): 1}


@pytest.mark.parametrize(
    "text", ['3,4,"1,000"', "3;4;1,000", "3 4 1,000", "3\t4\t1 000", "3-4 1,000", "3,4,1000.0"]
)
def test_counts_may_mark_their_thousands(text):
    assert read_throws(text, "f") == {(3, 4): 1000}


@pytest.mark.parametrize("above", ["", "My dice\n", "die1,die2\n", "rot,blau\n", "1,2\n"])
@pytest.mark.parametrize(
    "row",
    [
        *("3,x", "x,4", "7,1", "0,0", "3", "3,", ",4", "3,4,5", "3.5,4", "-3,4", "34", "3x4"),
        *("three,four", "?,?", "NA,NA", "#N/A,3", "3 4 oops", "3a,4b", "33,44", "oops,44"),
        *("3 x cocked", "x 4 cocked", "3 four cocked"),
    ],
)
def test_a_bad_row_is_named_even_if_it_is_the_first(above, row):
    with pytest.raises(FileError) as caught:
        read_throws(f"{above}{row}\n3,4\n6,1\n2,2", "f")
    assert caught.value.line == above.count("\n") + 1


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("3,4,7\n6,2,8\n1,1,2", 1, "count or the total"),
        ("1,3,4\n2,6,1\n3,3,4", 1, "face or the number"),
        ("3,4,1\n6,1,2\n3,4,3", 1, "count or the number"),
        ("n,a,b\n1,3,4\n2,6,1", 1, "count or the number"),
        ("throw,face\n1,3\n2,6", 1, "both its faces"),
        ("a,b,zahl\n3,4,9", 1, 'column "zahl"'),
        ("d1,d2,die3\n3,4,5", 1, "more than two dice"),
        ("1,3,4,7\n2,6,1,7", 1, "more than one column"),
        ("a,b,total\n3,4,7\n3,4,70", 3, "name it count"),
        ("a,b,count\n3,4\n3,5", 2, "2 cells"),
        ("3;4;1.000", 1, "thousands or decimals"),
        ("3,4,20\n3,5,-1", 2, "a count is"),
        ("3,4,1000000000001", 1, "a count is"),
        ("x,y,547\n1,2,587", 1, "a face is"),
        ("x-4\n3-4", 1, "both faces"),
        ("3,4\n" + "1" * 1001, 2, "1,000 characters"),
        ("3\n4", 1, "no throws"),
        ("", None, "no throws"),
    ],
)
def test_what_is_wrong_or_in_doubt_is_refused(text, line, words):
    with pytest.raises(FileError, match=words) as caught:
        read_throws(text, "f")
    assert caught.value.line == line


PIECES = [*'0137,,;\t \n\n\n"-#.²', "3,4\n", "die", "count", "total", "sep=", "Ann: sit 1"]


@settings(max_examples=200)
@given(st.binary() | (st.text() | st.lists(st.sampled_from(PIECES)).map("".join)).map(str.encode))
def test_anything_is_read_or_refused(data):
    with suppress(HazardError):
        check_counts(count_text(decode(data, "f"), "f")).as_json()
