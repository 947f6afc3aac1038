from fractions import Fraction

import pytest

from hazard import Position, Reason, Rules, RulesError, win_chance
from hazard.core.dice import Dice
from hazard.core.errors import DiceError
from hazard.core.odds import best_mains, true_odds, winning_chance
from hazard.core.round import judge

# N is a nick, C is crabs, and a dot becomes the chance.
FIRST_THROWS = {
    #               2  3  4  5  6  7  8  9 10 11 12
    ("all", 5):    "C  C  .  N  .  .  .  .  .  C  C",
    ("all", 6):    "C  C  .  .  N  .  .  .  .  C  N",
    ("all", 7):    "C  C  .  .  .  N  .  .  .  N  C",
    ("all", 8):    "C  C  .  .  .  .  N  .  .  C  N",
    ("all", 9):    "C  C  .  .  .  .  .  N  .  C  C",
    ("direct", 5): "C  C  .  N  .  .  .  .  .  C  C",
    ("direct", 6): "C  C  .  .  N  .  .  .  .  C  C",
    ("direct", 7): "C  C  .  .  .  N  .  .  .  C  C",
    ("direct", 8): "C  C  .  .  .  .  N  .  .  C  C",
    ("direct", 9): "C  C  .  .  .  .  .  N  .  C  C",
}  # fmt: skip


@pytest.mark.parametrize(("nicks", "main"), FIRST_THROWS)
def test_each_total_against_each_main(nicks, main):
    for total, mark in zip(range(2, 13), FIRST_THROWS[nicks, main].split(), strict=True):
        expected = {"N": Reason.NICK, "C": Reason.CRABS, ".": Position(main, total)}[mark]
        assert judge(Rules(nicks=nicks), Position(main), total) == expected, total


@pytest.mark.parametrize("total", range(2, 13))
def test_only_the_chance_and_the_main_matter_once_there_is_a_chance(total):
    expected = {5: Reason.CHANCE, 7: Reason.MAIN}.get(total, Position(7, 5))
    assert judge(Rules(), Position(7, 5), total) == expected


@pytest.mark.parametrize(("missed", "miss"), [("rethrow", Position()), ("out", Reason.MISSED_MAIN)])
def test_a_thrown_main_must_be_one_of_the_mains(missed, miss):
    rules = Rules(main="thrown", mains=(6, 8), missed_main=missed)
    results = [judge(rules, Position(), total) for total in (4, 6, 7, 8)]
    assert results == [miss, Position(6), miss, Position(8)]


def test_a_single_called_main_goes_without_saying(played):
    game = played("Ann: stake 10; Bob: cover; Ann: throw 5 6", mains=[7])
    assert (game.rounds[0].main, game.rounds[0].reason) == (7, Reason.NICK)


def test_a_single_thrown_main_must_still_be_thrown_for(played):
    game = played("Ann: stake 10; Bob: cover; Ann: throw 3 4", "gamester", mains=[7])
    assert (game.position, game.rounds) == (Position(7), [])


@pytest.mark.parametrize(
    ("main", "chance", "words"),
    [(7, 5, "3 to 2 against"), (7, 4, "2 to 1 against"), (5, 7, "3 to 2 on"), (6, 8, "evens")],
)
def test_odds_are_in_lowest_terms(main, chance, words):
    assert str(true_odds(Position(main, chance))) == words


@pytest.mark.parametrize(
    ("rules", "position", "expected"),
    [
        ("english", {}, "244/495"),
        ("english", {"main": 5}, "1396/2835"),
        ("english", {"main": 6}, "6961/14256"),
        ("english", {"main": 7, "chance": 5}, "2/5"),
        ("french", {"main": 7}, "433/990"),
        ("gamester", {}, "1979/4032"),
    ],
)
def test_the_chance_of_winning(rules, position, expected):
    assert win_chance(rules, **position) == Fraction(expected)


@pytest.mark.parametrize("position", [{"main": 4}, {"chance": 5}, {"main": 7, "chance": 11}])
def test_a_position_that_cannot_arise_has_no_chance_of_winning(position):
    with pytest.raises(RulesError):
        win_chance(**position)


def test_seven_is_the_best_main():
    assert best_mains(Rules()) == [7]


@pytest.mark.parametrize("weights", [(1,) * 5, (0,) * 6, (1, 1, 1, 1, 1, -1)])
def test_impossible_dice_are_refused(weights):
    with pytest.raises(DiceError, match="weight"):
        Dice(weights)


def test_dice_that_never_throw_a_main_are_refused():
    aces = (1, 0, 0, 0, 0, 0)
    with pytest.raises(DiceError, match="never end"):
        winning_chance(Rules(main="thrown"), Position(), Dice(aces, aces))
