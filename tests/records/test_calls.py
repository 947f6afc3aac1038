import pytest

from hazard.records.calls import calls

COVERED = "Ann: stake 25; Bob: cover;"
MAIN = COVERED + "Ann: main 7;"
CHANCE = MAIN + "Ann: throw 3 2;"
OFFER = "Bob: offer 30 to 20 on next 7 11"
THROWN = {"main": "thrown"}


@pytest.mark.parametrize(
    ("rules", "script", "move", "words"),
    [
        ({}, "", "Dan: sit 25", "Dan sits down with £1 5s."),
        ({}, "", "You: sit 5", "You sit down"),
        ({}, "", "Bob: buy 5", "Bob buys 5s more."),
        ({"money": "chips"}, "", "Ann: stake 25", "Ann stakes 25."),
        ({"stakes": "pot"}, COVERED, "Cat: cover 5", "Cat puts 5s in the pot."),
        ({}, COVERED, "Ann: withdraw", "goes back to Bob"),
        ({}, COVERED, "Ann: main 8", "8 or 12 wins; 2, 3 or 11 loses"),
        (THROWN, COVERED, "Ann: throw 2 2", "4 is no main"),
        (THROWN, COVERED, "Ann: throw 2 3", "5 is the main"),
        ({**THROWN, "missed_main": "out"}, COVERED, "Ann: throw 2 2", "a miss is out"),
        ({}, MAIN, "Ann: throw 5 6", "11 nicks the main of 7: the caster wins"),
        ({}, MAIN, "Ann: throw 6 6", "12 is crabs to the main of 7: the caster loses"),
        ({}, MAIN, "Ann: throw 3 2", "5 to 7, 3 to 2 against the caster"),
        ({}, COVERED + "Ann: main 5", "Ann: throw 3 4", "7 to 5, 3 to 2 on the caster"),
        ({}, COVERED + "Ann: main 6", "Ann: throw 4 4", "8 to 6, evens."),
        ({"odds": "gazette"}, MAIN, "Ann: throw 3 2", "matched at 3 to 2 on"),
        ({}, CHANCE, "Ann: throw 6 6", "12 decides nothing"),
        ({}, CHANCE, "Ann: throw 4 1", "Ann wins £1 5s (Bob -£1 5s)"),
        ({}, CHANCE, "Ann: throw 4 3", "The main, 7, comes before the chance"),
        ({}, CHANCE, "Ann: raise 5", "Ann raises 4s"),
        ({}, CHANCE + "Ann: raise 4", "Cat: cover", "Cat covers 6s against the raise"),
        ({}, MAIN, "Ann: no-throw floor", "No throw: a die fell on the floor"),
        ({}, MAIN, "Bob: call-dice", "Bob calls dice"),
        ({}, "", OFFER, "£1 10s to £1 that the next throw is 7 or 11 (offer 1)"),
        ({}, OFFER, "Cat: take 1", "Cat takes offer 1, putting up £1"),
        ({}, f"{MAIN} {OFFER}; Cat: take 1", "Ann: throw 3 4", "Bob wins £1 from Cat"),
        ({}, (MAIN + "Ann: throw 3 4;") * 2 + MAIN, "Ann: throw 3 4", "box fee of 5s"),
        ({"outs_to_pass": 1}, MAIN, "Ann: throw 1 1", "Ann has thrown out. The box goes to Bob."),
        ({}, "Bob: leave; Cat: leave", "Ann: pass", "the box stays"),
        ({}, "Bob: leave; Cat: leave", "Ann: leave", "the table is empty"),
    ],
)
def test_the_groom_porter_calls_each_event_in_a_line(played, rules, script, move, words):
    game = played(script, **rules)
    assert any(words in line for line in calls(game.play(move), game.rules))
