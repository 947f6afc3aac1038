"""Stopping, copying and restoring the database, as the hosting page says."""

import asyncio
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from hazard.web import database
from hazard.web.sqlite_store import SqliteStore
from tests.web.serving import Server, restart

HOSTING = (Path(__file__).parents[2] / "docs/hosting.md").read_text(encoding="utf-8")
[RECIPE] = re.findall(r'(?s)python3 -c "(.*?)"\n', HOSTING)


def stored(path, table):
    """A table's record, as a server that started on this file would have it."""
    with closing(SqliteStore(Path(path))) as store:
        return asyncio.run(store.load(table.id)).history.record()


needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="these are not signals there")


@needs_signals
def test_a_server_under_nohup_outlives_its_terminal(tmp_path):
    with Server(tmp_path / "tables.sqlite", nohup=True) as server:
        table = server.table("Ann", "Bob")
        os.kill(server.process.pid, signal.SIGHUP)
        server.process.join(1)
        assert server.process.is_alive()
        assert table.move("Ann", "stake 10").status_code == 200


@pytest.mark.parametrize("stop", ["SIGTERM", "SIGHUP", "SIGINT"])
@needs_signals
def test_a_stopped_server_leaves_one_whole_file(tmp_path, stop):
    with Server(tmp_path / "tables.sqlite") as server:
        table = server.table("Ann", "Bob")
        table.play("Ann: stake 10")
        with table.socket():
            assert (server.stop(getattr(signal, stop)), server.log.read_text()) == (0, "")
        assert not list(tmp_path.glob("*-journal"))
        assert stored(shutil.copy(server.db, tmp_path / "copy"), table).endswith("Ann: stake 10\n")


def test_a_backup_can_be_made_again_and_restored(tmp_path):
    with Server(tmp_path / "tables.sqlite") as server:
        table = server.table("Ann", "Bob")
        for move in ("Ann: stake 10", "Bob: cover 4"):
            table.play(move)
            subprocess.run([sys.executable, "-c", RECIPE], cwd=tmp_path, check=True)
        table.play("Bob: cover 6")
        server.kill()
        shutil.copy(tmp_path / "backup.sqlite", server.db)
        assert stored(server.db, table).endswith("Bob: cover 4\n")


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


def test_a_stop_while_another_program_reads_leaves_every_move_in_the_file(tmp_path):
    with Server(tmp_path / "db") as server, closing(sqlite3.connect(server.db)) as reader:
        table = server.table("Ann", "Bob")
        reader.execute("SELECT * FROM tables").fetchall()
        table.play("Ann: stake 10")
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM tables").fetchall()
        server.stop()
        assert stored(shutil.copy(server.db, tmp_path / "copy"), table).endswith("Ann: stake 10\n")


@pytest.mark.skipif(sys.platform != "linux", reason="it limits a running process's file sizes")
@pytest.mark.parametrize("room", ["to undo a commit", "for the journal alone"])
def test_a_stop_with_the_disk_full_leaves_a_whole_file_or_fails(tmp_path, room):
    database.claim(path := tmp_path / "db").close()
    add_rows(path, 300)
    with Server(path) as server:
        table = server.table("Ann", "Bob")
        most = path.stat().st_size // (1 if room == "to undo a commit" else 2)
        psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_FSIZE, (most, most))
        made = next(n for n in range(500) if table.move("Ann", "buy 1").status_code == 503)
        status = server.stop()
        server.kill()
        if room == "to undo a commit":
            assert status == 0
            server.db = Path(shutil.copy(path, tmp_path / "copy"))
        else:
            assert status != 0
            assert "is not whole without db-journal" in server.log.read_text()
        assert stored(server.db, table).count("Ann: buy 1\n") == made


def add_rows(path, count):
    with closing(sqlite3.connect(path, isolation_level=None)) as writer, writer:
        begin_adding(writer, count)


def begin_adding(writer, count):
    writer.execute("BEGIN")
    if writer.execute("PRAGMA table_info(stamp)").fetchall():
        writer.execute(database.RESTAMP)
    writer.execute("UPDATE tables SET standing = standing + 1")
    row = "INSERT INTO tables VALUES (hex(randomblob(8)), '', hex(randomblob(300)), 0)"
    for _ in range(count):
        writer.execute(row)


def contents(path):
    with closing(sqlite3.connect(path)) as reader:
        assert reader.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return reader.execute("SELECT * FROM tables ORDER BY id").fetchall()


def back_up(path, how):
    copy = path.with_name("backup")
    with closing(sqlite3.connect(path)) as reader, closing(sqlite3.connect(copy)) as target:
        if how == "vacuum":
            reader.execute("VACUUM INTO ?", (str(copy),))
        else:
            reader.backup(target)
        if how == "backup, with no log":
            target.execute("PRAGMA journal_mode = DELETE")
    return copy


def as_after_a_crash(path):
    """The files as they are this moment, in another folder."""
    return shutil.copytree(path.parent, path.parent.with_name("crashed")) / path.name


@pytest.fixture
def path(tmp_path):
    (tmp_path / "live").mkdir()
    database.claim(made := tmp_path / "live/db").close()
    add_rows(made, 100)
    return made


def crash_in_mid_commit(path):
    with closing(database.connect(path)) as writer:
        writer.execute("PRAGMA cache_size = 1")  # So that the file is changed before the end.
        begin_adding(writer, 100)
        crashed = as_after_a_crash(path)
    assert crashed.read_bytes() != path.read_bytes()
    return crashed


def test_a_commit_that_a_crash_cut_short_is_undone(path):
    database.claim(crashed := crash_in_mid_commit(path)).close()
    assert contents(crashed) == contents(path)


@pytest.mark.parametrize("how", ["backup", "vacuum"])
@pytest.mark.parametrize(("commits_since", "rows"), [(0, 0), (1, 0), (3, 0), (3, 50)])
def test_a_crashs_journal_does_not_harm_a_restored_backup(path, how, commits_since, rows):
    backup = back_up(path, how)
    for _ in range(commits_since):
        add_rows(path, rows)
    shutil.copy(backup, crashed := crash_in_mid_commit(path))
    database.claim(crashed).close()
    assert contents(crashed) == contents(backup)


@pytest.mark.parametrize("restored", [False, True])
def test_a_database_that_crashed_with_a_write_ahead_log_opens_whole(path, restored):
    with closing(database.connect(path)) as released:
        released.execute("DROP TABLE stamp")
        released.execute("PRAGMA journal_mode = WAL")
        backup = back_up(path, "backup, with no log")
        add_rows(path, 50)
        released.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        add_rows(path, 5)
        crashed = as_after_a_crash(path)
    assert Path(f"{crashed}-wal").stat().st_size
    if restored:
        shutil.copy(backup, crashed)
    database.claim(crashed).close()
    assert not Path(f"{crashed}-wal").exists()
    assert contents(crashed) == contents(backup if restored else path)
