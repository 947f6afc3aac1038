"""Checking the proofs in a record of shaken dice."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from hazard.core import moves
from hazard.core.errors import FileError, HazardError
from hazard.core.moves import Move
from hazard.core.rules import Rules
from hazard.core.wording import listed
from hazard.live.shaken.proofs import MISSING, SERVER, Proof, commitment
from hazard.records.history import AnyThrow, History
from hazard.records.notation import tidy
from hazard.records.record import Entry, Note, at_line, read_record

_TABLE = re.compile(r"[0-9a-f]{32}")
_SHAKE = re.compile(r"([0-9]{1,18}) ([0-9]{1,3}) ([0-9a-f]{64}) ([0-9a-f]{64}|-)")


@dataclass(frozen=True, slots=True)
class Attempt:
    """A throw, called or not, whose proof holds. `seats` are the players' names, in order."""

    move: Move
    proof: Proof
    seats: tuple[str, ...]


def verify(record: str | bytes, source: str) -> list[Attempt]:
    """Every attempt in a record, or a `FileError` that names the first line to fail."""
    rules, numbered = read_record(record, source)
    lines = list(numbered)
    if not any(isinstance(entry, Note) and entry.key.lower() == "shake" for _, entry in lines):
        cause = "this record has no proofs; only throws of shaken dice have them"
        raise FileError("no-proofs", cause, source)
    return list(_checked_attempts(rules, lines, source))


def _checked_attempts(
    rules: Rules, numbered: Iterable[tuple[int, Entry]], source: str
) -> Iterator[Attempt]:
    """Replay a record, checking each attempt against the notes just above it."""
    checker, line = _Checker(rules), 0
    for line, entry in numbered:
        try:
            attempt = checker.take(entry)
        except HazardError as error:
            raise at_line(error, source, line) from error
        if attempt is not None:
            yield attempt
    if checker.commitments:
        raise FileError("bad-proof", "the last proof has no throw after it", source, line)


def recorded_proof(table: bytes, attempt: int, notes: Sequence[Note]) -> tuple[Proof, list[str]]:
    """The proof that a table wrote above one of its attempts, and whose secrets were missing."""
    shakes = [note.value.split() for note in notes if note.key == "shake"]
    commitments = {int(seat): bytes.fromhex(committed) for _, seat, committed, _ in shakes}
    secrets = {int(seat): bytes.fromhex(each) for _, seat, _, each in shakes if each != MISSING}
    absent = [note.value.partition(" ")[2] for note in notes if note.key == "unshaken"]
    return Proof(table, attempt, commitments, secrets), absent


class _Checker:
    def __init__(self, rules: Rules) -> None:
        self.commitments: dict[int, bytes] = {}
        self._secrets: dict[int, bytes] = {}
        self._history = History(rules)
        self._table = b""

    def take(self, entry: Entry) -> Attempt | None:
        if isinstance(entry, Note):
            key, value = entry.key.lower(), tidy(entry.value).lower()
            if key == "table":
                _require(not self._table, "a record has just one @table line")
                _require(_TABLE.fullmatch(value), "a table's id is 32 hex digits")
                self._table = bytes.fromhex(value)
            elif key == "shake":
                self._take_shake(value)
            elif key == "unshaken":
                self._check_blame(value)
            return None
        attempt = None
        if isinstance(entry, AnyThrow):
            attempt = self._take_attempt(entry)
        _require(not self.commitments, "this move comes between a proof and its throw")
        self._history.enter(entry)
        return attempt

    def _take_shake(self, value: str) -> None:
        found, due = _SHAKE.fullmatch(value), self._history.attempts + 1
        if found is None:
            raise HazardError(
                "bad-proof", "@shake needs an attempt, a seat, a commitment and a secret"
            )
        attempt, seat, committed = int(found[1]), int(found[2]), bytes.fromhex(found[3])
        _require(self._table, "there is no @table line above this proof")
        _require(attempt == due, f"attempt {due} is due, not {attempt}; one is missing or repeated")
        seats = len(self._history.table.ledger.purses)
        _require(seat == SERVER or seat < seats, f"nobody sits in seat {seat}")
        _require(seat not in self.commitments, f"seat {seat} shakes twice")
        self.commitments[seat] = committed
        if found[4] != MISSING:
            secret = self._secrets[seat] = bytes.fromhex(found[4])
            matches = commitment(self._table, attempt, seat, secret) == committed
            _require(matches, "this secret is not the one that was committed to")

    def _check_blame(self, value: str) -> None:
        seats, due = list(self._history.table.ledger.purses), self._history.attempts + 1
        missing = self.commitments.keys() - self._secrets.keys() - {SERVER}
        true_notes = {tidy(f"{due} {seats[seat]}").lower() for seat in missing}
        _require(value in true_notes, "the proof above does not show this player's secret missing")

    def _take_attempt(self, move: AnyThrow) -> Attempt:
        proof = Proof(self._table, self._history.attempts + 1, self.commitments, self._secrets)
        self.commitments, self._secrets = {}, {}
        _require(proof.commitments, "this throw has no proof")
        _require(SERVER in proof.secrets, "the server's secret is missing")
        if isinstance(move, moves.Throw):
            _require(proof.faces, "a secret is missing, so this should have been no throw")
            made = listed(proof.faces or (), "and")
            _require(move.faces == proof.faces, f"the secrets make {made}, not these faces")
        elif isinstance(move, moves.NoThrow):
            _require(move.fault == "unshaken", "shaken dice cannot fall or strike anything")
            _require(proof.missing, "no secret is missing, so this throw should have stood")
        return Attempt(move, proof, tuple(self._history.table.ledger.purses))


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise HazardError("bad-proof", fault)
