import random
import sys

import pytest

from hazard.core.errors import StrategyError
from hazard.match.loading import ask, load_strategy, peek


@pytest.fixture
def written(tmp_path):
    def load(source):
        (tmp_path / "my.py").write_text(source, encoding="utf-8")
        return load_strategy(f"{tmp_path}/my.py:f")

    return load


@pytest.mark.parametrize(
    ("name", "results", "stakes"),
    [
        ("flat", "LWL", [10, 10, 10]),
        ("Martingale", "LLLWL", [10, 20, 40, 80, 10]),
        ("martingale", "LLLLLLL", [10, 20, 40, 80, 160, 320, 370]),
        ("paroli", "WWWWLW", [10, 20, 40, 10, 20, 10]),
        ("d'Alembert", "LLWWWL", [10, 20, 30, 20, 10, 10]),
        ("fibonacci", "LLLLWWW", [10, 10, 20, 30, 50, 20, 10]),
        ("Labouchère", "LWLWWL", [50, 60, 60, 80, 70, 50]),
        ("oscar", "LLLWLWWW", [10, 10, 10, 10, 20, 20, 30, 10]),
        ("fraction", "LLWW", [10, 9, 9, 9]),
        ("bold", "WWL", [1000, 2000, 4000]),
    ],
)
def test_the_built_in_stakes(name, results, stakes):
    purse, gain, memory = 1000, 0, 0
    for result, expected in zip(results, stakes, strict=True):
        stake, memory = ask(load_strategy(name), purse, 10, gain, memory)
        assert stake == expected
        gain = stake if result == "W" else -stake
        purse += gain


def labouchere_by_the_book(unit):
    while True:
        line = [unit, 2 * unit, 3 * unit, 4 * unit]
        while 0 < len(line) <= 64:
            gain = yield sum(line[:1] + line[1:][-1:])
            if gain < 0:
                line.append(-gain)
            else:
                del line[-1], line[:1]


def oscar_by_the_book(unit):
    while True:
        gains, stake = [], unit
        while sum(gains) < unit:
            gains.append((yield stake))
            if gains[-1] >= 0:
                stake += unit
                while sum(gains) + stake - unit >= unit and stake > unit:
                    stake -= unit


@pytest.mark.parametrize("wins", [0.1, 0.4, 0.5])
@pytest.mark.parametrize("shares", [[1], [0, 0.3, 1, 3]], ids=["in full", "in part or raised"])
@pytest.mark.parametrize(
    ("name", "book"), [("labouchere", labouchere_by_the_book), ("oscar", oscar_by_the_book)]
)
def test_systems_follow_their_plain_descriptions(name, book, shares, wins):
    luck, by_the_book = random.Random(1), book(7)
    expected, gain, memory = next(by_the_book), 0, 0
    for _ in range(1000):
        stake, memory = ask(load_strategy(name), 10**9, 7, gain, memory)
        assert stake == expected > 0
        gain = int(min(stake, 10**6) * luck.choice(shares)) * (1 if luck.random() < wins else -1)
        expected = by_the_book.send(gain)


def test_oscars_stake_stops_rising_at_its_limit():
    oscar, gain, memory = load_strategy("oscar"), -(10**9), 1
    for _ in range(5000):
        (stake, memory), gain = oscar(10**12, 1, gain, memory), 1
    assert stake == 4095


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("def f(*_):\n raise ValueError('no')", "my.py, line 2: ValueError: no"),
        ("def g():\n 1 / 0\ndef f(*_):\n g()", "line 2: ZeroDivisionError"),
        ("def f(*_):\n raise SystemExit", "line 2: SystemExit"),
        ("def f(*_): return 1.5, 0", "a whole stake"),
        ("def f(*_): return -1, 0", "0 or more"),
        ("def f(*_): return 5", "and its memory, not 5"),
        ("def f(*_): yield 1 / 0", "must return"),
        ("def f(purse): pass", "takes 1 positional argument"),
        ("\n\ndef f(", "line 3: SyntaxError"),
        ("\nimport nonesuch", "line 2: ModuleNotFoundError"),
        ("f = 3", "it defines none"),
    ],
)
def test_faults_are_the_users_own(written, source, told):
    with pytest.raises(StrategyError, match=told):
        ask(written(source), 100, 10, 0, 0)


@pytest.mark.parametrize(("name", "told"), [("martingal", "martingale"), ("my.py", "my.py:name")])
def test_a_wrong_name_gets_a_hint(name, told):
    with pytest.raises(StrategyError, match=told):
        load_strategy(name)


def test_an_edited_neighbour_is_read_afresh(written, tmp_path):
    path = sys.path[:]
    for stake in (1, 2):
        (tmp_path / "neighbour.py").write_text(f"STAKE = {stake}")
        strategy = written("\ufeffimport neighbour\ndef f(*_): return neighbour.STAKE, 0")
        assert ask(strategy, 100, 10, 0, 0) == (stake, 0)
    assert sys.path == path


def test_a_peek_leaves_the_memory_alone():
    memory = [3, 4]
    assert peek(lambda purse, unit, gain, line: (line.pop(), line), 100, 10, 0, memory) == 4
    assert memory == [3, 4]
