"""Throws counted up, from a game record, a table of throws or a program."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from hazard.core.dice import FACES
from hazard.core.errors import DiceError
from hazard.core.events import Thrown
from hazard.core.rules import Rules
from hazard.core.wording import quote
from hazard.play.history import History
from hazard.text.files import numbered_lines
from hazard.text.notation import LONGEST_LINE, VERBS
from hazard.text.record import read_record
from hazard.text.throws import Pair, read_throws

_RECORD_LINE = re.compile(rf"hazard \d|[^:#][^:]*: ?(?:{'|'.join(VERBS)}) [0-9£].*", re.IGNORECASE)
_LINES_SNIFFED = 2000
# One who notes the higher face first will slip now and then.
_SLIPS = 0.1


@dataclass(frozen=True, slots=True)
class ThrowCounts:
    """How often each pair fell. `played_by` has the rules of a game record."""

    pairs: Mapping[Pair, int]
    played_by: Rules | None = None

    def counts(self, die: int) -> tuple[int, ...]:
        """How often the first die (0) or the second (1) showed each face."""
        return tuple(sum(n for p, n in self.pairs.items() if p[die] == face) for face in FACES)

    @property
    def is_sorted(self) -> bool:
        """Whether the higher face comes first nearly always, or else the lower."""
        higher = sum(n for (a, b), n in self.pairs.items() if a > b)
        lower = sum(n for (a, b), n in self.pairs.items() if a < b)
        return higher != lower and min(higher, lower) <= _SLIPS * (higher + lower)


def count_text(text: str, source: str) -> ThrowCounts:
    """Count a record's throws, checking every move, or else a table's."""
    head = (line[:LONGEST_LINE] for _, line in islice(numbered_lines(text), _LINES_SNIFFED))
    if not any(_RECORD_LINE.fullmatch(" ".join(line.split())) for line in head):
        return ThrowCounts(read_throws(text, source))
    rules, entries = read_record(text, source)
    events = (event for step in History(rules).replay(entries, source) for event in step.events)
    return ThrowCounts(Counter(event.faces for event in events if isinstance(event, Thrown)), rules)


def count_pairs(throws: Iterable[Sequence[int]]) -> ThrowCounts:
    """Count pairs of faces."""
    pairs: Counter[Pair] = Counter()
    for number, throw in enumerate(throws, start=1):
        faces = tuple(throw) if isinstance(throw, Iterable) else ()
        if len(faces) != 2 or faces[0] not in FACES or faces[1] not in FACES:
            raise DiceError(
                "bad-throw", f"throw {number} needs two faces from 1 to 6, not {quote(throw)}"
            )
        pairs[int(faces[0]), int(faces[1])] += 1
    return ThrowCounts(pairs)
