"""What users stored with a release opens whole, and plays on.

The files in 799acb6/ were written by that commit, and stand for what is on users' disks. Never
regenerate or edit them; give a later release a folder of its own.

friday.hazard  saved by `hazard play`, and quit in mid-round
friday.json    its `replay --json`, and the dice that its seed had yet to give
tables.sql     the database of a server that was killed, with its clock set to 2023
tables.json    each table's tokens, and what that server answered when it was started again
shaken.hazard  the downloaded record of one of those tables

76dc752/ has a quick game and a challenge that were quit in mid-round, and each as it was finished.
It also has the service worker that its app left on phones.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from hazard import Game, moves
from tests.released.running import hazard
from tests.web.helpers import assert_replays, hello, until
from tests.web.serving import Server, Table

STORED = Path(__file__).with_name("799acb6")
FRIDAY = json.loads((STORED / "friday.json").read_text(encoding="utf-8"))
# The changelog says what to read in place of these keys.
WITHDRAWN = ("deadline", "betting_until", "fair", "ways")
TABLES = json.loads(
    (STORED / "tables.json").read_text(encoding="utf-8"),
    object_hook=lambda stored: {key: stored[key] for key in stored if key not in WITHDRAWN},
)


def like(value, released):
    """A value without any keys that have been added since the release."""
    if isinstance(value, dict) and isinstance(released, dict):
        # A player or a seat is data, so one too many is kept, and fails the comparison.
        kept = (key for key in value if key in released or not key.islower())
        return {key: like(value[key], released.get(key)) for key in kept}
    if isinstance(value, list) and isinstance(released, list) and len(value) == len(released):
        return list(map(like, value, released))
    return value


def assert_like(value, released):
    assert like(value, released) == released


def test_a_saved_game_replays_to_the_same_result():
    replayed = json.loads(hazard("replay", STORED / "friday.hazard", "--json"))
    assert_like(replayed, FRIDAY["replay"])
    record = (STORED / "friday.hazard").read_text(encoding="utf-8")
    assert Game.from_record(record).record() == record


def test_a_saved_game_resumes_with_its_seed_bots_and_ending(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    saved = Path(shutil.copy(STORED / "friday.hazard", tmp_path))
    before = Game.load(saved)
    hazard("play", saved, "--resume", typed="\n" * 500)
    after = Game.load(saved)
    assert after.record().startswith(before.record())
    assert len(after.rounds) == FRIDAY["ends_after"]
    made = after.moves[len(before.moves) :]
    assert {move.player for move in made} == set(before.purses)
    # A void throw uses up its dice too.
    attempts = (each for each in made if isinstance(each, moves.Throw | moves.CallDice))
    for move, faces in zip(attempts, FRIDAY["dice_to_come"].split(), strict=False):
        assert isinstance(move, moves.CallDice) or move.faces == tuple(map(int, faces))


@pytest.mark.parametrize(
    ("name", "typed", "verdict"),
    [
        ("quick", "\n" * 600, "Sharpe is the winner (+£40 13s)"),
        ("challenge", "stake 2\nmain 7\nthrow\n" * 100, "a score of 71 out of 100"),
    ],
    ids=["quick", "challenge"],
)
def test_a_quick_game_and_a_challenge_finish_as_they_did(
    name, typed, verdict, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    stored = STORED.with_name("76dc752")
    saved = shutil.copy(stored / f"{name}.hazard", tmp_path)
    assert verdict in " ".join(hazard("play", saved, "--resume", typed=typed).split())
    now, then = Game.load(saved), Game.load(stored / f"{name}-finished.hazard")
    assert now.finished
    assert then.finished
    assert (now.rounds, now.winners) == (then.rounds, then.winners)


def test_a_record_of_shaken_dice_still_verifies():
    verified = json.loads(hazard("verify", STORED / "shaken.hazard", "--json"))
    assert_like(verified, TABLES["shaken"]["verified"])


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    path = tmp_path_factory.mktemp("stored") / "db"
    with closing(sqlite3.connect(path)) as database:
        database.executescript((STORED / "tables.sql").read_text(encoding="utf-8"))
    with Server(path) as server:
        yield server


def opened(server, name, answers=()):
    """A table, checked against the release. Each is for one test only, which may play on."""
    stored = TABLES[name]
    table = Table(server, stored["id"], stored["tokens"]["host"])
    table.tokens |= stored["tokens"]
    # Before any token is used, since that wakes the bots and the timer.
    assert_like(table.state(), stored["state"])
    assert table.record().splitlines() == [*stored["record"], *answers]
    for number, proof in enumerate(stored["proofs"], start=1):
        assert_like(table.request("GET", f"/proofs/{number}").json(), proof)
    assert_answers(table, stored["remembered"])
    return table


def assert_answers(table, exchanges):
    for each in exchanges:
        if after := each.get("after"):  # The table has a move of its own to make first.
            until(lambda after=after: table.state()["seq"] >= after)
        reply = table.move(each["who"], each["move"], id=each["id"])
        assert reply.status_code == each["status"], reply.text
        assert_like(reply.json(), each["reply"])


def assert_goes_on(table, name):
    assert_answers(table, TABLES[name]["next"])
    assert_like(table.state(), TABLES[name]["then"])
    assert_replays(table)


def test_box_dice_in_mid_round_with_a_bot_and_a_timer(server):
    table = opened(server, "box")
    # The years with nobody there do not count against Ann. Once her time is up, the round goes on.
    state = table.state("Bob")
    assert state["countdown"] > state["now"] + state["turn_timer"] / 2
    table.request("PATCH", "", "host", json={"turn_timer": 1}).raise_for_status()
    until(lambda: len(table.state("Bob")["rounds"]) > len(TABLES["box"]["state"]["rounds"]))
    table.request("POST", "/end", "host").raise_for_status()
    assert_replays(table)


def test_real_dice_with_an_undo_a_leaver_and_someone_in(server):
    """Zoë's token is used first, so that the pot waits for her answer."""
    assert_goes_on(opened(server, "tavern", answers=["@in Cat", "@out Ann"]), "tavern")


@pytest.mark.parametrize("name", ["shaken", "called"])
def test_shaken_dice_in_the_air_land_as_they_would_have(server, name):
    table = opened(server, name)
    with table.socket() as socket:
        hello(socket, table.tokens["Ann"])
        socket.send(json.dumps(TABLES[name]["reveal"]))
        assert_goes_on(table, name)


def test_a_finished_game_and_its_rematch(server):
    finished, rematch = opened(server, "finished"), opened(server, "rematch")
    assert finished.request("POST", "/rematch", "Bob").json()["id"] == rematch.id
    assert_goes_on(finished, "finished")
    assert_goes_on(rematch, "rematch")
