import pytest

from hazard import Position, Reason, events

MAIN = "Ann: stake 10; Bob: cover; Ann: main 7;"
VOIDS = ["Ann: no-throw floor", "Ann: no-throw struck", "Ann: no-throw unshaken", "Bob: call-dice"]


@pytest.mark.parametrize("void", VOIDS)
def test_a_void_throw_leaves_betting_open_and_sets_no_main(played, void):
    game = played(f"Ann: stake 10; Bob: cover 4; {void}; Cat: cover", mains=[7])
    assert (game.position, game.on_table) == (Position(), 20)


@pytest.mark.parametrize("void", VOIDS)
def test_a_void_throw_leaves_lots_open(played, void):
    game = played(f"{MAIN} Ann: throw 3 2; Ann: raise 4; {void}; Cat: cover")
    assert (game.position, game.on_table) == (Position(7, 5), 30)


@pytest.mark.parametrize("manner", ["money", "stacked", "coaxed"])
def test_an_untidy_throw_counts(played, manner):
    assert played(f"{MAIN} Ann: throw 3 4 {manner}").rounds[0].reason is Reason.NICK


def test_each_player_has_so_many_calls(played):
    game = played(MAIN + "Ann: call-dice; Bob: call-dice; Bob: call-dice", dice_calls=2)
    may_call = [
        player
        for player in game.purses
        if any(legal.move == "call-dice" for legal in game.legal_moves(player))
    ]
    assert may_call == ["Ann", "Cat"]


def test_calls_start_again_with_each_round(played):
    game = played(f"{MAIN} Bob: call-dice; Ann: throw 3 4; {MAIN}")
    assert game.play("Bob: call-dice") == [events.DiceCalled("Bob")]
