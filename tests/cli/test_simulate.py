import csv
import errno
import json
import multiprocessing
import signal
import socket
from pathlib import Path

import pytest

from hazard import Game
from hazard.analysis import simulate
from hazard.analysis.runner import run
from hazard.analysis.simulator import simulation
from hazard.cli.commands import simulate_runs
from hazard.cli.showing import Output
from hazard.cli.streams import INTERRUPTED

SMALL = ["simulate", "--purse", 100, "--stake", 10, "--rounds", 20, "--trials", 500, "--seed", 1]


def test_json_keeps_its_contract(hazard):
    result = hazard(*SMALL, "--json")
    found = json.loads(result.out)
    assert (result.status, found["trials"], found["goal"]) == (0, 500, 0)
    assert type(found["rounds"]) is int
    assert 9000 < found["rounds"] < 10_000
    assert 0 < found["ruin"] < 0.1
    assert 70 < found["mean_purse"] < 110
    assert hazard(*SMALL, "--json", "--threads", 999).out == result.out


def test_strategies_are_compared_on_the_same_dice(hazard):
    both = [*SMALL, "--strategy", "flat", "--strategy", "martingale,main=5,raise=2"]
    found = json.loads(hazard(*both, "--json").out)["strategies"]
    assert found["flat"] == json.loads(hazard(*SMALL, "--json").out)
    page = hazard(*both, "--plot", "fan.png").prose
    assert "on main 5, raising 2 x the stake" in page
    assert "Side by side" in page
    assert Path("fan.png").read_bytes().startswith(b"\x89PNG")


def test_a_plot_of_no_rounds(hazard):
    assert hazard(*SMALL, "--goal", 100, "--plot", "fan.png").status == 0


def test_csv_has_the_same_figures(hazard):
    rows = {row["figure"]: row for row in csv.DictReader(hazard(*SMALL, "--csv").out.splitlines())}
    found = json.loads(hazard(*SMALL, "--json").out)
    assert float(rows["ruin"]["value"]) == pytest.approx(found["ruin"])
    assert int(rows["purse_p50"]["value"]) == found["percentiles"]["purse"]["50"]


def test_a_slow_strategy_says_why_and_prints_elsewhere(hazard):
    Path("my.py").write_text("print('hello')\ndef f(p, u, g, m):\n print(p)\n return u, 0")
    result = hazard(*SMALL, "--strategy", "my.py:f", "--json")
    assert json.loads(result.out)["method"] == "python"
    assert "f runs slowly, as plain Python: it uses print" in result.err


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("def f(p, u, g, m):\n return nonesuch, 0", "my.py, line 2: NameError"),
        ("def f(p, u, g, m):\n return u / 4, 0", "must return a whole stake"),
        ("def f(p, u):\n return u, 0", "takes 2 positional arguments"),
        ("\ndef f(:", "line 2: SyntaxError"),
        ("def g(): pass", 'has no function "f"'),
    ],
)
def test_a_users_error_is_reported_as_theirs(hazard, source, told):
    Path("my.py").write_text(source)
    result = hazard(*SMALL, "--strategy", "my.py:f")
    assert (result.status, result.out) == (1, "")
    assert told in result.err
    assert "Traceback" not in result.err


def test_ctrl_c_reports_what_had_finished(hazard, monkeypatch):
    monkeypatch.setitem(run.ROUNDS_IN_A_CHUNK, "compiled", 2000)
    with monkeypatch.context() as patch:
        patch.setattr(
            simulate_runs, "_progress", lambda *_: lambda _: signal.raise_signal(signal.SIGINT)
        )
        result = hazard(*SMALL, "--json")
    assert result.status == INTERRUPTED
    assert "Interrupted" in result.err
    done = json.loads(result.out)["trials"]
    assert done < 500
    assert result.out == hazard(*SMALL, "--json", "--trials", done).out


def test_ctrl_c_stops_a_strategy_that_never_answers(hazard):
    Path("my.py").write_text(
        "import signal\ndef f(p, u, g, m):\n signal.raise_signal(signal.SIGINT)\n while True: pass"
    )
    result = hazard(*SMALL, "--strategy", "my.py:f", "--threads", 1)
    assert (result.status, result.out) == (INTERRUPTED, "")


@pytest.mark.slow
def test_a_cluster_gives_the_same_figures(hazard):
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": None}
    local["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=1, processes=False, **local) as cluster:
        shared = hazard(*SMALL, "--json", "--cluster", cluster.scheduler_address)
        Path("my.py").write_text("def f(p, u, g, m):\n if p > 20: stake = u\n return stake, 0")
        faulty = hazard(*SMALL, "--strategy", "my.py:f", "--cluster", cluster.scheduler_address)
    assert (faulty.status, faulty.out, "UnboundLocalError" in faulty.err) == (1, "", True)
    assert (shared.status, shared.out) == (0, hazard(*SMALL, "--json").out)


@pytest.fixture(params=["--engine", "--table"])
def cut_short(request, hazard, monkeypatch):
    """Do some harm once a chunk is in, check that the finished trials are kept, and give stderr."""
    command = ["simulate", request.param, "--rounds", 20, "--seed", 1, "--json"]
    monkeypatch.setitem(run.ROUNDS_IN_A_CHUNK, "engine", 20)

    def play(harm, *options):
        harms = [harm]
        with monkeypatch.context() as patch:
            patch.setattr(simulate_runs, "_progress", lambda *_: lambda _: harms and harms.pop()())
            result = hazard(*command, "--trials", 1000, *options)
        done = json.loads(result.out)["trials"]
        assert (result.status, 0 < done < 1000) == (1, True)
        assert result.out == hazard(*command, "--trials", done, "--threads", 1).out
        return result.err

    return play


def test_a_worker_process_that_dies_costs_no_finished_trial(cut_short, monkeypatch):
    monkeypatch.setattr(simulate_runs, "usable_threads", lambda wanted: wanted or 2)
    others = set(multiprocessing.active_children())
    told = cut_short(lambda: (set(multiprocessing.active_children()) - others).pop().kill())
    assert "hazard: a worker process died before it finished; only the trials that" in told


@pytest.mark.parametrize(
    ("lost", "told"),
    [
        (
            "worker",
            "The cluster has no workers. Waiting 0.2 s for one.\nhazard: the cluster has no",
        ),
        ("scheduler", "hazard: the cluster's scheduler was lost; only the trials that"),
    ],
)
@pytest.mark.slow
def test_a_cluster_that_is_lost_costs_no_finished_trial(cut_short, monkeypatch, lost, told):
    dask, distributed = map(pytest.importorskip, ("dask", "distributed"))
    for wait in ("_WAIT_FOR_A_WORKER", "_TIME_BETWEEN_CHECKS"):
        monkeypatch.setattr(f"hazard.analysis.runner.cluster.{wait}", 0.2)
    local = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": None}
    local["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    local |= {"n_workers": 1, "threads_per_worker": 1, "processes": False}
    # Or the cluster, as it closes, would wait half a minute for its own scheduler.
    hasty = {"distributed.comm.timeouts.connect": "1s"}
    with dask.config.set(hasty), distributed.LocalCluster(**local) as cluster:

        def lose():
            cluster.sync(cluster.workers[0].close)
            if lost == "scheduler":
                cluster.sync(cluster.scheduler.close)

        err = cut_short(lose, "--cluster", cluster.scheduler_address)
    assert told in err


def test_a_missing_scheduler_is_named(hazard, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("hazard.analysis.runner.cluster._CONNECT_TIMEOUT", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as closed:
        address = f"127.0.0.1:{closed.getsockname()[1]}"
    result = hazard(*SMALL, "--cluster", address)
    assert result.status == 1
    assert f"no Dask scheduler answers at {address}" in result.err


def test_a_strategy_plays_at_a_table_and_resumes(hazard):
    # Its memory changes in place, so it shows if the bot is asked twice about one round.
    Path("my.py").write_text(
        "def f(p, u, g, seen):\n seen = seen or []\n seen.append(g)\n return len(seen), seen\n"
    )
    Path("pure.py").write_text("def f(p, u, g, count): return count + 1, count + 1")
    own, start = ["--strategy", "my.py:f"], ["--seed", 7, "--bots", 1, "--rounds"]
    assert hazard("play", "whole", "--strategy", "pure.py:f", *start, 40).status == 0
    assert hazard("play", "halves", *own, *start, 20).status == 0
    assert "give its --strategy or --bot again" in hazard("play", "halves", "--resume").err
    assert hazard("play", "halves", "--resume", *own, "--rounds", 20).status == 0
    assert len(Game.load("whole").rounds) == 40
    assert Path("whole").read_text() == Path("halves").read_text()


def test_the_library_has_the_commands_defaults(hazard):
    found = json.loads(json.dumps(simulate(seed=1).as_json()))
    assert json.loads(hazard("simulate", "--seed", 1, "--json").out) == found


def test_a_fault_that_only_the_plot_meets_gives_no_figures(hazard, monkeypatch):
    monkeypatch.setattr(
        simulation, "require_purity", lambda _: None
    )  # As if it lay in a later trial.
    # The engine's one trial wins its first round, and the plot's loses it.
    Path("my.py").write_text("def f(p, u, g, m):\n if g >= 0: stake = u\n return stake, 0")
    asked = [*SMALL, "--strategy", "my.py:f", "--engine", "--trials", 1, "--rounds", 2, "--seed", 1]
    assert hazard(*asked).status == 0
    result = hazard(*asked, "--plot", "fan.png")
    assert (result.status, result.out, Path("fan.png").exists()) == (1, "", False)
    assert "UnboundLocalError" in result.err


def test_a_plot_that_cannot_be_saved_costs_no_figures(hazard, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Output, "_save_plot", full)
    result = hazard(*SMALL, "--json", "--plot", "fan.png")
    assert (result.status, json.loads(result.out)["trials"]) == (1, 500)
    assert "No space left" in result.err


def test_a_fader(hazard):
    page = hazard(*SMALL, "--side", "fader", "--raise", 2).prose
    assert "as a fader against main 7, laying 2 x the stake" in page
    assert "+1.414%" in page
    refused = hazard(*SMALL, "--side", "fader", "--rules", "french")
    assert (refused.status, "bank covers every bet" in refused.err) == (1, True)


def test_a_sweep_of_stakes_shows_what_the_fee_costs_each(hazard):
    sweep = [*SMALL, "--strategy", "flat,stake=5", "--strategy", "flat, stake=£1"]
    small, large = json.loads(hazard(*sweep, "--json").out)["strategies"].values()
    assert large == json.loads(hazard(*SMALL, "--stake", 20, "--json").out)
    assert small["estimates"]["fee_share"]["exact"] < large["estimates"]["fee_share"]["exact"] < 0
    page = hazard(*sweep).prose
    for words in ("100 chips, until", "with a unit of 20", "of which the fee", "Edge Fee"):
        assert words in page
    assert "fee" not in hazard(*sweep, "--side", "fader").prose


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("flat,stak=5", 'no option "stak"; did you mean stake?'),
        ("flat,quick", 'no option "quick"; choose from stake, main or raise'),
        ("a,b.py:f,unit=5", 'no option "unit"'),
        ("flat,raise=-1", "raise needs a whole number"),
        ("flat,stake=", "stake needs a whole number"),
        ("flat,stake=0", "stake=0"),
        ("flat,main=5,main=6", "main is given twice"),
    ],
)
def test_a_strategys_wrong_option_is_named(hazard, words, told):
    result = hazard(*SMALL, "--strategy", words)
    assert (result.status, result.out) == (1, "")
    assert told in result.err


def test_each_trial_is_a_row_of_csv(hazard):
    asked = [*SMALL, "--strategy", "martingale", "--strategy", "flat,stake=5", "--each-trial"]
    headers, *rows = csv.reader(hazard(*asked).out.splitlines())
    assert headers == ["strategy", "trial", "purse", "drawdown", "staked", "rounds", "fees"]
    found = simulate(purse=100, stake=5, rounds=20, trials=500, seed=1, each_trial=True)
    expected = [("flat,stake=5", n, *trial) for n, trial in enumerate(found.each_trial)]
    assert [(name, *map(int, cells)) for name, *cells in rows[500:]] == expected
    assert "does not go with --json" in hazard(*asked, "--json").err


def test_a_table_seats_strategies_and_bots_and_reports_each_seat(hazard, tmp_path):
    seats = ("--strategy", "martingale,stake=500", "--strategy", "flat", "--bot", "shrewd")
    table = ("simulate", "--table", *seats, "--trials", 20, "--rounds", 30, "--seed", 1)
    found = json.loads(hazard(*table, "--json").out)
    assert [seat["player"] for seat in found["seats"]] == ["martingale,stake=500", "flat", "shrewd"]
    page = hazard(*table, "--plot", "table.svg").prose
    assert f"{found['uncovered']:.2%} of all stakes went wholly or partly uncovered" in page
    assert "exhausts" in (tmp_path / "table.svg").read_text()
    assert (
        hazard(*table, "--csv")
        .out.splitlines()[2]
        .startswith(f"2,flat,{found['seats'][1]['result']},")
    )


@pytest.mark.parametrize("others", [(), ("--stake", 20)])
def test_a_bot_from_a_file_keeps_its_own_unit_at_a_table(hazard, others):
    Path("my.py").write_text("import hazard\nf = hazard.players.following('flat', stake=7)")
    table = ("simulate", "--table", "--trials", 3, "--rounds", 5, "--seed", 1, "--json", *others)
    own, named = (
        [seat["result"] for seat in json.loads(hazard(*table, *seats * 2).out)["seats"]]
        for seats in (("--bot", "my.py:f"), ("--strategy", "flat,stake=7"))
    )
    assert own == named != [0, 0]


@pytest.mark.parametrize(
    ("options", "told"),
    [
        (("--table", "--goal", 9, "--raise", 1), "--goal and --raise cannot go with --table"),
        (("--table", "--strategy", "flat,main=5"), "main= cannot go with --table"),
        (("--table", "--strategy", "flat"), "the seats must be 2 to 12, not 1"),
        (("--bot", "shrewd"), "add --table"),
    ],
)
def test_what_a_table_cannot_do_is_named(hazard, options, told):
    assert told in hazard("simulate", *options).err


@pytest.mark.parametrize(
    ("options", "is_paid"), [((), True), (("--table",), True), (("--side", "fader"), False)]
)
def test_a_fee_that_is_paid_is_named_in_the_first_line(hazard, options, is_paid):
    out = hazard("simulate", "--rounds", "2", "--trials", "2", *options).out
    assert ("a box fee of 5 chips" in out.splitlines()[0]) == is_paid
