"""Users' text files, however they were saved."""

import codecs
import re
from collections.abc import Iterator
from os import PathLike, fspath
from pathlib import Path
from typing import BinaryIO

from hazard.core.errors import FileError

LARGEST_FILE = 64_000_000

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_LINE = re.compile(r"(?!\Z)([^\r\n]*)(?:\r\n|\r|\n|\Z)")


def read_file(path: str | PathLike[str]) -> str:
    """The text of a file, or a `FileError` that says why not."""
    try:
        with Path(path).open("rb") as stream:
            return read_stream(stream, fspath(path))
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise FileError("unreadable", f"cannot read it: {cause.lower()}", fspath(path)) from error


def read_stream(stream: BinaryIO, source: str) -> str:
    """The text of an open file, reading no further than the limit."""
    return decode(stream.read(LARGEST_FILE + 1), source)


def decode(data: bytes, source: str) -> str:
    """Bytes as text, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    check_size(data, source)
    encoding = _evident_encoding(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding or _is_mostly_utf8(data):
            before = data[: error.start].decode(encoding or "utf-8", "replace")
            line = sum(1 for _ in numbered_lines(before + "."))
            cause = f"this is not valid {(encoding or 'utf-8').upper()}; save the file as UTF-8"
            raise FileError("not-text", cause, source, line) from error
        text = data.decode("cp1252", "replace")
    if "\0" in text:
        line = sum(1 for _ in numbered_lines(text[: text.index("\0") + 1]))
        raise FileError("not-text", "this is not text; save the file as plain UTF-8", source, line)
    return text


def check_size(content: str | bytes, source: str) -> None:
    """Refuse a file over the limit."""
    if len(content) > LARGEST_FILE:
        raise FileError("large-file", f"a file may be {LARGEST_FILE // 10**6} MB at most", source)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Lines as an editor numbers them, whichever ending they have."""
    for number, found in enumerate(_LINE.finditer(text), start=1):
        yield number, found[1].removeprefix("\ufeff")


def _is_mostly_utf8(data: bytes) -> bool:
    """Tell damaged UTF-8 from Windows-1252, in which a pair of bytes may pass for it by luck."""
    text = data.decode("utf-8", "replace")
    faults = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", "ignore")) - faults
    return sound > faults


def _evident_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Unmarked UTF-16 shows itself by a zero in every other byte of Latin text.
    head = data[:400]
    if head.count(0) * 4 > len(head):
        return "utf-16-be" if head[::2].count(0) > head[1::2].count(0) else "utf-16-le"
    return None
