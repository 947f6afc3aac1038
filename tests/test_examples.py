import subprocess
import sys
from pathlib import Path

from tests.web.serving import Server

ROOT = Path(__file__).parents[1]


def test_the_bot_in_the_api_docs_plays_a_game_to_its_end(tmp_path):
    script = ROOT / "examples/web_bot.py"
    assert script.read_text().partition("\n\n")[2] in (ROOT / "docs/api.md").read_text()
    with Server(tmp_path / "tables.sqlite") as server:
        table = server.table(rules="gamester", turns=1)
        table.request("POST", "/bots", "host")
        link = f"{server.url}/t/{table.id}"
        subprocess.run([sys.executable, script, link, "Robin"], check=True, timeout=120)
        assert {each["caster"] for each in table.state()["rounds"]} == {"Prudence", "Robin"}


def test_the_chat_game_is_short_and_plays_on_through_nonsense():
    script = ROOT / "examples/chat.py"
    assert len(script.read_text().splitlines()) <= 30
    said = "stake a horse\nout\nstake 10\n" + "ok\n" * 150
    heard = subprocess.run([sys.executable, script], input=said, capture_output=True, text=True)
    assert (heard.returncode, heard.stderr) == (0, "")
    for words in ("is not an amount", "only a fader may sit out", "You stake 10.", "You cover"):
        assert words in heard.stdout
    assert "Your move." not in heard.stdout.partition("The game is over.")[2]
