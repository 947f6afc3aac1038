from random import Random

import pytest

from hazard import Game, IllegalMoveError
from hazard.core.moves import Throw
from hazard.match.endings import goal_words, why_it_ended
from hazard.match.planning import plan
from hazard.match.turns import Turn


def play_at_random(seed):
    game, chance, moves = Game.quick(seed=seed), Random(seed), 0
    while not game.finished:
        legal = game.legal_moves("You")
        assert game.awaited == ["You"]
        assert len(legal) > 1 or legal[0].least < legal[0].greatest  # It is a real choice.
        move = chance.choice(legal)
        game.say("You", move.words(chance.choice([move.least, move.least, move.greatest])))
        moves += 1
    return game, moves


def test_every_game_ends_with_everyone_in_and_says_why():
    endings = set()
    for game, moves in map(play_at_random, range(40)):
        assert moves <= 50
        assert len(game.rounds) <= 20
        purses = dict.fromkeys(game.purses, 200)
        for ended in game.rounds:
            if purses[ended.caster] >= 3:  # A smaller stake has no share for everyone.
                assert ended.gains.get("You"), ended
            purses = ended.purses
        endings.add(why_it_ended(game.match).split()[1])
    assert endings == {"reached", "ran", "20"}


@pytest.mark.parametrize("line", ["pass", "stake 29", "stake 91", "cash-out", "leave", "buy 5"])
def test_the_caster_cannot_sit_on_a_lead(line):
    with pytest.raises(IllegalMoveError, match=r"stake from 30 to 90|nobody may buy"):
        Game.quick(seed=1).say("You", line)


@pytest.mark.parametrize("line", ["out", "cover 1", "offer 5 to 5 on win", "undo", "withdraw"])
def test_nor_can_a_fader(line):
    game = Game.quick(seed=1)
    while game.caster == "You":
        game.say("You", "ok")
    with pytest.raises(IllegalMoveError, match="always in, so cover from 10 to 30"):
        game.say("You", line)


def test_a_player_who_says_nothing_bets_the_least():
    game = Game.quick(seed=2)
    game.run({"You": lambda game, name: None}, rounds=5)
    bets = {
        (type(m).__name__, m.amount)
        for m in game.moves[4:]
        if hasattr(m, "amount") and m.player == "You"
    }
    assert {("Stake", 30), ("Cover", 10)} <= bets
    assert all("You" in ended.gains for ended in game.rounds)


def test_its_first_words_say_how_it_is_won_and_lost():
    words = goal_words(Game.quick().match)
    assert "first to 500 wins" in words
    assert "Run out of chips, and you have lost" in words


def test_a_bot_cannot_be_made_to_throw_before_its_raise_is_covered():
    game = Game.quick(seed=1)
    while game.caster == "You" or not game.position.chance:
        game.say("You", "ok")
    with pytest.raises(IllegalMoveError, match="always in"):
        plan(Turn(game.match), Throw(game.caster))  # As a host may ask, for an absent player.


def test_a_game_with_a_main_to_call_plays_on_though_marked_always_in():
    record = Game.quick(seed=1).record().replace("set mains 7", "set mains 6 7")
    game = Game.from_record(record)
    game.say("You", "stake 30")
    game.say("You", "main 6")
    assert game.position.main == 6
