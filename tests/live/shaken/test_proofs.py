from collections import Counter
from hashlib import sha256

import pytest
from scipy.stats import chisquare

from hazard import FileError, Game
from hazard.live.shaken.proofs import SERVER, Proof, commitment, digest, faces_of
from hazard.live.shaken.verifying import verify

TABLE = bytes(range(16))
SECRETS = {SERVER: b"\xaa" * 32, 3: b"\x22" * 32, 0: b"\x11" * 32}


@pytest.mark.parametrize(
    ("attempt", "hashed", "faces"),
    [
        (1, "0035dfb4773815599ae35d8d6b3c08c1464d681a4627380aa1947909f59f51a1", (1, 6)),
        (2, "cf2ba1221592a88fff5bd435f23c6f240527c38fb552060e26843158ed3307a6", (4, 2)),
        (108, "fc08e97d95cc1c6d41f4a01348b74a58cd5c63980a3686484655562061d75c81", (3, 6)),
    ],
)
def test_the_vectors(attempt, hashed, faces):
    assert digest(TABLE, attempt, SECRETS).hex() == hashed
    assert faces_of(bytes.fromhex(hashed)) == faces


def test_a_commitment_binds_the_table_the_attempt_and_the_seat():
    message = b"hazard-commit-v1" + TABLE + b"\0\0\0\0\0\0\1\2" + b"\3" + SECRETS[3]
    assert commitment(TABLE, 258, 3, SECRETS[3]) == sha256(message).digest()


def test_a_digest_that_runs_out_is_hashed_again():
    poor = b"\xff" * 31 + b"\x08"
    assert faces_of(poor) == (3, faces_of(sha256(poor).digest())[0])


def test_the_faces_are_uniform():
    pairs = Counter(faces_of(digest(TABLE, attempt, SECRETS)) for attempt in range(72_000))
    assert len(pairs) == 36
    assert chisquare(list(pairs.values())).pvalue > 0.01
    assert set(Counter(faces_of(bytes([byte, 0]))[0] for byte in range(252)).values()) == {42}


def shakes(attempt, missing=()):
    pledged = {seat: commitment(TABLE, attempt, seat, secret) for seat, secret in SECRETS.items()}
    revealed = {seat: secret for seat, secret in SECRETS.items() if seat not in missing}
    return [str(note) for note in Proof(TABLE, attempt, pledged, revealed).notes()]


LINES = [
    f"@table {TABLE.hex()}",
    *(f"{name}: sit 100" for name in ("Ann", "Bob", "Cat", "Dan")),
    "Ann: stake 10",
    "Bob: cover",
    "Ann: main 5",
    *shakes(1),  # lines 9 to 11
    "Ann: throw 1 6",
    *shakes(2),  # 13 to 15
    "Cat: call-dice",
    *shakes(3, missing=[3]),  # 17 to 19
    "Ann: no-throw unshaken",
]


def test_an_honest_record_verifies_however_it_is_saved_and_replays_as_any_other():
    for text in ("\n".join(LINES), "\r".join(f" {line.upper()}  # ok" for line in LINES)):
        assert [each.proof.faces for each in verify(text, "x")] == [(1, 6), (4, 2), None]
        assert Game.from_record(text).position.chance == 7


@pytest.mark.parametrize(
    ("first", "last", "instead", "line", "told"),
    [
        (12, 12, ["Ann: throw 6 1"], 12, "the secrets make 1 and 6"),
        (10, 10, [LINES[9].replace("2222", "2223", 1)], 10, "not the one that was committed to"),
        (10, 10, [], 11, "the secrets make"),
        (11, 11, [], 11, "server's secret is missing"),
        (9, 11, [], 9, "has no proof"),
        (9, 11, shakes(1, missing=[0]), 12, "should have been no throw"),
        (13, 16, [], 13, "attempt 2 is due, not 3"),
        (13, 15, shakes(1), 13, "attempt 2 is due, not 1"),
        (17, 19, shakes(3), 20, "should have stood"),
        (20, 20, ["Ann: no-throw floor"], 20, "cannot fall"),
        (20, 20, [], 19, "no throw after it"),
        (12, 12, ["Bob: buy 1", LINES[11]], 12, "between a proof and its throw"),
        (10, 10, [LINES[8]], 10, "shakes twice"),
        (5, 5, ["# Dan never sat"], 10, "nobody sits in seat 3"),
        (1, 1, [f"@table {'0' * 32}"], 9, "not the one that was committed to"),
        (1, 1, ["#"], 9, "no @table line"),
        (9, 9, ["@shake 1 0 junk"], 9, "@shake needs"),
        (6, 6, ["Ann: stake 500"], 6, "cannot stake"),
    ],
)
def test_tampering_is_named_by_its_line(first, last, instead, line, told):
    with pytest.raises(FileError, match=told) as raised:
        verify("\n".join([*LINES[: first - 1], *instead, *LINES[last:]]), "x")
    assert raised.value.line == line
