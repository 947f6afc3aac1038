import random
import subprocess
import sys
from fractions import Fraction

import icepool
import pytest

from hazard import Dice, HazardError, Rules
from hazard.analysis import best_play, ruin
from hazard.exact import round_odds

NO_FEE = Rules.named("english", box_fee=0)
ALWAYS_SEVEN = "0,0,1,0,0,0/0,0,0,1,0,0"
ALWAYS_TWO = "1,0,0,0,0,0"


def test_the_known_figure():
    play = ruin(NO_FEE, purse=10, goal=20, stake=1)
    assert (round(play.ruin, 6), round(play.goal, 6), play.main) == (0.570244, 0.429756, 7)


@pytest.mark.parametrize(
    ("purse", "goal", "stake"), [(1, 2, 1), (100, 200, 1), (7, 20_000, 1), (3, 10, 10**11)]
)
def test_the_gamblers_ruin_formula_holds_even_for_tiny_chances(purse, goal, stake):
    win = Fraction(244, 495)
    ratio = (1 - win) / win
    chance = (ratio**purse - 1) / (ratio**goal - 1)
    play = ruin(NO_FEE, purse=purse * stake, goal=goal * stake, stake=stake)
    assert play.goal == pytest.approx(float(chance), rel=1e-9, abs=0)
    assert play.rounds == pytest.approx(float((purse - goal * chance) / (1 - 2 * win)))


@pytest.mark.parametrize("seed", range(15))
def test_icepool_agrees_on_random_dice_and_rules(seed):
    luck = random.Random(seed)
    dice = Dice(*(tuple(luck.randint(1, 4) for _ in range(6)) for _ in range(2)))
    rules = Rules.named(
        luck.choice(["tavern", "gamester", "english", "french"]),
        box_fee=luck.choice([0, 1, 2, 9]),
        missed_main=luck.choice(["rethrow", "out"]),
    )
    goal, stake = luck.randint(5, 14), luck.randint(1, 5)
    purse = luck.randrange(1, goal)
    win = round_odds(rules, dice).win
    wins = icepool.coin(win.numerator, win.denominator)

    def step(held, run, won):
        if not 0 < held < goal:
            return held, run
        bet = min(stake, held)
        fee = min(rules.box_fee, bet) if run == 2 else 0
        return (held + bet - fee, (run + 1) % 3) if won else (held - bet, 0)

    start = icepool.Die([(purse, 0)])
    ends = start.map(lambda state, won: step(*state, won), wins, repeat="inf", star=False)
    rounds = start.mean_time_to_absorb(lambda state, won: step(*state, won), wins, star=False)
    play = ruin(rules, purse=purse, goal=goal, stake=stake, dice=dice)
    assert play.ruin == pytest.approx(float(ends.marginals[0].probability(0)), rel=1e-10)
    assert play.rounds == pytest.approx(float(rounds), rel=1e-10)


@pytest.mark.parametrize("fee", [4, 7, 10**12])
def test_large_sums_give_what_small_ones_in_proportion_do(fee):
    small = ruin(Rules(box_fee=fee), purse=10, goal=31, stake=6)
    scaled = Rules(box_fee=min(fee * 10**6, 10**12))
    large = ruin(scaled, purse=10**7, goal=30 * 10**6 + 1, stake=6 * 10**6)
    assert (large.goal, large.rounds) == pytest.approx((small.goal, small.rounds))


def test_a_purse_below_the_stake_is_staked_whole():
    assert ruin(purse=5, goal=20, stake=100).goal == pytest.approx((244 / 495) ** 2)


def test_a_stake_of_many_steps_is_solved_to_every_digit():
    """The answers satisfy each purse's own equation, whether or not it is short of the stake."""
    play, win = ruin(NO_FEE, purse=501, goal=1000, stake=301), 244 / 495
    chance = {0: 0} | {purse: each.goal for purse, each in play.by_purse.items()}
    for purse in range(1, 1000):
        bet = min(purse, 301)
        expected = win * chance.get(purse + bet, 1) + (1 - win) * chance[purse - bet]
        assert chance[purse] == pytest.approx(expected, rel=1e-13, abs=0)


def test_chances_too_small_for_a_float_are_zero():
    play = ruin(purse=10, goal=30_000, stake=1)
    assert (play.goal, play.ruin) == (0, 1)
    assert all(0 <= each.goal <= 1 and 0 <= each.ruin <= 1 for each in play.by_purse.values())


def test_dice_that_always_win_get_there_although_the_fee_takes_whole_gains():
    play = ruin(Rules(box_fee=10**12), purse=1, goal=6, stake=1, dice=ALWAYS_SEVEN)
    assert (play.goal, play.ruin, play.rounds) == (1, 0, 7)
    assert best_play(purse=1, goal=20, dice=ALWAYS_SEVEN).goal == 1


def test_dice_that_always_lose():
    play = ruin(purse=5, goal=9, stake=2, dice=ALWAYS_TWO)
    assert (play.goal, play.ruin, play.rounds) == (0, 1, 3)
    assert best_play(purse=5, goal=9, dice=ALWAYS_TWO).ruin == 1


@pytest.mark.parametrize("purse", [10**9, 10**12])
def test_a_goal_already_reached_takes_no_rounds(purse):
    for play in (ruin(purse=purse, goal=10**9, stake=1), best_play(purse=purse, goal=10**9)):
        assert (play.goal, play.ruin, play.rounds) == (1, 0, 0)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"purse": 0}, "bad-amount"),
        ({"goal": 2.5}, "bad-amount"),
        ({"goal": 10**12}, "too-large"),
        ({"main": 4}, "not-a-main"),
        ({"rules": "tavern", "main": 7}, "main-is-thrown"),
        ({"rules": "tavern", "dice": ALWAYS_TWO}, "endless-round"),
    ],
)
def test_refusals(change, code):
    question = {"purse": 10, "goal": 20} | change
    for ask in (lambda: ruin(stake=1, **question), lambda: best_play(**question)):
        with pytest.raises(HazardError) as refusal:
            ask()
        assert refusal.value.code == code


def test_importing_the_package_loads_no_solver():
    code = "import sys, hazard.analysis; sys.exit(bool({'scipy', 'matplotlib'} & {*sys.modules}))"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("scale", [1, 10**6])
def test_a_fader_is_ruined_when_his_caster_would_reach_the_goal_and_pays_no_fee(scale):
    terms = {"goal": 20 * scale, "stake": scale, "main": 6}
    fader = ruin(purse=7 * scale, side="fader", **terms)
    caster = ruin(NO_FEE, purse=13 * scale, **terms)
    assert (fader.ruin, fader.rounds) == pytest.approx((caster.goal, caster.rounds))
