"""The throws in a file, which is a game record or a table."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from hazard.core.dice import FACES
from hazard.core.errors import FileError
from hazard.core.events import Thrown
from hazard.core.wording import quote
from hazard.exact.dice_check.counts import ThrowCounts, count_pairs
from hazard.exact.dice_check.options import Options, column_options
from hazard.exact.dice_check.reader.columns import Column, Role, face_named
from hazard.exact.dice_check.reader.sheet import DiceSheet
from hazard.exact.dice_check.reading import Reading
from hazard.records.files import decode, numbered_lines, require_intact
from hazard.records.history import History
from hazard.records.notation import VERBS
from hazard.records.record import read_record

# Sought in the bytes, since a record whose end is torn may not decode.
_RECORD_LINE = re.compile(rf"(?i)\W*hazard \d|[^:#]*: ?(?:{'|'.join(VERBS)}) [0-9].*")
_SNIFFED = 200_000
_MOST_LISTED = 12


def count_file(data: bytes, source: str, options: Options) -> ThrowCounts:
    """Count the throws in a file's bytes, and say how they were read."""
    head = data[:_SNIFFED].replace(b"\0", b"").decode("ascii", "ignore")
    if any(_RECORD_LINE.fullmatch(" ".join(line.split())) for line in head.splitlines()):
        if options:
            cause = f"this is a game record, which has no columns; leave out --{min(options)}"
            raise FileError("unclear-columns", cause, source)
        return _count_record(data, source)
    text = decode(data, source)
    lines = (line for _, line in numbered_lines(text) if not line.isascii())
    require_intact((word for line in lines for word in re.split('[,;|\t "]', line)), data, source)
    sheet = DiceSheet(text, source, options)
    try:
        return sheet.count()
    except FileError as error:
        if error.code != "unclear-columns":
            raise
        cause = "\n".join((f"{error.args[1]}. The table begins:", *_advice(sheet, text)))
        raise FileError(error.code, cause, source, error.line) from error


def _count_record(data: bytes, source: str) -> ThrowCounts:
    """A game's throws that count, with every move checked."""
    rules, entries = read_record(data, source)
    events = (event for step in History(rules).replay(entries, source) for event in step.events)
    counted = count_pairs(event.faces for event in events if isinstance(event, Thrown))
    counted.played_by, counted.read = rules, Reading()
    return counted


def _advice(sheet: DiceSheet, text: str) -> Iterator[str]:
    columns = [each for each in sheet.columns if each.name or each.sample]
    yield from (f"  {e}: {quote(', '.join(e.sample[:8]))}" for e in columns[:_MOST_LISTED])
    yield from [f"  and {len(columns) - _MOST_LISTED} more"] * (len(columns) > _MOST_LISTED)
    for given in _plain_options([each for each in columns if not each.is_aside]):
        with suppress(FileError):
            DiceSheet(text, sheet.source, column_options(given)).count()  # They must read it all.
            yield f"Try {' '.join(f'--{key} {value}' for key, value in given.items())}"
            return
    yield "Say which columns to test, as --help shows."
    if sheet.header and all(each.role is not Role.DIE for each in columns):
        yield "If the line is a title, start it with #."


def _plain_options(columns: Sequence[Column]) -> Iterator[dict[str, str]]:
    """The options for a tally under the six faces' names, or for a table of nothing but totals."""
    by = [each for each in columns if not each.figures or each.role is Role.PLAYER]
    rest = [each for each in columns if each not in by]
    past_six = [each for each in rest if max(each.figures) > FACES[-1]]
    if by[1:] or not past_six or rest[-1].at - rest[0].at >= len(rest):
        return
    span = f"{rest[0].at + 1}" + f"-{rest[-1].at + 1}" * (len(rest) > 1)
    if sorted(face_named(each.name) or 0 for each in rest) == [*FACES]:
        named = {"by": by[0].name if by[0].name.isalpha() else str(by[0].at + 1)} if by else {}
        yield named | {"count": "1-6" if all(each.name.isdigit() for each in rest) else span}
    elif past_six == columns and all(e.sample[11:] and e.role is not Role.COUNT for e in rest):
        yield {"totals": span}
