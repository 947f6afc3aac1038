"""A faulty strategy never gives figures, however seldom its fault shows."""

import math
import threading

import pytest

from hazard import StrategyError
from hazard.analysis import simulate
from hazard.analysis.simulator import run, workers
from tests.analysis.simulator.helpers import plan_of, trials_of

# Twelve losses running come in the run, but not in the trials that are checked first.
TERMS = {"purse": 10**6, "rounds": 50, "trials": 3000, "seed": 1}


def unassigned(purse, unit, gain, losses):
    losses = losses + 1 if gain < 0 else 0
    if losses < 12:
        stake = unit
    return stake, losses


def doubtful(purse, unit, gain, losses):
    """The unit chooses the fault. Compiled, a NaN or an infinity would just compare as false."""
    losses, level = losses + 1 if gain < 0 else 0, 0.0
    past = losses // 12
    if unit == 1:
        level = math.sqrt(-past)
    elif unit == 2:
        level = math.log(1 - past)
    elif unit == 3:
        level = math.exp(1000 * past)
    elif unit == 4:
        level = math.acos(2 * past)
    elif unit == 5:
        level = math.pow(1 - past, -1)
    elif unit == 6:
        level = math.exp(math.inf if past else 0.0)
    elif unit == 7:
        level = 2**-past
    elif unit == 8:
        # Python divides whole numbers exactly, and Numba rounds them to floats first.
        level = 9 * ((2**53 + 1 + past) / (past + 3) == 3002399751580331)
    return (2 * unit if level > 5 else unit), losses


@pytest.fixture
def unexplored(monkeypatch):
    """As for a strategy with too many states to follow, so that only its trials find a fault."""
    monkeypatch.setattr(run, "exact_values", lambda *_, **__: {})


@pytest.mark.usefixtures("unexplored")
@pytest.mark.parametrize(
    ("strategy", "unit", "told"),
    [
        (unassigned, 1, "UnboundLocalError"),
        *((doubtful, unit, "ValueError") for unit in (1, 2, 4, 5)),
        (doubtful, 3, "OverflowError"),
    ],
)
def test_a_rare_fault_stops_the_run(strategy, unit, told):
    started = run.Run(plan_of(strategy, stake=unit, **TERMS), engine=False)
    assert started.method == ("compiled" if strategy is doubtful else "python")
    with pytest.raises(StrategyError, match=rf"memory 11, failed at .*line \d+: {told}"):
        started.play(threads=2)


@pytest.mark.usefixtures("unexplored")
def test_a_rare_fault_stops_other_processes():
    with workers.processes(1) as pool:
        for strategy in (unassigned, doubtful):
            with pytest.raises(StrategyError, match=r"memory 11, failed at [^<]*line \d+"):
                simulate(strategy=strategy, stake=1, executor=pool, **TERMS)


def test_a_fault_that_no_trial_meets_is_found_with_the_exact_figures():
    with pytest.raises(StrategyError, match="memory 11, failed"):
        simulate(strategy=doubtful, stake=1, **TERMS | {"trials": 1})


@pytest.mark.parametrize("unit", [6, 7])
def test_what_python_allows_is_replayed_and_not_called_an_overflow(unit):
    found = simulate(strategy=doubtful, stake=unit, **TERMS)
    assert "trials raised ArithmeticError when compiled" in found.note
    plan = plan_of(doubtful, stake=unit, **TERMS)
    assert trials_of(plan) == trials_of(plan, "python")


@pytest.mark.usefixtures("unexplored")
def test_a_strategy_that_compiles_to_something_else_runs_as_python():
    terms = TERMS | {"stake": 8, "trials": 5, "rounds": 5, "each_trial": True}
    found = simulate(strategy=doubtful, **terms)
    assert (found.method, "different stakes" in found.note) == ("python", True)
    assert found.each_trial == simulate(**terms | {"stake": 16}).each_trial


def test_a_strategy_whose_state_leaks_between_trials_is_refused():
    state = {"stake": 1}

    def leaky(purse, unit, gain, memory):
        state["stake"] = max(1, state["stake"] + (gain < 0) - (gain > 0))
        return state["stake"], 0

    with pytest.raises(StrategyError, match="leaky staked differently"):
        simulate(strategy=leaky, rounds=20, trials=10, seed=1)


def test_a_thread_that_never_ends_is_left_behind(monkeypatch):
    monkeypatch.setattr(workers, "_TIME_FOR_A_CHUNK", 0)
    begun, release = threading.Event(), threading.Event()

    def stuck():
        begun.set()
        release.wait()
        return threading.current_thread().daemon

    with workers.Threads(1) as pool:
        running = pool.submit(stuck)
        begun.wait()
        waiting = pool.submit(int)
    assert (running.running(), waiting.cancelled()) == (True, True)
    release.set()
    assert running.result(), "Python would wait for it at exit"
