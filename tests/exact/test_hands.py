from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from hazard import DiceError, Game, HazardError, Rules, events
from hazard.exact import hand_odds

CRAPS = Path(__file__).parents[2] / "examples/street-craps.toml"


def test_the_mean_hand():
    assert hand_odds(Rules(outs_to_pass=1)).rounds.mean == Fraction(495, 251)
    assert hand_odds().rounds.mean == Fraction(213974145, 15813251)
    assert hand_odds(CRAPS).throws.mean == Fraction(1671, 196)


def test_ethier_and_hoppes_record_hand_at_craps():
    assert round(1 / hand_odds(CRAPS).throws.at_least(154)) == 5_590_264_072


def test_runs_of_mains():
    against = [1 / hand_odds().run(wins) - 1 for wins in (5, 7, 11)]
    assert [f"{float(odds):.4g}" for odds in against] == ["33.36", "140.4", "2394"]


def test_the_box_fee_is_never_more_than_the_stake():
    assert round(float(1 / hand_odds().fee_rate), 3) == 14.493
    assert hand_odds(stake=60).fee_per_round == 5 * hand_odds().fee_rate
    assert hand_odds(stake=2).fee_per_round == 2 * hand_odds().fee_rate


@pytest.mark.parametrize("rules", ["tavern", "french", Rules(main="thrown", crabs_count=False)])
def test_a_tail_adds_up_to_its_mean(rules):
    hand = hand_odds(rules, "1,2,1,1,1,3")
    for length in (hand.rounds, hand.throws):
        tail = length.tail(4000)
        assert sum(tail) == pytest.approx(length.mean, rel=1e-9)
        assert tail[length.median] <= 0.5 < tail[length.median - 1]


def test_the_engines_hands_last_as_long_as_is_claimed():
    rules = Rules.named("french", mains=[6], outs_to_pass=2, crabs_count=False, box_fee=1)
    game, seen = Game(rules, {"Ann": 10**6}, seed=3), Counter()
    while seen[events.BoxPassed] < 1500:
        moves = ["Ann: throw"] if game.position.main else ["Ann: stake 1", "Ann: throw"]
        seen.update(map(type, game.play(*moves)))
    hand = hand_odds(rules)
    assert seen[events.Thrown] / 1500 == pytest.approx(hand.throws.mean, rel=0.07)
    assert seen[events.FeePaid] / seen[events.RoundEnded] == pytest.approx(hand.fee_rate, rel=0.1)


def test_dice_that_always_lose_or_never_do():
    doomed = hand_odds("english", "1,0,0,0,0,0")
    assert (doomed.rounds.mean, doomed.throws.median, doomed.rounds.at_least(4)) == (3, 3, 0)
    with pytest.raises(DiceError, match="never ends"):
        hand_odds("english", "0,0,1,0,0,0")
    with pytest.raises(HazardError, match="outs_to_pass = 20"):
        hand_odds(Rules(outs_to_pass=10**12))


def test_nevills_runs():
    six, fourteen = (1 / hand_odds().run(wins) - 1 for wins in (6, 14))
    assert (round(float(six), 1), round(fourteen)) == (68.7, 19998)
