import unicodedata

import pytest

from hazard import FileError, Game, NotationError, Rules
from hazard.records import record
from hazard.records.files import LARGEST_FILE
from hazard.records.record import Note

CLEAN = """hazard 1
rules english
set box_fee 0
set mains 6 7 8

Zoë: sit 1000
Lady Bess: sit 1000
Zoë: stake £10
Lady Bess: cover £10
Zoë: main 7
Zoë: throw 3 2      # 5 to 7
Zoë: raise 40
Lady Bess: cover 60
Zoë: throw 1 4
"""
SEATS, _, PLAY = CLEAN.partition("Zoë: stake")
PLAY = "Zoë: stake" + PLAY
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")

AS_TYPED = {
    "upper case": SEATS + PLAY.upper(),
    "upper-case header": CLEAN[:24].upper() + CLEAN[24:],
    "decomposed names": SEATS + unicodedata.normalize("NFD", PLAY),
    "extra spaces": CLEAN.replace(" ", " \t ").replace(":", " :").replace("\n", " \n\n  "),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no final newline": CLEAN.rstrip(),
    "a mark in text": "\ufeff" + CLEAN,
    "equals and dashes": CLEAN.replace("set box_fee 0", "set box-fee = 0"),
    "comments": "# one\n" + CLEAN.replace("\n", " # two: three\n  #four\n"),
    "no format line": CLEAN.removeprefix("hazard 1\n"),
    "no rules line": CLEAN.replace("rules english\n", ""),
    **{
        f"the title {title}": f"{title}\n{CLEAN}"
        for title in ("At Crockford's", "Friday: sit down", "Hazard 1869", "Rules of the club")
    },
    **{encoding: CLEAN.encode(encoding) for encoding in ENCODINGS},
    "big-endian with a mark": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "cp1252 that starts like UTF-8": ("# JOSÉ’S GAME\n" + CLEAN).encode("cp1252"),
}


@pytest.mark.parametrize("content", AS_TYPED.values(), ids=AS_TYPED)
def test_a_record_as_people_type_and_save_it_reads_as_the_clean_one(content):
    game = Game.from_record(content)
    assert game.purses == {"Zoë": 1260, "Lady Bess": 740}
    assert game.rules == Rules(box_fee=0, mains=(6, 7, 8))
    assert game.record() == Game.from_record(CLEAN).record()


BAD = [
    ("unknown-format", 1, "format 2", "hazard 2\nwho knows what\n"),
    ("unknown-format", 2, "format 3", "A title\nhazard 3\nAnn: sit 1"),
    ("unknown-rules", 2, "did you mean english?", "hazard 1\nrules englsh"),
    ("unknown-setting", 1, "did you mean box_fee?", "set boxfee 0"),
    ("bad-setting", 1, "from 0 to 99", "set bank_cut 100"),
    ("bad-setting", 1, "a setting and its value", "set box_fee"),
    ("misplaced-header", 2, "rules comes once", "rules french\nrules french"),
    ("misplaced-header", 2, "before any set", "set box_fee 0\nrules french"),
    ("misplaced-header", 2, "out of place", "Ann: sit 1\nset box_fee 0"),
    ("misplaced-header", 2, "out of place", "Ann: sit 1\nhazard 1"),
    ("no-player", 1, "not a move", "A title with no format line\nAnn: sit 1"),
    ("no-player", 2, "not a move", "hazard 1\nA title too late"),
    ("bad-amount", 1, "not 0", "Ann: sit 0\nhazard 1\nBob: sit 1"),
    ("short-purse", 4, "Ann has 40 and cannot stake 50", "Ann: sit 40\r\r\n# x\nAnn: stake 50"),
    ("not-seated", 2, "did you mean Ann?", "Ann: sit 40\nAnne: stake 5"),
    ("missing-faces", 5, "give both faces", "@seed 1\nrules french\nA: sit 1\nA: stake 1\n"
     "A: throw 7"),
    ("missing-faces", 6, "give both faces", "@seed 1\nrules french\nA: sit 1\nA: stake 1\n"
     "A: main 7\nA: throw"),
    ("bad-name", 1, "control character", "A\x0cB: sit 1"),
    ("long-line", 2, "1,000 characters", "Ann: sit 1\n#" + "x" * 1000),
    ("not-text", 2, "not text", b"Ann: sit 100\n\0"),
    ("not-text", 2, "not UTF-8", "Zoë: sit £1\n".encode() + b"\xff"),
]  # fmt: skip


@pytest.mark.parametrize(("code", "line", "words", "content"), BAD, ids=[row[0] for row in BAD])
def test_a_bad_record_names_the_file_the_line_and_the_cause(code, line, words, content):
    with pytest.raises(FileError) as refusal:
        Game.from_record(content, source="friday.hazard")
    assert (refusal.value.code, refusal.value.line) == (code, line)
    assert str(refusal.value).startswith(f"friday.hazard, line {line}: ")
    assert words in str(refusal.value)


def test_each_limit_can_be_reached():
    name = "x" * 40
    assert Game.from_record(f"{name}: sit {10**12}".ljust(1000)).purses == {name: 10**12}


def test_a_file_over_the_limit_is_refused(tmp_path):
    with (tmp_path / "large").open("wb") as stream:
        stream.truncate(LARGEST_FILE + 1)
    with pytest.raises(FileError, match="64 MB"):
        Game.load(tmp_path / "large")


@pytest.mark.parametrize("name", ["missing.hazard", "."])
def test_a_file_that_cannot_be_read_is_refused(tmp_path, name):
    with pytest.raises(FileError) as refusal:
        Game.load(tmp_path / name)
    assert (refusal.value.code, refusal.value.line) == ("unreadable", None)


def test_a_bad_first_line_is_refused_without_parsing_the_whole_file(monkeypatch):
    parsed, parse = [], record.parse_line
    monkeypatch.setattr(record, "parse_line", lambda line: parsed.append(line) or parse(line))
    with pytest.raises(FileError, match="line 1:"):
        Game.from_record("not a move\n" * 20_000)
    assert len(parsed) < 2000


def test_an_empty_record_is_an_empty_english_table():
    game = Game.from_record(b"")
    assert (game.rules, game.purses, game.caster) == (Rules.named("english"), {}, None)


def test_a_written_record_has_every_setting():
    lines = Game("french").record().splitlines()
    assert lines[:4] == ["hazard 1", "rules french", "set main called", "set mains 5 6 7 8 9"]
    assert [line.split()[1] for line in lines if line.startswith("set ")] == list(Rules().settings)


def test_rewriting_keeps_notes_wherever_they_were():
    game = Game.from_record("@a 1\nhazard 1\n@B Two:  2\nrules french\nAnn: sit 5\n@c\nAnn: pass")
    assert game.record().endswith("\n@a 1\n@B Two:  2\nAnn: sit 5\n@c\nAnn: pass\n")


@pytest.mark.parametrize(
    ("key", "value"), [("a b", ""), ("a\tb", ""), ("", "a"), ("a", "b\nc"), ("a", "x" * 998)]
)
def test_a_note_that_would_not_read_back_is_refused(key, value):
    with pytest.raises(NotationError, match="a note is"):
        Note(key, value)


@pytest.mark.parametrize("name", ["set", "rules french", "hazard 2", "\ufeffAnn", "李", "O'Brien"])
def test_an_awkward_name_survives_a_record(name):
    game = Game(players={name: 5})
    assert Game.from_record(game.record().encode()).purses == game.purses


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("name", ["Zoë", "Mià", "Łódź", "李明", "Ann🎲"])
def test_a_stray_byte_never_changes_a_name(name, mark):
    data = mark + f"{name}: sit 100\nBob: sit 100\n".encode() + b"# caf\xe9\nBob: buy 1\n"
    with pytest.raises(FileError, match="UTF-8") as refusal:
        Game.from_record(data)
    assert (refusal.value.code, refusal.value.line) == ("not-text", 3)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8"])
def test_a_record_in_one_encoding_keeps_its_names(encoding):
    text = "Zoë: sit £5\nÉlise: sit 100 # café\n"
    assert Game.from_record(text.encode(encoding)).purses == {"Zoë": 100, "Élise": 100}


def test_a_name_that_was_stored_garbled_still_opens():
    assert Game.from_record("ZoÃ«: sit 1\n".encode()).purses == {"ZoÃ«": 1}
