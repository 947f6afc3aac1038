"""Reviews: luck against its definition, and both identities, over random games."""

import random
import re
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hazard import Game, HazardError, Rules, events, moves
from hazard.core.engine import apply
from hazard.core.rules import RULE_SETS
from hazard.core.table import Table
from hazard.exact import best_within, review
from hazard.exact.reviews import review_history
from hazard.exact.timed_goal import solve_timed_goal
from hazard.exact.tutor import mistake_words
from hazard.records.history import History
from hazard.records.money import parse_amount
from hazard.report.page import Table as Figures

EXAMPLE = "Ann: stake 10; Bob: cover; Ann: main 7; Ann: throw 2 3; Ann: raise 4; Bob: cover"
NAMES = ("Ann", "Bob", "Cat")
RULES = st.sampled_from([*RULE_SETS.values(), Rules(odds="gazette", box_fee=2, outs_to_pass=1)])


def random_game(rules, seed, length):
    luck, game = random.Random(seed), Game(rules, dict.fromkeys(NAMES, 60), seed=seed)
    while len(game.moves) < length:
        name = luck.choice(NAMES)
        legal = game.legal_moves(name)
        weights = [8 if each.verb in ("throw", "cover", "take") else 1 for each in legal]
        [move] = luck.choices(legal, weights)
        words = move.words(move.least and min(move.greatest, move.least * luck.randint(1, 9)))
        if move.verb == "offer":
            words = words.replace("lose", luck.choice(["win", "lose", "next 6 7"]))
        game.play(f"{name}: {words}")
    return game


def throws_from(table):
    for faces in product(range(1, 7), repeat=2):
        yield apply(table, moves.Throw(table.caster, faces))


def prospects(step, name):
    """The expected purse if the round is thrown out, found by throwing it out."""
    table = step.table
    if name not in table.ledger.purses:
        return 0
    if table.betting_open:
        fees = (e.amount for e in step.events if isinstance(e, events.FeePaid) and e.player == name)
        return table.ledger.worth(name) + sum(fees)
    onward = {
        sum(s.move.faces): s for s in throws_from(table) if s.table.position != table.position
    }
    ways = {total: 6 - abs(total - 7) for total in onward}
    return Fraction(
        sum(n * prospects(onward[t], name) for t, n in ways.items()), sum(ways.values())
    )


def test_the_worked_example(played):
    found = review(played(f"{EXAMPLE}; Ann: throw 4 1; Ann: stake 50; Bob: cover"))
    assert found.as_json()["players"] == {
        "Ann": {"net": 16, "luck": "1598/99", "choices": "-14/99", "fees": 0},
        "Bob": {"net": -16, "luck": "-1598/99", "choices": "14/99", "fees": 0},
        "Cat": {"net": 0, "luck": "0", "choices": "0", "fees": 0},
    }
    kinds = found.by_kind["Ann"]
    assert (kinds["raises"].net, kinds["raises"].choices, kinds["casting"].net) == (6, 0, 10)
    assert [swing.thrown.faces for swing in found.swings] == [(4, 1), (2, 3)]
    assert (
        found.sentence("bob") == "The dice cost Bob 16s, and Bob's choices earned next to nothing."
    )


def test_a_throw_whose_luck_would_be_shown_as_nothing_is_no_swing(played):
    game = played("Ann: stake 1; Bob: cover; Ann: main 7; Ann: throw 5 1; Ann: throw 5 1")
    assert len(review(game).swings) == 1


@settings(max_examples=40)
@given(RULES, st.integers(0, 10**6))
def test_net_is_luck_and_choices_less_fees_leavers_included(rules, seed):
    game = random_game(rules, seed, 150)
    found, table, nets, left = review(game), Table(rules), {}, dict.fromkeys(NAMES, 0)
    for move in game.moves:
        step = apply(table, move)
        table = step.table
        for event in step.events:
            if isinstance(event, events.Left):
                left[event.player] += event.net
            elif isinstance(event, events.RoundEnded):
                nets = {
                    n: left[n] + (table.ledger.net(n) if n in table.ledger.purses else 0)
                    for n in NAMES
                }
    for name, result in found.players.items():
        fees = sum(ended.fee for ended in game.rounds if ended.caster == name)
        assert result.luck + result.choices - fees == nets.get(name, 0) == result.net
    if rules.stakes != "bank":
        assert sum(result.luck for result in found.players.values()) == 0


def signed(words):
    return parse_amount(words.lstrip("+-")) * (-1 if words.startswith("-") else 1)


@settings(max_examples=25, derandomize=True)
@given(RULES, st.integers(0, 10**6))
def test_the_figures_shown_add_up_across_and_down_and_are_the_sentences(rules, seed):
    found = review(random_game(rules, seed, 120))
    tables = (block for block in found.page() if isinstance(block, Figures))
    shown = {}
    for label, *cells in (row for table in tables for row in table.rows):
        net, *parts = figures = [*map(signed, cells)]
        assert net == sum(parts)
        if label in NAMES:
            rows = shown[name := label] = []
        exact = found.players[name] if label == name else found.by_kind[name][label.strip()]
        assert abs(parts[1] - exact.choices) < 1
        rows.append(figures)
    assert bool(shown) == bool(found.running)
    for name, (whole, *kinds) in shown.items():
        assert whole == [sum(kind[at] for kind in kinds) for at in range(len(whole))]
        said = re.findall(r"£[0-9]+(?: [0-9]+s)?|[0-9.]+s?(?<!\.)", found.sentence(name))
        assert [*map(parse_amount, said)] == [abs(each) for each in whole[1:] if each]


@settings(max_examples=10)
@given(RULES, st.integers(0, 10**6))
def test_luck_is_as_defined(rules, seed):
    game, table = random_game(rules, seed, 45), Table(rules)
    finished, pending = dict.fromkeys(NAMES, 0), dict.fromkeys(NAMES, 0)
    for move in game.moves:
        step = apply(table, move)
        if isinstance(move, moves.Throw):
            alike = {sum(each.move.faces): each for each in throws_from(table)}
            for name in NAMES:
                after = {total: prospects(each, name) for total, each in alike.items()}
                mean = Fraction(sum((6 - abs(total - 7)) * p for total, p in after.items()), 36)
                pending[name] += after[sum(move.faces)] - mean
            if step.table.betting_open:
                finished = dict(pending)
        table = step.table
    assert {name: each.luck for name, each in review(game).players.items()} == finished


def test_luck_averages_exactly_zero_over_every_way_that_a_round_can_go(played):
    bets = "Ann: stake 10; Bob: cover 7; Ann: main 6; Bob: offer 3 to 5 on next 5 6; Cat: take 1"
    mean = Fraction()
    for total in range(2, 13):
        first = min(total - 1, 6)
        throw = f"Ann: throw {first} {total - first}"
        script = f"{bets}; {throw}"
        ways = 6 - abs(total - 7)
        ends = {script: 1}
        if played(script).position.chance:
            again = f"{script}; Ann: raise 6; Cat: cover; {throw}"
            out = again.rpartition(";")[0] + "; Ann: throw 3 3"
            ends = {again: Fraction(ways, ways + 5), out: Fraction(5, ways + 5)}
        lucks = [share * review(played(each)).players["Cat"].luck for each, share in ends.items()]
        assert all(lucks)
        mean += Fraction(ways, 36) * sum(lucks)
    assert mean == 0


@settings(max_examples=30)
@given(
    st.sampled_from(
        [
            Rules(max_stake=3, outs_to_pass=99),
            Rules.named("french", max_stake=3),
            Rules(main="thrown", stakes="bank", max_stake=3),
        ]
    ),
    st.integers(0, 10**6),
)
def test_success_is_par_and_luck_less_what_was_given_away(rules, seed):
    luck, is_bank = random.Random(seed), rules.stakes == "bank"
    game = Game(rules, {"Ann": 12} | ({} if is_bank else {"Bob": 999}), seed=seed)
    while game.on_table or (len(game.rounds) < 4 and 0 < game.purses["Ann"] < 26):
        legal = [
            e for e in game.legal_moves("Ann") if e.verb in ("stake", "main", "raise", "throw")
        ]
        move = luck.choice(legal)
        amount = move.least and luck.randrange(move.least, move.greatest + 1, move.step)
        game.play(f"Ann: {move.words(amount)}")
        if move.least and not is_bank:
            game.play("Bob: cover")
    attempt = review(game, goal=26, rounds=4).attempt
    assert attempt.par == solve_timed_goal(rules, 26, 4).chance(12, 0, 4)
    assert attempt.par + attempt.luck - attempt.given_away == pytest.approx(
        float(game.purses["Ann"] >= 26), abs=1e-12
    )
    assert attempt.given_away == pytest.approx(
        sum(each.cost for each in attempt.mistakes), abs=1e-9
    )


def test_deciding_to_throw_gives_away_the_raise(played):
    """With one round to turn 10 into 20, only a raise on the chance can do it."""
    rules = {"purses": {"Ann": 10}, "stakes": "bank", "max_stake": 2, "mains": (7,)}
    script = "Ann: stake 2; Ann: throw 2 2; Ann: throw 1 2"
    attempt = review(played(script, **rules), goal=20, rounds=1).attempt
    [mistake] = attempt.mistakes
    # 4 comes before 7 one time in three, and this throw decided it 9 times in 36.
    assert (mistake.cost, attempt.score) == (pytest.approx(1 / 3 * 9 / 36), None)
    assert mistake_words(mistake).endswith(
        "To throw without raising gives no chance: a win leaves 12s (no hope), and a loss 8s (no"
        " hope). Better: raise 4s. That gives 33.3%: a win leaves £1 (the goal), and a"
        " loss 4s (no hope)."
    )
    best = "Ann: stake 2; Ann: throw 2 2; Ann: raise 4; Ann: throw 3 4"
    assert review(played(best, **rules), goal=20, rounds=1).attempt.score == 100


@pytest.mark.parametrize(
    "script",
    [
        "Ann: stake 1; Ann: buy 5",
        f"{EXAMPLE}; Ann: throw 3 4; Ann: pass; Bob: stake 1; Ann: cover; Bob: main 7",
    ],
)
def test_a_goal_is_judged_only_for_a_lone_caster(played, script):
    with pytest.raises(HazardError, match="lone caster"):
        review(played(script, max_stake=10), goal=110, rounds=2)


@pytest.mark.parametrize("cover", [2, 6])
def test_a_goal_is_judged_only_in_a_pot_that_pays_evens(cover):
    game = Game(Rules(stakes="pot", max_stake=6), {"Ann": 8, "Bob": 40})
    game.play("Ann: stake 3", "Bob: cover 3", "Ann: main 7", "Ann: throw 3 4")
    assert review(game, goal=14, rounds=2).attempt.par > 0
    game.play("Ann: stake 3", f"Bob: cover {cover}", "Ann: main 7")
    with pytest.raises(HazardError, match=r"must match the stake \(round 2\)"):
        review(game, goal=14, rounds=2)


def test_a_goal_that_is_hopeless_or_already_met_has_no_score(played):
    game = played("Ann: stake 2", purses={"Ann": 10}, stakes="bank", max_stake=2)
    assert [review(game, goal=goal, rounds=1).attempt.score for goal in (5, 100)] == [None, None]


def test_a_caster_may_leave_but_may_not_pass_to_dodge_the_fee(played):
    won = "Ann: stake 2; Ann: throw 3 4; Ann: "
    rules = {"purses": {"Ann": 10}, "stakes": "bank", "mains": (7,), "box_fee": 5}
    assert review(played(won + "leave", **rules), goal=20, rounds=3).attempt.score is None
    with pytest.raises(HazardError, match="pass up a box fee"):
        review(played(won + "pass", **rules), goal=20, rounds=3)


def test_loaded_dice_are_reckoned_as_they_are_loaded():
    bets = ("Ann: stake 9", "Bob: cover", "Ann: main 7", "Bob: offer 9 to 9 on next 11")
    game = Game("english", dict.fromkeys(NAMES, 20), dice="high-fulhams")
    game.play(*bets, "Cat: take 1", "Ann: throw 5 6")
    found = review(game)
    # These dice win 8 times in 9 on a main of 7, and throw 11 twice in 9.
    assert (found.players["Ann"].choices, found.players["Ann"].luck) == (7, 2)
    assert (found.players["Cat"].choices, found.players["Cat"].luck) == (5, -14)


@pytest.mark.parametrize("dice", ["high-fulhams", "langrets", "fair/1,1,1,1,1,3"])
def test_a_goal_is_judged_with_the_loaded_dice(dice):
    game = Game(Rules(stakes="bank", max_stake=5), {"Ann": 10}, dice=dice, seed=3)
    for played in range(2):
        game.play("Ann: stake 5", "Ann: main 7")
        while len(game.rounds) == played:
            game.play("Ann: throw")
    attempt = review(game, goal=20, rounds=2).attempt
    assert attempt.par == best_within(game.rules, purse=10, goal=20, rounds=2, dice=dice).goal
    assert sum(each.cost for each in attempt.mistakes) == pytest.approx(attempt.given_away)
    assert attempt.chance == pytest.approx(attempt.par + attempt.luck - attempt.given_away)


@pytest.mark.parametrize(
    ("above", "below", "cause"),
    [
        ("@loaded langrets", "", "round 1 has a throw of 3 and 4"),
        ("@loaded high-fulham-ish", "", "in the note @loaded"),
        ("", "@loaded 1,1,1,1,1,2", "changes the dice after a throw"),
    ],
)
def test_a_record_that_leaves_its_dice_in_doubt_is_refused(above, below, cause):
    play = "Ann: sit 9\nBob: sit 9\nAnn: stake 1\nBob: cover\nAnn: main 7\nAnn: throw 3 4"
    with pytest.raises(HazardError, match=cause):
        review_history(History.read(f"hazard 1\n{above}\n{play}\n{below}\n", "the game"))
