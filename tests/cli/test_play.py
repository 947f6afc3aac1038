import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from hazard import Game
from hazard.core.rules import RULE_SETS
from hazard.records.notation import spell_line

FRIENDS = ("play", "game.hazard", "--player", "Ann", "--player", "Bob", "--purse", "1000")
REAL = (*FRIENDS, "--real-dice")


def played(skip=2):
    return [spell_line(move) for move in Game.load("game.hazard").moves[skip:]]


def command(*arguments, env=None, **options):
    line = [sys.executable, "-m", "hazard", *arguments]
    return subprocess.Popen(line, env=os.environ | (env or {}), stdout=subprocess.PIPE, **options)


def test_hazard_alone_seats_you_with_the_box_and_three_bots(hazard):
    result = hazard()
    assert result.status == 0
    assert "The first to 500 wins" in " ".join(result.out.split())
    assert "You have the box" in result.out
    assert len(Game.load(next(Path().rglob("*.hazard"))).purses) == 4


@pytest.mark.parametrize("rules", RULE_SETS)
def test_enter_alone_plays_a_game_to_its_end_within_80_columns(hazard, rules):
    result = hazard(
        "play", "game.hazard", "--rules", rules, "--seed", 4, "--turns", 1, typed=[""] * 400
    )
    assert "To settle up" in result.out
    assert "hazard replay" in result.out
    assert "●" in result.out
    assert max(map(len, result.out.splitlines())) <= 80
    assert {ended.caster for ended in Game.load("game.hazard").rounds} >= {"You", "Rakewell"}


def test_friends_share_a_prompt_and_may_leave_out_what_is_plain(hazard):
    hazard(*REAL, typed=["£2", "bob: cover 20", "", "3 2", "raise 40", "", "1,4"])
    assert played() == [
        "Ann: stake 40",
        "Bob: cover 20",
        "Ann: main 7",
        "Ann: throw 3 2",
        "Ann: raise 40",
        "Bob: cover 60",
        "Ann: throw 1 4",
    ]


@pytest.mark.parametrize(
    ("money", "held", "asked"), [("sterling", "£50", "£60"), ("chips", "1,000", "1,200")]
)
def test_a_refusal_is_in_the_tables_money(hazard, money, held, asked):
    result = hazard(*REAL, "--set", f"money={money}", typed=["stake £60"])
    assert f"Ann has {held} and cannot stake {asked}." in result.out


def test_a_sterling_prompt_is_in_pounds_and_says_how_it_read_a_plain_number(hazard):
    said = hazard(*REAL, typed=["2", "Bob: offer £2 to 30 on next 7", "Bob: cover 2s", "7"]).prose
    assert "Enter: stake £1 10s. Or:" in said
    read = re.findall(r"A plain number is shillings, so that is (.*?)\.", said)
    assert read == ["stake 2s", "offer £2 to £1 10s on next 7"]
    assert played()[-1] == "Ann: main 7"


def test_undo_takes_a_real_throw_out_of_the_record(hazard):
    result = hazard(*REAL, typed=["", "", "", "1 1", "undo", "3 4"])
    assert "Undone: Ann's throw of 1 and 1." in result.out
    assert played()[3:] == ["Ann: throw 3 4"]


@pytest.mark.parametrize(
    ("slip", "told"),
    [
        ("stak 5", "did you mean stake?"),
        ("stake 5000", "Ann has £50 and cannot stake £250"),
        ("Bob cover 5", "Bob: cover 5"),
        ("Bbo: cover", "did you mean Bob?"),
        ("[red]\x1b[2J", "is not a move"),
        ("9" * 5000, "1,000 characters"),
        (":", "is not a move"),
        ("throw 3", "ive both faces"),
    ],
)
def test_a_slip_is_explained_and_the_game_goes_on(hazard, slip, told):
    result = hazard(*REAL, typed=[slip, "stake 7"])
    assert told in result.prose
    assert "\x1b" not in result.out
    assert played() == ["Ann: stake 7"]


def test_a_person_may_bet_and_call_dice_before_a_bots_throw(hazard):
    typed = ["pass", "out", "offer 5 to 500 on lose", "call dice"]
    hazard("play", "game.hazard", "--seed", 1, typed=typed)
    assert played()[-2:] == ["You: offer 5 to 500 on lose", "You: call-dice"]


def test_an_even_pot_refuses_a_token_cover(hazard):
    friends = ("play", "game.hazard", "--player", "Ann", "--player", "Bob", "--rules", "tavern")
    result = hazard(*friends, typed=["stake 30", "cover 1", "in", "next"])
    assert "say in or out" in result.out
    assert played()[:2] == ["Ann: stake 30", "Bob: cover 30"]


def test_a_real_tavern_table_is_told_what_to_say_and_never_to_raise(hazard):
    typed = ["stake 1", "3 4", "7", "Bob: cover 1", "Cat: cover 1", "3 4", "2 2", "raise", "rais"]
    told = hazard(*REAL, "--player", "Cat", "--rules", "tavern", typed=typed).prose
    assert 'The pot is not made yet; first each fader says "in" or "out".' in told
    assert "Cat puts in 1 and gets back only 1." in told
    assert "raise 10" not in told
    assert "did you mean raise" not in told


def test_a_real_pot_takes_any_sum_and_warns_of_an_even_split(hazard):
    typed = ["stake 5", "Bob: cover 5", "Cat: cover 20"]
    result = hazard(*REAL, "--player", "Cat", "--rules", "tavern", typed=typed)
    assert played(skip=3) == ["Ann: stake 5", "Bob: cover 5", "Cat: cover 20"]
    assert "Cat puts in 20 and gets back only 15" in " ".join(result.out.split())


def test_without_buying_in_again_the_last_with_chips_wins(hazard):
    typed = ["stake 10", "cover", "main 7", "3 4"]
    result = hazard(*REAL, "--purse", 10, "--no-rebuy", typed=typed)
    assert "Ann is the winner" in result.out
    assert "To hear it again" in result.out


def test_a_broke_player_is_offered_more_chips(hazard):
    result = hazard(*REAL, typed=["stake 1000", "", "", "1 1", ""])
    assert "no chips left" in result.out
    assert played()[-1] == "Ann: buy 1000"


def test_help_and_rules_follow_the_rule_set(hazard):
    result = hazard("play", "--rules", "gamester", typed=["help", "rules"])
    assert "There are no raises" in result.out
    assert "offer 60 to 40 on lose" in result.out
    assert "raise 20" not in result.out


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["--resume"], "no saved game"),
        (["--resume", "--seed", "1"], "only its ending"),
        (["--bots", "0"], "need two players"),
        (["--bots", "12"], "seats are taken"),
        (["--player", "Ann", "--player", "ANN"], "already at the table"),
        (["--player", "a:b"], "colon"),
        (["--target", "5"], "must be more than the purse"),
        (["--rules", "englsh"], "did you mean english?"),
        (["--rounds", "3", "--real-dice"], "add --player"),
        (["nowhere/game.hazard"], "no such folder"),
    ],
)
def test_bad_options_name_their_cause(hazard, arguments, told):
    result = hazard("play", *arguments)
    assert (result.status, result.out) == (1, "")
    assert told in result.err


def test_a_new_game_never_replaces_a_file(hazard):
    Path("game.hazard").write_text("precious")
    assert "--resume" in hazard(*FRIENDS).err
    assert Path("game.hazard").read_text() == "precious"


def test_resuming_a_typed_record_leaves_it_untouched(hazard):
    typed = "# ours\nAnn: sit 50\nBob: sit 50\n".encode("utf-16")
    Path("typed.hazard").write_bytes(typed)
    hazard("play", "--resume", "typed.hazard", typed=["stake 5"])
    assert Path("typed.hazard").read_bytes() == typed
    assert Game.load(next(Path("data").rglob("*.hazard"))).on_table == 5


def test_a_game_that_cannot_be_saved_says_so_and_goes_on(hazard):
    Path("data").write_text("a file where the folder should be")
    result = hazard(typed=["stake 50"])
    assert result.out.count("cannot be saved") == 1
    assert "You stake 50." in result.out


def test_ten_rounds_and_ten_more_equal_twenty_whatever_the_hash_seed(hazard):
    whole = command("play", "whole", "--seed", "7", "--rounds", "20", env={"PYTHONHASHSEED": "1"})
    whole.communicate()
    hazard("play", "halves", "--seed", 7, "--rounds", 10)
    hazard("play", "halves", "--resume", "--rounds", 10)
    assert len(Game.load("whole").rounds) == 20
    assert Path("whole").read_text() == Path("halves").read_text()


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_game_stopped_in_mid_round_resumes(hazard, stop):
    options = ["--player", "Ann", "--player", "Bob", "--real-dice"]
    with command("play", *options, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as game:
        game.stdin.write(b"\n\n\n3 2\n")
        game.stdin.flush()
        next(line for line in game.stdout if b"5 is the chance" in line)
        game.send_signal(stop)
        game.wait()
        assert game.stderr.read() == b""
    assert "Ann wins £3" in hazard("play", "--resume", typed=["4 1"]).out


def test_a_console_without_unicode_gets_pips_and_pounds_in_ascii():
    env = {"PYTHONIOENCODING": "ascii", "NO_COLOR": "1"}
    game = command(*REAL, "--player", "Zoë", env=env, stdin=subprocess.PIPE)
    out = game.communicate(b"L2\n\n\n\n\xff\n5 4\n")[0].decode("ascii")
    assert game.returncode == 0
    assert "Ann stakes L2" in out
    assert "| o   o | | o   o |" in out


def test_resume_finds_the_latest_game_wherever_it_was_saved(hazard):
    hazard()
    hazard(*REAL, typed=["stake 7"])
    result = hazard("play", "--resume", typed=["cover 7"])
    assert played() == ["Ann: stake 7", "Bob: cover 7"]
    assert "Bets still on the table are counted as returned" in result.out


def test_a_bot_with_a_built_in_strategy_resumes_without_being_named_again(hazard):
    hazard("play", "game.hazard", "--strategy", "martingale", "--rounds", 1)
    assert "the strategy martingale" in hazard("play", "--resume", "--rounds", 1).out
    assert len(Game.load("game.hazard").rounds) == 2


def test_the_reckoning_keeps_each_sum_on_one_line(hazard):
    result = hazard(*REAL, "--purse", 2000, typed=["stake 58", "cover", "main 7", "3 4", "quit"])
    rows = [" ".join(line.split()) for line in result.out.splitlines()]
    assert "Ann £102 18s +£2 18s" in rows[-12:]


ODDS_TAKER = f"{Path(__file__).parents[2] / 'examples/players.py'}:odds_taker"


def test_a_player_of_ones_own_sits_among_the_bots_and_must_be_named_to_resume(hazard):
    played = hazard(
        "play", "g", "--bot", ODDS_TAKER, "--bot", "Plunger", "--rounds", 20, "--seed", 1
    )
    assert "plays as odds_taker says" in played.prose
    game = Game.load("g")
    assert "@bot plunger Rakewell" in game.record()
    theirs = [move for move in game.moves if move.player == "Prudence"]
    assert {type(move).__name__ for move in theirs} >= {"Stake", "Cover", "Raise", "Throw"}
    assert "give its --strategy or --bot again" in hazard("play", "--resume", "--rounds", 1).err
    assert hazard("play", "--resume", "--rounds", 1, "--bot", ODDS_TAKER).status == 0
    assert len(Game.load("g").rounds) == 21


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        ("1 // 0", "failed at mine.py, line 2: ZeroDivisionError"),
        ("'cover 5'", "tried to cover 5, but Prudence has the box"),
        ("'buy 5'", "nobody may buy in again"),
    ],
)
def test_a_faulty_player_stops_the_game_and_is_named(hazard, answer, told):
    Path("mine.py").write_text(f"def me(game, me):\n    return {answer}\n")
    result = hazard("play", "g", "--bot", "mine.py:me", "--rounds", 3, "--no-rebuy")
    assert (result.status, "your player me, seated as Prudence" in result.err) == (1, True)
    assert told in result.err
    assert Game.load("g").purses


def test_a_player_may_offer_take_and_call_dice_at_the_terminal(hazard):
    Path("mine.py").write_text(
        "def me(game, me):\n"
        "    may = {move.verb: move.words() for move in game.legal_moves(me)}\n"
        "    if me != game.caster and game.position.main:\n"
        "        offer = None if game.offers else 'offer 9 to 1 on win'\n"
        "        return may.get('take') or offer or may.get('call-dice')\n"
    )
    assert hazard("play", "g", "--bot", "mine.py:me", "--rounds", 12, "--seed", 2).status == 0
    theirs = {type(move).__name__ for move in Game.load("g").moves if move.player == "Prudence"}
    assert theirs >= {"Offer", "CallDice", "Pass"}


def test_loaded_dice_are_in_the_record_and_check_dice_catches_them(hazard):
    played = hazard("play", "g", "--dice", "langrets", "--rounds", 30, "--seed", 1)
    assert "langret" not in played.out
    assert "@loaded langrets" in Path("g").read_text()
    assert "biased" in hazard("check-dice", "g").out.lower()
    assert (
        "keeps its rules, players and dice" in hazard("play", "--resume", "--dice", "langrets").err
    )


@pytest.mark.skipif(sys.platform == "win32", reason="links and modes differ there")
def test_a_game_resumed_through_a_link_goes_on_in_its_own_file(hazard):
    hazard("play", "game", "--rounds", 1)
    Path("game").chmod(0o600)
    Path("link").symlink_to("game")
    hazard("play", "link", "--resume", "--rounds", 1)
    assert (len(Game.load("game").rounds), Path("game").stat().st_mode & 0o777) == (2, 0o600)
