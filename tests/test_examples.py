import runpy
import subprocess
import sys
from math import sqrt
from pathlib import Path

import pytest
from gymnasium.utils.env_checker import check_env

import hazard
from tests.web.serving import Server

ROOT = Path(__file__).parents[1]


def test_the_bot_in_the_api_docs_plays_a_game_to_its_end(tmp_path):
    script = ROOT / "examples/web_bot.py"
    with Server(tmp_path / "tables.sqlite") as server:
        table = server.table(rules="gamester", turns=1)
        table.request("POST", "/bots", "host")
        link = f"{server.url}/t/{table.id}"
        subprocess.run([sys.executable, script, link, "Robin"], check=True, timeout=120)
        assert {each["caster"] for each in table.state()["rounds"]} == {"Prudence", "Robin"}


def test_the_chat_game_seats_several_people_and_saves_after_each_message(tmp_path):
    reply, save = runpy.run_path(ROOT / "examples/chat.py")["reply"], tmp_path / "chat.hazard"
    for name in ("Ann", "Bob", "Cat"):
        assert f"{name} sits" in reply(save, name, "sit")
    assert "not an amount" in reply(save, "Ann", "stake a horse")
    assert "Waiting for Bob and Cat" in reply(save, "Ann", "10")
    assert "Waiting for Cat." in reply(save, "Bob", "out")
    assert "Cat covers 10" in reply(save, "Cat", "ok")
    before = save.read_text()
    assert "fall by themselves" in reply(save, "Ann", "throw 3 4")
    assert "only for yourself" in reply(save, "Bob", "Ann: pass")
    assert save.read_text() == before
    while not (game := hazard.Game.load(save)).finished:
        last = reply(save, game.awaited[0], "ok")
    assert str(game) in last


def test_the_chat_game_runs_as_a_script(tmp_path):
    command = [sys.executable, ROOT / "examples/chat.py", tmp_path / "chat.hazard"]
    heard = subprocess.run(command, input="Ann: sit\nhello\n", capture_output=True, text=True)
    assert (heard.returncode, heard.stderr, "Ann sits" in heard.stdout) == (0, "", True)


@pytest.fixture(scope="module")
def gym_example():
    return runpy.run_path(ROOT / "examples/challenge_env.py")


@pytest.mark.parametrize("number", [1, 3, 6])
def test_the_challenge_environment_passes_gymnasiums_check(gym_example, number):
    check_env(gym_example["ChallengeEnv"](number), skip_render_check=True)


@pytest.mark.parametrize("number", [1, 2, 3])
def test_the_solvers_policy_succeeds_at_the_par(gym_example, number):
    episodes = 400
    rate, par = gym_example["success_of_best_play"](number, episodes)
    assert rate == pytest.approx(par, abs=3 * sqrt(par * (1 - par) / episodes))
