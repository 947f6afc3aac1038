"""Stopping, copying and restoring the database, as the hosting page says."""

import re
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path, PureWindowsPath

import pytest

from hazard.web import database
from tests.web.serving import Server, restart

HOSTING = (Path(__file__).parents[2] / "docs/hosting.md").read_text(encoding="utf-8")
[RECIPE] = re.findall(r'(?s)python3 -c "(.*?)"\n', HOSTING)


@pytest.fixture
def on_hang_up():
    """Set what a server inherits, which otherwise depends on how the tests were started."""
    if sys.platform == "win32":
        pytest.skip("these are not signals there")
    usual = signal.getsignal(signal.SIGHUP)
    yield partial(signal.signal, signal.SIGHUP)
    signal.signal(signal.SIGHUP, usual)


def test_a_server_under_nohup_outlives_its_terminal(tmp_path, on_hang_up):
    on_hang_up(signal.SIG_IGN)
    with Server(tmp_path / "tables.sqlite") as server:
        table = server.table("Ann", "Bob")
        server.process.send_signal(signal.SIGHUP)
        with pytest.raises(subprocess.TimeoutExpired):
            server.process.wait(1)
        assert table.move("Ann", "stake 10").status_code == 200


@pytest.mark.parametrize("stop", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_stopped_server_leaves_one_whole_file(tmp_path, on_hang_up, stop):
    on_hang_up(signal.SIG_DFL)
    with Server(tmp_path / "tables.sqlite") as server:
        table = server.table("Ann", "Bob")
        table.play("Ann: stake 10")
        with table.socket():
            server.process.send_signal(getattr(signal, stop))
            assert (server.process.wait(30), server.log.read_text()) == (0, "")
        server.kill()
        assert not list(tmp_path.glob("*-wal"))
        server.db = Path(shutil.copy(server.db, tmp_path / "copy"))
        server.start()
        assert table.record().endswith("Ann: stake 10\n")


def test_a_backup_can_be_made_again_and_is_not_overridden_by_a_crashs_log(tmp_path):
    with Server(tmp_path / "tables.sqlite") as server:
        table = server.table("Ann", "Bob")
        for move in ("Ann: stake 10", "Bob: cover 4"):
            table.play(move)
            subprocess.run([sys.executable, "-c", RECIPE], cwd=tmp_path, check=True)
        table.play("Bob: cover 6")
        server.kill()
        shutil.copy(tmp_path / "backup.sqlite", server.db)
        server.start()
        assert table.record().endswith("Bob: cover 4\n")
        assert "put back from a copy" in server.log.read_text()


def test_refusals_do_not_grow_the_database_and_the_latest_are_remembered(tmp_path):
    with Server(tmp_path / "db") as server:
        table = server.table("Ann", "Bob")
        made = table.move("Ann", "stake 1", id="made").json()
        for number in range(255):
            assert table.move("Bob", "pass", id=number).status_code == 409
        table.play("Ann: pass")
        assert {table.move("Bob", "pass", id=n).status_code for n in range(191, 255)} == {409}
        assert table.move("Ann", "stake 1", id="made").json() == made
        restart(server)
        assert table.move("Ann", "stake 1", id="new").status_code == 409
        assert table.move("Bob", "pass", id=254).status_code == 409
        with closing(sqlite3.connect(server.db)) as reader:
            assert reader.execute("SELECT count(*) FROM replies").fetchone()[0] <= 195


def test_commits_ask_for_a_full_sync(tmp_path):
    with closing(database.connect(tmp_path / "db")) as connection:
        asked = [connection.execute(f"PRAGMA {n}").fetchone() for n in ("synchronous", "fullfsync")]
    assert asked == [(2,), (1,)]


def test_a_database_on_a_network_share_opens_again(tmp_path):
    assert database.read_only_uri(PureWindowsPath(r"C:\a b")) == "file:///C:/a%20b?mode=ro"
    assert database.read_only_uri(PureWindowsPath(r"\\nas\g\db")) == "file:////nas/g/db?mode=ro"
    if sys.platform != "win32":  # Two slashes are kept here too, and mean the same as one.
        for _ in range(2):
            database.claim(Path(f"/{tmp_path}/odd ?#%41 é")).close()
