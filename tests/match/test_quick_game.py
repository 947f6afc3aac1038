from random import Random

import pytest

from hazard import Game, IllegalMoveError
from hazard.match.endings import goal_words, why_it_ended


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


def test_a_quick_game_of_the_last_release_keeps_its_own_terms():
    game = Game.from_record(
        "hazard 1\nrules english\nset outs_to_pass 1\nset dice_calls 0\n@seed 1\n@purse 400\n"
        "@rounds 44\n@target 1200\n@rising-stake 36\n@rebuy no\nYou: sit 400\n"
        "@bot cautious Prudence\nPrudence: sit 400\n"
    )
    assert {each.words() for each in game.legal_moves("You")} >= {"stake 36", "pass"}
    while not game.finished:
        game.say("You", "ok")
    assert max(game.purses.values()) > 500 or len(game.rounds) == 44
