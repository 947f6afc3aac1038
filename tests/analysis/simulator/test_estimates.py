from collections import Counter
from itertools import islice
from math import hypot

import numpy as np
import pytest
from scipy.stats import chisquare

from hazard import Rules
from hazard.analysis import best_play, ruin
from hazard.analysis.simulator.chunks import add_up
from hazard.analysis.simulator.draws import drawn, tabulate
from hazard.analysis.simulator.estimates import estimates
from hazard.analysis.simulator.exact_values import Exact, exact_values
from hazard.analysis.simulator.simulation import simulate
from hazard.analysis.simulator.totals import Histogram, Totals
from hazard.core.rules import RULE_SETS
from tests.analysis.simulator.helpers import agrees, plan_of

LOADED = "1,1,1,1,1,2/3,2,2,2,2,0"


@pytest.mark.parametrize("dice", ["fair", LOADED])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_flat_stakes_agree_with_the_solver(rules, dice):
    terms = {"purse": 45, "goal": 100, "stake": 10, "dice": dice}
    solved = ruin(rules, **terms)
    found = simulate(rules, rounds=10**5, trials=40_000, seed=1, **terms)
    for name in ("ruin", "goal", "rounds"):
        assert agrees(found.estimates[name], getattr(solved, name))
        assert found.estimates[name].exact == pytest.approx(getattr(solved, name))


def test_a_fader_agrees_with_the_solver():
    terms = {"purse": 45, "goal": 100, "stake": 10, "main": 5, "side": "fader"}
    found = simulate(rounds=10**5, trials=40_000, seed=1, **terms)
    assert found.ruin.exact == pytest.approx(ruin(**terms).ruin)
    assert found.edge.exact == pytest.approx(1 - 2 * 1396 / 2835)
    assert all(each.exact is None or agrees(each, each.exact) for each in found.estimates.values())


@pytest.mark.parametrize(
    ("odds", "dice", "fair"),
    [("fair", "fair", True), ("gazette", "fair", False), ("fair", LOADED, False)],
)
def test_laying_fair_odds_leaves_the_edge_as_it_was(odds, dice, fair):
    plan = plan_of(rules=Rules(odds=odds), dice=dice, side="fader", main=7, raise_by=2, rounds=3)
    means = exact_values(plan, pure=True)
    by_states = means["result"].value / (plan.stake * means["rounds"].value)
    assert (by_states == pytest.approx(7 / 495)) == fair
    assert exact_values(plan, pure=False).get("edge") == (Exact(7 / 495) if fair else None)


def test_the_fee_accounts_for_all_of_the_edge_but_the_games_own():
    found = simulate(stake=10, trials=20_000, seed=1)
    assert round(found.edge.exact, 4) == -0.0484
    assert found.edge.exact - found.fee_share.exact == pytest.approx(-7 / 495)
    assert agrees(found.fee_share, found.fee_share.exact)


def test_bold_play_agrees_with_the_solver():
    solved = best_play(purse=13, goal=100, main=7).bold.goal
    terms = {"purse": 13, "goal": 100, "main": 7, "stake": 1, "rounds": 1000}
    found = simulate(strategy="bold", trials=200_000, seed=1, **terms)
    assert agrees(found.goal, solved)
    assert found.goal.exact == pytest.approx(solved)


def test_the_engine_agrees_on_its_own_dice():
    terms = {"purse": 60, "stake": 10, "rounds": 6, "goal": 100, "stop_loss": 40, "seed": 1}
    terms |= {"strategy": "martingale", "raise_by": 1, "dice": LOADED}
    fast, slow = simulate(trials=100_000, **terms), simulate(trials=800, engine=True, **terms)
    assert (fast.method, slow.method) == ("compiled", "engine")
    for name, estimate in slow.estimates.items():
        other = fast.estimates[name]
        reach = hypot(estimate.high - estimate.low, other.high - other.low)
        assert abs(estimate.value - other.value) <= reach
        assert other.exact is None or agrees(other, other.exact)


@pytest.mark.parametrize("dice", ["fair", LOADED, "langrets"])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_draws_follow_the_exact_distribution(rules, dice):
    plan = plan_of(rules=Rules.named(rules), dice=dice)
    ends, _ = tabulate(plan)
    places = [place for trial in range(300) for place in islice(drawn(plan, trial), 128)]
    expected = [float(end.probability) * len(places) for end in ends]
    assert chisquare(np.bincount(places, minlength=len(ends)), expected).pvalue > 1e-4


def test_intervals_cover_the_truth_19_times_in_20():
    terms = {"purse": 50, "goal": 90, "rounds": 30, "trials": 500}
    plan = plan_of(**terms)
    exact = exact_values(plan, pure=True)
    covered = dict.fromkeys(("ruin", "goal", "result", "edge", "fee_share", "rounds"), 0)
    for run in range(600):
        found = estimates(plan, add_up(plan, range(500 * run, 500 * (run + 1))), exact)
        for name in covered:
            each = found[name]
            covered[name] += each.low <= each.exact <= each.high
    assert all(0.92 < count / 600 < 0.98 for count in covered.values()), covered


def test_a_run_with_no_rounds_has_figures():
    found = simulate(purse=100, stake=10, goal=100, rounds=5, trials=1, seed=1)
    assert (found.goal.value, found.rounds_played, found.as_json()["mean_purse"]) == (1, 0, 100)


def test_a_histogram_is_bounded_and_the_same_however_it_is_gathered():
    values = np.random.default_rng(1).integers(0, 10**15, 150_000)
    whole, pieces = (
        sum(map(Histogram.of, np.array_split(values, parts)), Histogram()) for parts in (1, 13)
    )
    assert len(whole.values) < 2**15
    assert np.array_equal((whole.values, whole.counts), (pieces.values, pieces.counts))
    assert whole.percentile(50) == pytest.approx(np.median(values), rel=1e-3)


def test_huge_sums_are_exact():
    purse, staked, trials = 10**15 - 1, 10**18 - 1, 20_000
    columns = np.repeat([[purse], [7], [staked], [10**8], [0]], trials, axis=1)
    totals = Totals.of(plan_of(), columns, Counter())
    row = (purse - 100, 7, staked, 10**8, 0)
    assert totals.sums == tuple(trials * each for each in row)
    assert totals.squares == tuple(trials * each**2 for each in row)
    assert totals.result_by_staked == trials * row[0] * staked


@pytest.mark.parametrize(("side", "fee"), [("caster", 5), ("fader", 0)])
def test_a_fee_that_is_paid_is_named_at_the_head(side, fee):
    found = simulate(side=side, rounds=3, trials=5, seed=1)
    assert found.as_json()["box_fee"] == fee
    for head in (next(found.page()), found.picture().title):
        assert ("a box fee of 5 chips" in head) == bool(fee)
