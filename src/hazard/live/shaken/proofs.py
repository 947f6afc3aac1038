"""Dice made from everyone's secrets, and the proof that they were."""

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256

from hazard.records.record import Note

SERVER = 255
SECRET_BYTES = 32
MISSING = "-"

_FAIR_BYTES = 252  # The bytes below this give each face equally often.


def commitment(table: bytes, attempt: int, seat: int, secret: bytes) -> bytes:
    """What binds a seat to its secret for one attempt, without giving the secret away."""
    return sha256(
        b"hazard-commit-v1" + table + attempt.to_bytes(8) + bytes([seat]) + secret
    ).digest()


def digest(table: bytes, attempt: int, secrets: Mapping[int, bytes]) -> bytes:
    """All of an attempt's secrets, hashed together in seat order."""
    shaken = b"".join(bytes([seat]) + secrets[seat] for seat in sorted(secrets))
    return sha256(b"hazard-throw-v1" + table + attempt.to_bytes(8) + shaken).digest()


def faces_of(hashed: bytes) -> tuple[int, int]:
    """The dice from the first two usable bytes of a digest, hashing it again if it runs out."""
    faces: list[int] = []
    while len(faces) < 2:
        faces += [byte % 6 + 1 for byte in hashed if byte < _FAIR_BYTES]
        hashed = sha256(hashed).digest()
    return faces[0], faces[1]


@dataclass(frozen=True, slots=True)
class Proof:
    """One attempt: who committed to what, and the secrets that arrived, each by seat."""

    table: bytes
    attempt: int
    commitments: Mapping[int, bytes]
    secrets: Mapping[int, bytes]

    @property
    def missing(self) -> list[int]:
        """The seats that committed, but never revealed."""
        return [seat for seat in sorted(self.commitments) if seat not in self.secrets]

    @property
    def faces(self) -> tuple[int, int] | None:
        """The dice. They are never made from only some secrets, as the host could choose which."""
        return None if self.missing else faces_of(digest(self.table, self.attempt, self.secrets))

    def notes(self) -> list[Note]:
        """This proof as the lines of a record that go before its move."""
        secrets = {seat: secret.hex() for seat, secret in self.secrets.items()}
        return [
            Note("shake", f"{self.attempt} {seat} {committed.hex()} {secrets.get(seat, MISSING)}")
            for seat, committed in sorted(self.commitments.items())
        ]
