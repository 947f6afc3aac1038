"""The kernel, plain Python and the engine, given the same rounds."""

import pytest

from hazard import HazardError, Rules
from hazard.analysis.simulator.by_engine import engine_trial
from hazard.analysis.simulator.draws import drawn, tabulate
from hazard.core.round import Position, judge
from hazard.core.rules import LARGEST_AMOUNT, RULE_SETS
from hazard.match.strategies import STRATEGIES
from tests.analysis.simulator.helpers import plan_of, trials_of

METHODS = ["compiled", "python", "engine"]
# Only sevens, which nick a main of 7, and only aces, which are crabs.
WINS = {"dice": "0,0,1,0,0,0/0,0,0,1,0,0", "main": 7}
LOSSES = {"dice": "1,0,0,0,0,0", "main": 7}
FREE = Rules(box_fee=0)


def faces_for(plan, trial):
    """Throws that bring each round to the end that the kernel draws for it."""
    ends, _ = tabulate(plan)
    for place in drawn(plan, trial):
        end, at = ends[place], plan.start
        path = [Position(end.position.main), end.position, end.reason]
        for step in dict.fromkeys(step for step in path if step != plan.start):
            total = next(t for t in range(2, 13) if judge(plan.rules, at, t) == step)
            yield total // 2, total - total // 2
            at = step


@pytest.mark.parametrize(
    ("base", "side"),
    [(base, "caster") for base in RULE_SETS] + [("tavern", "fader"), ("english", "fader")],
)
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_all_three_agree_to_the_chip(strategy, base, side):
    usual = Rules.named(base)
    odds = "gazette" if usual.odds == "none" else usual.odds
    cases = [
        ({}, {}),
        ({"box_fee": 0}, {"goal": 260, "stop_loss": 90}),
        ({"box_fee": 0, "odds": odds}, {"raise_by": 2}),
        ({"box_fee": 9, "max_stake": 25}, {}),
        ({"box_fee": 9, "max_stake": 25, "odds": odds}, {"raise_by": 3, "stop_loss": 150}),
        ({"box_fee": 3, "odds": "gazette", "bank_cut": 5}, {"raise_by": 9, "goal": 400}),
    ]
    for seed, (settings, terms) in enumerate(cases):
        terms = {"goal": 700 if strategy == "bold" else None, "side": side} | terms
        rules = usual.amended(**settings)
        plan = plan_of(strategy, rules, purse=203, stake=7, trials=60, seed=seed, **terms)
        compiled = trials_of(plan)
        assert compiled == trials_of(plan, "python")
        assert compiled[:4] == [engine_trial(plan, faces_for(plan, n)) for n in range(4)]


@pytest.mark.parametrize(
    ("side", "stakes"), [("caster", "cover"), ("caster", "bank"), ("fader", "cover")]
)
def test_the_largest_raise_is_the_same_in_the_engine(side, stakes):
    most = {"purse": LARGEST_AMOUNT, "stake": LARGEST_AMOUNT // 4, "raise_by": 9}
    rules = Rules(odds="gazette", stakes=stakes, bank_cut=1)
    plan = plan_of(rules=rules, side=side, trials=8, rounds=10, **most)
    assert trials_of(plan) == [engine_trial(plan, faces_for(plan, n)) for n in range(8)]


def test_a_fader_wins_what_the_caster_loses_on_the_same_seed_and_pays_no_fee():
    casting, fading = plan_of(rules=FREE, purse=1000), plan_of(side="fader", purse=1000)
    pairs = zip(trials_of(casting), trials_of(fading), strict=True)
    assert {caster.purse + fader.purse for caster, fader in pairs} == {2000}


def test_a_fader_lays_his_own_stakes_in_whole_lots():
    # These dice throw only fours and sevens.
    terms = {"side": "fader", "main": 7, "raise_by": 3, "stake": 5, "rounds": 1, "trials": 200}
    purses = {trial.purse for trial in trials_of(plan_of(dice="0,0,1,0,0,0/1,0,0,1,0,0", **terms))}
    # A nick takes his 5. Against a four he lays 14 of the 15, at 2 to 1.
    assert purses == {100 - 5, 100 - 5 - 14, 100 + 5 + 7}


@pytest.mark.parametrize("dice", ["2,1,1,1,1,1", "9,1,1,1,1,1", LOSSES["dice"]])
def test_labouchere_agrees_when_its_line_wraps_round_or_fills(dice):
    terms = {"purse": 10**9, "stake": 1, "rounds": 600, "main": 7, "dice": dice}
    plan = plan_of("labouchere", Rules(max_stake=10**4), **terms)
    assert trials_of(plan) == trials_of(plan, "python")


def test_oscar_agrees_at_the_largest_amounts():
    plan = plan_of("oscar", purse=LARGEST_AMOUNT, stake=LARGEST_AMOUNT // 50, rounds=300)
    assert trials_of(plan) == trials_of(plan, "python")


@pytest.mark.parametrize("strategy", ["martingale", "labouchere"])
def test_many_trials_of_uneven_length_keep_their_places(strategy):
    plan = plan_of(strategy, trials=700, rounds=150, goal=300, raise_by=1, dice="1,2,3,1,2,5")
    assert trials_of(plan) == trials_of(plan, "python")


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("terms", "trial"),
    [
        (LOSSES | {"purse": 3}, (0, 3, 3, 1)),
        (WINS | {"purse": 3, "rounds": 3}, (22, 0, 19, 3)),
        (WINS | {"goal": 100}, (100, 0, 0, 0)),
        (WINS | {"goal": 50}, (100, 0, 0, 0)),
        (WINS | {"goal": 115}, (120, 0, 20, 2)),
        (WINS | {"goal": 115, "strategy": "bold"}, (115, 0, 15, 1)),
        (WINS | {"goal": 130, "rules": Rules(box_fee=5)}, (135, 0, 40, 4, 5)),
        (LOSSES | {"stop_loss": 25}, (70, 30, 30, 3)),
        (LOSSES | {"stop_loss": 500}, (0, 100, 100, 10)),
        *((WINS | {"rounds": n}, (100 + 10 * n, 0, 10 * n, n)) for n in (1, 31, 32, 33, 64, 65)),
    ],
)
def test_trials_worked_by_hand(method, terms, trial):
    played = trials_of(plan_of(**{"rules": FREE, "trials": 2} | terms), method)
    assert played == [trial if "rules" in terms else (*trial, 0)] * 2


@pytest.mark.parametrize("method", METHODS)
def test_a_second_run_starts_afresh(method):
    plan = plan_of("fibonacci", trials=5)
    assert trials_of(plan, method) == trials_of(plan, method)


@pytest.mark.parametrize("method", ["compiled", "python"])
def test_a_purse_past_the_largest_is_refused(method):
    plan = plan_of(purse=LARGEST_AMOUNT, stake=LARGEST_AMOUNT, rounds=10**7, trials=1, **WINS)
    with pytest.raises(HazardError, match=r"10\^15"):
        trials_of(plan, method)


@pytest.mark.parametrize(
    "terms",
    [
        {"purse": 0},
        {"rounds": 0},
        {"trials": 1.5},
        {"raise_by": -1},
        {"strategy": "bold"},
        {"rules": Rules(odds="none"), "raise_by": 1},
        {"rules": Rules(max_stake=5)},
        {"rules": Rules(stakes="bank"), "side": "fader"},
        {"side": "banker"},
        {"rules": Rules(main="thrown"), "main": 7},
    ],
)
def test_a_senseless_plan_is_refused(terms):
    with pytest.raises(HazardError):
        plan_of(**terms)
