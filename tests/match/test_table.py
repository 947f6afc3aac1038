"""What a game shows of its table, its forks and its dice."""

import copy
import pickle
import tracemalloc
from collections import Counter

import pytest

from hazard import (
    Bet,
    DiceError,
    Game,
    IllegalMoveError,
    SideBet,
    events,
    load_dice,
    moves,
    players,
)

PURSES = {"Ann": 1000, "Bob": 1000, "Cat": 1000}
ALL_FLAT = dict.fromkeys(PURSES, players.following("flat", stake=2))


def faces(game):
    return [move.faces for move in game.moves if isinstance(move, moves.Throw)]


def test_bets_offers_and_who_is_awaited_follow_a_round():
    game = Game("english", PURSES)
    assert (game.awaited, game.sensible_move("Bob")) == (["Ann"], None)
    game.play("Ann: stake 30")
    assert (game.awaited, game.uncovered) == (["Bob", "Cat"], 30)
    assert game.sensible_move("bob") == moves.Cover("Bob", 15)
    game.sit_out("Cat")
    game.play("Bob: cover 20")
    assert (game.awaited, game.sensible_move("Ann")) == (["Ann"], moves.CallMain("Ann", 7))
    game.play("Ann: main 7", "Ann: throw 1 4", "Ann: raise 4")
    assert (game.awaited, game.uncovered) == (["Bob", "Cat"], 6)
    game.play("Cat: cover", "Cat: offer 5 to 7 on lose")
    assert game.bets == [
        Bet("Ann", "stake", 20, 20),
        Bet("Bob", "cover", 20, 20),
        Bet("Ann", "raise", 4, 6),
        Bet("Cat", "raise-cover", 6, 4),
    ]
    assert game.offers == [SideBet(1, moves.Offer("Cat", 5, 7, "lose"), None)]
    assert (game.awaited, game.sensible_move("Bob")) == (["Bob"], None)
    game.play("Ann: throw 2 3")
    assert (game.wins, game.outs, game.bets) == (1, 0, [])
    game.play("Ann: stake 1", "Bob: cover", "Ann: main 7", "Ann: throw 1 1")
    assert (game.wins, game.outs) == (0, 1)
    assert game.call(game.events[-1]) == "Ann loses 1s (Bob +1s)."


def test_a_refused_move_forgets_nobody_who_sat_out():
    game = Game("english", PURSES)
    game.play("Ann: stake 30")
    game.sit_out("Cat")
    with pytest.raises(IllegalMoveError):
        game.play("Ann: stake 1", "Bob: main 7")
    assert game.awaited == ["Bob"]


def test_events_are_all_that_stand_however_they_are_asked_for():
    game = Game("english", PURSES, seed=1)
    happened = game.events + game.run(ALL_FLAT, rounds=30)
    assert game.events == happened == Game.from_record(game.record()).events
    for _ in range(70):
        game.undo()
    game.run(dict.fromkeys(PURSES, players.plunger), rounds=2)
    game.undo()
    assert game.events == Game.from_record(game.record()).events


@pytest.mark.parametrize("seed", [None, 1, 5])
def test_a_fork_is_independent_and_has_fresh_luck(seed):
    game = Game("english", PURSES, seed=1)
    game.run(ALL_FLAT, rounds=100)
    before, thrown, fork = game.record(), len(faces(game)), game.fork(seed=seed)
    reloaded = Game.from_record(fork.record())
    for each in (fork, reloaded):
        each.run(ALL_FLAT, rounds=20)
    assert (game.record(), reloaded.record()) == (before, fork.record())
    game.run(ALL_FLAT, rounds=20)
    assert faces(game)[thrown:][:20] != faces(fork)[thrown:][:20]
    while game.moves:
        game.undo()
    assert (fork.events, fork.rounds) == (reloaded.events, reloaded.rounds)
    while fork.rounds:
        fork.undo()
    assert sum(fork.purses.values()) + fork.on_table == 3000


def test_a_fork_allocates_no_more_for_a_long_game():
    game, sizes = Game("english", PURSES, seed=1), []
    for rounds in (1000, 4000):
        game.run(ALL_FLAT, rounds=rounds)
        tracemalloc.start()
        game.fork().run(ALL_FLAT, rounds=1)
        sizes.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert len(game.moves) * 8 > 200_000  # What a copy of the list alone would take.
    assert max(sizes) < 60_000


def test_a_fork_of_real_dice_throws_its_own():
    game = Game("english", PURSES, real_dice=True)
    game.run(ALL_FLAT)
    assert (game.position.main, game.awaited, faces(game)) == (7, ["Ann"], [])
    assert Game.from_record(game.fork().record()).run(ALL_FLAT, rounds=1)


def test_a_game_can_still_be_copied_and_pickled():
    game = Game("english", PURSES, seed=1)
    game.run(ALL_FLAT, rounds=3)
    twins = [copy.deepcopy(game), pickle.loads(pickle.dumps(game)), game]
    assert len({str(each.run(ALL_FLAT, rounds=3)) for each in twins}) == 1


@pytest.mark.parametrize("seed", [None, 1])
def test_loaded_dice_fall_by_their_weights_and_outlast_a_save(seed):
    game = Game("english", PURSES, seed=seed, dice="high-fulhams/3,0,0,0,0,1")
    assert "@loaded high-fulhams/3,0,0,0,0,1\n" in game.record()
    game = Game.from_record(game.record())
    assert game.dice == load_dice("high-fulhams/3,0,0,0,0,1")
    game.run(ALL_FLAT, rounds=400)
    first, second = map(Counter, zip(*faces(game), strict=True))
    assert (set(first), set(second)) == ({4, 5, 6}, {1, 6})
    assert 0.67 < second[1] / second.total() < 0.83
    assert any(isinstance(event, events.BoxPassed) for event in game.events)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"dice": "1,0,0,0,0,0"}, "endless-round"),
        ({"dice": "langrets", "real_dice": True}, "bad-dice"),
    ],
)
def test_dice_that_cannot_be_played_with_are_refused(options, code):
    with pytest.raises(DiceError) as refused:
        Game("gamester", PURSES, **options)
    assert refused.value.code == code
