import pytest

from hazard import Game, IllegalMoveError, Rules
from hazard.core.round import Reason
from hazard.match.advice import advise
from hazard.match.endings import why_it_ended
from hazard.match.match import Match
from hazard.match.new_game import lesson_game
from hazard.match.turns import Turn

HOUSES = [
    {},
    {"outs_to_pass": 1},
    {"outs_to_pass": 1, "crabs_count": False},
    {"outs_to_pass": 2, "main": "thrown", "missed_main": "out"},
    {"odds": "gazette", "mains": (6,)},
    {"stakes": "pot", "split": "proportional", "max_stake": 3},
    {"stakes": "bank", "outs_to_pass": 1, "odds": "fair", "mains": (5, 9)},
]


def begin(rules):
    return Game.around(Match(lesson_game(rules)))


def follow(game):
    said = []
    while not game.finished:
        said.append(advise(Turn(game.match), "You"))
        assert [each.move for each in game.legal_moves("You")] == [said[-1].words]
        game.say("You", "ok")
    return said


@pytest.mark.parametrize("house", HOUSES)
@pytest.mark.parametrize("name", ["tavern", "gamester", "english", "french"])
def test_the_lesson_shows_each_idea_in_any_rules(name, house):
    rules = Rules.named(name, **house)
    said = follow(game := begin(rules))
    has_raises = rules.odds != "none"
    own = [each for each in game.rounds if each.caster == "You"]
    (faded,) = [each for each in game.rounds if each.caster != "You"]
    assert [e.reason for e in own] == [
        Reason.NICK,
        Reason.CRABS,
        *[Reason.CHANCE] * (1 + has_raises),
    ]
    assert faded.gains["You"] > 0 or (rules.stakes == "bank" and faded.gains["You"] < 0)
    assert (own[-1].gains["You"] > own[0].gains["You"]) == has_raises
    assert not any(each.fee for each in game.rounds)
    assert len(said) <= 20
    made = [move for move in game.moves if move.player == "You"]
    assert len(made) == len(said) + 1  # The learner made every move but the sitting down.


@pytest.mark.parametrize(
    ("name", "sentence", "unsaid"),
    [
        ("english", "The main is 7. Throw 7 or 11 now, and you win at once.", "bank"),
        ("french", "The main is 5. Throw 5 now, and you win at once.", "fader"),
        ("tavern", "Throw for a number, the main. It must be 5, 6, 7, 8 or 9.", "odds"),
    ],
)
def test_its_words_are_those_of_its_rules(name, sentence, unsaid):
    game = begin(Rules.named(name))
    said = [each.about for each in follow(game)]
    assert sentence in said
    assert not any(unsaid in each for each in said)
    assert "true dice" in why_it_ended(game.match)


@pytest.mark.parametrize("line", ["stake 200", "pass", "undo", "buy 5", "cash-out", "throw 1 1"])
def test_another_move_is_refused_with_the_one_that_is_wanted(line):
    with pytest.raises(IllegalMoveError, match="next move is stake 10"):
        begin(Rules()).say("You", line)


def test_a_saved_lesson_goes_on_with_its_set_dice():
    game = begin(Rules())
    while not game.finished:
        game.say("You", "ok")
        game = Game.from_record(game.record())
    assert game.purses == {"You": 250, "Prudence": 150}


@pytest.mark.parametrize(
    ("line", "edited"),
    [("@rounds 5\n", ""), ("@rounds 5", "@rounds 9"), ("You: sit 200", "You: sit 5")],
)
def test_a_record_that_is_marked_a_lesson_but_is_not_one_is_an_ordinary_game(line, edited):
    game = Game.from_record(lesson_game(Rules.named("english")).record().replace(line, edited))
    assert "pass" in {each.verb for each in game.legal_moves("You")}
    game.run({"You": "cautious"}, rounds=7)
    assert game.rounds
