"""`Game.say`, the endings, and a record that keeps whose turn it is."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hazard import Game, HazardError, NotationError, events, moves, players
from hazard.core.rules import RULE_SETS

PURSES = {"Ann": 100, "Bob": 100, "Cat": 100}
WIN = ("Ann: stake 10", "Bob: cover", "Ann: main 7", "Ann: throw 3 4")


def ready(**options):
    game = Game("english", PURSES, **options)
    game.play(*WIN[:3])
    return game


def test_a_person_may_leave_out_whatever_the_terminal_lets_them():
    game = Game("english", PURSES, real_dice=True)
    lines = ["Ann 12", "bob out", "Cat ok", "Ann 6", "Ann 3 2", "Dan sit", "Ann ann: RAISE"]
    for line in lines:
        game.say(*line.split(" ", 1))
    assert game.moves[3:] == [
        moves.Stake("Ann", 12),
        moves.Cover("Cat", 12),
        moves.CallMain("Ann", 6),
        moves.Throw("Ann", (3, 2)),
        moves.Sit("Dan", 100),
        moves.Raise("Ann", 12),
    ]


@pytest.mark.parametrize(
    ("player", "text", "code"),
    [
        ("Ann", "throw 3 4", "dice-not-real"),
        ("Ann", "no throw floor", "dice-not-real"),
        ("Ann", "throw stacked", "dice-not-real"),
        ("Bob", "Ann: throw", "not-your-seat"),
        ("Bob", "throw", "not-caster"),
        ("Ann", "throw\nthrow", "bad-move"),
        ("Ann", "throw # x\rBob: leave", "bad-move"),
        ("Ann", "@seed 1", "unknown-move"),
        ("Ann", "", "unknown-move"),
        ("Cat", "buy 1", "no-rebuy"),
        ("Dan", "sit 101", "over-buy-in"),
        ("Dan", "ok", "not-seated"),
        ("Cat", "ok", "nothing-to-answer"),
        ("Bob", "undo", "cannot-undo"),
        ("Ann: throw\nBob", "sit", "bad-name"),
        ("Ann", None, "bad-move"),
    ],
)
def test_a_refusal_changes_nothing(player, text, code):
    game = ready(rebuy=False)
    before = game.record(), game.awaited
    with pytest.raises(HazardError) as refused:
        game.say(player, text)
    assert (refused.value.code, (game.record(), game.awaited)) == (code, before)


@pytest.mark.parametrize("ending", [{"rounds": 1}, {"target": 110}])
def test_an_ending_is_kept_in_the_record_and_stops_everything(ending):
    game = ready(real_dice=True, **ending)
    assert (game.finished, game.winners) == (False, [])
    game.say("Ann", "3 4")
    for each in (game, Game.from_record(game.record())):
        assert (each.finished, each.winners, each.payments) == (True, ["Ann"], [("Bob", "Ann", 10)])
        assert (each.awaited, each.legal_moves("Ann"), each.run({"Ann": "shrewd"})) == ([], [], [])
        assert "Ann is the winner" in str(each)
        for text in ("stake 1", "undo", "ok"):
            with pytest.raises(HazardError, match="finished"):
                each.say("Ann", text)


@pytest.mark.parametrize("ending", [{"rounds": 0}, {"turns": 1.5}, {"target": 100}])
def test_an_ending_that_makes_no_sense_is_refused(ending):
    with pytest.raises(HazardError, match=next(iter(ending))):
        Game("english", PURSES, **ending)


def test_characters_buy_again_only_where_the_game_allows_it_and_will_end():
    def bought(rounds=None, **options):
        game = Game("gamester", {"Ann": 2, "Bob": 2}, seed=1, **options)
        happened = game.run(dict.fromkeys(game.purses, players.cautious), rounds=rounds)
        return any(isinstance(event, events.Bought) for event in happened)

    assert [bought(50), bought(turns=25), bought(50, rebuy=False), bought()] == [1, 1, 0, 0]


@pytest.mark.parametrize("start", [Game.quick, lambda seed: Game.challenge(4, seed=seed)])
def test_the_set_games_play_alike_however_often_they_are_saved(start):
    game, saved = start(seed=3), start(seed=3).record()
    while not game.finished:
        assert game.awaited == ["You"]
        loaded = Game.from_record(saved)
        line = game.legal_moves("You")[0].words()
        assert loaded.say("You", line) == game.say("You", line)
        saved = loaded.record()
    assert (saved, Game.from_record(saved).awaited) == (game.record(), [])


def test_a_missed_goal_has_no_winner_and_a_hint_is_a_remark():
    game = Game.challenge("first-lesson", seed=1)
    [hint] = game.say("You", "hint")
    assert game.call(hint).startswith("Best play: stake")
    game.play("You: stake 2", "You: throw 3 4", "You: stake 2", "You: throw 3 4")
    assert (game.finished, game.purses, game.winners) == (True, {"You": 24}, [])


LINES = ["ok", "ok", "ok", "out", "in", "undo", "6", "offer 2 to 2 on win", "take", "raise", "3 4"]


@settings(max_examples=16)
@given(
    st.sampled_from(list(RULE_SETS)),
    st.booleans(),
    st.lists(st.tuples(st.sampled_from(list(PURSES)), st.sampled_from(LINES)), min_size=60),
)
def test_saving_and_loading_after_every_message_changes_nothing(rules, real_dice, messages):
    opening = Game(rules, PURSES, seed=1, real_dice=real_dice).record()
    game = Game.from_record(opening + "@bot shrewd Sharpe\nSharpe: sit 100\n")

    def reply(each, message):
        try:
            return each.say(*message), each.record(), each.awaited, str(each)
        except HazardError as error:
            return error.message

    for message in messages:
        assert reply(Game.from_record(game.record()), message) == reply(game, message)


def test_two_who_sit_out_in_turn_are_not_asked_again():
    game = Game("english", PURSES)
    game.say("Ann", "10")
    for name in ("Bob", "Cat"):
        game = Game.from_record(game.record())
        game.say(name, "out")
    assert Game.from_record(game.record()).awaited == ["Ann"]


def test_a_faders_undo_leaves_the_others_answers_standing():
    game = Game("english", PURSES)
    for name, text in (("Ann", "10"), ("Bob", "4"), ("Cat", "out"), ("Bob", "undo")):
        game.say(name, text)
    assert (game.awaited, game.uncovered) == (["Bob"], 10)


def test_a_pot_is_matched_in_equal_shares_once_all_have_answered():
    game = Game("tavern", PURSES)
    game.play("Ann: stake 10")
    game.play(game.sensible_move("Bob"))
    assert game.say("Cat", "in") == [events.Covered(n, 5, "stake") for n in ("Bob", "Cat")]


def test_play_takes_a_legal_move_and_its_words_unless_two_could_mean_them():
    game = Game("english", PURSES)
    game.play(game.legal_moves("Ann")[0].words(10))
    cover = game.legal_moves("Cat")[0]
    with pytest.raises(NotationError, match="Bob or Cat could make it"):
        game.play(cover.words())
    assert game.play(cover) == [events.Covered("Cat", 5, "stake")]
    with pytest.raises(NotationError, match="not a move"):
        game.play(None)
