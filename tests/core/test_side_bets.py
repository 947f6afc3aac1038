import pytest

MAIN = "Ann: stake 10; Dan: cover; Ann: main 7;"
PURSES = {"Ann": 100, "Bob": 100, "Cat": 100, "Dan": 100}


@pytest.mark.parametrize(
    ("event", "script", "bob", "cat"),
    [
        ("lose", "Bob: cancel 1", 100, 100),
        ("lose", "Ann: throw 3 2", 100, 100),
        ("lose", "Ann: no-throw floor; Cat: take 1", 70, 80),
        ("lose", "Cat: take 1; Ann: throw 3 2; Ann: throw 1 1", 70, 80),
        ("lose", "Cat: take 1; Ann: throw 3 2; Ann: throw 3 4", 120, 80),
        ("lose", "Cat: take 1; Ann: throw 3 4", 70, 130),
        ("win", "Cat: take 1; Ann: throw 3 4", 120, 80),
        ("win", "Cat: take 1; Ann: throw 1 1", 70, 130),
        ("next 5 11", "Cat: take 1; Ann: throw 3 2", 120, 80),
        ("next 5 11", "Cat: take 1; Ann: throw 3 3", 70, 130),
        ("next 5 11", "Cat: take 1; Dan: call-dice", 70, 80),
    ],
)
def test_an_offer_of_30_to_20(played, event, script, bob, cat):
    game = played(f"{MAIN} Bob: offer 30 to 20 on {event}; {script}", purses=PURSES)
    assert (game.purses["Bob"], game.purses["Cat"]) == (bob, cat)


def test_a_missed_main_is_still_the_next_throw(played):
    script = "Ann: stake 1; Dan: cover; Bob: offer 1 to 35 on next 2; Cat: take 1; Ann: throw 1 1"
    assert played(script, "gamester", PURSES).purses["Bob"] == 135


def test_offers_are_numbered_through_the_whole_game(played):
    offer = "Cat: offer 1 to 1 on win"
    game = played(f"{offer}; {MAIN} Ann: throw 3 4; {offer}; Ann: pass", purses=PURSES)
    assert game.play(offer)[0].number == 3
