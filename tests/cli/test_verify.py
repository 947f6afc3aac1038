import json
from pathlib import Path

from tests.live.shaken.test_proofs import LINES


def test_a_sound_record_is_counted_up(hazard):
    assert "consistent with its proof" in hazard("verify", "-", typed=LINES).out
    assert json.loads(hazard("verify", "-", "--json", typed=LINES).out) == {
        "attempts": 3,
        "stood": 1,
        "called": 1,
        "lost": 1,
        "server_alone": 0,
        "shook": {"Ann": 3, "Dan": 2},
        "missed": {"Dan": 1},
    }


def test_a_changed_throw_fails_at_its_line(hazard):
    result = hazard("verify", "-", typed=[line.replace("throw 1 6", "throw 2 5") for line in LINES])
    assert (result.status, result.out) == (1, "")
    assert "line 12: the secrets make 1 and 6" in result.err


def test_a_note_must_blame_the_player_whose_secret_is_missing(hazard):
    at = next(at for at, line in enumerate(LINES) if line.endswith("no-throw unshaken"))
    attempt = LINES[at - 1].split()[1]
    for name, status in (("Dan", 0), ("Ann", 1)):
        lines = [*LINES[:at], f"@unshaken {attempt} {name}", *LINES[at:]]
        result = hazard("verify", "-", typed=lines)
        assert result.status == status
    assert f"line {at + 1}: the proof above does not show" in result.err


def test_replay_points_to_verify_only_where_there_are_proofs(hazard):
    assert "hazard verify" in hazard("replay", "-", typed=LINES).out
    plain = [line for line in LINES if not line.startswith("@")]
    assert "hazard verify" not in hazard("replay", "-", typed=plain).out


def test_a_record_with_no_proofs_says_so(hazard):
    result = hazard("verify", "-", typed=[line for line in LINES if not line.startswith("@")])
    assert result.status == 1
    assert "has no proofs" in result.err


def test_the_example_record_verifies(hazard):
    assert hazard("verify", Path(__file__).parents[2] / "examples/shaken.hazard").status == 0
