import random
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
from scipy import stats

from hazard.core.errors import DiceError
from hazard.exact import check_dice, round_odds
from hazard.exact.dice_check.findings import deciding_tests
from hazard.exact.dice_check.statistics import chi2_tail

WOLF = Path(__file__).parents[3] / "examples" / "wolf.csv"
EVERY_PAIR = list(product(range(1, 7), repeat=2))


@pytest.mark.parametrize("x", [0, 1e-9, 0.5, 5, 11.07, 100, 1000, 1e15])
@pytest.mark.parametrize("freedom", [5, 10])
def test_the_tail_is_scipys(x, freedom):
    assert chi2_tail(x, freedom) == pytest.approx(stats.chi2.sf(x, freedom), rel=1e-10, abs=0)


def test_wolfs_dice_are_biased():
    check = check_dice(WOLF)
    assert (check.throws, check.order, check.verdict) == (20000, "by-die", "biased")
    assert check.dice[0].counts == (3407, 3631, 3176, 2916, 3448, 3422)
    assert check.dice[1].counts == (3246, 3449, 2897, 2841, 3635, 3932)
    for test in deciding_tests(check):
        expected = stats.chisquare(test.counts)
        assert (test.chi2, test.p) == pytest.approx(tuple(expected), rel=1e-9, abs=0)
    weights = "/".join(",".join(map(str, die.counts)) for die in check.dice)
    assert check.mains[7].win == round_odds(dice=weights).mains[7].win


@pytest.mark.parametrize("pairs", [EVERY_PAIR, [(max(p), min(p)) for p in EVERY_PAIR]])
def test_fair_dice_are_flagged_as_often_as_the_level_says(pairs):
    source = random.Random(1)
    checks = [check_dice(source.choices(pairs, k=120)) for _ in range(2000)]
    assert 0.03 < sum(check.verdict == "biased" for check in checks) / 2000 < 0.065


def test_sorted_pairs_are_pooled_despite_a_slip():
    check = check_dice([*map(sorted, EVERY_PAIR * 10), (6, 1), (5, 2), (4, 3)])
    assert (check.order, check.verdict) == ("sorted", "no-bias-found")
    assert check.dice[0].p < 1e-9
    assert check.mains[7].win == Fraction(244, 495)


def test_the_bias_that_could_hide_shrinks_with_the_throws():
    few, many = (check_dice(EVERY_PAIR * n).face_range for n in (1, 100))
    assert few[0] < many[0] < 1 / 6 < many[1] < few[1]


@pytest.mark.parametrize(("n", "verdict"), [(0, "too-few"), (29, "too-few"), (30, "biased")])
def test_a_verdict_needs_thirty_throws(n, verdict):
    assert check_dice([(6, 6)] * n).verdict == verdict


@pytest.mark.parametrize("throw", [(0, 1), (1, 2, 3), 7, "34"])
def test_a_bad_pair_is_refused(throw):
    with pytest.raises(DiceError, match="throw 2"):
        check_dice([(1, 2), throw])


@pytest.fixture
def checked(tmp_path):
    def check(rows, **options):
        path = tmp_path / "throws.csv"
        path.write_text("\n".join(",".join(map(str, row)) for row in rows), encoding="utf-8")
        return check_dice(path, **options)

    return check


def test_one_die_has_the_level_to_itself_and_stands_for_a_pair(checked):
    check = checked([("face", "count"), *enumerate([20] * 5 + [50], start=1)])
    assert (check.throws, check.threshold, check.verdict) == (150, 0.05, "biased")
    assert [die.chi2 for die in check.dice] == [30]
    assert check.mains[7].win == round_odds(dice="2,2,2,2,2,5").mains[7].win


def test_three_dice_share_the_level_unless_they_are_sorted(checked):
    check = checked(product(range(1, 7), repeat=3), faces=[1, 2, 3])
    assert (check.throws, check.order, check.threshold, check.mains) == (216, "by-die", 0.0125, {})
    check = checked(map(sorted, product(range(1, 7), repeat=3)), faces="1,2,3")
    assert (check.order, check.verdict) == ("sorted", "no-bias-found")


def test_a_die_with_few_throws_is_only_pooled(checked):
    rows = [("long", face) for face in range(1, 7)] * 50 + [("short", 6)] * 5
    check = checked(rows, faces=2, by=1)
    assert check.dice[1].p < 0.001
    assert (check.verdict, check.threshold) == ("no-bias-found", 0.025)


def test_totals_are_tested_against_the_ways_of_making_them(checked):
    counts = [9, 8, 14, 22, 25, 27, 24, 20, 16, 10, 5]
    check = checked(enumerate(counts, start=2), totals=1, count=2)
    expected = stats.chisquare(counts, [5 * (6 - abs(7 - total)) for total in range(2, 13)])
    assert (check.totals.chi2, check.totals.p) == pytest.approx(tuple(expected), rel=1e-9)
    assert (check.throws, check.dice, check.verdict) == (180, (), "no-bias-found")
    assert checked([(7, 179)], totals=1, count=2).verdict == "too-few"


def test_pairs_have_no_columns_to_name():
    with pytest.raises(DiceError, match="needs a file"):
        check_dice(EVERY_PAIR, faces="a,b")


@pytest.mark.parametrize("share", [0.3, 0.6, 0.85])
def test_fair_dice_that_were_sometimes_sorted_are_seldom_just_called_biased(share):
    luck = random.Random(1)
    verdicts = [
        check_dice(
            sorted(pair, reverse=True) if luck.random() < share else pair
            for pair in luck.choices(EVERY_PAIR, k=300)
        ).verdict
        for _ in range(200)
    ]
    assert verdicts.count("biased") <= 10
    assert "biased-or-sorted" in verdicts


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ([4, 5, 6], [1, 2, 3]),  # Always in order, but with no doubles.
        ([1, 1, 2, 3, 4, 5, 6, 6], [1, 2, 2, 3, 3, 4, 4, 5, 5, 6]),  # Neither leans.
        ([1, 2, 3, 4, 5, 6, 6, 6], [1, 1, 2, 3, 4, 5, 6]),  # The pool fails.
    ],
)
def test_a_bias_that_sorting_cannot_explain_is_called_one(first, second):
    assert check_dice([*product(first, second)] * 20).verdict == "biased"
