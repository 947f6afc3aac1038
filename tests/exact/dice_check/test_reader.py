import random
import shlex
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hazard.core.errors import FileError, HazardError, RecordWarning
from hazard.core.rules import Rules
from hazard.exact.dice_check.check import check_counts
from hazard.exact.dice_check.findings import named_tests
from hazard.exact.dice_check.options import column_options
from hazard.exact.dice_check.reader.files import count_file
from hazard.records.record import read_record, write_record


def check(text, one_die=False, **options):
    data = text if isinstance(text, bytes) else text.encode()
    return check_counts(count_file(data, "f", column_options(options, one_die)))


def faces(text, **options):
    """Each die's faces in order, as digits."""
    return [
        "".join(str(face) * n for face, n in enumerate(die.counts, start=1))
        for die in check(text, **options).dice
    ]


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
        "Wolf's throws\nSession 3 of 4\n2024-01-02\n3,4\n6,1\n3,4",
        "Session,3\nDie 1,Die 2\n3,4\n6,1\nDie 1,Die 2\n3,4",
        "Würfel 1;Würfel 2\n3;4\n6;1\n3;4",
        "throw,1,2\n1,3,4\n2,6,1\n3,3,4",
        ",0,1\n0,3,4\n1,6,1\n2,3,4",
        "| a | b |\n|---|---|\n| 3 | 4 |\n| 6 | 1 |\n| 3 | 4 |",
        'a,b,note\n3,4,"hit the cup,\nbut counted"\n6,1,off; and on, again\n3,4,',
        "red,white,count\n3,4,2\n6,1,1\nTotal,,3",
        "Red and white dice\n3 4\n6 1\n3 4",
        "die 1  die 2  total\n-----  -----  -----\n3 4 7\n6 1 7\n3 4 7",
        "throw,a,b,sum,notes\n1,3,4,7\n2,6,1,7,cocked?\n3,3,4,7",
        "#,1st,2nd\n1,3,4\n2,6,1\n3,3,4",
        ",die1,die2\n0,3,4\n1,6,1\n2,3,4",
        "3,4,2\n6,1,1",
        "3 4,2\n6 1,1",
        "Wolf 1850\n3 4 2\n6 1 1",
        "#\tmine\n3\t4\n#\tmore\n6\t1\n3\t4",
        "big die,small die\n3,4\n6,1\n3,4",
        "die2,die1\n4,3\n1,6\n4,3",
        "red throw,white throw\n3,4\n6,1\n3,4",
        "```\n3.00e+00 4.00e+00\n６ １\n3 4\n```",
        "count,red,white\n2,3,4\n1,6,1",
        "throw,n\n3-4,2\n6-1,1",
    ],
)
def test_every_form_gives_the_same_throws(text):
    assert faces(text) == ["336", "144"]


@pytest.mark.parametrize(
    "text", ['3,4,"1,000"', "3;4;1,000", "3 4 1,000", "3\t4\t1 000", "3-4 1,000", "3,4,1000.0"]
)
def test_counts_may_mark_their_thousands(text):
    assert faces(text) == ["3" * 1000, "4" * 1000]


@pytest.mark.parametrize("above", ["", "My dice\n", "die1,die2\n", "dé 1,dé 2\n", "1,2\n"])
@pytest.mark.parametrize(
    "row",
    [
        *("3,x", "x,4", "7,1", "0,0", "3", "3,4,5", "3.5,4", "-3,4", "34", "3x4"),
        *("three,four", "?,?", "NA,NA", "#N/A,3", "3 4 oops", "3a,4b", "33,44", "oops,44"),
        *("3 x cocked", "x 4 cocked", "3 four cocked"),
    ],
)
def test_a_bad_row_is_named_even_if_it_is_the_first(above, row):
    with pytest.raises(FileError) as caught:
        check(f"{above}{row}\n3,4\n6,1\n2,2")
    assert caught.value.line == above.count("\n") + 1


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("3\n1\n3", ["133"]),
        ("Result\n3\n1\n3", ["133"]),
        ("player,die\n1,3\n2,1\n1,3", ["133"]),
        ("player die\n1 3\n2 1\n1 3", ["133"]),
        ("Roll\n3\n1\n3", ["133"]),
        ("throw,face\n1,3\n2,6", ["36"]),
        ("face,count\n1,2\n2,1\n3,1\n4,3\n5,1\n6,2", ["1123444566"]),
        ("d1,d2,die3\n3,4,5", ["3", "4", "5"]),
        ("1\n2\n3\n4\n5\n6\n" * 3, ["111222333444555666"]),
    ],
)
def test_other_layouts_are_read_where_there_is_no_doubt(text, dice):
    assert faces(text) == dice


def test_counts_may_be_in_order_of_size():
    assert (
        check("\n".join(f"{n % 6 + 1},{n // 6 + 1},{20 + 3 * n}" for n in range(36))).throws == 2610
    )


@pytest.mark.parametrize(
    "text",
    [
        "3,4,7\n6,2,8\n1,1,2",  # Totals or counts.
        "1,3,4\n2,6,1\n3,3,4",  # Row numbers.
        "3,4,1\n6,1,2\n3,4,3",
        "n,a,b\n1,3,4\n2,6,1",
        "1,3,4,7\n2,6,1,7",
        "3,4,1\n3,4,6\n2,2,4\n5,1,2",  # A third die.
        "1,2\n2,1\n3,1\n4,3\n5,1\n6,2",  # A tally.
        "a,b,zahl\n3,4,9",
        "spieler,wurf\n1,4\n2,6",
        "die,result\n1,3\n2,5",
        "die,face\n1,3\n2,5",
        "die,roll\n1,3\n2,5",
        "die,face,count\n1,3,10\n2,5,10",
        "colour,face\nred,3\nwhite,5",
        "face,red,white\n1,3,4\n2,5,6",
        "red,1,10\nwhite,1,12",
        "7\n4\n11",
        "player\n1\n2\n1",
        '"red" "white"\n"1" 3 4\n"2" 6 1\n"5" 6 1',  # R gives its row names no heading.
    ],
)
def test_a_doubt_lists_the_columns_and_the_options(text):
    with pytest.raises(FileError, match=r"(?s)begins:\n  column 1.*(Try --|--help)") as caught:
        check(text)
    assert (caught.value.code, caught.value.line) == ("unclear-columns", 1)


def table(header, *columns, rows=600):
    """A column is a function of the row's number, or else the faces that a die may show."""
    luck = random.Random(1)
    cells = ([c(n) if callable(c) else luck.choice(c) for c in columns] for n in range(rows))
    return "\n".join([header, *(",".join(map(str, row)) for row in cells)]).strip()


DIE = "123456"
NUMBERINGS = {
    "three in turn": lambda n: n % 3 + 1,
    "six in turn": lambda n: n % 6 + 1,
    "four in blocks": lambda n: n // 150 + 1,
    "six in blocks": lambda n: n // 100 + 1,
    "two in no order": "12",
    "five in no order": "12345",
}


@pytest.mark.parametrize("numbering", NUMBERINGS)
@pytest.mark.parametrize(
    ("header", "at", "width", "doubted"),
    [
        ("", 0, 2, 1),
        ("", 1, 2, 2),
        ("", 0, 3, 1),
        ("", 2, 3, 3),
        ("col1,col2", 0, 2, 1),
        ("test die,top face", 0, 2, 1),
        ("die,number", 0, 2, 2),
        ("die,rolls", 0, 2, 2),
        ("die,count", 0, 2, 2),
        ("n,die1,die2", 0, 3, 1),
    ],
)
def test_a_numbering_is_taken_for_no_die_and_no_count(numbering, header, at, width, doubted):
    columns = [NUMBERINGS[numbering] if n == at else DIE for n in range(width)]
    with pytest.raises(FileError, match=rf"^[^\n]*column {doubted}\b"):
        check(table(header, *columns))


def test_a_count_that_numbers_the_rows_is_in_doubt():
    with pytest.raises(FileError, match='what column 1 "count" holds'):
        check(table("count,die1,die2", lambda n: n + 1, DIE, DIE))


@pytest.mark.parametrize(
    ("header", "dice"),
    [
        *(("red,white", [loaded, DIE]) for loaded in ("456", "1256", "123", "1")),
        *(("", [loaded, loaded]) for loaded in ("456", "1256", "123")),
        ("", ["456", DIE]),
        ("face", ["123"]),
    ],
)
def test_loaded_dice_are_read_and_caught(header, dice):
    found = check(table(header, *dice))
    assert (found.throws, len(found.dice), found.verdict) == (600, len(dice), "biased")


@pytest.mark.parametrize("arrange", [tuple, sorted])
@pytest.mark.parametrize("rows", [12, 30, 60])
def test_fair_pairs_with_no_header_are_seldom_doubted(arrange, rows):
    luck, read = random.Random(1), 0
    for _ in range(200):
        with suppress(FileError):
            pairs = (",".join(arrange(luck.choices(DIE, k=2))) for _ in range(rows))
            read += check("\n".join(pairs)).throws == rows
    assert read >= 196


def test_tallies_may_be_joined_end_to_end():
    columns = (lambda n: n // 6 % 6 + 1, lambda n: n % 6 + 1, lambda n: 10 + n % 2 * 10)
    assert check(table("", *columns, rows=72)).throws == 72 * 15


CLASS = "Student,1,2,3,4,5,6\nAnn,15,13,12,10,9,1\nBob,5,7,8,10,11,19"


@pytest.mark.parametrize(
    ("text", "options", "throws"),
    [
        (f"{CLASS}\nEveryone,20,20,20,20,20,20", "--by Student --count 1-6", 120),
        (CLASS, "--by Student --count 1-6", 120),
        (CLASS.replace("Student", "player"), "--by player --count 1-6", 120),
        (
            CLASS.partition("\n")[2].join(["Kid,ones,twos,threes,fours,fives,sixes\n", ""]),
            "--by Kid --count 2-7",
            120,
        ),
        (table("Fri,Sat,Sun", *[range(2, 13)] * 3) + "\n,7,\n5", "--totals 1-3", 1802),
        ("1,2,3,4,5,6\n20,22,18,25,17,19", "--count 1-6", 121),
        (table("", range(2, 13)), "--totals 1", 600),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_refusal_gives_options_that_read_that_file(text, options, throws):
    with pytest.raises(FileError) as caught:
        check(text)
    assert caught.value.message.endswith(f"\nTry {options}")
    words = shlex.split(options)
    given = {key[2:]: value for key, value in zip(words[::2], words[1::2], strict=True)}
    assert check(text, **given).throws == throws


@pytest.mark.parametrize(
    "text",
    ["My die\n4 1 3\n5 1\nTotal 14", "4\n1, 3, 5, 1", "41351", "Roll 1,Roll 2,Roll 3\n4,1,3\n5,1"],
)
def test_one_dies_throws_may_run_across_the_page(text):
    assert faces(text, one_die=True) == ["11345"]


def test_a_tally_is_not_one_dies_throws():
    with pytest.raises(FileError, match='not "21"'):
        check("1: 21\n2: 22\n3: 25\n4: 24\n5: 16\n6: 12", one_die=True)


@pytest.mark.parametrize(
    ("text", "options", "dice"),
    [
        ("d,pips\nOx,3\nelm,1\nox,6", {"faces": "PIPS", "by": "d"}, {"Ox": "36", "elm": "1"}),
        ("die,result\n1,3\n2,1\n1.0,6", {"by": "die"}, {"1": "36", "2": "1"}),
        ("set,a,b\nold,3,4\nnew,1,1", {"faces": "a, b", "by": 1}, {"old": "34", "new": "11"}),
        ("red,1,2\nblue,1,1", {"faces": 2, "count": 3, "by": 1}, {"red": "11", "blue": "1"}),
        ("d4,d6\n1,5", {"faces": "d6"}, {"d6": "5"}),
        ("red,3,2\nblue,1,1", {"faces": 2, "count": 3, "by": 1}, {"red": "33", "blue": "1"}),
        ("f,ox,ash\n1,2,0\n5,1,1", {"faces": "f", "count": "ox,ash"}, {"ox": "115", "ash": "5"}),
        ("ox,ash,elm\n1,2,3", {"faces": ["elm", 1]}, {"elm": "3", "ox": "1"}),
        ("a,a,heat\n1,2,30", {"faces": "1,2"}, {"column 1": "1", "column 2": "2"}),
        ("3 4 hit the cup\n6 1\n2 2", {"faces": "1,2"}, {"column 1": "236", "column 2": "124"}),
        ("throw,1,2\n1,3,4", {"faces": "1,2"}, {"1": "3", "2": "4"}),
        ("throw,1,2\n1,3,4", {"faces": "2,3"}, {"1": "3", "2": "4"}),
        ("player,1,2\nAnn,3,4", {"faces": [2, 3]}, {"1": "3", "2": "4"}),
        ("1,2,3,4,5,6\n0,2,0,0,0,1", {"count": "1,2,3,4,5,6"}, {"": "226"}),
        ("throw,1.0,2.0\n1,3,4", {"faces": "1,2"}, {"1": "3", "2": "4"}),
        ("set,1,2,3,4,5,6\nox,1,0,0,0,0,2", {"count": range(2, 8), "by": 1}, {"ox": "166"}),
    ],
)
def test_options_say_any_layout(text, options, dice):
    names = [die.name for die in check(text, **options).dice]
    assert dict(zip(names, faces(text, **options), strict=True)) == dice


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"faces": "e"}, 'no column is "e"'),
        ({"faces": "0"}, 'no column is "0"'),
        ({"faces": "d"}, 'more than one column is "d"'),
        ({"faces": "a,1"}, "a column twice"),
        ({"totals": "b,c", "count": 1}, "just one total a row"),
        ({"faces": "a", "totals": "b"}, "no --faces"),
        ({"faces": "a", "by": "b", "one_die": True}, "no --one-die"),
        ({"faces": "2-7"}, 'no column is "7"'),
        ({"faces": "a,b", "count": "3,4"}, "just one face a row"),
        ({"faces": "p", "count": "3,4"}, "just one face a row"),
    ],
)
def test_options_that_do_not_fit_are_refused(options, words):
    with pytest.raises(FileError, match=words):
        check("a,b,c,d,d,p\n1,2,3,4,5,3-4", **options)


@pytest.mark.parametrize("gap", ["\t", "   "])
def test_two_columns_keep_their_names_whatever_parts_them(gap):
    found = check("red,white\n3,4\n6,1".replace(",", gap))
    assert [die.name for die in found.dice] == ["red", "white"]
    assert faces("player,die\n1,3\n2,1".replace(",", gap)) == ["13"]


def test_a_row_of_sums_is_not_pooled_with_the_rows_that_it_adds_up():
    found = check(f"{CLASS}\nEveryone,20,20,20,20,20,20", count="1-6")
    assert (found.throws, found.read.passed) == (120, (4,))
    assert check("a,0,0,0,0,0,0\nb,1,0,0,0,0,0\nc,1,0,0,0,0,0", count="2-7").throws == 2


def test_a_blank_face_is_left_out_and_reported():
    text = "throw,blue,green\n1,3,4\n2,,1\n3,6,\n4,,"
    assert (faces(text), check(text).throws) == (["36", "14"], 3)
    assert "4 blank cells, on lines 3, 4 and 5" in str(check(text).read)


def test_what_is_passed_over_is_reported():
    said = str(check("Mine\na;b;count\n3;4;20\nSum;;20", faces="a,b").read)
    for words in (
        "semicolons",
        "header on line 2",
        'over column 3 "count"',
        "lines 1 and 4",
    ):
        assert words in said


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("a,b,total\n3,4,7\n3,4,70", 3, "--count"),
        ("a,b,count\n3,4\n3,5", 2, "this row has 2"),
        ("a,b,count\n3,4,9\n3,5,", 3, '"count" is blank; write 0'),
        ("face,count\n1,990\n2,980\n3,1,020", 4, "this row has 3"),
        ("3,4\n6,1\n3,4,twice", 3, "this row has 3"),
        ("3,4\n6,1\n3;4", 3, "this row has 1"),
        ("face,count\n1,9\n2,9\n,9", 4, '"face" is blank'),
        ("3;4;1.000", 1, "thousands or decimals"),
        ("3,4,20\n3,5,-1", 2, "a count is"),
        ("3,4,1000000000001", 1, "a count is"),
        ("x,y,547\n1,2,587", 1, "a face is"),
        ("x-4\n3-4", 1, "both faces"),
        ("sum\n7\n13", 3, "a total is 2 to 12"),
        ('a,b,note\n3,4,"\n6,1,"\n2,2,', 2, "quotation mark"),
        pytest.param('3,4\n"' + "words\n" * 30_000, 2, "quotation mark", id="endless-cell"),
        pytest.param("3,4\n" + "1" * 10_001, 2, "10,000 characters", id="long-line"),
        ("<table>\n<td> 3 4 </td>", None, "saved as CSV"),
        ("", None, "no throws"),
    ],
)
def test_what_is_wrong_is_refused(text, line, words):
    with pytest.raises(FileError, match=words) as caught:
        check(text)
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a,3\n,4", "column 1 is blank"),
        ("Ann: sit 100", "game record"),
        pytest.param("".join(f"d{n},3\n" for n in range(101)), "100 dice", id="many"),
    ],
)
def test_a_column_must_name_the_dice(text, words):
    with pytest.raises(FileError, match=words):
        check(text, faces=2, by=1)


PIECES = [*'0137,,;\t \n\n\n"-#.²', "3,4\n", "die", "count", "total", "sep=", "Ann: sit 1"]
OPTIONS = st.dictionaries(
    st.sampled_from(["faces", "count", "by", "totals", "one_die"]),
    st.sampled_from(["1", "2", "1-2", "die"]),
)


@settings(max_examples=200)
@given(
    st.binary() | (st.text() | st.lists(st.sampled_from(PIECES)).map("".join)).map(str.encode),
    OPTIONS,
)
def test_anything_is_read_or_refused(data, options):
    with suppress(HazardError):
        found = check(data, **options)
        assert len(found.as_json()["dice"]) <= len(named_tests(found))


@pytest.mark.parametrize(
    "text",
    [
        table("Set,Die 1,Die 2", "123", DIE, DIE),  # --by would pool each set's two dice.
        table("", DIE, DIE, "123"),
        table("", "123", DIE),
        table("", *[DIE] * 10, rows=12),
        table("Colour,Owner,Face", ["red", "blue"], ["Ann", "Bob"], DIE),
        table("Set,Fri,Sat", ["old", "new"], range(2, 13), range(2, 13)),
        table("Fri,Sat", range(2, 13), range(2, 13), rows=1300) + "\n13,2",
        table("d4,d6", "1234", DIE),
    ],
    ids=lambda text: text[:16],
)
def test_no_options_are_suggested_unless_they_are_certain(text):
    with pytest.raises(FileError, match="The table begins") as caught:
        check(text)
    assert "Try" not in caught.value.message


@pytest.mark.parametrize("name", ["#2", "# 2", "#Ann", "Sum"])
@pytest.mark.parametrize("other", ["Ann", "1", "#1"])
def test_a_row_shaped_like_the_data_is_data(name, other):
    text = f"player,die1,die2\n{name},6,6\n{other},3,4\n# Tea, 4\n{name},6,5"
    assert faces(text) == ["366", "456"]
    assert check(text).read.as_json()["passed_lines"] == [4]


def test_a_spoilt_row_is_refused_even_if_it_starts_with_a_hash():
    with pytest.raises(FileError, match='line 3: a face is 1 to 6, not "x"'):
        check("player,a,b\nAnn,3,4\n#2,6,x\nAnn,1,1")


def test_every_row_is_counted_or_reported():
    rows = ["sep=,", "My dice", "# May", "a,b", "---,---", "3,4", "#5,5", "", "a,b", "6,1", "Sum,5"]
    read = check("\n".join(rows)).read.as_json()
    assert (read["passed_rows"], read["passed_lines"]) == (7, [1, 2, 3, 5, 7, 9, 11])
    assert "7 rows as titles, comments or sums, on lines 1, 2, 3, 5, 7, 9 and 11" in read["summary"]


@pytest.mark.parametrize(
    ("text", "options", "name"),
    [
        ("d4,d6\n1,5\n4,2", {}, "d4"),
        ("d4 d6\n1 5\n4 2", {"faces": "1,2"}, "d4"),
        ("# D6 D8\n1 5\n4 2", {}, "D8"),
        ("4-sided,red\n1,5", {"faces": "1,2"}, "4-sided"),
        ("die,face\nd6,5\nd4,3", {"by": "die"}, "d4"),
        ("face,d4,d6\n1,9,9\n2,9,9", {"faces": 1, "count": "2,3"}, "d4"),
        ("die,roll\nd6,5\nd4,3", {"faces": "roll"}, "d4"),
        pytest.param("die,roll\n" + "d6,5\n" * 1300 + "d4,3", {"faces": "roll"}, "d4", id="late"),
        ("sides,roll\n6,5\n4,3", {"faces": "roll", "by": "sides"}, "4 sides"),
        ("d12\n7\n3", {"totals": 1}, "d12"),
    ],
)
def test_a_die_of_another_size_is_refused(text, options, name):
    with pytest.raises(FileError, match=f'"{name}" names a die of'):
        check(text, **options)


def test_six_sided_and_numbered_dice_are_read():
    assert faces("d4,d6\n1,5\n4,2", faces="d6") == ["25"]
    assert faces("d1,d2,d3,d4\n1,2,3,4") == ["1", "2", "3", "4"]
    assert faces("d2,d4\n6,5") == ["6", "5"]


@pytest.mark.parametrize(
    "names", ["five,four,one,six,three,two", "5,4,1,6,3,2", "Fives,4s,face_1,Sixes,n3,Face two"]
)
def test_counts_go_to_the_faces_that_their_columns_name(names):
    found = check(f"photo,{names}\nx,50,40,10,60,30,20", count=range(2, 8))
    assert found.pooled.counts == (10, 20, 30, 40, 50, 60)


@pytest.mark.parametrize(
    "header", ["one,two,three,four,five,total", "one,two,two,four,five,six", "1,2,3,4,5,6,7,8"]
)
def test_counts_under_other_names_than_the_six_faces_are_refused(header):
    with pytest.raises(FileError, match="do not name the faces 1 to 6"):
        check(f"{header}\n{','.join('9' for _ in header.split(','))}", count="1-6")


def test_several_columns_may_name_a_die():
    found = check("who,colour,face\nAnn,red,1\nBob,red,2\nAnn,red,3", by="who,colour", faces=3)
    assert [(die.name, sum(die.counts)) for die in found.dice] == [("Ann red", 2), ("Bob red", 1)]


@pytest.mark.parametrize(
    ("text", "throws"),
    [("4135\n622", 7), ("My die\n4135\n622", 7), (table("", *[DIE] * 10, rows=12) + "\n3,4", 122)],
)
def test_one_dies_lines_may_be_of_any_length(text, throws):
    assert check(text, one_die=True).throws == throws


@pytest.mark.parametrize(
    "text",
    [
        "Wolf's 20,000 throws\nSession 3 of 4\n2024-01-02\n3,4\n6,1\n3,4",
        "DIE,DIE\n3,4\n6,1\n3,4",
        "Thrown at home, in May\n3,4\n6,1\n3,4",
        "My dice, May 2024\n3,4\n6,1\n3,4",
        "Dice throws\n3 4\n6 1\n3 4",
        "Counts of dice\n3 4 2\n6 1 1",
    ],
)
def test_a_title_that_could_be_a_header_is_not_guessed_at(text):
    with pytest.raises(FileError, match="If the line is a title, start it with #"):
        check(text)
    assert faces(f"# {text}") == ["336", "144"]


@pytest.mark.parametrize("tail", [b"Ann: thr", b"\0" * 40, "Zoë".encode()[:-1]])
def test_a_records_torn_end_is_left_out(tail):
    moves = "Ann: sit 100\nBob: sit 100\nAnn: stake 10\nBob: cover\nAnn: main 7\nAnn: throw 3 2\n"
    record = write_record(Rules(), (entry for _, entry in read_record(moves, "")[1]))
    with pytest.warns(RecordWarning):
        assert faces(record.encode() + tail) == ["3", "2"]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("die,face\nZoë,3", {"by": "die"}),
        ("die,face\nNiccolà,3", {"by": "die"}),  # Its last byte is Windows-1252's hard space.
        ("who,die,face\nZoë,red,3", {"by": "who,die", "faces": 3}),
        ("Zoë,Ann\n3,4", {"faces": "Zoë,Ann"}),
    ],
)
def test_a_stray_byte_does_not_change_a_dies_name(text, options):
    with pytest.raises(FileError, match="line 3: this line is not UTF-8"):
        check(text.encode() + b"\n# caf\xe9", **options)
    assert check(text.encode("cp1252"), **options).dice == check(text, **options).dice


@pytest.mark.parametrize(
    ("text", "options", "throws"),
    [
        (table("Colour,Face", ["red", "blue"], DIE), {"by": "Colour", "faces": "Face"}, 600),
        (table("die,number", "123", DIE), {"by": "die", "faces": "number"}, 600),
        ("Kid,1,2,3,4,5,6,Total\nAnn,9,9,9,9,9,9,54", {"by": "Kid", "count": "1-6"}, 54),
        ("die,face,count\nred,1,10\nblue,1,9", {"by": 1, "faces": 2, "count": 3}, 19),
        ("Student,Roll 1,Roll 2,Roll 3\nAnn,1,2,3\nBob,6,6,1", {"by": 1, "faces": "2-4"}, 6),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_table_that_names_its_dice_needs_options(text, options, throws):
    with pytest.raises(FileError, match="Say which columns"):
        check(text)
    assert check(text, **options).throws == throws
