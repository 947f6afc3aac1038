from pathlib import Path

import pytest

from hazard import HazardError, Rules, StrategyError, players
from hazard.analysis import simulate_table
from hazard.exact import round_odds

EXAMPLES = Path(__file__).parents[2] / "examples"
RIDERS = [players.following(f"{EXAMPLES / 'strategies.py'}:let_it_ride")] * 4
ALWAYS_SEVEN = "0,0,1,0,0,0/0,0,0,1,0,0"


def test_a_caster_who_cannot_lose_exhausts_the_table_when_the_arithmetic_says():
    # Six wins take 60 + 120 + ... + 1920 = 3780 of the 6000 against him, and the seventh the rest.
    found = simulate_table(Rules(box_fee=0), RIDERS, purse=2000, dice=ALWAYS_SEVEN, trials=2)
    runs = [(run["times"], run["uncovered"], run["cleaned_out"]) for run in found.runs]
    assert runs == [(2, 0, 0)] * 6 + [(2, 1, 0), (2, 0, 1)]
    seats = [(seat["result"], seat["ruin"], seat["ahead"]) for seat in found.seats]
    assert seats == [(6000, 0, 1)] + [(-2000, 1, 0)] * 3
    assert (found.rounds_played, found.uncovered) == (14, 1 / 7)


def test_a_seat_that_only_fades_has_the_exact_edge():
    def fader(game, me):
        return "cover" if game.uncovered and me != game.caster else None

    caster = players.following("flat", stake=1)
    found = simulate_table(
        "gamester", [caster, fader], dice="high-fulhams", rounds=50, trials=60, seed=1
    )
    theirs, ours = found.seats
    exact = float(-50 * round_odds("gamester", "high-fulhams").edge)
    assert ours["low"] < exact < ours["high"]
    assert (theirs["result"], ours["player"], found.uncovered) == (-ours["result"], "fader", 0)


def test_a_stake_that_nobody_notices_is_uncovered_and_a_leaver_keeps_their_result():
    def leaver(game, me):
        return "leave" if game.rounds else game.sensible_move(me)

    found = simulate_table(
        "english", ["cautious", leaver, lambda *_: None], dice=ALWAYS_SEVEN, trials=1
    )
    assert [seat["result"] for seat in found.seats] == [30, -30, 0]
    assert (found.uncovered, found.seats[1]["ruin"]) == (1, 0)


@pytest.mark.parametrize(
    "options",
    [{"players": ["shrewd"]}, {"players": ["shrewd"] * 13}, {"rounds": 10**6}, {"trials": 0}],
)
def test_a_table_past_its_limits_is_refused(options):
    with pytest.raises(HazardError, match="must be"):
        simulate_table(**options)


def test_a_strategy_that_never_gets_the_box_must_still_work():
    with pytest.raises(StrategyError, match="ZeroDivisionError"):
        simulate_table(players=["shrewd", players.following(lambda *_: 1 // 0)], rounds=1)


@pytest.mark.parametrize("fee", [5, 0])
def test_a_fee_is_named_at_the_head(fee):
    found = simulate_table(Rules(box_fee=fee), rounds=2, trials=2, seed=1)
    assert found.as_json()["box_fee"] == fee
    for head in (next(found.page()), found.picture().title):
        assert ("a box fee of 5 chips" in head) == bool(fee)


def test_a_strategy_whose_state_leaks_between_trials_is_refused():
    asked = []

    def leaky(purse, unit, gain, memory):
        asked.append(gain)
        return len(asked), 0

    with pytest.raises(StrategyError, match="leaky staked differently"):
        simulate_table(players=[players.following(leaky), "shrewd"], rounds=2, trials=2, seed=1)
