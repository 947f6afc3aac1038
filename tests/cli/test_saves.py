"""A save ends at a whole move, whatever becomes of the disk."""

import json
from contextlib import contextmanager
from pathlib import Path

import pytest

from hazard import Game
from hazard.cli.terminal import saves, scores
from hazard.live.flow import Change, Flow
from hazard.play.history import History
from hazard.text.record import Note, parse_entry, split_torn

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
    steps = tuple(filter(None, map(history.enter, entries)))
    return Change(Flow(), steps, tuple(each for each in entries if isinstance(each, Note)))


@pytest.mark.parametrize("lines", ["Zoë: stake 250\n", BOT])
def test_a_full_disk_takes_all_of_a_change_or_none_and_the_save_catches_up(start, lines):
    for room in range(len(lines.encode())):
        GAME.write_bytes(start)
        history, save = History.read(start, "game"), saves.Save(GAME, len(start))
        with disk_full_at(len(start) + room):
            first = save.keep(history, enter(history, lines))
            second = save.keep(history, enter(history, "Bob: buy 5"))
        assert ("cannot be saved" in first, second) == (True, None)
        assert GAME.read_bytes() == start
        assert not list(Path().rglob("*.part"))
        assert save.keep(history, enter(history, "Bob: buy 6")) == "The game is being saved again."
        assert GAME.read_bytes() == start + f"{lines}Bob: buy 5\nBob: buy 6\n".encode()


def test_a_full_disk_spoils_neither_the_scores_nor_the_way_to_the_latest_game(start):
    scores.keep_score("first", scores.Best(True, 5))
    with disk_full_at(5):
        scores.keep_score("second", scores.Best(True, 7))
        saves._remember(Path("other.hazard"))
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
