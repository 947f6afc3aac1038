"""The record of a game: a header of rules, then one move a line."""

import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from hazard.core.errors import FileError, HazardError, NotationError, RecordWarning
from hazard.core.moves import CallDice, CallMain, Leave, Move, NoThrow, Pass, Throw, Withdraw
from hazard.core.rules import Rules
from hazard.core.wording import printable, quote
from hazard.records.files import check_size, decode, numbered_lines, require_intact
from hazard.records.notation import LONGEST_LINE, VERBS, parse_line, spell_line, tidy
from hazard.records.settings import spell_value, with_setting

FORMAT = 1

_FORMAT_LINE = re.compile(r"hazard ([0-9]+)", re.IGNORECASE)
_HEADER_LINE = re.compile(r"(rules|set)(?: ?= ?| |$)([^:]*)", re.IGNORECASE)
# A line that starts so is a move, even if a bad one, and is never passed over as a title.
_MOVE_WITH_FIGURE = re.compile(rf"[^:]+: ?(?:{'|'.join(VERBS)}) [0-9£]", re.IGNORECASE)
# With no limit, a file of nothing but bad lines would be read to its end to refuse the first.
_LONGEST_TITLE = 1000
# Notes that belong to the move below them, and must not outlast it.
_LEADING_NOTE = re.compile(rb"@(?:bot [a-z]\S* \S|removed \S|shake [0-9]|unshaken [0-9])")


@dataclass(frozen=True, slots=True)
class Note:
    """A line `@key value` for programs. Replay passes over it, and rewriting keeps it."""

    key: str
    value: str = ""

    def __post_init__(self) -> None:
        line = str(self)
        bad_key = any(map(str.isspace, self.key)) or (self.value and not self.key)
        if bad_key or len(line) > LONGEST_LINE or any(end in line for end in "\r\n\0"):
            raise NotationError(
                "bad-note", f"a note is a one-word key and a value on one line, not {quote(line)}"
            )

    def __str__(self) -> str:
        return f"@{self.key} {self.value}".rstrip()


Entry = Move | Note
Record = tuple[Rules, Iterator[tuple[int, Entry]]]
_Lines = Iterator[tuple[int, str]]


def read_record(content: str | bytes, source: str) -> Record:
    """A record's rules, and its moves and notes with their line numbers, read as they are used.

    Every record is read here. A torn end is left out, with a `RecordWarning`.
    """
    check_size(content, source)
    data = content if isinstance(content, bytes) else content.encode(errors="replace")
    whole, torn = split_torn(data)
    if torn:
        line, words = whole.count(b"\n") + 1, torn.decode(errors="replace").strip("\0\n")
        lost = f"{quote(words)} is left out. If that move was whole, put it back with a newline"
        warnings.warn(
            f"{printable(source)}, line {line}: the record seems to have been cut short, so"
            f" {lost if words else 'any later moves are lost'}.",
            RecordWarning,
            stacklevel=2,
        )
    if isinstance(content, str):
        return _parse(whole.decode() if torn else content, source)
    text = decode(whole, source)
    lines = (line for _, line in numbered_lines(text) if ":" in line)
    require_intact((line.partition(":")[0] for line in lines), whole, source)
    return _parse(text, source)


def write_record(rules: Rules, entries: Iterable[Entry]) -> str:
    """A record with every setting, so that it replays alike whatever becomes of the defaults."""
    header = [f"hazard {FORMAT}", f"rules {rules.base}"]
    header += [f"set {key} {spell_value(value)}" for key, value in rules.settings.items()]
    return "\n".join(header) + "\n\n" + write_entries(entries)


def write_entries(entries: Iterable[Entry]) -> str:
    """Moves and notes as lines to add to a record."""
    return "".join(
        f"{entry if isinstance(entry, Note) else spell_line(entry)}\n" for entry in entries
    )


def split_torn(data: bytes) -> tuple[bytes, bytes]:
    """A record's whole moves, and any end that was cut short as Hazard was writing it.

    Hazard ends every line, and people often do not. So an end is taken to be torn only if all
    above it is byte for byte as Hazard writes. It comes as bytes, since it may stop in mid-letter.
    """
    end = data.rfind(b"\n") + 1
    if _is_finished(data[end:]):
        return data, b""
    while end and _LEADING_NOTE.match(data, above := data.rfind(b"\n", 0, end - 1) + 1):
        end = above
    if end < len(data) and _is_as_written(data[:end]):
        return data[:end], data[end:]
    return data, b""


def parse_entry(line: str) -> Entry:
    """Read a move or a note."""
    if line.startswith("@"):
        key, value = [*line[1:].split(maxsplit=1), "", ""][:2]
        return Note(key, value)
    if _FORMAT_LINE.fullmatch(line) or _HEADER_LINE.fullmatch(line):
        raise NotationError(
            "misplaced-header",
            f"{quote(line)} is out of place; the order is hazard {FORMAT}, rules, set, then moves",
        )
    return parse_line(line)


def at_line(error: HazardError, source: str, line: int) -> FileError:
    """An error as it is reported for a line of a file."""
    return FileError(error.code, error.message, source, line)


def _parse(text: str, source: str) -> Record:
    format_at = _find_format_line(_meaningful_lines(text, source), source)
    lines = _meaningful_lines(text, source)
    rules, notes, may_name_rules = Rules(), [], True
    for number, line in lines:
        if line.startswith("@"):
            notes.append((number, line))
        elif number > format_at:
            header = _HEADER_LINE.fullmatch(line)
            if header is None:
                return rules, _entries(chain(notes, [(number, line)], lines), source)
            try:
                rules = _read_header_line(rules, header, may_name_rules)
            except HazardError as error:
                raise at_line(error, source, number) from error
            may_name_rules = False
    return rules, _entries(iter(notes), source)


def _is_finished(line: bytes) -> bool:
    """Whether a last line with no ending cannot be the start of another that Hazard would write."""
    try:
        words = line.decode()
        entry = parse_entry(words) if words else None
    except (UnicodeDecodeError, HazardError):
        return line.startswith(b"#")
    if entry is None or b"\0" in line:
        return False
    if not write_entries([entry]).startswith(words.rstrip(" ")):
        return True  # Someone added it, in their own spelling.
    if isinstance(entry, Throw):
        return entry.faces is not None  # Only its manner could follow, which decides nothing.
    return isinstance(entry, CallDice | CallMain | Leave | NoThrow | Pass | Withdraw)


def _is_as_written(data: bytes) -> bool:
    if not data.startswith(f"hazard {FORMAT}\nrules ".encode()):
        return False
    try:
        rules, numbered = _parse(data.decode(), "")
        return write_record(rules, (entry for _, entry in numbered)).encode() == data
    except (UnicodeDecodeError, HazardError):
        return False


def _meaningful_lines(text: str, source: str) -> _Lines:
    for number, raw in numbered_lines(text):
        try:
            line = tidy(raw)
        except HazardError as error:
            raise at_line(error, source, number) from error
        if line:
            yield number, raw.strip() if line.startswith("@") else line


def _find_format_line(lines: _Lines, source: str) -> int:
    """The number of the line `hazard 1`, above which is only a title, or 0 if there is none."""
    at, version = 0, FORMAT
    without_notes = ((number, line) for number, line in lines if not line.startswith("@"))
    for number, line in islice(without_notes, _LONGEST_TITLE + 1):
        if found := _FORMAT_LINE.fullmatch(line):
            # The search goes on, since "Hazard 1869" may be the title.
            at, version = number, int(found[1])
        if (at and version == FORMAT) or _is_part_of_game(line):
            break
    if version != FORMAT:
        cause = f"this record is in format {quote(version)}, and this Hazard reads format {FORMAT}"
        hint = "; upgrade Hazard to open it" if version > FORMAT else ""
        raise FileError("unknown-format", cause + hint, source, at)
    return at


def _is_part_of_game(line: str) -> bool:
    try:
        if header := _HEADER_LINE.fullmatch(line):
            _read_header_line(Rules(), header, may_name_rules=True)
        else:
            parse_line(line)
    except HazardError:
        return _MOVE_WITH_FIGURE.match(line) is not None
    return True


def _read_header_line(rules: Rules, header: re.Match[str], may_name_rules: bool) -> Rules:
    if header[1].lower() == "set":
        return with_setting(rules, header[2])
    if not may_name_rules:
        raise NotationError("misplaced-header", "rules comes once, before any set")
    return Rules.named(header[2].lower())


def _entries(lines: _Lines, source: str) -> Iterator[tuple[int, Entry]]:
    for number, line in lines:
        try:
            entry = parse_entry(line)
        except HazardError as error:
            raise at_line(error, source, number) from error
        yield number, entry
