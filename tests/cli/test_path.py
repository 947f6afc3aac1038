from datetime import date

import pytest

from hazard.cli.terminal import path
from hazard.cli.terminal.data_folder import data_folder
from hazard.cli.terminal.scores import Best, keep_score
from hazard.match.challenges import CHALLENGES, daily


@pytest.mark.parametrize("rules", ["tavern", "gamester", "english", "french"])
def test_the_lesson_ends_at_the_quick_game_and_saves_nothing(hazard, rules):
    out = hazard("learn", "--rules", rules, typed=[""] * 20).prose
    assert out.index("Its dice are set") < out.index("That was a nick") < out.index("whole game")
    assert "Next: the quick game" in out
    assert "there is no saved game" in hazard("play", "--resume").err
    assert "New to Hazard?" not in hazard(typed=["quit"]).prose


def test_the_lesson_can_be_left(hazard):
    left = hazard("learn", typed=["", "stake 99", "quit"])
    assert left.status == 0
    assert "next move is main 7" in left.prose
    assert "whole game" not in left.prose
    assert "New to Hazard?" in hazard(typed=["quit"]).prose


def test_the_quick_game_tells_of_nothing_that_it_refuses(hazard):
    told = hazard(typed=["help", "rules", "quit"]).prose
    assert "at least an equal share" in told
    assert not [each for each in ("undo", "Side bets", "House rules", "passes or") if each in told]


def test_the_quick_game_says_how_it_is_won_and_why_it_ended_and_what_is_next(hazard):
    out = hazard(typed=[""] * 60).prose
    assert out.index("hazard learn") < out.index("The first to 500 wins")
    assert any(why in out for why in ("reached 500.", "ran out of chips", "Round 20 was the last"))
    assert out.index("The dice ") < out.index(" played") < out.index("hazard challenge 1")
    assert "£" not in out
    assert "settle up" not in out
    assert "hazard learn" not in hazard(typed=["quit"]).prose


def test_a_newcomer_who_skips_the_lesson_is_told_each_word_once(hazard):
    tip = "is the main. If the next throw"
    assert hazard("play", "--seed", 1, typed=[""] * 40).prose.count(tip) == 1
    assert tip not in hazard("play", "--seed", 1, typed=[""] * 9).prose


def test_the_list_marks_the_next_challenge_until_all_are_done(hazard):
    data_folder().mkdir(parents=True)
    keep_score("first-lesson", Best(True, 0))
    keep_score("salon", Best(True, 70))
    listed = hazard("challenge").out
    assert "After midnight" in next(row for row in listed.splitlines() if "<- next" in row)
    assert "Done: 2 of 9. To play the next: hazard challenge 2" in listed
    for each in CHALLENGES:
        keep_score(each.name, Best(False, 1))
    assert "hazard challenge daily" in hazard("challenge").out
    keep_score(daily(date.today()).name, Best(True, 1))
    assert "next" not in hazard("challenge").out


def test_the_daily_ends_with_its_line_and_offers_the_next_even_if_resumed(hazard):
    begun = hazard("challenge", "daily", typed=["help", "rules", "quit"]).prose
    assert begun.count("It is for your decisions") == 2
    assert not any(words in begun for words in ("losses running", "undo", "offer", "Next:"))
    moves = ["stake 1", "main 7", *["throw"] * 9] * 40
    ended = hazard("play", "--resume", typed=moves).prose
    assert ended.index("/100, no hints") < ended.index("hazard challenge 1")
    assert "a retry" not in ended
    assert "/100, no hints, a retry" in hazard("challenge", "daily", typed=moves).prose


@pytest.mark.parametrize(
    ("answer", "shown"), [("", ["Its dice are set"]), ("skip", ["first to 500"]), ("quit", [])]
)
def test_a_newcomer_at_the_keyboard_is_offered_the_lesson(hazard, monkeypatch, answer, shown):
    answers = iter([answer, "quit"])
    monkeypatch.setattr(path, "_ask", lambda *_: next(answers))
    out = hazard(typed=["quit"]).prose
    assert [words for words in ("Its dice are set", "first to 500") if words in out] == shown
