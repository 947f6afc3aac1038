"""Users' text files, however they were saved."""

import re
from collections.abc import Iterable, Iterator
from math import inf
from os import PathLike, fspath
from pathlib import Path

from hazard.core.errors import FileError
from hazard.core.wording import quote

LARGEST_FILE = 64_000_000

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_NOT_TEXT = re.compile("[\0\ufffe]")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods are zip files; then .xls.
_LINE = re.compile(r"(?!\Z)([^\r\n]*)(?:\r\n|\r|\n|\Z)")


def read_file(path: str | PathLike[str]) -> str:
    """The text of a file, or a `FileError` that says why not."""
    return decode(read_bytes(path), fspath(path))


def read_bytes(path: str | PathLike[str]) -> bytes:
    """The same as bytes, reading no further than the limit."""
    try:
        with Path(path).open("rb") as stream:
            return stream.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise FileError("unreadable", f"cannot read it: {cause.lower()}", fspath(path)) from error


def decode(data: bytes, source: str) -> str:
    """Bytes as text, from UTF-8, Windows-1252, or UTF-16 or UTF-32 with a byte-order mark."""
    from charset_normalizer import from_bytes

    if data.startswith(_WORKBOOKS):
        cause = "this is a workbook or an archive; save a sheet as CSV, and anything else as text"
        raise FileError("not-text", cause, source)
    check_size(data, source)
    match = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        # With one byte to judge by, valid UTF-8 always wins, however odd its emoji or symbols.
        chunk_size=1,
        steps=1,
        threshold=inf,
        preemptive_behaviour=False,  # A "coding:" comment may outlast a change of encoding.
    ).best()
    if match is None:
        cause = "this is not valid UTF-8, UTF-16, UTF-32 or Windows-1252; save the file as UTF-8"
        raise FileError("not-text", cause, source, _stray_line(data))
    text = str(match)
    if found := _NOT_TEXT.search(text):
        cause = "this is not text, or is damaged or unmarked UTF-16; save the file as UTF-8"
        line = sum(1 for _ in numbered_lines(text[: found.end()]))
        raise FileError("not-text", cause, source, line)
    return text


def require_intact(names: Iterable[str], data: bytes, source: str) -> None:
    """Refuse names that a file has in UTF-8, if a stray byte had it read as Windows-1252."""
    if line := _stray_line(data):
        for spelt in (name.encode("cp1252", "replace") for name in set(names)):
            if not (spelt.isascii() or _stray_line(spelt)) and spelt in data:
                name = quote(spelt.decode())
                cause = f"this line is not UTF-8, though {name} is; mend it, and save as UTF-8"
                raise FileError("not-text", cause, source, line)


def check_size(content: str | bytes, source: str) -> None:
    """Refuse a file over the limit."""
    if len(content) > LARGEST_FILE:
        raise FileError("large-file", f"a file may be {LARGEST_FILE // 10**6} MB at most", source)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Lines as an editor numbers them, whichever ending they have."""
    for number, found in enumerate(_LINE.finditer(text), start=1):
        yield number, found[1].removeprefix("\ufeff")


def _stray_line(data: bytes) -> int | None:
    """The line of the first byte that is not UTF-8."""
    try:
        data.decode()
    except UnicodeDecodeError as error:
        return len(data[: error.start + 1].splitlines())
    return None
