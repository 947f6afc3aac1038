import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hazard import Game, moves
from hazard.core.rules import CHOICES, RULE_SETS
from hazard.match import strategies
from hazard.match.actions import Answer
from hazard.match.characters import CHARACTERS, next_bot
from tests.live.driving import Driver


def by_bots(made, kind):
    return [move for move in made if isinstance(move, kind)]


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("purse", [3, 1000])
def test_bots_finish_games_that_replay(rules, purse):
    game = Driver(rules, people=(), bots=4, rounds=150, buy_in=purse)
    game.settle()
    replayed = Game.from_record(game.live.history.record())
    assert len(replayed.rounds) == 150
    assert replayed.purses == game.table.ledger.purses


@settings(max_examples=40)
@given(
    house=st.fixed_dictionaries(
        {key: st.sampled_from(values) for key, values in CHOICES.items()}
        | {"max_stake": st.sampled_from([0, 1, 7]), "mains": st.sampled_from([(7,), (5, 8)])}
    ),
    bots=st.integers(2, 12),
    purse=st.sampled_from([1, 5, 200, 10**12]),
)
def test_bots_never_stall_under_any_rules(house, bots, purse):
    game = Driver(people=(), bots=bots, house=house, rounds=12, buy_in=purse)
    assert not by_bots(game.settle(), moves.Pass)
    assert game.live.match.finished


def test_bots_make_every_kind_of_bet():
    made = Driver(people=(), bots=4, rounds=300).settle()
    kinds = {moves.Stake, moves.Cover, moves.Raise, moves.Offer, moves.Take, moves.CallDice}
    assert kinds <= {type(move) for move in made}
    assert "Prudence" not in {move.player for move in by_bots(made, moves.Raise)}


def with_bot_caster(rules="english", **options):
    game = Driver(rules, **options)
    game.do("Ann: pass")
    game.settle()
    return game


@pytest.mark.parametrize(
    ("offer", "taken"),
    [
        ("offer 1 to 30 on lose", False),
        ("offer 20 to 20 on lose", False),
        ("offer 20 to 20 on win", True),
        ("offer 10 to 51 on next 7", False),
        ("offer 10 to 50 on next 7", True),
        ("offer 900 to 1 on next 2 3 4 5 6 7 8 9 10 11 12", False),
    ],
)
def test_bots_take_only_fair_side_bets(offer, taken):
    game = with_bot_caster()
    game.do(f"Ann: {offer}")
    assert bool(by_bots(game.settle(), moves.Take)) == taken


def test_a_bot_supposes_the_worst_main_before_one_is_called():
    game = with_bot_caster("french")
    game.do("Ann: offer 54 to 46 on lose")  # Fair on the best main, and a fleecing on 7.
    assert not by_bots(game.settle(), moves.Take)


@pytest.mark.parametrize(("main", "faces", "covered"), [(5, "3 4", False), (7, "1 4", True)])
def test_bots_cover_a_gazette_raise_only_from_the_better_side(main, faces, covered):
    game = Driver(house={"odds": "gazette"}, dice="real")
    game.do("Ann: stake 30")
    game.settle()
    game.do(f"Ann: main {main}", f"Ann: throw {faces}", "Ann: raise 60")
    assert bool(by_bots(game.settle(), moves.Cover)) == covered


def test_a_token_cover_takes_no_share_of_an_even_pot():
    game = with_bot_caster("tavern")
    game.do("Ann: cover 1")
    made = game.settle(until=lambda: game.table.caster != "Prudence")
    assert made == [moves.Pass("Prudence")]
    assert game.table.ledger.purses["Ann"] == 1000


def test_bots_leave_a_pot_that_is_made_lopsided_after_they_are_in():
    game = Driver("tavern", people=("Ann", "Bob"), bots=2)
    game.do("Ann: stake 60", Answer("Bob", is_in=False))
    game.settle()
    game.do("Bob: cover 1")
    assert game.live.due().at == 0
    game.settle()
    assert game.table.bets.covers == {"Bob": 1}


def test_bots_share_what_people_leave():
    game = with_bot_caster()
    game.do("Ann: cover 4")
    assert [move.amount for move in game.settle(lambda: game.table.position.main)[:2]] == [13, 13]


def test_bot_names_avoid_people_and_can_fill_the_table():
    seated = ["PRUDENCE"]
    for _ in range(11):
        seated.append(next_bot(seated)[0])
    assert len({name.lower() for name in seated}) == 12
    assert all(next_bot([], kind)[1] == kind for kind in CHARACTERS)


@pytest.mark.parametrize(
    ("strategy", "stakes"),
    [
        (strategies.flat, [5, 5, 5, 5, 5, 5, 5]),
        (strategies.martingale, [5, 10, 20, 5, 5, 5, 5]),
        (strategies.paroli, [5, 5, 5, 10, 20, 5, 10]),
        (strategies.dalembert, [5, 10, 15, 10, 5, 5, 5]),
    ],
)
def test_strategies_over_two_losses_and_four_wins(strategy, stakes):
    memory, asked = 0, []
    for gain in (0, -1, -1, 1, 1, 1, 1):
        stake, memory = strategy(1000, 5, gain, memory)
        asked.append(stake)
    assert asked == stakes
