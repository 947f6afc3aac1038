from hazard.records.history import History
from hazard.records.setup import Setup
from hazard.rooms.replies.review import review_reply
from hazard.rooms.steps import finished

PLAY = "Ann: sit 9\nBob: sit 9\nAnn: stake 1\nBob: cover\nAnn: main 7\nAnn: throw 3 4"


def test_a_record_that_leaves_its_dice_in_doubt_gets_the_cause_and_no_figures():
    history = History.read(f"hazard 1\n{PLAY}\n@loaded 1,1,1,1,1,2\n", "the game")
    reply = finished(review_reply(history.rules, history.entries, Setup.of(history.entries)))
    assert reply["sentence"].startswith("There is no review: @loaded changes the dice")
    assert reply["players"] == reply["swings"] == []


def test_no_line_can_break_a_sum_in_the_verdict():
    play = PLAY.replace("sit 9", "sit 90").replace("stake 1", "stake 61")
    history = History.read(f"hazard 1\n{play}\n", "the game")
    reply = finished(review_reply(history.rules, history.entries, Setup()))
    for sentence in (reply["sentence"], reply["players"][0]["sentence"]):
        assert "£3\N{NO-BREAK SPACE}2s" in sentence
