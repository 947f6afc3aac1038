"""Best play within so many rounds, against published figures, brute force and the engine."""

import random
from fractions import Fraction
from functools import cache
from math import sqrt

import pytest

from hazard import Game, HazardError, Rules, load_dice, moves
from hazard.analysis import best_play
from hazard.core.engine import allows, apply
from hazard.core.table import Box, Table
from hazard.exact import best_within
from hazard.exact.timed_goal import solve_timed_goal
from hazard.report import page


@pytest.mark.parametrize(
    ("rules", "purse", "goal", "rounds", "best", "habits"),
    [
        (Rules(max_stake=5), 20, 60, 5, 0.291651178, (0, 0.1983)),
        (Rules(max_stake=2), 20, 30, 2, 0.492514207, (0, 0.3609)),
        (Rules.named("french", max_stake=5), 20, 50, 6, 0.330679759, (0.0070, 0.2356)),
        (Rules(stakes="bank", max_stake=5), 20, 60, 5, 0.293929534, None),
    ],
)
def test_the_known_figures(rules, purse, goal, rounds, best, habits):
    assert best_within(rules, purse=purse, goal=goal, rounds=rounds).goal == pytest.approx(
        best, abs=1e-9
    )
    race = solve_timed_goal(rules, goal, rounds)
    if habits:
        found = [race.habit(purse, 7, raising=raising) for raising in (False, True)]
        assert found == pytest.approx(habits, abs=5e-5)


def seated(rules, purse):
    table = Table(rules.amended(outs_to_pass=99))
    for seat in (moves.Sit("Ann", purse), moves.Sit("Bob", 10**6)):
        table = apply(table, seat).table
    return table


def covered(table, bet):
    table = apply(table, bet).table
    return table if table.rules.stakes == "bank" else apply(table, moves.Cover("Bob")).table


def brute_force(rules, dice, purse, goal, rounds):
    """Try every stake, main and raise through the engine, in fractions."""

    @cache
    def between(purse, wins, left):
        if purse >= goal or not purse or not left:
            return Fraction(purse >= goal)
        table = seated(rules, purse)._replace(box=Box(wins))
        stakes = range(1, min(purse, rules.table_limit) + 1)
        staked = [covered(table, moves.Stake("Ann", stake)) for stake in stakes]
        if rules.main == "called":
            staked = [apply(t, moves.CallMain("Ann", m)).table for t in staked for m in rules.mains]
        return max(throwing(each, left) for each in staked)

    def choosing(table, left):
        raises = (moves.Raise("Ann", n) for n in range(1, table.ledger.purses["Ann"] + 1))
        raised = [covered(table, each) for each in raises if allows(table, each)]
        return max(throwing(each, left) for each in (table, *raised))

    def throwing(table, left):
        found = []
        for total, ways in dice.ways.items():
            first = min(total - 1, 6)
            step = apply(table, moves.Throw("Ann", (first, total - first)))
            after = step.table
            if ways and after.betting_open:
                wins = after.box.wins % 3 if after.caster == "Ann" else 0
                found.append((ways, between(after.ledger.purses["Ann"], wins, left - 1)))
            elif ways and after.position != table.position:
                found.append((ways, choosing(after, left)))
        return sum(ways * chance for ways, chance in found) / sum(ways for ways, _ in found)

    return between(purse, 0, rounds)


@pytest.mark.parametrize(
    ("rules", "dice", "purse", "goal", "rounds"),
    [
        (Rules(mains=(5, 7), max_stake=2, box_fee=0), "fair", 4, 9, 2),
        (Rules(mains=(7,), max_stake=1, box_fee=1), "fair", 2, 6, 4),
        (Rules.named("french", mains=(6, 9), max_stake=1), "1,1,1,1,1,2", 4, 8, 2),
        (Rules(odds="gazette", mains=(8,), max_stake=1, box_fee=0), "fair", 5, 9, 2),
        (Rules.named("tavern", missed_main="out", mains=(6, 7)), "fair", 3, 8, 3),
    ],
)
def test_brute_force_agrees(rules, dice, purse, goal, rounds):
    expected = brute_force(rules, load_dice(dice), purse, goal, rounds)
    assert 0 < expected < 1
    found = best_within(rules, purse=purse, goal=goal, rounds=rounds, dice=dice)
    assert found.goal == pytest.approx(float(expected), abs=1e-12)


def test_more_rounds_approach_play_with_no_limit():
    rules = Rules(max_stake=2, box_fee=1)
    unlimited = best_play(rules, purse=6, goal=16).goal
    race = solve_timed_goal(rules, 16, 60)
    gaps = [unlimited - race.chance(6, 0, left) for left in (2, 5, 15, 60)]
    assert gaps == sorted(gaps, reverse=True)
    assert gaps[0] > 0.01
    assert gaps[-1] == pytest.approx(0, abs=1e-7)


def test_the_policy_succeeds_through_the_engine_as_often_as_it_claims():
    rules, goal, rounds, games = Rules(max_stake=3, outs_to_pass=99), 30, 4, 1500
    race, successes, luck = solve_timed_goal(rules, goal, rounds), 0, random.Random(1869)
    plan_for = cache(lambda *state: race.round(*state).plan())
    for _ in range(games):
        game, wins = Game(rules, {"Ann": 12, "Bob": 10**6}, seed=luck.getrandbits(32)), 0
        for left in range(rounds, 0, -1):
            if not 0 < game.purses["Ann"] < goal:
                break
            plan = plan_for(game.purses["Ann"], wins % 3, left)
            game.play(
                f"Ann: stake {plan.stake}", "Bob: cover", f"Ann: main {plan.main}", "Ann: throw"
            )
            if amount := plan.raises.get(game.position):
                game.play(f"Ann: raise {amount}", "Bob: cover")
            while game.position.main:
                game.play("Ann: throw")
            wins = game.rounds[-1].run
        successes += game.purses["Ann"] >= goal
    claimed = race.chance(12, 0, rounds)
    assert abs(successes / games - claimed) < 2.5 * sqrt(claimed * (1 - claimed) / games)
    assert claimed - race.habit(12, 7, raising=True) > 0.05


@pytest.mark.parametrize(("goal", "rounds"), [(10**12, 1), (500, 5), (5, 1001), (5, 0)])
def test_a_problem_past_the_limit_is_refused(goal, rounds):
    with pytest.raises(HazardError) as refusal:
        best_within(purse=2, goal=goal, rounds=rounds)
    assert refusal.value.code == "too-large"


@pytest.mark.parametrize("wins", [-1, 1.5])
def test_wins_running_must_be_a_count(wins):
    with pytest.raises(HazardError, match="wins is a whole number"):
        best_within(purse=2, goal=4, rounds=1, wins=wins)


def test_a_run_already_begun_brings_the_fee_forward_for_every_play():
    rules = Rules(max_stake=2, odds="none")
    fresh, due = (best_within(rules, purse=2, goal=4, rounds=1, wins=wins) for wins in (0, 2))
    assert fresh.goal == due.without_fee.goal == pytest.approx(244 / 495)
    [plays] = (block for block in due.page() if isinstance(block, page.Table))
    assert [chance for _, chance in plays.rows] == ["0.0000%"] * 3 + ["49.2929%"] * 3
