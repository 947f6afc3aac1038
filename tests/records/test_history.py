import pytest

from hazard import Rules, moves
from hazard.records import history as history_module
from hazard.records.history import History
from hazard.records.notation import parse_line
from hazard.records.record import Note

OPENING = [moves.Sit("Ann", 100), moves.Sit("Bob", 100)]


def buying(count):
    return History(Rules.named("english"), [*OPENING, *[moves.Buy("Ann", 1)] * count])


def test_undoing_to_the_start_passes_through_every_table():
    history = buying(0)
    tables = [history.table_before(2), history.table_before(1), history.table]
    for amount in range(1, 140):
        history.enter(Note("remark", "notes are not moves"))
        history.enter(moves.Buy("Bob", 1000))
        history.take_back()
        tables.append(history.enter(moves.Buy("Ann", amount)).table)
    assert [history.table_before(back) for back in range(len(tables))] == tables[::-1]
    assert not tables[0].ledger.purses
    for table in tables[-2::-1]:
        history.take_back()
        assert history.table == table


@pytest.mark.parametrize("length", [200, 5000])
def test_a_long_run_of_undos_does_not_replay_the_game(monkeypatch, length):
    history, applied, apply = buying(length), [], history_module.apply
    monkeypatch.setattr(history_module, "apply", lambda *args: applied.append(1) or apply(*args))
    for _ in range(100):
        history.table_before(1)
        history.take_back()
    assert history.table.ledger.purses["Ann"] == length
    assert len(applied) < 400


def test_an_attempt_is_found_with_its_own_notes():
    history = buying(0)
    bets = map(parse_line, ("Ann: stake 10", "Bob: cover", "Ann: main 7"))
    void, throw = parse_line("Ann: no-throw floor"), parse_line("Ann: throw 3 2")
    notes = [Note("remark", "one"), Note("remark", "two")]
    for entry in (*bets, void, *notes, throw):
        history.enter(entry)
    assert [history.attempt(n) for n in range(4)] == [None, (void, []), (throw, notes), None]
    history.take_back()
    assert (history.attempts, history.attempt(2)) == (1, None)


def test_going_back_through_a_long_game_reads_each_move_once(monkeypatch):
    lines = ["Ann: sit 9", "Bob: sit 9", *["Ann: buy 1"] * 500]
    history, read = History.read("\n".join(lines), "record"), []
    moves = (read.append(move) or move for move in list(history.latest_moves()))
    monkeypatch.setattr(history, "latest_moves", lambda: moves)
    purses = [step.table.ledger.purses["Ann"] for step in history.steps_back()]
    assert purses == [*range(509, 8, -1), 9]
    assert len(read) == len(lines)


@pytest.mark.parametrize("back", [0, 1, 31, 32, 33, 64, 70, 100, 101])
def test_the_table_before_so_many_moves(back):
    history = History.read("\n".join(["Ann: sit 1", *["Ann: buy 1"] * 100]), "record")
    assert history.table_before(back).ledger.purses.get("Ann", 0) == 101 - back
