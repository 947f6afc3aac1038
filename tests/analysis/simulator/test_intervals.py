from dataclasses import replace
from math import sqrt

import numpy as np
import pytest
from scipy.stats import binom

from hazard import Rules, players
from hazard.analysis import simulate, simulate_table
from hazard.analysis.simulator.chunks import add_up
from hazard.analysis.simulator.exact_values import exact_values
from hazard.analysis.simulator.intervals import Range, Sample, share_interval
from hazard.analysis.simulator.ranges import UNITS_A_ROUND
from hazard.match.strategies import STRATEGIES
from tests.analysis.simulator.coverage import DEEP_PURSE, coverage, plan_for
from tests.analysis.simulator.helpers import plan_of, trials_of


def by_range(hits, trials):
    return Sample.of(trials, hits, hits).given_range(Range(0, 1))


@pytest.mark.parametrize("trials", [3, 30, 100_000])
def test_a_loss_of_any_rarity_is_covered(trials):
    """Exactly, by adding up the chances of each number of losses."""
    hits = np.arange(min(trials, 150) + 1)
    shares, ranged = (
        np.array([method(int(each), trials) for each in hits]).T
        for method in (share_interval, by_range)
    )
    for chance in np.geomspace(0.01, min(trials / 2, 60), 100) / trials:
        samples = (Sample.of(trials, int(each), int(each)) for each in hits)
        known = np.array([each.given_variance(chance * (1 - chance)) for each in samples]).T
        for (low, high), least in ((shares, 0.95), (ranged, 0.93), (known, 0.93)):
            assert binom.pmf(hits, trials, chance)[(low <= chance) & (chance <= high)].sum() > least


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_nine_runs_in_ten_are_covered_with_a_deep_purse(strategy):
    plan = plan_for(strategy, DEEP_PURSE)
    runs = [add_up(plan, range(300 * run, 300 * (run + 1))) for run in range(300)]
    for counts in coverage(plan, runs):
        assert min(counts.values()) >= 0.9 * len(runs), counts


def test_a_martingale_that_never_met_its_ruin_is_not_called_a_winner():
    found = simulate(strategy="martingale", seed=2, **DEEP_PURSE)
    assert found.edge.low < found.edge.exact < 0 < found.edge.value


def all_in_after_nine_wins(purse, unit, gain, memory):
    wins = (memory or (0,))[0] + 1 if gain > 0 else 0
    return (purse if wins == 9 else unit), (wins,)


def test_a_plunge_that_no_trial_took_is_allowed_for():
    terms = DEEP_PURSE | {"rounds": 10, "trials": 50, "seed": 1}
    found = simulate(strategy=all_in_after_nine_wins, **terms)
    assert (found.result.exact, found.drawdown_percentiles[99] <= 10) == (None, True)
    plunges = (244 / 495) ** 9 * 10**6
    assert found.result.low < -7 / 495 * plunges < found.result.high
    assert found.drawdown.low < 251 / 495 * plunges < found.drawdown.high


@pytest.mark.parametrize("terms", [{}, {"raise_by": 2}, {"purse": 10**6, "rounds": 1000}])
def test_flat_play_keeps_the_width_of_a_normal_interval(terms):
    found = simulate(trials=5000, seed=1, each_trial=True, **terms)
    purses, drawdowns, *_ = np.array(found.each_trial).T
    for each, values in ((found.result, purses), (found.drawdown, drawdowns)):
        assert each.high - each.low == pytest.approx(3.92 * values.std() / sqrt(5000), rel=0.03)


def test_exact_variances_are_those_of_the_trials():
    plan = plan_of("dalembert", goal=160, rounds=12, trials=100_000)
    exact = exact_values(plan, pure=True)
    purses, _, staked, rounds, fees = np.array(trials_of(plan)).T
    for name, values in {
        "result": purses,
        "rounds": rounds,
        "edge": purses - exact["edge"].value * staked,
        "fee_share": -fees - exact["fee_share"].value * staked,
    }.items():
        assert exact[name].variance == pytest.approx(values.var(), rel=0.02)


@pytest.mark.parametrize("rules", [Rules(box_fee=0), Rules(max_stake=35)])
@pytest.mark.parametrize(("strategy", "units"), UNITS_A_ROUND.items())
def test_a_progression_gains_no_faster_than_its_range_supposes(strategy, units, rules):
    plan = plan_of(strategy, rules, purse=300, trials=2000)
    for rounds in (2, 5, 13):
        best = max(trial.purse for trial in trials_of(replace(plan, rounds=rounds)))
        assert best <= 300 + rounds * units * 10


@pytest.mark.parametrize("stakes", ["cover", "bank"])
def test_a_table_allows_for_a_martingales_ruin(stakes):
    seats = [players.following("martingale", stake=1), players.following("flat", stake=1)]
    rules = Rules(box_fee=0, stakes=stakes)
    seat, _ = simulate_table(rules, seats, purse=1000, rounds=4, trials=20, seed=1).seats
    # One ruined evening in the next twenty would bring the mean down to here.
    assert -1000 <= seat["low"] < seat["result"] - 1000 / 20 < 0 < seat["high"]


def test_a_seats_interval_stops_at_what_the_others_brought():
    seats = [players.following("martingale", stake=1)] * 3
    found = simulate_table("english", seats, purse=100, rounds=4, trials=2, seed=1)
    assert {(seat["low"], seat["high"]) for seat in found.seats} == {(-100, 200)}


def test_a_table_allows_for_a_large_flat_stake_that_no_trial_came_to():
    seats = [players.following("flat", stake=stake) for stake in (1, 1, 10**5)]
    found = simulate_table(Rules(box_fee=0), seats, purse=10**6, rounds=7, trials=30, seed=1)
    # The third seat has the box only after six outs running.
    truth, seat = (251 / 495) ** 6 * -7 / 495 * 10**5, found.seats[2]
    assert seat["low"] < truth < -1 < seat["result"] < 1


def test_a_table_of_flat_players_is_not_widened_by_their_purses():
    seats = [players.following("flat", stake=1)] * 2
    small, large = (
        simulate_table(players=seats, purse=purse, rounds=4, trials=20, seed=1).seats
        for purse in (100, 10**6)
    )
    assert small == large
