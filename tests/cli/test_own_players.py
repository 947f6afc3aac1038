import re
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_bots_that_will_not_play_each_other_end_the_game_without_blame(hazard):
    seat = ("--bot", f"{EXAMPLES / 'players.py'}:odds_taker")
    result = hazard("play", "g", *seat, *seat, "--bots", 0, "--rounds", 5)
    assert (result.status, result.err) == (0, "")
    assert "None of these bots will play another round" in result.prose
    assert "--resume (with each --bot or --strategy again)" in result.prose


def test_a_strategy_given_as_a_bot_is_pointed_to_its_own_option(hazard):
    result = hazard("play", "--bot", f"{EXAMPLES / 'strategies.py'}:let_it_ride")
    assert "so use --strategy" in result.err


@pytest.mark.parametrize("other", ["--strategy b.py:flat", "--strategy flat", "--bot c.py:flat"])
def test_two_functions_of_one_name_are_not_taken_for_each_other(hazard, other):
    Path("a.py").write_text("def flat(p, u, g, m): return 1, 0")
    Path("b.py").write_text("def flat(p, u, g, m): return 2, 0")
    Path("c.py").write_text("def flat(game, me): return None")
    result = hazard("play", "g", "--strategy", "a.py:flat", *other.split(), "--rounds", 2)
    assert (result.status, Path("g").exists()) == (1, False)
    assert 'both functions called "flat"' in result.err


def test_a_built_in_strategy_does_not_stand_in_for_its_namesake(hazard):
    Path("a.py").write_text("def flat(purse, unit, gain, memory): return 7, 0")
    own = ["--strategy", "a.py:flat", "--rounds", 2]
    assert hazard("play", "g", *own).status == 0
    assert '"flat" from a file; give its' in hazard("play", "g", "--resume", "--rounds", 2).err
    Path("older").write_text(Path("g").read_text().replace("own-flat*", "own-flat"))
    for file in ("g", "older"):
        assert hazard("play", file, "--resume", *own[:-1], 30).status == 0
        stakes = re.findall(r"Prudence: stake (\d+)", Path(file).read_text())
        assert (set(stakes), len(stakes) > 2) == ({"7"}, True)
