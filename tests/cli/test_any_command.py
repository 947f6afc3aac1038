"""What every command has in common: its streams, its complaints and its options."""

import os
import subprocess
import sys
import warnings
from pathlib import Path

import pytest

from hazard.cli.app import main
from hazard.cli.streams import INTERRUPTED, defused
from hazard.cli.terminal.saves import Save
from hazard.core.rules import Rules
from hazard.records.history import History

RETITLE = "\x1b]0;title\x07"  # Unlike a colour, this is not stripped when output is captured.


@pytest.mark.parametrize("stream", ["stdin", "stdout", "stderr"])
@pytest.mark.parametrize("words", ["replay -", "odds --csv", "play --rounds 1"])
def test_a_closed_stream_is_an_empty_one(monkeypatch, stream, words):
    monkeypatch.setattr(sys, "argv", ["hazard", *words.split()])
    with Path(os.devnull).open(encoding="utf-8") as nothing:
        monkeypatch.setattr(sys, "stdin", nothing)
        monkeypatch.setattr(sys, stream, None)
        with pytest.raises(SystemExit) as stopped:
            main()
        getattr(sys, stream).close()
    assert stopped.value.code == 0


@pytest.mark.parametrize("words", ["rules --json", "odds", "hand --csv", "--help"])
def test_a_pipe_with_no_reader_is_left_in_silence(monkeypatch, words):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "hazard", *words.split()]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_ctrl_c_while_the_commands_load(hazard, monkeypatch):
    class Loading:
        def __getattr__(self, name):
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "hazard.cli.commands", Loading())
        result = hazard("odds")
    assert (result.status, result.err) == (INTERRUPTED, "")


@pytest.mark.parametrize(
    "words",
    [
        "{}",
        "--{}",
        "odds {}",
        "odds --{}",
        "odds --rules {}",
        "odds --dice {}",
        "odds --plot {}",
        "hand --run {}",
        "hand --stake {}",
        "replay {}",
        "play {}" + "x" * 300,
        "play --player {}",
        "play --strategy {}.py:f",
        "serve --port 0 --db {}/tables",
    ],
    ids=lambda words: words[:30],
)
def test_a_complaint_never_repeats_a_control_character(hazard, words):
    result = hazard(*words.format(RETITLE + "\udcff").split())
    assert result.status in (1, 2)
    assert (result.out + result.err).replace("\n", "").isprintable()


def test_a_complaint_keeps_its_lines_and_the_joiners_in_a_name():
    assert defused("a\u200db\nc\r") == "a\u200db\nc\\r"


def test_news_of_a_save_never_repeats_a_control_character():
    path = Path(RETITLE)
    path.write_text("someone else's")
    assert Save(path).keep(History(Rules())).isprintable()


def test_a_folder_is_refused_as_a_plot_before_any_work(hazard):
    Path("taken.png").mkdir()
    result = hazard("simulate", "--trials", "1e12", "--plot", "taken.png")
    assert (result.status, result.err) == (1, "hazard: --plot cannot write to taken.png")


@pytest.mark.parametrize(
    "words", ["play", "rules", "odds", "hand", "simulate", "ruin --purse 1 --goal 2 --best"]
)
def test_an_empty_name_is_not_the_default_rules(hazard, words):
    assert 'there is no rule set ""' in hazard(*words.split(), "--rules", "").err


def test_two_rule_sets_cannot_be_explained_at_once(hazard):
    assert "give the rules once" in hazard("rules", "tavern", "--rules", "french").err


@pytest.mark.parametrize("count", ["1000", "1,000", "1e3", "1.0E+3"])
def test_the_ways_to_write_a_count(hazard, count):
    assert "1,000 or more" in hazard("hand", "--at-least", count).out


@pytest.mark.parametrize("words", ["hand --run", "play --rounds", "simulate --trials"])
@pytest.mark.parametrize("count", ["0", "1,5", "1.5", "1.00000000000000001", "nan", "1e999", ""])
def test_a_count_is_never_guessed(hazard, words, count):
    result = hazard(*words.split(), count)
    assert result.status == 2
    assert "give a whole number from 1 to" in result.err


def test_no_summary_is_cut_short_in_the_help(hazard):
    assert "..." not in hazard("--help").out.partition("Commands:")[2]


@pytest.mark.parametrize("category", [DeprecationWarning, FutureWarning, UserWarning])
@pytest.mark.parametrize(("module", "fails"), [("hazard.web.server", True), ("hazardous", False)])
def test_only_our_own_use_of_what_is_deprecated_fails_the_tests(category, module, fails):
    use = f"warnings.warn_explicit('It is deprecated', {category.__name__}, 'a.py', 1, {module!r})"
    child = subprocess.run([sys.executable, "-c", f"import warnings; {use}"])
    assert child.returncode == fails
    with pytest.raises(category) if fails else warnings.catch_warnings(record=True):
        exec(use, {"warnings": warnings})
