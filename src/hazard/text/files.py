"""Users' text files, however they were saved."""

import re
from collections.abc import Iterator
from math import inf
from os import PathLike, fspath
from pathlib import Path
from typing import BinaryIO

from hazard.core.errors import FileError

LARGEST_FILE = 64_000_000

_MARKED = ["utf_16", "utf_32"]  # These are tried only on a file with a byte-order mark.
_NOT_TEXT = re.compile("[\0\ufffe]")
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
    from charset_normalizer import from_bytes

    check_size(data, source)
    # Offered unmarked UTF-16 for every file, the library takes "Müller: sit 100" for Chinese.
    wide = data.count(0, 0, 400) * 4 > len(data[:400])
    match = from_bytes(
        data,
        cp_isolation=_MARKED + (["utf_16_le", "utf_16_be"] if wide else ["utf_8", "cp1252"]),
        # With one byte to judge by, valid UTF-8 always wins, however odd its emoji or symbols.
        chunk_size=512 if wide else 1,
        steps=1,
        threshold=inf,
        preemptive_behaviour=False,  # A "coding:" comment may outlast a change of encoding.
    ).best()
    if match is None or match.encoding == "cp1252":
        _refuse_damaged_utf8(data, source)
    if match is None:
        cause = "this is not valid UTF-8, UTF-16, UTF-32 or Windows-1252; save the file as UTF-8"
        raise FileError("not-text", cause, source)
    text = str(match)
    if found := _NOT_TEXT.search(text):
        cause = "this is not text; save the file as plain UTF-8"
        raise FileError("not-text", cause, source, _line_at(text, found.start()))
    return text


def check_size(content: str | bytes, source: str) -> None:
    """Refuse a file over the limit."""
    if len(content) > LARGEST_FILE:
        raise FileError("large-file", f"a file may be {LARGEST_FILE // 10**6} MB at most", source)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Lines as an editor numbers them, whichever ending they have."""
    for number, found in enumerate(_LINE.finditer(text), start=1):
        yield number, found[1].removeprefix("\ufeff")


def _refuse_damaged_utf8(data: bytes, source: str) -> None:
    """One bad byte would otherwise turn every Zoë into ZoÃ«, with no warning."""
    text = data.decode("utf-8", "replace")
    faults = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", "ignore")) - faults
    if faults and (sound > faults or text.startswith("\ufeff")):
        cause = "this is not valid UTF-8; save the file as UTF-8"
        raise FileError("not-text", cause, source, _line_at(text, text.index("\ufffd")))


def _line_at(text: str, index: int) -> int:
    return sum(1 for _ in numbered_lines(text[: index + 1]))
