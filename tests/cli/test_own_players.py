from pathlib import Path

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
