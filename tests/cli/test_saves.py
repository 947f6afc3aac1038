"""A save ends at a whole move, whatever becomes of the disk."""

import json
import os
from contextlib import contextmanager
from pathlib import Path

import pytest

from hazard import Game, RecordWarning
from hazard.cli.terminal import data_folder, saves, scores
from hazard.match.actions import PlannedChange
from hazard.records.record import parse_entry, split_torn

GAME = Path("game.hazard")
BOT = "@bot shrewd Sharpe\nSharpe: sit 1000\n"


@pytest.fixture
def start(hazard):
    """The bytes of a save at which nobody has moved yet."""
    hazard("play", GAME, "--player", "Zoë", "--player", "Bob", "--purse", 1000, "--real-dice")
    return GAME.read_bytes()


@contextmanager
def disk_full_at(size):
    resource = pytest.importorskip("resource")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def enter(history, lines):
    entries = [parse_entry(line) for line in lines.splitlines()]
    return PlannedChange(done=tuple(history.enter(each) or each for each in entries))


@pytest.mark.parametrize("lines", ["Zoë: stake 250\n", BOT])
def test_a_full_disk_takes_all_of_a_change_or_none_and_the_save_catches_up(start, lines):
    for room in range(len(lines.encode())):
        GAME.write_bytes(start)
        history, save = saves.reopen(GAME)
        with disk_full_at(len(start) + room):
            first = save.keep(history, enter(history, lines))
            second = save.keep(history, enter(history, "Bob: buy 5"))
        assert ("cannot be saved" in first, second) == (True, None)
        assert GAME.read_bytes() == start
        assert not list(Path().rglob("*.part"))
        assert save.keep(history, enter(history, "Bob: buy 6")) == "The game is being saved again."
        assert GAME.read_bytes() == start + f"{lines}Bob: buy 5\nBob: buy 6\n".encode()
        save.close()


def test_each_move_is_synced_before_keep_returns(start, monkeypatch):
    history, save = saves.reopen(GAME)
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(GAME.read_bytes()))
    save.keep(history, enter(history, "Bob: buy 5"))
    assert synced == [start + b"Bob: buy 5\n"]


def test_a_second_terminal_is_refused_until_the_first_lets_go(hazard, start):
    _, save = saves.reopen(GAME)
    Path("link.hazard").symlink_to(GAME)
    for name in (GAME, "link.hazard"):
        second = hazard("play", name, "--resume", typed=["stake 90"])
        assert (second.status, "in another terminal" in second.err) == (1, True)
    assert GAME.read_bytes() == start
    save.close()
    assert hazard("play", GAME, "--resume", typed=["stake 90"]).status == 0


def test_an_edit_of_the_same_length_is_never_merged_with_the_game(start):
    history, save = saves.reopen(GAME)
    save.keep(history, enter(history, "Zoë: stake 10"))
    edited = GAME.read_bytes().replace(b"stake 10\n", b"stake 90\n")
    GAME.write_bytes(edited)
    os.utime(GAME, (0, 0))  # Two writes can fall within one tick of the disk's clock.
    assert "has changed" in save.keep(history, enter(history, "Bob: cover 10"))
    assert (GAME.read_bytes(), save.path.read_text("utf-8")) == (edited, history.record())


def test_a_full_disk_spoils_neither_the_scores_nor_the_way_to_the_latest_game(start):
    scores.keep_score("first", scores.Best(True, 5))
    with disk_full_at(5):
        scores.keep_score("second", scores.Best(True, 7))
        data_folder.remember_latest(Path("other.hazard"))
    assert scores.best_scores() == {"first": (True, 5)}
    assert saves.reopen(None)[1].path == GAME.resolve()
    assert not list(Path().rglob("*.part"))


def test_resuming_clears_only_this_games_drafts(hazard, start):
    others = {"game.hazard.my.part", "other.hazard.77.part"}
    for name in {*others, "game.hazard.77.part"}:
        Path(name).touch()
    hazard("play", "--resume")
    assert {each.name for each in Path().glob("*.part")} == others


@pytest.mark.parametrize("zeros", [b"", bytes(50)])
@pytest.mark.parametrize(
    "lines", ["Zoë: stake 250\n", "Bob: cover 20\n", "Bob: offer 1 to 20 on next 7 11\n", BOT]
)
def test_no_cut_is_read_as_a_move(start, lines, zeros):
    for cut in range(len(lines.encode())):
        torn = lines.encode()[:cut] + zeros
        assert split_torn(start + torn) == (start, torn)


@pytest.mark.parametrize(
    "torn", ["Zoë: stake 25".encode(), b"Zo\xc3", b"Bob: bu\0\0", BOT[:-2].encode()]
)
def test_a_torn_line_is_left_out_with_a_notice_and_the_game_goes_on(hazard, start, torn):
    notice = f"game.hazard, line {len(start.splitlines()) + 1}: the record seems to have been cut"
    for command in ("replay", "review"):
        GAME.write_bytes(start)
        whole = hazard(command, GAME, "--json")
        GAME.write_bytes(start + torn)
        found = hazard(command, GAME, "--json")
        assert (found.status, found.out, notice in found.err) == (0, whole.out, True)
        assert hazard(command, "-", "--json", typed=start + torn).out == whole.out
        assert GAME.read_bytes() == start + torn
    for read in (Game.load, lambda path: Game.from_record(path.read_bytes(), source=path.name)):
        with pytest.warns(RecordWarning, match=notice):
            assert read(GAME).record().encode() == start
    assert notice in hazard("play", "--resume", typed=["stake 250"]).err
    assert GAME.read_bytes() == start + "Zoë: stake 250\n".encode()


@pytest.mark.parametrize(
    ("above", "last"),
    [
        (lambda _: "hazard 1\nrules english\n\nZoë: sit 1000\nBob: sit 1000\n", "Zoë: stake 25"),
        (lambda ours: ours + "# Friday\n", "Zoë: stake 25"),
        (lambda ours: ours.replace("\n", "\r\n"), "Zoë: stake 25"),
        (str, "Zoë: stake £1 5s"),
        (str, "Zoë: stake 25 # at last"),
        (str, "Zoë: stake 25\n# at last"),
        (str, "Zoë: stake 5\nBob: cover 5\nZoë: main 7\nZoë: throw 3 4"),
    ],
)
def test_a_last_line_that_cannot_be_torn_needs_no_newline(hazard, start, above, last):
    text = above(start.decode()) + last
    GAME.write_bytes(text.encode())
    found = hazard("replay", GAME, "--json")
    assert (json.loads(found.out)["purses"], found.err) == (Game.from_record(text).purses, "")
    assert hazard("play", GAME, "--resume").err == ""
    assert GAME.read_bytes() == text.encode()


@pytest.mark.parametrize("zeros", [b"", bytes(50)])
def test_verify_passes_over_a_torn_throw_and_its_proof(hazard, zeros):
    whole = (Path(__file__).parents[1] / "released/799acb6/shaken.hazard").read_bytes()
    throw = whole.rindex(b": throw ")
    attempt = whole[:throw].rsplit(b"@shake ")[-1].split()[0]
    proof = whole.index(b"@shake %s " % attempt)
    before = hazard("verify", "-", "--json", typed=whole[:proof])
    for cut in (proof + 20, throw + 4, throw + 9):
        found = hazard("verify", "-", "--json", typed=whole[:cut] + zeros)
        assert (found.status, found.out, "cut short" in found.err) == (0, before.out, True)
