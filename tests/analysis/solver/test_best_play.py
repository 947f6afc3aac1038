from collections import defaultdict
from math import sqrt

import pytest

from hazard import Game, Position, Rules, load_dice, moves
from hazard.analysis import best_play
from hazard.core.payouts import fee_due, raise_winnings
from hazard.core.raises import raise_terms
from hazard.exact.outcomes import outcomes

WIN = 244 / 495


def test_the_known_figures():
    play = best_play(purse=50, goal=100)
    plain = best_play(Rules(box_fee=0, odds="none"), purse=50, goal=100)
    for each, chance in ((play, 0.497996089), (play.without_fee, 0.499321581), (plain, WIN)):
        assert each.goal == pytest.approx(chance, abs=5e-10)
        assert each.goal + each.ruin == pytest.approx(1)
        assert each.goal >= each.bold.goal > each.flat.goal


def test_it_opens_on_main_5_unless_the_main_is_fixed():
    free, fixed = (best_play(purse=50, goal=100, main=main) for main in (None, 7))
    assert free.decision(50).main == 5
    assert {each.main for each in fixed.policy.values()} == {7}
    assert fixed.goal < free.goal


def test_bold_play_is_best_until_there_are_fair_odds():
    def bold(purse):
        if purse in (0, 32):
            return purse / 32
        return WIN * bold(2 * purse) if purse < 16 else WIN + (1 - WIN) * bold(2 * purse - 32)

    plain, fair = (best_play(Rules(box_fee=0, odds=o), purse=9, goal=32) for o in ("none", "fair"))
    for purse in range(1, 32):
        assert plain.decision(purse).goal == pytest.approx(bold(purse))
        assert fair.bold_by_purse[purse].goal == pytest.approx(bold(purse))
    assert bold(9) + 0.001 < fair.goal < 9 / 32


def best_worth(play, purse, wins):
    """The best that one round can do, by trying every legal choice with nothing pruned."""
    rules, dice, goal = play.venture.rules, play.venture.dice, play.venture.goal

    def worth(position, won, stake, raised):
        if won:
            gain = stake + (raised and raise_winnings(raised, *raise_terms(rules, position)[1:]))
            after, run = purse + gain - fee_due(rules.box_fee, wins + 1, gain), wins + 1
        else:
            after, run = purse - stake - raised, 0
        return play.decision(after, run).goal if 0 < after < goal else float(after > 0)

    def amounts(position, stake):
        if position.chance is None or rules.odds == "none":
            return [0]
        return range(0, purse - stake + 1, raise_terms(rules, position)[0])

    for main in rules.mains if rules.main == "called" else [None]:
        ends = defaultdict(list)
        for end in outcomes(rules, Position(main), dice):
            ends[end.position].append((float(end.probability), end.reason.won))
        for stake in range(1, min(purse, rules.max_stake or purse) + 1):
            yield sum(
                max(
                    sum(p * worth(at, won, stake, r) for p, won in ways) for r in amounts(at, stake)
                )
                for at, ways in ends.items()
            )


@pytest.mark.parametrize(
    ("rules", "dice"),
    [
        (Rules(), "fair"),
        (Rules(box_fee=10**12), "fair"),
        (Rules(max_stake=2, odds="gazette"), "fair"),
        (Rules(), "langrets"),
        (Rules.named("french", max_stake=3, box_fee=1), "1,1,1,1,1,2/fair"),
        (Rules.named("tavern", odds="fair", missed_main="out"), "fair"),
        (Rules.named("gamester", max_stake=4), "fair"),
    ],
)
def test_no_legal_choice_does_better(rules, dice):
    play = best_play(rules, purse=1, goal=14, dice=load_dice(dice))
    for (purse, wins), decision in play.policy.items():
        assert max(best_worth(play, purse, wins)) == pytest.approx(decision.goal, rel=1e-10)
        assert decision.stake + max(decision.raises.values(), default=0) <= purse
        assert decision.stake <= (rules.max_stake or purse)


def play_out(play, seed):
    """Follow the policy at a real table. Gives whether it reached the goal, and the rounds."""
    venture = play.venture
    game = Game(venture.rules, {"Ann": venture.purse, "Bob": 10**9}, seed=seed)
    cover = [] if venture.rules.stakes == "bank" else [moves.Cover("Bob")]
    wins = 0
    while 0 < game.purses["Ann"] < venture.goal:
        decision = play.decision(game.purses["Ann"], wins)
        game.play(moves.Stake("Ann", decision.stake), *cover, moves.CallMain("Ann", decision.main))
        game.play(moves.Throw("Ann"))
        if raised := decision.raises.get(game.position):
            game.play(moves.Raise("Ann", raised), *cover)
        while game.position.main is not None:
            game.play(moves.Throw("Ann"))
        wins = wins + 1 if game.rounds[-1].reason.won else 0
    return game.purses["Ann"] > 0, len(game.rounds)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("english", {}),
        ("english", {"odds": "gazette"}),
        ("french", {"max_stake": 1, "bank_cut": 5}),
    ],
)
def test_the_engine_bears_the_policy_out(name, settings):
    rules = Rules.named(name, outs_to_pass=10**12, **settings)
    play, trials = best_play(rules, purse=7, goal=16), 800
    assert any(any(each.raises.values()) for each in play.policy.values())
    reached, rounds = zip(*(play_out(play, seed) for seed in range(trials)), strict=True)
    error = sqrt(play.goal * play.ruin / trials)
    assert sum(reached) / trials == pytest.approx(play.goal, abs=3 * error)
    assert sum(rounds) / trials == pytest.approx(play.rounds, rel=0.1)
