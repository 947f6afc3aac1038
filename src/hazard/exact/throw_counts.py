"""Throws counted up, from a game record, a table of throws or a program."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from hazard.core.dice import FACES
from hazard.core.errors import DiceError, FileError, NotationError
from hazard.core.events import Thrown
from hazard.core.rules import Rules
from hazard.core.wording import quote
from hazard.exact.reading import Lines, Reading
from hazard.play.history import History
from hazard.text.columns import Options
from hazard.text.files import check_size, numbered_lines
from hazard.text.notation import LONGEST_LINE, VERBS
from hazard.text.record import at_line, read_record
from hazard.text.rows import Cells, figures
from hazard.text.throws import Table, is_passed_over, read_table

MOST_DICE = 100

_RECORD_LINE = re.compile(rf"hazard \d|[^:#][^:]*: ?(?:{'|'.join(VERBS)}) [0-9£].*", re.IGNORECASE)
_LINES_SNIFFED = 2000
_BATCH = 10_000


@dataclass(slots=True)
class ThrowCounts:
    """How often each die, by its name or its place, showed each face. Or else each total."""

    dice: defaultdict[str | int, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    totals: Counter[int] = field(default_factory=Counter)
    throws: int = 0
    # Of the throws with unlike faces, how many had them "rising", "falling" or "mixed".
    orders: Counter[str] = field(default_factory=Counter)
    played_by: Rules | None = None
    reading: Reading | None = None

    def add(self, dice: Sequence[str | int], faces: Sequence[int], times: int) -> None:
        """Count dice that were thrown together. A face of 0 was not noted."""
        for die, face in zip(dice, faces, strict=True):
            self.dice[die][face] += times
        # Several dice fall together; one die's faces are so many throws.
        self.throws += times * (any(faces) if len(set(dice)) > 1 else sum(map(bool, faces)))
        if all(faces) and len(set(faces)) > 1 and len(set(dice)) > 1:
            rising = sorted(faces)
            order = "rising" if rising == [*faces] else "falling"
            self.orders[order if [*faces] in (rising, rising[::-1]) else "mixed"] += times

    @property
    def is_sorted(self) -> bool:
        """Whether the highest face comes first, or else the lowest, but for one slip in ten."""
        most = max(self.orders["rising"], self.orders["falling"])
        return most > 0 and 10 * most >= 9 * self.orders.total()


def count_text(text: str, source: str, options: Options) -> ThrowCounts:
    """Count a record's throws, checking every move, or else a table's."""
    check_size(text, source)
    head = (line[:LONGEST_LINE] for _, line in islice(numbered_lines(text), _LINES_SNIFFED))
    if not any(_RECORD_LINE.fullmatch(" ".join(line.split())) for line in head):
        return _count_table(text, source, options)
    if options:
        cause = f"this is a game record, which has no columns; leave out --{next(iter(options))}"
        raise FileError("unclear-columns", cause, source)
    rules, entries = read_record(text, source)
    events = (event for step in History(rules).replay(entries, source) for event in step.events)
    counted = count_pairs(event.faces for event in events if isinstance(event, Thrown))
    counted.played_by, counted.reading = rules, Reading(counted.throws)
    return counted


def count_pairs(throws: Iterable[Sequence[int]]) -> ThrowCounts:
    """Count pairs of faces."""
    pairs: Counter[tuple[int, int]] = Counter()
    for number, throw in enumerate(throws, start=1):
        faces = tuple(throw) if isinstance(throw, Iterable) else ()
        if len(faces) != 2 or faces[0] not in FACES or faces[1] not in FACES:
            raise DiceError(
                "bad-throw", f"throw {number} needs two faces from 1 to 6, not {quote(throw)}"
            )
        pairs[int(faces[0]), int(faces[1])] += 1
    counted = ThrowCounts()
    counted.dice.update({0: Counter(), 1: Counter()})
    for pair, times in pairs.items():
        counted.add((0, 1), pair, times)
    return counted


def _count_table(text: str, source: str, options: Options) -> ThrowCounts:
    table, rows = read_table(text, source, options)
    counted, blanks, passed_over = ThrowCounts(), Lines(), Lines()
    names: dict[object, str] = {}
    # A long list repeats the same few rows, so each is read once in a batch.
    while batch := [*islice(rows, _BATCH)]:
        lines = defaultdict(list)
        for line, cells in batch:
            lines[cells].append(line)
        for cells, found_on in lines.items():
            if is_passed_over(cells, table.header):
                passed_over = passed_over.plus(1, found_on)
                continue
            try:
                if each := _count_row(counted, table, cells, len(found_on), names):
                    blanks = blanks.plus(each, found_on)
            except NotationError as error:
                raise at_line(error, source, found_on[0]) from error
    if not (counted.dice or counted.totals):
        raise FileError("no-throws", "found no throws below the header", source, table.start)
    counted.reading = Reading(counted.throws, table, blanks, passed_over)
    return counted


def _count_row(
    counted: ThrowCounts, table: Table, cells: Cells, times: int, names: dict[object, str]
) -> int:
    """Count a row that stands so many times, and say how many of its faces are blank."""
    name, faces, counts = table.read(cells)
    # "Red" is "red", and "1.0" is "1", under the spelling that came first.
    name = names.setdefault(figures(name) or name.casefold(), name)
    for at, count in enumerate(counts):
        if not faces:  # The six columns of counts are the six faces'.
            counted.add([name or 0], [FACES[at]], count * times)
        elif table.layout.faces:
            places = [0 if table.layout.one_die else at + n for n in range(len(faces))]
            counted.add([name or place for place in places], faces, count * times)
        else:
            counted.totals[faces[0]] += count * times
            counted.throws += count * times * any(faces)
    if len(counted.dice) > MOST_DICE:
        raise NotationError("unclear-columns", f"a file may have {MOST_DICE} dice at most")
    return faces.count(0)
