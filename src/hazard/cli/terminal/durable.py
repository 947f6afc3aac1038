"""Writes that reach the disk whole or not at all, and are synced before they return."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path


def append_to_file(path: Path, data: bytes) -> None:
    """Add to the end of a file."""
    size = path.stat().st_size
    try:
        _write(path, "ab", data)
    except OSError:
        os.truncate(path, size)  # A full disk takes as much as fits.
        raise


def replace_file(path: Path, data: bytes) -> None:
    """Write a file afresh, and clear away its drafts, even a killed game's."""
    path = path.resolve()  # A link to a save stays a link.
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        draft.touch()
        with suppress(OSError):  # There may be no file yet, or no modes on this disk.
            shutil.copymode(path, draft)
        _write(draft, "wb", data)
        draft.replace(path)
        _sync_folder(path.parent)
    finally:
        drafts = re.compile(rf"{re.escape(path.name)}\.[0-9]+\.part")
        with suppress(OSError):
            for each in path.parent.iterdir():
                if drafts.fullmatch(each.name):
                    each.unlink()


def _write(path: Path, mode: str, data: bytes) -> None:
    with path.open(mode) as stream:
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())


def _sync_folder(folder: Path) -> None:
    """Or a power cut could undo a renaming."""
    with suppress(OSError):  # Windows cannot open a folder.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
