import pytest

from hazard import NotationError, Rules, moves
from hazard.records.money import parse_amount, show_amount, show_gain
from hazard.records.notation import parse_line, spell_line

# Each move, its plainest spelling, and then others that people type.
SPELLINGS = [
    (moves.Sit("Ann", 1000), "sit 1000", "SIT 1,000", "sit £50", "sit\t1000  # rich"),
    (moves.Buy("Ann", 10**12), "buy 1000000000000", "buy 1,000,000,000,000"),
    (moves.Leave("Ann"), "leave", "Leave #"),
    (moves.Stake("Ann", 25), "stake 25", "stake £1 5s", "stake 25s", "stake\xa0£1\u202f5S"),
    (moves.Cover("Ann"), "cover", "fade", "cover # 10"),
    (moves.Cover("Ann", 200), "cover 200", "fade £10"),
    (moves.Withdraw("Ann"), "withdraw"),
    (moves.CallMain("Ann", 7), "main 7", "Main   7"),
    (moves.Throw("Ann"), "throw"),
    (moves.Throw("Ann", (3, 2)), "throw 3 2", "throw 3-2", "throw 3,2", "throw 3+2"),
    (moves.Throw("Ann", (3, 2)), "throw 3 2", "throw 3 AND 2", "throw 3, 2", "throw 3–2"),
    (moves.Throw("Ann", (6, 6), "coaxed"), "throw 6 6 coaxed", "throw 6-6 Coaxed"),
    (moves.NoThrow("Ann", "floor"), "no-throw floor", "No Throw FLOOR"),
    (moves.CallDice("Ann"), "call-dice", "call  dice"),
    (moves.Raise("Ann", 40), "raise 40", "raise £2"),
    (moves.Offer("Ann", 30, 20, "lose"), "offer 30 to 20 on lose", "offer £1 10s TO £1 on Lose"),
    (moves.Offer("Ann", 2, 7, "next", (7, 11)), "offer 2 to 7 on next 7 11"),
    (moves.Take("Ann", 2), "take 2", "take #2", "take #2 # the long shot"),
    (moves.Cancel("Ann", 2), "cancel 2", "cancel #2"),
    (moves.Pass("Ann"), "pass"),
]


@pytest.mark.parametrize("row", SPELLINGS, ids=lambda row: row[1])
def test_every_spelling_reads_as_the_move_and_the_plainest_is_written(row):
    move, *spellings = row
    assert [parse_line(f"Ann: {words}") for words in spellings] == [move] * len(spellings)
    assert spell_line(move) == f"Ann: {spellings[0]}"


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("stake 10", "no-player", "a name and a colon"),
        ("Ann: covr 10", "unknown-move", "did you mean cover?"),
        ("Ann:", "unknown-move", "choose from sit"),
        ("Ann: throw 7", "missing-faces", "give both faces, as in throw 3 4"),
        ("Ann: throw 1 2 3", "missing-faces", "give both faces"),
        ("Ann: throw 7 1", "bad-value", "a face is 1 to 6, not 7"),
        ("Ann: main 10", "bad-value", "5, 6, 7, 8 or 9"),
        ("Ann: stake", "bad-move", "as in stake 10"),
        ("Ann: pass 3", "bad-move", "as in pass"),
        ("Ann: offer 30 on lose", "bad-move", "as in offer 30 to 20 on lose"),
        ("Ann: stake 5 #big", "bad-move", "a space after its #"),
        ("Ann: stake 0", "bad-amount", "from 1 to 1,000,000,000,000"),
        ("Ann: stake 1000000000001", "bad-amount", "from 1 to 1,000,000,000,000"),
        ("Ann: \x1b[2J", "unknown-move", r"\x1b"),
        ("@Ann: sit 1", "bad-name", "cannot start with @"),
        ("x" * 41 + ": sit 1", "bad-name", "1 to 40"),
    ],
)
def test_a_bad_line_gets_its_cause_and_mend(line, code, words):
    with pytest.raises(NotationError) as refusal:
        parse_line(line)
    assert refusal.value.code == code
    assert words in str(refusal.value)


@pytest.mark.parametrize("text", ["", "£", "-5", "1.5", "1,00", "1 000", "1e3", "£15s", "٣", "ten"])
def test_a_doubtful_amount_is_not_guessed(text):
    with pytest.raises(NotationError, match="not an amount"):
        parse_amount(text)


@pytest.mark.parametrize(
    ("amount", "sterling", "chips"),
    [(0, "£0", "0"), (5, "5s", "5"), (25, "£1 5s", "25"), (20000, "£1,000", "20,000")],
)
def test_an_amount_is_shown_in_the_tables_money_and_reads_back(amount, sterling, chips):
    assert show_amount(amount, Rules()) == sterling
    assert show_amount(amount, Rules(money="chips")) == chips
    assert parse_amount(sterling) == parse_amount(chips) == amount


def test_a_gain_has_its_sign():
    assert [show_gain(gain, Rules()) for gain in (25, -25, 0)] == ["+£1 5s", "-£1 5s", "£0"]
