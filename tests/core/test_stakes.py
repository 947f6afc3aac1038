import pytest

NICK = "Ann: main 7; Ann: throw 3 4"
CRABS = "Ann: main 7; Ann: throw 1 1"
POT = {"stakes": "pot"}
BANK = {"stakes": "bank"}

# Each case gives the rules, the moves, and then the purses of Ann, Bob and Cat and the house.
CASES = {
    "the caster takes each cover": (
        {}, f"Ann: stake 30; Bob: cover 10; Cat: cover 5; {NICK}", (115, 90, 95, 0)
    ),
    "each fader takes as much again": (
        {}, f"Ann: stake 30; Bob: cover 10; Cat: cover 5; {CRABS}", (85, 110, 105, 0)
    ),
    "what is uncovered goes back at the main": (
        {}, "Ann: stake 30; Bob: cover 10; Ann: main 7", (90, 90, 100, 0)
    ),
    "or at the first throw, even one that misses": (
        {"main": "thrown"}, "Ann: stake 30; Bob: cover 10; Ann: throw 1 1", (90, 90, 100, 0)
    ),
    "a large cover is trimmed": (
        {}, "Ann: stake 30; Bob: cover 10; Cat: cover 99", (70, 90, 80, 0)
    ),
    "stakes and covers add up": (
        {}, "Ann: stake 5; Bob: cover; Ann: stake 7; Bob: cover", (88, 88, 100, 0)
    ),
    "a bare cover goes as far as the purse": (
        {}, "Ann: buy 50; Ann: stake 150; Bob: cover; Cat: cover", (0, 0, 50, 0)
    ),
    "a fader withdraws only his own": (
        {}, "Ann: stake 9; Bob: cover 4; Cat: cover; Bob: withdraw", (91, 100, 95, 0)
    ),
    "covers go back with the stake": (
        {}, "Ann: stake 9; Bob: cover 4; Cat: cover; Ann: withdraw", (100, 100, 100, 0)
    ),
    "the limit is on stakes and not covers": (
        {**POT, "max_stake": 10}, "Ann: stake 10; Bob: cover 50", (90, 50, 100, 0)
    ),
    "the caster takes the whole pot": (
        POT, f"Ann: stake 10; Bob: cover 50; Cat: cover 1; {NICK}", (151, 50, 99, 0)
    ),
    "nothing goes back from a pot": (
        POT, f"Ann: stake 50; Cat: cover 1; {CRABS}", (50, 100, 150, 0)
    ),
    "an even split favours the smallest fader": (
        POT, f"Ann: stake 10; Cat: cover 1; Bob: cover 50; {CRABS}", (90, 81, 129, 0)
    ),
    "odd chips start at the caster's left": (
        POT,
        "Ann: pass; Bob: stake 3; Ann: cover 1; Cat: cover 1; Bob: main 7; Bob: throw 1 1",
        (101, 97, 102, 0),
    ),
    "proportional shares round down": (
        {**POT, "split": "proportional"},
        f"Ann: stake 10; Bob: cover 1; Cat: cover 2; {CRABS}",
        (90, 104, 106, 0),
    ),
    "the bank pays evens": (BANK, f"Bob: stake 7; Ann: stake 10; {NICK}", (110, 107, 100, -17)),
    "the bank takes the stakes": (BANK, f"Ann: stake 10; Bob: stake 7; {CRABS}", (90, 93, 100, 17)),
    "others' stakes with the bank stay": (
        BANK, "Ann: stake 10; Bob: stake 7; Ann: withdraw", (100, 93, 100, 0)
    ),
}  # fmt: skip


@pytest.mark.parametrize(("rules", "script", "money"), CASES.values(), ids=CASES)
def test_stakes_and_covers(played, rules, script, money):
    game = played(script, **rules)
    assert (*game.purses.values(), game.house) == money
