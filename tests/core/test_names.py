import pytest

from hazard import Game, HazardError, Rules
from hazard.core.moves import Sit
from hazard.live.game import LiveGame
from hazard.live.planning import plan
from hazard.live.timing import Pace
from hazard.match.new_game import open_game
from hazard.records.setup import Setup

HIDDEN = ["Ann\u200b", "A\u200dnn", "Ann\ufe0f", "\u3164", "\u2800", "Cat\u00ad", "\u200d🎲"]
HIDDEN += ["Ann\ufffc", "\u0301"]
SHAPED = [
    "👩\u200d👩\u200d👧",
    "❤\ufe0f\u200d🔥",
    "1\ufe0f\u20e3",
    "علی\u200cرضا",
    "🏴\U000e0067\U000e007f",
]


def at_a_live_table(name):
    live = LiveGame(open_game(Rules(), Setup(), ["Ann"], 1), Pace(), float)
    return plan(live, Sit(name, 1))


SITTINGS = [
    lambda name: Game("english", {"Ann": 1, name: 1}),
    lambda name: open_game(Rules(), Setup(), ["Ann", name], 0),
    at_a_live_table,
]


@pytest.mark.parametrize("sit", SITTINGS)
@pytest.mark.parametrize("name", HIDDEN)
def test_a_newcomer_may_hide_no_character(sit, name):
    with pytest.raises(HazardError, match="does not show"):
        sit(name)


@pytest.mark.parametrize("name", SHAPED + HIDDEN)
def test_a_stored_game_keeps_its_names(name):
    game = Game.from_record(f"Ann: sit 9\n{name}: sit 9\n")
    game.play("Ann: stake 1", f"{name}: cover")
    assert game.purses == {"Ann": 8, name: 8}


@pytest.mark.parametrize("name", SHAPED)
def test_joined_emoji_and_scripts_may_sit(name):
    assert list(Game("english", {name: 1}).purses) == [name]


def test_a_newcomer_may_not_look_like_a_seated_player():
    with pytest.raises(HazardError, match="already at the table"):
        Game.from_record("Ann\u200b: sit 9\n").play("Ann: sit 9")
    with pytest.raises(HazardError, match="already at the table"):
        Game("english", {"李": 1, "李\u200d": 1})
