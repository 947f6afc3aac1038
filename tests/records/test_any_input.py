"""Whatever is read, the result is either a value that can be written back or a `HazardError`."""

from hypothesis import given
from hypothesis import strategies as st

from hazard import FileError, Game, HazardError, NotationError, load_rules
from hazard.core.rules import SETTINGS
from hazard.records.notation import VERBS, parse_line, spell_line

# Random text alone would seldom get past the first word of a line.
PIECES = ["1", "7", "0", "9" * 30, "£", "5s", "1,000", "²", "to", "on", "next", "win", "floor"]
PIECES += ["#", "=", "-", ":", "@", "true", "thrown", "french", "\ufeff", "\0"]
words = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=3).map(" ".join)
move_lines = st.builds(
    "{}: {} {}".format, st.just("Ann") | st.text(max_size=4), st.sampled_from(list(VERBS)), words
)
setting_lines = st.builds("{} {}".format, st.sampled_from(SETTINGS), words)
other_lines = st.builds("{}{}".format, st.sampled_from(["hazard ", "rules ", "@", ""]), words)
records = st.lists(
    st.just("Ann: sit 9") | move_lines | setting_lines.map("set {}".format) | other_lines,
    max_size=4,
).map("\n".join)
marks = st.sampled_from([b"", b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf", b"\xff\xfe\0\0"])


def outcome(read, content, error):
    try:
        return read(content), ""
    except error as refusal:
        return None, str(refusal)


@given(st.text(st.characters()) | move_lines)
def test_any_line(line):
    move, message = outcome(parse_line, line, NotationError)
    assert message.isprintable()
    assert move is None or parse_line(spell_line(move)) == move


@given(st.text() | setting_lines)
def test_any_setting(text):
    rules, message = outcome(lambda text: load_rules("english", [text]), text, HazardError)
    assert message.isprintable()
    assert rules is None or Game.from_record(Game(rules).record()).rules == rules


def check_record(content):
    game, message = outcome(Game.from_record, content, FileError)
    assert message.isprintable()
    assert game is None or Game.from_record(game.record()).record() == game.record()


@given(st.text() | records)
def test_any_text_as_a_record(text):
    check_record(text)


@given(marks, st.binary() | records.map(str.encode), st.binary(max_size=2))
def test_any_bytes_as_a_record(mark, body, tail):
    check_record(mark + body + tail)
