import os
import subprocess
import sys
from collections import Counter

import pytest

from hazard import (
    Game,
    HazardError,
    IllegalMoveError,
    NotationError,
    Position,
    events,
    moves,
    players,
)
from hazard.records.randomness import roll

PLAYERS = {"Ann": 100, "Bob": 100}
MAIN = ("Ann: stake 10", "Bob: cover", "Ann: main 7")

PLAY_ON = """
import sys, hazard
game = hazard.Game.from_record(sys.stdin.read())
goal = len(game.rounds) + int(sys.argv[1])
while len(game.rounds) < goal:
    caster, done = game.caster, len(game.rounds)
    left, right = (name for name in game.purses if name != caster)
    game.play(f"{caster}: stake 7", f"{left}: cover 3", f"{right}: cover", f"{caster}: main 7")
    game.play(f"{left}: call-dice")
    while len(game.rounds) == done:
        game.play(f"{caster}: throw")
print(game.record(), end="")
"""


def python(code, *arguments, given="", hash_seed="0"):
    return subprocess.run(
        [sys.executable, "-c", code, *arguments],
        input=given,
        env={**os.environ, "PYTHONHASHSEED": hash_seed},
        capture_output=True,
        text=True,
        check=True,
    ).stdout


def test_typed_moves_and_lines_play_alike():
    game = Game("english", PLAYERS)
    happened = game.play(moves.Stake("ann", 10), "BOB: cover 99")
    assert happened == [events.Staked("Ann", 10), events.Covered("Bob", 10, "stake")]
    assert game.moves[-2:] == [moves.Stake("Ann", 10), moves.Cover("Bob", 99)]


def test_if_one_move_is_refused_none_is_made():
    game = Game("english", PLAYERS)
    before = game.record()
    with pytest.raises(IllegalMoveError):
        game.play(*MAIN, "Ann: throw 3 4", *["Ann: buy 1"] * 40, "Bob: pass")
    assert (game.record(), game.purses, game.rounds) == (before, PLAYERS, [])


def test_changing_what_a_game_returns_does_not_change_the_game():
    game = Game("english", PLAYERS)
    game.purses.clear()
    game.moves.clear()
    assert (game.purses, len(game.moves)) == (PLAYERS, 2)


def test_undo_goes_back_move_by_move_to_an_empty_table():
    game, states = Game(seed=1), []

    def state():
        return game.purses, game.house, game.position, game.rounds, game.record()

    for line in ["Ann: sit 500", "Bob: sit 500", *[*MAIN, "Ann: throw 3 2", "Ann: throw 4 1"] * 15]:
        states.append(state())
        game.play(line)
    while states:
        latest = game.moves[-1]
        assert game.undo() == latest
        assert state() == states.pop()
    with pytest.raises(IllegalMoveError, match="no move to undo"):
        game.undo()


def first_faces(seed):
    game = Game("english", PLAYERS, seed=seed)
    game.play(*MAIN, "Ann: throw")
    return game.moves[-1].faces


def test_a_seed_fixes_the_dice():
    faces = [first_faces(seed) for seed in range(10)]
    assert faces == [first_faces(seed) for seed in range(10)]
    assert len(set(faces)) > 1


def test_undoing_a_seeded_throw_does_not_change_the_luck():
    game = Game("english", PLAYERS, seed=3)
    game.play(*MAIN)
    thrown = game.play("Ann: throw")
    game.undo()
    assert game.play("Ann: throw") == thrown


def test_seeded_dice_are_fair():
    counts = Counter(roll(1, attempt) for attempt in range(7200))
    assert len(counts) == 36
    # Fair dice keep Pearson's statistic, on 35 degrees of freedom, under this 999 times in 1,000.
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 66.6


def test_without_a_seed_the_dice_come_from_the_system(monkeypatch):
    ways = iter(range(36))
    monkeypatch.setattr("secrets.randbelow", lambda _: next(ways))
    faces = {first_faces(None) for _ in range(36)}
    assert faces == {(one, other) for one in range(1, 7) for other in range(1, 7)}


def test_real_dice_need_their_faces_even_after_a_reload(tmp_path):
    game = Game("english", PLAYERS, real_dice=True)
    game.play(*MAIN)
    (tmp_path / "game.hazard").write_text(game.record(), encoding="utf-8")
    for each in (game, Game.load(tmp_path / "game.hazard")):
        with pytest.raises(NotationError, match="give both faces"):
            each.play("Ann: throw")
        each.play("Ann: throw 3 2")
        assert each.position == Position(7, 5)


def test_ten_rounds_and_then_ten_more_equal_twenty():
    start = Game("english", {"Ann": 500, "Bob": 500, "Cat": 500}, seed=1869).record()
    ten = python(PLAY_ON, "10", given=start, hash_seed="1")
    twenty = python(PLAY_ON, "20", given=start, hash_seed="2")
    assert python(PLAY_ON, "10", given=ten, hash_seed="3") == twenty
    assert len(Game.from_record(twenty).rounds) == 20


def test_importing_the_library_loads_nothing_heavy():
    loaded = set(python("import sys, hazard; print(*sys.modules)").split())
    assert "hazard" in loaded
    assert not loaded & {"rich", "typer", "numpy", "prompt_toolkit"}


def test_a_seed_note_may_have_a_comment():
    opening = "Ann: sit 50\nBob: sit 50\nAnn: stake 1\nBob: cover\nAnn: main 7\n"
    games = [Game.from_record(f"@seed 5{tail}\n{opening}") for tail in ["", *[" # lucky"] * 4]]
    assert len({game.play("Ann: throw")[0].faces for game in games}) == 1


@pytest.mark.parametrize(
    ("slip", "told"),
    [
        (lambda: Game(PLAYERS), "rules are a Rules"),
        (lambda: Game("english", ["Ann", "Bob"]), "give each player a purse"),
        (lambda: Game(dice=[1, 1, 1, 1, 1, 2]), "dice are a Dice"),
        (lambda: Game(seed="friday"), "a seed is a whole number"),
        (lambda: Game.quick(seed=2.5), "a seed is a whole number"),
        (lambda: players.following(5), "a strategy is a function"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(slip, told):
    with pytest.raises(HazardError, match=told):
        slip()
