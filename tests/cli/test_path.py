import pytest


@pytest.mark.parametrize("rules", ["tavern", "gamester", "english", "french"])
def test_the_lesson_ends_at_the_quick_game_and_saves_nothing(hazard, rules):
    out = hazard("learn", "--rules", rules, typed=[""] * 20).prose
    assert out.index("Its dice are set") < out.index("That was a nick") < out.index("whole game")
    assert "Next: the quick game" in out
    assert "there is no saved game" in hazard("play", "--resume").err


def test_the_lesson_can_be_left(hazard):
    left = hazard("learn", typed=["", "stake 99", "quit"])
    assert left.status == 0
    assert "next move is main 7" in left.prose
    assert "whole game" not in left.prose


def test_the_quick_game_says_how_it_is_won_and_why_it_ended_and_what_is_next(hazard):
    out = hazard(typed=[""] * 60).prose
    assert out.index("hazard learn") < out.index("The first to 500 wins")
    assert any(why in out for why in ("reached 500.", "ran out of chips", "Round 20 was the last"))
    assert out.index("The dice ") < out.index(" played") < out.index("hazard challenge 1")
    assert "£" not in out
    assert "hazard learn" not in hazard(typed=["quit"]).prose


def test_a_newcomer_who_skips_the_lesson_is_told_each_word_once(hazard):
    tip = "is the main. If the next throw"
    assert hazard("play", "--seed", 1, typed=[""] * 40).prose.count(tip) == 1
    assert tip not in hazard("play", "--seed", 1, typed=[""] * 9).prose
