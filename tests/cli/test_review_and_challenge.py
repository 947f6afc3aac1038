import json
import subprocess
import sys
from pathlib import Path

import pytest

from hazard import Game

RECORD = "Ann: sit 20\nBob: sit 99\nAnn: stake 10\nBob: cover\nAnn: main 7\nAnn: throw 2 3\n"
RECORD += "Ann: raise 4\nBob: cover\nAnn: throw 4 1\n"
PLAIN = ["stake 1", "throw"] * 100
RACE = ("ruin", "--best", "--purse", 20, "--goal", 30, "--rounds", 2, "--set", "max_stake=2")


def test_a_review_as_a_page_json_and_a_plot(hazard):
    Path("game.hazard").write_text(RECORD)
    page = hazard("review", "game.hazard", "--plot", "review.svg").out
    assert page.splitlines()[1] == "The dice gave Ann 16s, and Ann's choices cost next to nothing."
    assert all(words in page for words in ("raises", "fading", "The throws that swung"))
    assert Path("review.svg").stat().st_size
    found = json.loads(hazard("review", "game.hazard", "--json", "--goal", 36, "--rounds", 1).out)
    assert found["players"]["Ann"] == {"net": 16, "luck": "1598/99", "choices": "-14/99", "fees": 0}
    assert found["par"] > found["given_away"] > 0
    sheet = hazard("review", "game.hazard", "--csv").out.splitlines()
    assert sheet[:2] == ["player,net,luck,choices,fees", f"Ann,16,{1598 / 99},{-14 / 99},0"]
    assert "both a goal and" in hazard("review", "game.hazard", "--goal", 36).err


def test_a_review_of_no_file_is_of_the_latest_game_and_names_it(hazard):
    assert "there is no saved game" in hazard("review").err
    path = Path(f"a game with {'a long name ' * 9}.hazard").resolve()
    assert str(path) in hazard("play", path, "--seed", 1, "--rounds", 2).out
    found = hazard("review", "--json")
    assert found.out == hazard("review", path, "--json").out
    assert str(path) in found.err


@pytest.mark.parametrize("option", ["--json", "--csv", "--plot a.png"])
def test_a_retry_does_not_drop_an_output_in_silence(hazard, option):
    result = hazard("review", "-", "--retry", *option.split(), typed=[RECORD])
    assert (result.status, "--retry asks questions" in result.err) == (1, True)


def test_best_play_within_rounds(hazard):
    assert json.loads(hazard(*RACE, "--json").out)["goal"] == pytest.approx(0.492514207)
    assert "36.0943%" in hazard(*RACE, "--plot", "race.png").out
    assert len(hazard(*RACE, "--csv").out.splitlines()) == 1 + 2 * 29 * 3
    assert "goes with --best" in hazard("ruin", "--stake", 1, *RACE[2:]).err


def test_that_needs_no_numpy():
    script = "import sys; sys.modules['numpy'] = None; from hazard.cli.app import main; main()"
    command = [sys.executable, "-c", script, *map(str, RACE)]
    assert "49.2514%" in subprocess.check_output(command, text=True)


def test_a_challenge_is_scored_and_the_best_is_kept(hazard):
    first = hazard("challenge", 1, "--save", "try.hazard", typed=["hint", *PLAIN]).out
    assert "Best play: stake" in first
    assert "This game was hinted." in " ".join(first.split())
    assert "par" in json.loads(hazard("review", "try.hazard", "--json").out)
    assert ", hinted" in hazard("challenge").out
    hazard("challenge", "first-lesson", "--seed", 2, typed=PLAIN)
    assert ", hinted" in hazard("challenge").out
    hazard("challenge", "first-lesson", typed=PLAIN)
    assert ", hinted" not in hazard("challenge").out
    assert "did you mean baden?" in hazard("challenge", "badn").err


def test_enter_does_not_choose_and_a_mistake_is_tried_again_for_no_score(hazard):
    game = Game.challenge(1)
    game.play("You: stake 2", "You: throw 1 1", "You: stake 1", "You: throw 2 2")
    Path("try.hazard").write_text(record := game.record())
    out = hazard("play", "try.hazard", "--resume", typed=["", "ok"]).prose
    assert "Your choice: raise 1 to 17 or throw." in out
    assert Path("try.hazard").read_text() == record

    game.play("You: throw 1 3")
    Path("try.hazard").write_text(game.record())
    tries = ["retry", "raise 99", "raise 1", "raise 6", "quit"]
    out = hazard("play", "try.hazard", "--resume", typed=tries).prose
    scores = hazard("challenge").out
    assert out.index("not one of") < out.index("Not yet. To raise 1") < out.index("Right.")
    assert "Best: raise 6." in hazard("review", "try.hazard", "--retry", typed=["show"]).prose
    assert (hazard("challenge").out, Path("try.hazard").read_text()) == (scores, game.record())


def test_a_bots_offer_is_a_question_at_the_terminal(hazard):
    out = " ".join(hazard("play", "--seed", 4, typed=[""] * 150).out.split())
    assert " to your " in out
    assert "The odds are fair. Enter: take" in out


def test_a_game_that_cannot_be_reviewed_is_still_reckoned(hazard, tmp_path):
    play = "Ann: sit 9\nBob: sit 9\nAnn: stake 1\nBob: cover\nAnn: main 7\nAnn: throw 3 4\n"
    (tmp_path / "game.hazard").write_text(f"hazard 1\n@loaded langrets\n{play}")
    assert "cannot make" in hazard("review", "game.hazard").err
    ending = hazard("play", "game.hazard", "--resume", typed=["quit"]).prose
    assert "There is no review" in ending
    assert "Bob pays Ann 1s" in ending
