"""The database: when it fails, when it is not ours, and the format that users have stored."""

import asyncio
import sqlite3
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import psutil
import pytest

from hazard.records.history import History
from hazard.rooms.errors import StorageError
from hazard.rooms.store import StoredTable, Update
from hazard.rooms.tokens import key_of
from hazard.web.database import FORMAT
from hazard.web.sqlite_store import SqliteStore
from tests.web.helpers import BETS, assert_replays, database, hear, lasting, refused
from tests.web.serving import Server, Table, restart


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("storage") / "db") as server:
        yield server


@contextmanager
def full_disk(server):
    if sys.platform != "linux":
        pytest.skip("only Linux can limit the file sizes of a running process")
    process = psutil.Process(server.process.pid)
    soft, hard = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (4096, hard))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, (soft, hard))


@contextmanager
def locked(server):
    with database(server.db) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def being_read(server):
    with database(server.db) as other:
        other.execute("BEGIN")
        other.execute("SELECT * FROM tables").fetchall()
        yield


@pytest.mark.parametrize("trouble", [full_disk, locked, being_read])
def test_a_move_that_cannot_be_saved_changes_nothing_and_is_not_remembered(server, table, trouble):
    before, complaints = lasting(table), server.log.read_text().count("Moves are refused")
    with table.socket(after=before["seq"]) as socket:
        with trouble(server):
            assert refused(table.move("Ann", "stake 5", id="again")) == (503, "storage")
            assert refused(table.sit("Cat")) == (503, "storage")
            assert lasting(table) == before
        assert table.move("Ann", "stake 10", id="again").status_code == 200
        assert hear(socket)["moves"] == ["Ann: stake 10"]
    assert table.sit("Cat").status_code == 201
    assert server.log.read_text().count("Moves are refused") == complaints + 1


def test_a_full_disk_refuses_everything_and_leaves_no_trace(server, table):
    table.play(*BETS)
    before = lasting(table)
    with full_disk(server):
        assert refused(server.client.post("/api/tables")) == (503, "storage")
        assert refused(table.move("Bob", "throw")) == (503, "storage")  # A 409 must be saved too.
        assert refused(table.move("Ann", "throw")) == (503, "storage")
        assert refused(table.request("POST", "/end", "host")) == (503, "storage")
    restart(server)
    assert lasting(table) == before


def test_a_damaged_table_harms_no_other(server, table):
    id_only = server.client.post("/api/tables").json()
    with database(server.db) as other:
        other.execute("UPDATE tables SET header = 'rubbish' WHERE id = ?", (id_only["id"],))
    assert refused(Table(server, **id_only).request("GET")) == (500, "table-fault")
    table.play(*BETS)


def test_changes_that_share_a_commit_go_each_to_its_own_table_but_for_a_faulty_one(tmp_path):
    names, history = [f"P{n}" for n in range(250)], History.read("", "a test")

    def update(name, seq):
        lines, outcomes = f"{name}{seq}: sit 10\n", {f"{name}{seq}": {"seq": seq, "moves": [name]}}
        return Update(table_id=name, seq=seq, state=f"{name}{seq}", lines=lines, outcomes=outcomes)

    async def scene(store):
        await asyncio.gather(*(store.create(StoredTable(n, "", history, "", {})) for n in names))
        await asyncio.gather(*(store.update(update(name, 1)) for name in names))
        again = (store.update(update(name, seq)) for name, seq in (("P0", 1), ("P1", 2)))
        fault, no_fault = await asyncio.gather(*again, return_exceptions=True)
        assert (type(fault), no_fault) == (sqlite3.IntegrityError, None)
        for name in names:
            table, saved = await store.load(name), [f"{name}1", *["P12"] * (name == "P1")]
            assert list(table.history.table.ledger.purses) == table.receipts == saved
            assert table.state == saved[-1]

    with closing(SqliteStore(tmp_path / "db")) as store:
        asyncio.run(scene(store))


def test_a_new_database_has_its_format_and_a_rollback_journal(tmp_path):
    with closing(SqliteStore(tmp_path / "db")), database(tmp_path / "db") as made:
        assert made.execute("PRAGMA user_version").fetchone() == (FORMAT,)
        assert made.execute("PRAGMA journal_mode").fetchone() == ("delete",)


@pytest.mark.parametrize("code", ["newer-database", "not-our-database", "bad-database"])
def test_a_newer_or_foreign_file_is_refused_untouched(tmp_path, code):
    path = tmp_path / "db"
    if code == "bad-database":
        path.write_text("a shopping list\n" * 100)
    elif code == "not-our-database":
        with database(path) as other:
            other.execute("CREATE TABLE recipes (name)")
    else:
        SqliteStore(path).close()
        with database(path) as newer:
            newer.execute(f"PRAGMA user_version = {FORMAT + 1}")
    before = path.read_bytes()
    with pytest.raises(StorageError) as refusal:
        SqliteStore(path)
    assert (refusal.value.code, path.read_bytes()) == (code, before)


def test_a_database_of_format_1_opens_whole(tmp_path):
    """Never regenerate the dump: it stands for what users have on their disks."""
    with database(tmp_path / "db") as old:
        old.executescript(Path(__file__).with_name("format-1.sql").read_text(encoding="utf-8"))
    with Server(tmp_path / "db") as server:
        table = Table(server, "1" * 32, "host-token")
        table.tokens |= {name: f"{name}-token" for name in ("Ann", "Bob", "Cat")}
        state = table.state("Ann")
        assert state["purses"] == {"Ann": 1000, "Bob": 977}
        assert (state["seq"], state["main"], state["chance"], state["on_table"]) == (15, 7, 5, 23)
        assert (len(state["rounds"]), len(state["offers"]), state["turn_timer"]) == (1, 1, 60)
        assert state["about"]["rules"]["house_rules"] == {"box_fee": 0}
        assert table.move("Ann", "stake 10", id="kept").json()["seq"] == 5
        assert refused(table.move("Bob", "throw 1 1", id="refused"))[0] == 409
        assert refused(table.move("Cat", "pass")) == (401, "bad-token")
        assert refused(table.move("Ann", "raise 2", seen=3)) == (409, "stale")
        table.play("host: throw 2 3")
        assert table.state()["purses"] == {"Ann": 1020, "Bob": 980}
        assert_replays(table)

        flying = Table(server, "2" * 32, "host-token")
        flying.tokens["Ann"] = "Ann-token"
        assert flying.move("Ann", "throw coaxed", id="flying").status_code == 200
        assert [seat["bot"] for seat in flying.state()["seats"]] == [None, None, "cautious"]
    with database(server.db) as stored:
        assert (key_of("Ann-token"),) in stored.execute("SELECT key FROM seats").fetchall()
