import subprocess
import sys
from functools import partial

import numba
import pytest

from hazard import HazardError
from hazard.analysis.simulator import compiling
from hazard.analysis.simulator.chunks import play
from hazard.analysis.simulator.simulation import simulate
from hazard.match.loading import load_strategy
from hazard.match.strategies import flat
from tests.analysis.simulator.helpers import plan_of, trials_of
from tests.analysis.simulator.strategies import awkward


@pytest.mark.parametrize("unit", range(1, 12))
def test_overflow_gives_pythons_answer(unit):
    plan = plan_of(awkward, stake=unit, rounds=8, trials=3)
    assert trials_of(plan) == trials_of(plan, "python")
    assert play(plan, range(3))[1] == {"went beyond 64 bits": 3}


def test_floats_within_range_stay_compiled_and_round_as_in_python():
    plan = plan_of(awkward, stake=20, rounds=20)
    assert trials_of(plan) == trials_of(plan, "python")
    assert not play(plan, range(20))[1]


@pytest.mark.parametrize("method", ["compiled", "python", "engine"])
def test_a_stake_of_nothing_walks_away(method):
    assert {trial[2:4] for trial in trials_of(plan_of(awkward, stake=21), method)} == {(15, 3)}


@pytest.mark.parametrize(
    ("unit", "told"),
    [
        (30, r"line \d+: ZeroDivisionError"),
        (31, r"line \d+: IndexError"),
        (32, r"line \d+: ValueError: no nerve"),
        (33, "0 or more"),
    ],
)
def test_a_compiled_strategys_error_is_its_own(unit, told):
    with pytest.raises(HazardError, match=f"your strategy awkward.*{told}"):
        trials_of(plan_of(awkward, stake=unit))


@pytest.mark.parametrize(
    ("source", "why"),
    [
        ("D = {0: 1}\ndef f(p, u, g, m): return D[0], 0", "D is a dict"),
        ("def f(p, u, g, m): return sum((u, u)), 0", "it uses sum"),
        ("def f(p, u, g, m): return (lambda: u * u)(), 0", "function or a comprehension"),
        ("def f(p, u, g, m): return 10**19 % p + 1, 0", "too large"),
        ("N = 10**19\ndef f(p, u, g, m): return N % p + 1, 0", "N is too large"),
        ("def f(p, u, g, m): return (u, 0) if m else f(p, u, g, 1)", "calls itself"),
        ("def f(p, u, g, m): return u, m + 0.5", "whole number"),
        (
            "def make(n):\n def f(p, u, g, m):\n  nonlocal n\n  n += 1\n  return u, 0\n return f\n"
            "f = make(0)",
            "it changes n",
        ),
        ("def f(p, u, g, m): return u.bit_length(), 0", "Numba cannot compile it"),
        ("def f(p, u, g, m):\n try: return p**70, 0\n except Exception: return 1, 0", "handles"),
        ("def f(p, u, g, m):\n del p\n return u, 0", "it deletes p"),
        ("def f(p, u, g, m): return u + ~(g < 0) % 2, 0", "it uses ~"),
        ("def f(p, u, g, m):\n for n in range(u): pass\n return n, 0", "may read n before"),
        ("from math import gamma\ndef f(p, u, g, m): return int(gamma(u)), 0", "math.gamma"),
        ("import math\ndef f(p, u, g, m): return int(math.hypot(u, u)), 0", "math.hypot"),
    ],
)
def test_an_uncompiled_strategy_runs_and_says_why(tmp_path, source, why):
    (tmp_path / "my.py").write_text(source)
    found = simulate(purse=50, stake=2, rounds=5, trials=3, strategy=f"{tmp_path}/my.py:f", seed=1)
    assert found.method == "python"
    assert why in found.note


def test_any_callable_will_do():
    assert simulate(purse=9, stake=2, rounds=1, trials=3, strategy=partial(flat)).rounds_played == 3


SOURCE = """
STEP = 2
def helper(unit, more=0): return unit + 1 + more
def scaled(by):
    def f(purse, unit, gain, memory): return helper(unit) * STEP * by, 0
    return f
f = scaled(1)
"""
EDITS = [
    ("STEP = 2", "STEP = 3"),
    ("STEP = 2", "STEP = 2.0"),
    ("unit + 1", "unit + 2"),
    ("unit + 1", "unit - 1"),
    ("more=0", "more=1"),
    ("scaled(1)", "scaled(2)"),
    ("* STEP", "+ STEP"),
]
# Prints the chips staked in one round, and how many kernels came from the disk.
ONE_ROUND = """
import sys
from hazard.analysis.simulator.compiling import kernel_for
from tests.analysis.simulator.helpers import plan_of, trials_of
plan = plan_of(sys.argv[1], rounds=1, trials=1)
print(trials_of(plan)[0].staked, len(kernel_for(plan.strategy).stats.cache_hits))
"""


@pytest.fixture
def afresh(monkeypatch):
    """Forget the kernels in memory, play a round of flat stakes, and say if the disk had one."""

    def play(folder):
        monkeypatch.setattr(compiling, "_kernels", {})
        monkeypatch.setattr(numba.config, "CACHE_DIR", str(folder))
        assert trials_of(plan_of(rounds=1, trials=1))[0].staked == 10
        return bool(compiling.kernel_for(flat).stats.cache_hits)

    return play


def test_every_edit_renames_the_kernel(tmp_path, monkeypatch):
    monkeypatch.setattr(compiling, "_kernels", {})
    monkeypatch.setattr(compiling, "_compile", lambda function: function)
    names = []
    for source in (SOURCE, SOURCE, *(SOURCE.replace(*edit) for edit in EDITS)):
        (tmp_path / "my.py").write_text(source)
        names.append(compiling.kernel_for(load_strategy(f"{tmp_path}/my.py:f")).__qualname__)
    assert names[0] == names[1]
    assert len(set(names)) == len(EDITS) + 1


@pytest.mark.slow
def test_another_process_uses_the_cache(tmp_path, request):
    (file := tmp_path / "my.py").write_text(SOURCE)
    assert trials_of(plan_of(f"{file}:f", rounds=1))[0].staked == 22
    command = [sys.executable, "-c", ONE_ROUND, f"{file}:f"]
    assert subprocess.check_output(command, cwd=request.config.rootpath).split() == [b"22", b"1"]


@pytest.mark.slow
def test_a_damaged_cache_is_passed_over_and_emptied(tmp_path, afresh):
    assert (afresh(tmp_path), afresh(tmp_path)) == (False, True)
    [index] = tmp_path.rglob("*.nbi")
    index.write_bytes(b"rubbish")
    assert not afresh(tmp_path)
    assert index.read_bytes() != b"rubbish"


@pytest.mark.slow
def test_nowhere_to_cache_is_no_obstacle(tmp_path, monkeypatch, afresh):
    monkeypatch.setattr(numba.config, "CACHE_LOCATOR_CLASSES", "UserProvidedCacheLocator")
    (tmp_path / "file").touch()
    assert not afresh(tmp_path / "file" / "cache")


def test_a_comparison_may_be_used_as_a_number():
    plan = plan_of(awkward, stake=22)
    assert trials_of(plan) == trials_of(plan, "python")


@pytest.mark.slow
def test_the_kernel_follows_how_often_the_fee_falls_due(request):
    trials_of(plan_of())  # Caches the usual kernel, which must not be used.
    code = """
from hazard.core import payouts
payouts.FEE_EVERY = 6
from tests.analysis.simulator.helpers import plan_of, trials_of
plan = plan_of(purse=10_000, rounds=500)
assert plan.rules.box_fee and trials_of(plan) == trials_of(plan, "python")
"""
    subprocess.run([sys.executable, "-c", code], cwd=request.config.rootpath, check=True)
