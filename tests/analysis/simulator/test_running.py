"""The same seed gives the same result, wherever the trials are played."""

import os
import pickle
import sys
import threading
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from types import SimpleNamespace

import psutil
import pytest

from hazard import HazardError, players
from hazard.analysis import simulate_table
from hazard.analysis.runner import run, workers
from hazard.analysis.simulator.simulation import simulate
from tests.analysis.simulator.helpers import plan_of, trials_of
from tests.analysis.simulator.strategies import RARE, unassigned

TERMS = {"purse": 100, "stake": 5, "rounds": 30, "trials": 900, "goal": 200, "seed": 3}
OWN_PLAYER = f"{Path(__file__).parents[3] / 'examples/players.py'}:odds_taker"


@pytest.fixture
def small_chunks(monkeypatch):
    for method in ("compiled", "python", "engine"):
        monkeypatch.setitem(run.ROUNDS_IN_A_CHUNK, method, 400)


@pytest.fixture
def own(tmp_path):
    """A strategy that cannot be compiled, with a neighbour that no worker could import."""
    (tmp_path / "steps.py").write_text("STEPS = {True: 2, False: 1}\ndef of(g): return STEPS[g<0]")
    (tmp_path / "my.py").write_text("import steps\ndef f(p, u, g, m): return u * steps.of(g), 0")
    return f"{tmp_path}/my.py:f"


def test_threads_and_chunks_change_nothing(request):
    terms = TERMS | {"strategy": "martingale", "raise_by": 1, "each_trial": True}
    expected = simulate(threads=1, **terms)
    request.getfixturevalue("small_chunks")
    assert simulate(threads=2, **terms) == simulate(threads=10**6, **terms) == expected
    with ThreadPoolExecutor(5) as pool:
        assert simulate(executor=pool, **terms) == expected
    assert simulate(**terms | {"seed": 4}).result != expected.result


def test_each_trial_is_given_on_request_and_adds_up_to_the_figures():
    found = simulate(each_trial=True, **TERMS)
    assert found.each_trial == trials_of(plan_of(**TERMS), "python")
    mean_purse = found.as_json()["mean_purse"]
    assert fmean(trial.purse for trial in found.each_trial) == pytest.approx(mean_purse)
    assert replace(found, each_trial=None) == simulate(**TERMS)
    with pytest.raises(HazardError, match="each trial's result, trials must be 1 to 1,000,000"):
        simulate(each_trial=True, trials=10**6 + 1)


def test_a_result_can_be_pickled_with_its_strategy_and_still_drawn(own):
    found = simulate(strategy=own, rounds=3, trials=5, seed=1)
    copy = pickle.loads(pickle.dumps(found))
    assert (copy, copy.picture()) == (found, found.picture())


@pytest.mark.usefixtures("small_chunks")
def test_processes_change_nothing_and_pass_on_errors(own):
    lock = threading.Lock()
    with workers.processes(2) as pool:
        for terms in ({"each_trial": True}, {"strategy": own}, {"engine": True, "trials": 30}):
            assert simulate(executor=pool, **TERMS | terms) == simulate(**TERMS | terms)
        with pytest.raises(HazardError, match="cannot be sent to other processes"):
            simulate(executor=pool, strategy=lambda *_: (lock.locked(), 0), **TERMS)
        with pytest.raises(HazardError, match=r"memory 11, failed at [^<]*line \d+: Unbound"):
            simulate(executor=pool, strategy=unassigned, stake=1, **RARE)
        table = {
            "players": [players.following(own), "plunger", OWN_PLAYER],
            "trials": 4,
            "rounds": 150,
        }
        assert simulate_table(executor=pool, seed=3, **table) == simulate_table(seed=3, **table)
        with pytest.raises(HazardError, match=r"seated as Seat 2, failed at .*ZeroDivision"):
            simulate_table(players=["shrewd", lambda *_: 1 // 0], executor=pool)


@pytest.mark.parametrize(("platform", "started"), [("win32", 61), ("linux", 128)])
def test_windows_is_asked_for_no_more_workers_than_it_allows(monkeypatch, platform, started):
    asked = []

    def pool(count, *_):
        asked.append(count)
        return ThreadPoolExecutor(1)

    monkeypatch.setattr(workers, "ProcessPoolExecutor", pool)
    monkeypatch.setattr(sys, "platform", platform)
    with workers.processes(128):
        assert asked == [started]


def test_threads_are_clamped_to_the_cores():
    assert workers.usable_threads(10**6) == workers.usable_threads(None) <= os.cpu_count()
    assert workers.usable_threads(1) == workers.usable_threads(-1) == 1


@pytest.mark.usefixtures("small_chunks")
@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_changes_nothing(own):
    distributed = pytest.importorskip("distributed")
    from hazard.analysis.runner.cluster import connect

    expected, killed = simulate(strategy=own, **TERMS | {"trials": 6000}), []
    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_port": 0}
    local["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        victim = cluster.workers[0].process.process

        def kill_one(done):
            if not killed:
                killed.append(done)
                psutil.Process(victim.pid).kill()

        with connect(cluster.scheduler_address, print) as executor:
            terms = TERMS | {"trials": 6000, "executor": executor, "progress": kill_one}
            assert simulate(strategy=own, **terms) == expected
        assert killed[0] < 6000
        assert not victim.is_alive()


@pytest.mark.parametrize(("error", "cancelled"), [(ValueError, True), (BrokenExecutor, False)])
@pytest.mark.usefixtures("small_chunks")
def test_waiting_chunks_are_cancelled_unless_the_pool_is_failing_them(error, cancelled):
    first, second = futures = [Future(), Future()]
    first.set_exception(error())
    pool = SimpleNamespace(submit=lambda *_: futures.pop(0))
    with pytest.raises(error):
        simulate(executor=pool, rounds=400, trials=2, goal=1)
    assert second.cancelled() == cancelled
