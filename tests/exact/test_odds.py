import random
from fractions import Fraction

import pytest

from hazard import Dice, DiceError, Rules, load_dice
from hazard.exact import explain_odds, round_odds
from tests.exact import peer

MISS_IS_OUT = Rules.named("tavern", missed_main="out")


@pytest.mark.parametrize(
    ("rules", "dice", "main", "win", "throws"),
    [
        ("english", "fair", 5, "1396/2835", "2563/630"),
        ("english", "fair", 9, "1396/2835", "2563/630"),
        ("english", "fair", 6, "6961/14256", "1459/396"),
        ("english", "fair", 8, "6961/14256", "1459/396"),
        ("english", "fair", 7, "244/495", "557/165"),
        ("tavern", "fair", None, "1979/4032", "870713/166320"),
        (MISS_IS_OUT, "fair", None, "1979/6048", "870713/249480"),
        ("french", "fair", 7, "433/990", "557/165"),
        ("french", "fair", 6, "6565/14256", "1459/396"),
        ("french", "fair", 8, "6565/14256", "1459/396"),
        ("english", "high-fulhams", 7, "8/9", None),
        ("english", "low-fulhams", 7, "2/3", None),
        ("english", "langrets", 5, "5/8", None),
    ],
)
def test_the_known_figures(rules, dice, main, win, throws):
    odds = round_odds(rules, dice)
    figures = odds.mains[main] if main else odds
    assert figures.win == Fraction(win)
    assert throws is None or figures.throws == Fraction(throws)


def test_arbuthnots_ratios_of_1692():
    wins = {main: each.win for main, each in round_odds().mains.items()}
    ratios = {main: (win / (1 - win)).as_integer_ratio() for main, win in wins.items()}
    assert (ratios[7], ratios[6], ratios[5]) == ((244, 251), (6961, 7295), (1396, 1439))
    assert 36 * wins[5] == 17 + Fraction(229, 315)
    assert wins[7] - wins[5] == Fraction(16, 31185)


def test_the_britannicas_odds_against():
    against = {(e.main, e.chance): e.against.as_integer_ratio() for e in round_odds().card}
    printed = {(7, 4): (2, 1), (6, 4): (5, 3), (5, 4): (4, 3), (7, 9): (3, 2), (7, 6): (6, 5)}
    printed |= {(7, 5): (3, 2), (6, 5): (5, 4), (8, 5): (5, 4)}
    assert len(against) == 30
    assert printed.items() <= against.items()


def test_the_gazettes_way_of_counting_is_wrong_in_22_cells():
    def pairs(total):
        return sum(1 <= low <= total - low <= 6 for low in range(1, 7))

    card = round_odds().card
    assert sum(e.against != Fraction(pairs(e.main), pairs(e.chance)) for e in card) == 22


def test_the_best_main_and_the_worst_chances():
    assert (round_odds().best, round_odds("french").best) == ((7,), (5, 9))
    for each in round_odds().mains.values():
        assert {c for c, win in each.chances.items() if win == min(each.chances.values())} == {
            4,
            10,
        }


def test_the_edge_of_a_raise():
    assert {entry.edge for entry in round_odds().card} == {0}
    assert {entry.pays for entry in round_odds("tavern").card} == {None}
    assert max(entry.edge for entry in round_odds("french").card) < -Fraction(2, 38)
    upside_down = round_odds(Rules(odds="gazette")).card
    assert next(e.edge for e in upside_down if (e.main, e.chance) == (7, 5)) == Fraction(-1, 3)


@pytest.mark.parametrize("seed", range(25))
def test_icepool_and_the_working_agree_on_random_dice_and_rules(seed):
    luck = random.Random(seed)
    weights = [
        (*(luck.choice([0, 1, 2, 7]) for _ in range(3)), 1, *luck.sample(range(9), 2)) for _ in "ab"
    ]
    mains = (8, *luck.sample([5, 6, 7, 9], luck.randrange(5)))
    direct, miss_is_out = luck.random() < 0.5, luck.random() < 0.5
    rules = Rules(
        main="thrown",
        mains=mains,
        nicks="direct" if direct else "all",
        missed_main="out" if miss_is_out else "rethrow",
    )
    odds, total = round_odds(rules, Dice(*weights)), peer.totals(*weights)
    assert odds.win == peer.on_thrown_main(total, mains, direct, miss_is_out).probability(True)
    wins = {main: each.win for main, each in odds.mains.items()}
    assert wins == {main: peer.on_main(total, main, direct).probability(True) for main in mains}
    assert {s.main: s.total for s in explain_odds(rules, odds.dice)} == wins | {None: odds.win}


def test_dice_that_never_throw_a_main_are_refused_only_where_that_matters():
    assert round_odds("english", "1,0,0,0,0,0").win == 0
    assert round_odds(MISS_IS_OUT, "1,0,0,0,0,0").win == 0
    with pytest.raises(DiceError, match="could never end"):
        round_odds("tavern", "1,0,0,0,0,0")


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("1,1,1,1,1,1.5", (2, 2, 2, 2, 2, 3), None),
        (" .1 .1 .1 .1 .1 .5", (1, 1, 1, 1, 1, 5), None),
        ("High Fulhams / 2;2;2;2;2;0", (0, 0, 0, 1, 1, 1), (1, 1, 1, 1, 1, 0)),
    ],
)
def test_dice_from_words(text, first, second):
    assert load_dice(text) == Dice(first, second or first)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("langret", "did you mean langrets"),
        ("", "six weights"),
        ("1,1,1", "six weights, not 3"),
        ("0,0,0,0,0,0", "above 0"),
        ("1,1,1,1,1,-1", "0 or more"),
        ("1,1,1,1,1,nan", "0 or more"),
        ("1,1,1,1,1," + "9" * 5000, "at most 20 digits"),
        ("1/6,1/6,1/6,1/6,1/6,1/6", "slash"),
    ],
)
def test_bad_dice_name_their_fault(text, told):
    with pytest.raises(DiceError, match=told):
        load_dice(text)
