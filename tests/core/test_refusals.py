import pytest

from hazard import IllegalMoveError, NotationError, moves

STAKED = "Ann: stake 10;"
COVERED = STAKED + "Bob: cover;"
MAIN = COVERED + "Ann: main 7;"
CHANCE = MAIN + "Ann: throw 3 2;"
BANK_CHANCE = STAKED + "Ann: main 7; Ann: throw 3 2;"
OFFERED = "Bob: offer 30 to 20 on lose;"
TAKEN = OFFERED + "Cat: take 1;"
FULL = ";".join(f"Guest {number}: sit 1" for number in range(9))
BANK = {"stakes": "bank"}

REFUSALS = [
    ("not-seated", {}, "", "Dan: stake 1"),
    ("name-taken", {}, "", "ANN: sit 1"),
    ("table-full", {}, FULL, "Dan: sit 1"),
    ("money-on-table", {}, STAKED, "Ann: leave"),
    ("money-on-table", {}, OFFERED, "Bob: leave"),
    ("money-on-table", {}, TAKEN, "Cat: leave"),
    ("not-caster", {}, "", "Bob: stake 1"),
    ("not-caster", {}, "", "Bob: pass"),
    ("not-caster", {}, COVERED, "Bob: main 7"),
    ("not-caster", {}, MAIN, "Bob: throw 1 1"),
    ("not-caster", {}, MAIN, "Bob: no-throw floor"),
    ("not-caster", {}, CHANCE, "Bob: raise 2"),
    ("not-fader", {}, STAKED, "Ann: cover"),
    ("not-fader", {}, "", "Ann: offer 1 to 1 on win"),
    ("not-fader", {}, OFFERED, "Ann: take 1"),
    ("betting-closed", {}, MAIN, "Ann: stake 1"),
    ("betting-closed", {}, MAIN, "Cat: cover 1"),
    ("betting-closed", {}, MAIN, "Bob: withdraw"),
    ("betting-closed", {}, MAIN, "Ann: pass"),
    ("betting-closed", {"main": "thrown"}, COVERED + "Ann: throw 1 1", "Ann: stake 1"),
    ("short-purse", {}, "", "Ann: stake 101"),
    ("short-purse", {}, STAKED, "Bob: cover 101"),
    ("short-purse", {}, STAKED + "Bob: offer 100 to 1 on win", "Bob: cover"),
    ("short-purse", {}, CHANCE, "Ann: raise 91"),
    ("short-purse", {}, CHANCE + "Ann: raise 2", "Bob: cover 91"),
    ("short-purse", {}, "", "Bob: offer 101 to 1 on win"),
    ("short-purse", {}, "Bob: offer 1 to 101 on win", "Cat: take 1"),
    ("over-limit", {"max_stake": 15}, STAKED, "Ann: stake 6"),
    ("bank-covers", BANK, STAKED, "Bob: cover 1"),
    ("no-stake", {}, "", "Bob: cover 1"),
    ("no-stake", {}, "", "Ann: main 7"),
    ("no-stake", BANK, "Bob: stake 1", "Ann: main 7"),
    ("no-stake", BANK, BANK_CHANCE, "Bob: raise 1"),
    ("no-cover", {}, STAKED, "Ann: main 7"),
    ("no-cover", {"main": "thrown"}, STAKED, "Ann: throw 3 4"),
    ("no-cover", {"mains": [7]}, STAKED, "Bob: call-dice"),
    ("nothing-to-cover", {}, COVERED, "Cat: cover 1"),
    ("nothing-to-cover", {"stakes": "pot"}, COVERED, "Cat: cover"),
    ("nothing-to-cover", {}, CHANCE, "Cat: cover 3"),
    ("nothing-to-withdraw", {}, STAKED + OFFERED, "Bob: withdraw"),
    ("main-is-thrown", {"main": "thrown"}, COVERED, "Ann: main 7"),
    ("main-is-set", {}, MAIN, "Ann: main 6"),
    ("not-a-main", {"mains": [6, 8]}, COVERED, "Ann: main 7"),
    ("no-main", {}, COVERED, "Ann: throw 3 4"),
    ("no-main", {}, COVERED, "Ann: no-throw floor"),
    ("no-main", {}, COVERED, "Bob: call-dice"),
    ("no-odds", {"odds": "none"}, CHANCE, "Ann: raise 2"),
    ("no-chance", {}, MAIN, "Ann: raise 2"),
    ("under-a-lot", {}, CHANCE, "Ann: raise 1"),
    ("under-a-lot", {}, CHANCE + "Ann: raise 2", "Bob: cover 2"),
    ("no-dice-calls", {"dice_calls": 0}, MAIN, "Bob: call-dice"),
    ("no-calls-left", {}, MAIN + "Bob: call-dice; Ann: throw 3 2", "Bob: call-dice"),
    ("no-calls-left", {}, MAIN + "Cat: call-dice; Cat: leave; CAT: sit 5", "CAT: call-dice"),
    ("no-such-offer", {}, "", "Cat: take 1"),
    ("no-such-offer", {}, OFFERED + "Bob: cancel 1", "Cat: take 1"),
    ("own-offer", {}, OFFERED, "Bob: take 1"),
    ("not-your-offer", {}, OFFERED, "Cat: cancel 1"),
    ("offer-taken", {}, TAKEN, "Bob: cancel 1"),
    ("offer-taken", {}, TAKEN, "Cat: take 1"),
]


@pytest.mark.parametrize(
    ("code", "rules", "script", "move"), REFUSALS, ids=[f"{r[0]}, {r[3]}" for r in REFUSALS]
)
def test_an_illegal_move_is_refused_and_changes_nothing(played, code, rules, script, move):
    game = played(script, **rules)
    before = (game.purses, game.on_table, game.position, game.record())
    with pytest.raises(IllegalMoveError) as refusal:
        game.play(move)
    assert refusal.value.code == code
    assert (game.purses, game.on_table, game.position, game.record()) == before


@pytest.mark.parametrize(
    ("code", "kind", "arguments"),
    [
        *(("bad-amount", moves.Stake, [n]) for n in (0, -1, 10**12 + 1, 1.0, True, "1", None)),
        ("bad-amount", moves.Cover, [0]),
        ("bad-amount", moves.Sit, [10**5000]),
        ("bad-amount", moves.Offer, [1, 0, "win"]),
        ("bad-value", moves.Offer, [1, 1, "next"]),
        ("bad-value", moves.Offer, [1, 1, "win", (7,)]),
        ("bad-value", moves.Offer, [1, 1, "next", (13,)]),
        ("bad-value", moves.CallMain, [4]),
        ("bad-value", moves.Take, [0]),
        ("bad-value", moves.NoThrow, ["ceiling"]),
        ("bad-value", moves.Throw, [(0, 7)]),
        ("bad-value", moves.Throw, [(1, 1), "softly"]),
        ("missing-faces", moves.Throw, [(3,)]),
    ],
)
def test_a_malformed_move_cannot_be_made(code, kind, arguments):
    with pytest.raises(NotationError) as refusal:
        kind("Ann", *arguments)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    "name", ["", " ", "x" * 41, "A:B", "A#B", "@A", "\ufeff@A", "A\nB", "A\x1bB", "\u200b", 7]
)
def test_a_bad_name_cannot_sit(name):
    with pytest.raises(NotationError) as refusal:
        moves.Sit(name, 1)
    assert refusal.value.code == "bad-name"
