"""The tutor in the challenges: reasons, practice, choices and lost causes."""

import random
import re
from contextlib import nullcontext

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hazard import Game, IllegalMoveError
from hazard.core.moves import Throw
from hazard.exact import review
from hazard.exact.tutor import mistake_words, practice
from hazard.match.endings import why_it_ended
from hazard.records.notation import spell


def hint(game):
    return game.call(game.say("You", "hint")[0])


def after(challenge, *moves):
    game = Game.challenge(challenge, seed=1)
    game.play(*(f"You: {move}" for move in moves))
    return game


def test_a_hint_gives_its_reason():
    # In the last round, a chance of 4 against 7 wins one time in three, at 2 to 1.
    assert hint(after(1, "stake 2", "throw 1 1", "stake 1", "throw 2 2")) == (
        "Best play: raise 6. That gives 33.3%: a win leaves 31 (the goal), and a loss"
        " 11 (no hope). To throw without raising gives no chance: a win leaves 19 (no hope), and a"
        " loss 17 (no hope)."
    )


def test_a_hint_says_why_a_win_and_a_loss_leave_the_same_chance():
    # With 14 to 27, the last round is won only by a raise on a chance: 134 times in 495.
    assert hint(after(1)) == (
        "Best play: stake 1. That gives 41.9% with the best raises. With none, the bet is too small"
        " to matter, as a win (21) and a loss (19) both leave 27%. To stake 2 gives 40.7%."
    )


def test_a_hint_goes_on_from_the_stake_that_is_down():
    assert hint(after(1, "stake 1")).startswith("Best play: throw. ")
    assert hint(after(1, "stake 2")).startswith("Best play: withdraw, then stake 1. ")


@settings(max_examples=25)
@given(st.integers(1, 4), st.integers(0, 10**6))
def test_whatever_is_played_the_review_stays_within_par_and_practice_is_true(number, seed):
    luck, game = random.Random(seed), Game.challenge(number, seed=seed)
    while not game.finished:
        move = luck.choice([each for each in game.legal_moves("You") if each.verb != "no-throw"])
        game.say("You", move.words(move.least and luck.randint(move.least, move.greatest)))
    found = review(game)
    attempt, sentences = found.attempt, [found.sentence()]
    for mistake in attempt.mistakes:
        problem = practice(mistake)
        sentences += [mistake_words(mistake), problem.question, problem.solution]
        right = [each.words for each in problem.answers if each.is_right]
        assert mistake.better == right[0]
        assert mistake.option.words not in right
    said = " ".join(sentences)
    for points in re.findall(r"gave away ([\d.]+)|([\d.]+) points", said):
        assert float("".join(points)) <= round(100 * attempt.par, 1)
    assert "call" not in said or number in (2, 4)


def test_a_long_round_gives_away_more_than_par_but_is_not_said_to():
    game = after(1, "stake 2", "throw 1 1", "stake 1", "throw 2 2", *["throw 1 1"] * 9, "throw 2 2")
    found = review(game)
    assert found.attempt.given_away > found.attempt.par
    assert "gave away all of that chance" in found.sentence()
    assert "points" not in " ".join(map(mistake_words, found.attempt.mistakes))


@pytest.mark.parametrize(
    ("number", "moves", "is_test"),
    [
        (1, [], True),
        (1, ["stake 1"], False),
        (2, ["stake 1"], True),
        (1, ["stake 1", "throw 2 2"], True),
        (1, ["stake 1", "throw 2 2", "raise 1"], True),
        (1, ["stake 1", "throw 2 2", "raise 19"], False),
        (1, ["stake 1", "throw 2 2", "throw 1 1"], False),
        (1, ["stake 1", "throw 1 1", "stake 1", "throw 2 2", "throw 1 1"], True),
    ],
)
def test_only_a_move_that_is_no_new_choice_is_offered(number, moves, is_test):
    game = after(number, *moves)
    assert (game.sensible_move("You") is None) == is_test
    with pytest.raises(IllegalMoveError, match="the choice is yours") if is_test else nullcontext():
        game.say("You", "ok")


def test_a_lost_cause_ends_at_once_and_scores_as_if_thrown_out():
    # From 8 chips nothing reaches 30 in a round. From 12 a chance of 4 would, but not one of 6.
    game = after(1, "stake 1", "throw 2 2", "raise 11", "throw 3 4", "stake 1")
    assert game.finished
    game = after(1, "stake 1", "throw 2 2", "raise 7", "throw 3 4", "stake 1")
    assert not game.finished
    game.play("You: throw 3 3")
    assert (game.finished, game.on_table, game.awaited) == (True, 1, [])
    assert why_it_ended(game.match).startswith("A lost cause")
    assert game.run({"You": "cautious"}) == []
    score = review(game).attempt.score
    game.play("You: throw 1 1", "You: throw 3 3")
    assert review(Game.from_record(game.record())).attempt.score == score is not None


def test_a_silent_player_makes_the_least_bets_and_keeps_the_box():
    game = Game.challenge(4, seed=1)
    game.run({"You": lambda *_: None})
    said = {spell(move) for move in game.moves[1:] if not isinstance(move, Throw)}
    assert (game.finished, said) == (True, {"stake 1", "main 7"})


@pytest.mark.parametrize("seed", range(6))
def test_a_player_is_not_asked_to_throw_out_a_lost_cause(seed):
    game = Game.challenge(1, seed=seed)
    game.play("You: stake 1", "You: throw 2 2", "You: raise 7", "You: throw 3 4")
    game.run({"You": lambda shown, name: shown.sensible_move(name)})
    assert game.finished
