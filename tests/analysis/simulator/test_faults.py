"""A faulty strategy never gives figures, however seldom its fault shows."""

import threading

import pytest

from hazard import StrategyError
from hazard.analysis import simulate
from hazard.analysis.runner import workers
from hazard.analysis.simulator import simulation
from tests.analysis.simulator.helpers import plan_of, trials_of
from tests.analysis.simulator.strategies import RARE, doubtful, unassigned


@pytest.fixture
def unexplored(monkeypatch):
    """As for a strategy with too many states to follow, so that only its trials find a fault."""
    monkeypatch.setattr(simulation, "exact_values", lambda *_, **__: {})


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
    started = simulation.lone_run(plan_of(strategy, stake=unit, **RARE))
    assert started.plan.method == ("compiled" if strategy is doubtful else "python")
    with pytest.raises(StrategyError, match=rf"memory 11, failed at .*line \d+: {told}"):
        started.play(threads=2)


def test_a_fault_that_no_trial_meets_is_found_with_the_exact_figures():
    with pytest.raises(StrategyError, match="memory 11, failed"):
        simulate(strategy=doubtful, stake=1, **RARE | {"trials": 1})


@pytest.mark.parametrize("unit", [6, 7])
def test_what_python_allows_is_replayed_and_not_called_an_overflow(unit):
    found = simulate(strategy=doubtful, stake=unit, **RARE)
    assert "trials raised ArithmeticError when compiled" in found.note
    plan = plan_of(doubtful, stake=unit, **RARE)
    assert trials_of(plan) == trials_of(plan, "python")


@pytest.mark.usefixtures("unexplored")
def test_a_strategy_that_compiles_to_something_else_runs_as_python():
    terms = RARE | {"stake": 8, "trials": 5, "rounds": 5, "each_trial": True}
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
