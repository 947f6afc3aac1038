import pickle

import pytest

from hazard import HazardError, Rules
from hazard.records.money import show_refusal

CHANCE = "Ann: stake 10; Bob: cover; Ann: main 7; Ann: throw 3 2"
PURSES = {"Ann": 100, "Bob": 100, "Agent 100": 100}


@pytest.mark.parametrize(
    ("script", "move", "words", "chips", "pounds"),
    [
        ("", "Ann: stake 101", "Ann has {} and cannot stake {}", (100, 101), ("£5", "£5 1s")),
        (
            "",
            "Agent 100: offer 200 to 1 on win",
            "Agent 100 has {} and cannot offer {}",
            (100, 200),
            ("£5", "£10"),
        ),
        (
            "",
            "Ann: stake 60",
            "a stake of {} is over the table's limit of {}; stake less",
            (60, 50),
            ("£3", "£2 10s"),
        ),
        (
            "Ann: stake 40",
            "Ann: leave",
            "Ann has {} on the table, and cannot leave until it is withdrawn or settled",
            (40,),
            ("£2",),
        ),
        (
            CHANCE,
            "Ann: raise 1",
            "at 3 to 2 against the least raise is one lot of {}",
            (2,),
            ("2s",),
        ),
        (
            "",
            "Ann: buy £60,000,000,000",
            "an amount is a whole number from {} to {}, not {}",
            (1, "1,000,000,000,000", "1,200,000,000,000"),
            ("1s", "£50,000,000,000", "£60,000,000,000"),
        ),
        ("", "Bob: take 40", "there is no offer 40 on the table", (), ()),
    ],
)
def test_only_amounts_are_shown_in_pounds(played, script, move, words, chips, pounds):
    game = played(script, purses=PURSES, max_stake=50)
    with pytest.raises(HazardError) as refusal:
        game.play(move)
    for error in (refusal.value, pickle.loads(pickle.dumps(refusal.value))):
        assert error.message == str(error) == words.format(*chips)
        assert show_refusal(error, Rules(money="chips")) == words.format(*chips)
        assert show_refusal(error, Rules(money="sterling")) == words.format(*pounds)
