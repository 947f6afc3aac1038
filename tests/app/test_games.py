"""Deleting the app's games, and carrying them all to another device in one file."""

import asyncio
import json

import pytest

from hazard import Game
from hazard.records.files import LARGEST_FILE
from tests.app.test_backend import FORMAT_1, Rows, run

BEST = {"salon": {"score": 80, "hinted": False}}
RECORD = Game("english", {"Zoë": 300, "Bob": 300}).record()
GAME = {"id": "a" * 32, "visited": 5, "record": RECORD}


def released_rows():
    """Two games as the latest release saved them, and when each was visited."""
    rows = json.loads(FORMAT_1.read_text(encoding="utf-8"))
    return Rows(rows), {rows[0][0]: 1, rows[-1][0]: 2}


def backup(*games, **changes):
    return json.dumps({"hazard_games": 1, "games": games, "best": BEST} | changes).encode()


def restore(rows, data, listed=()):
    async def scene(backend, _):
        reply = await backend.restore(data, "all.json", json.dumps(list(listed)))
        return json.loads(json.loads(reply)["text"])

    return run(scene, rows)


def answer(rows, *request):
    return run(lambda _, ask: ask(*request), rows)


def test_a_deleted_game_leaves_no_row_and_comes_back_whole_even_after_a_double_tap():
    rows, (first, second) = released_rows()
    table = f"/api/tables/{first}"

    async def scene(_, ask):
        before = await ask("GET", f"{table}/record")
        await asyncio.gather(ask("DELETE", table), ask("DELETE", table))
        assert {key[0] for key in rows.rows} == {second}
        assert json.loads((await ask("GET", table))[1])["code"] == "no-table"
        await ask("POST", f"{table}/undelete")
        assert await ask("GET", f"{table}/record") == before

    run(scene, rows)


def test_all_games_reach_another_device_once():
    (old, visited), new = released_rows(), Rows()
    body = {"visited": visited | {"lost": 3}, "best": BEST}
    saved = json.loads(answer(old, "POST", "/api/backup", body)[1])
    reply = restore(new, saved["text"].encode())
    assert {each: keys["visited"] for each, keys in reply["added"].items()} == visited
    assert (saved["games"], reply["best"]) == (2, BEST)
    for table, keys in reply["added"].items():
        request = "GET", f"/api/tables/{table}/record"
        assert answer(new, *request) == answer(old, *request)
        assert answer(new, "GET", f"/api/tables/{table}", None, keys["seats"]["B"])[0]

    before = dict(new.rows)
    assert restore(new, saved["text"].encode(), visited)["already"] == 2
    assert new.rows == before


def test_a_game_that_went_on_elsewhere_is_added_beside_ours_but_an_earlier_copy_is_not():
    ahead = backup(GAME | {"record": RECORD + "Zoë: stake 10\n"})
    listed = [*restore(rows := Rows(), backup(GAME))["added"]]
    ours = dict(rows.rows)
    listed += restore(rows, ahead, listed)["added"]
    assert len(set(listed)) == 2
    assert ours.items() <= rows.rows.items()
    assert restore(rows, ahead, listed)["added"] == {}

    listed = restore(rows := Rows(), ahead)["added"]
    assert restore(rows, backup(GAME), listed)["added"] == {}


def test_a_game_whose_seats_the_browser_has_lost_is_restored():
    restore(rows := Rows(), backup(GAME))
    assert len(restore(rows, backup(GAME))["added"]) == 1


def test_a_file_that_windows_saved_again_is_read():
    assert restore(Rows(), backup(GAME).decode().encode("utf-16"))["added"]


OTHER = GAME | {"id": "b" * 32}
REFUSED = {
    "cut short or altered": backup(GAME)[:-9],
    "not a file that": RECORD.encode(),
    "this is not a file": b"[" * 100_000,
    "not text": b"\x89PNG\0\0\0",
    "newer Hazard": backup(GAME, hazard_games=2),
    "games or scores are missing": backup(GAME, best=None),
    "same id": backup(GAME, GAME),
    "game 2 lacks": backup(GAME, OTHER | {"id": "secret"}),
    "proper id, date": backup(GAME, OTHER | {"visited": 10**20}),
    "date or record": backup(GAME, OTHER | {"record": RECORD[:-2]}),
    "game 2, line": backup(GAME, OTHER | {"record": RECORD + "Bob: stake 999\n"}),
    "score for": backup(GAME, best={"salon": {"score": 101, "hinted": False}}),
    "64 MB at most": None,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_whole(cause):
    reply = restore(rows := Rows(), REFUSED[cause] or bytes(LARGEST_FILE + 1))
    assert reply["message"].startswith("all.json")
    assert (cause in reply["message"], rows.rows) == (True, {})
