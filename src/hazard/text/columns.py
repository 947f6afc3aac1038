"""Which columns of a table hold the faces and the count. What is in doubt is asked."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from hazard.core.dice import FACES
from hazard.core.errors import NotationError
from hazard.core.wording import quote
from hazard.text.headings import Role, role
from hazard.text.rows import Row, pair, whole

_NAME_THEM = "name the columns in a header, from die1, die2, count, total, index and note"


@dataclass(frozen=True, slots=True)
class Columns:
    """Places in a row. `faces` has two, or one for cells such as 3-4."""

    faces: tuple[int, ...]
    count: int | None
    totals: tuple[int, ...]
    empty: tuple[int, ...]
    widths: range


def find_columns(header: Row | None, sample: Sequence[Row]) -> Columns:
    """Lay out a table from its header, if it has one, and its first rows."""
    # The commonest width, so that an odd first row is the one that is blamed.
    widths = [len(row.cells) for row in sample]
    usual = max(widths, key=widths.count)
    names = header.cells if header else ("",) * usual
    rows = [(*row.cells, *[""] * len(names)) for row in sample]
    values = [[row[at] for row in rows] for at in range(len(names))]
    empty = [at for at, name in enumerate(names) if not name and _mostly(values[at], "")]
    roles = {at: role(name) for at, name in enumerate(names) if at not in empty}
    if header and 0 in roles and not names[0]:
        roles[0] = Role.INDEX  # As pandas and R write it.

    def having(*wanted: Role) -> list[int]:
        return [at for at, each in roles.items() if each in wanted]

    faces = having(Role.FACE)
    if len(faces) == 2:
        if names[faces[0]].endswith("2") and names[faces[1]].endswith("1"):
            faces.reverse()
    else:
        paired = [at for at in roles if 2 * sum(map(bool, map(pair, values[at]))) >= len(rows)]
        candidates = having(Role.FACE, Role.UNKNOWN)
        if len(roles) == 2 and not having(Role.COUNT, Role.TOTAL):
            # Two columns can only be the faces, whatever they are called, unless one is an index.
            named = having(Role.INDEX, Role.UNSURE)
            index = [at for at in named if _is_numbering([*map(whole, values[at])], repeats=False)]
            candidates = [at for at in roles if at not in index]
        if len(faces) > 2 or len(paired) > 1:
            raise _unclear("there are more than two dice here")
        faces = paired or candidates[:2]
        if len(faces) < 2 and not paired:
            raise _unclear("a throw needs both its faces, as in 3,4")
    spare = [at for at in having(Role.UNKNOWN, Role.UNSURE) if at not in faces]
    spare = [at for at in spare if not header or any(map(whole, values[at]))]
    counts = [at for at in having(Role.COUNT) if at not in faces]
    if not counts and spare:
        counts = spare
        if len(spare) == 1:
            _check_is_count(spare[0], names[spare[0]], faces, rows)
    if len(counts) > 1:
        raise _unclear("more than one column could be the count")
    # Beside a count, a total may be a running one, which says nothing of the faces.
    totals = [] if counts else having(Role.TOTAL)
    # Only remarks may be left off the end of a row.
    needed = max(*faces, *counts, *having(Role.TOTAL, Role.INDEX), 0) + 1
    return Columns(
        tuple(faces),
        counts[0] if counts else None,
        tuple(totals),
        tuple(empty),
        range(needed, len(names) + 1),
    )


def _check_is_count(at: int, name: str, faces: list[int], rows: list[tuple[str, ...]]) -> None:
    """Refuse a column that is not called a count, if it may well be something else."""
    column = f"column {quote(name) if name else at + 1}"
    if role(name) is Role.UNKNOWN and (name or at < faces[0]):
        raise _unclear(f"cannot tell what {column} holds")
    figures = [whole(row[at]) for row in rows]
    thrown = [_faces(row, faces) for row in rows]
    repeats = len(set(thrown)) < len(thrown)
    if 2 * sum(sum(each) == n for each, n in zip(thrown, figures, strict=True)) > len(rows):
        raise _unclear(f"{column} could be a count or the total of the faces")
    if _is_numbering(figures, repeats):
        raise _unclear(f"{column} could be a count or the number of the throw")
    if not name and len(faces) == 2 and all(n in FACES for n in figures):
        if _is_numbering([whole(row[faces[0]]) for row in rows], repeats=False):
            raise _unclear(f"column {faces[0] + 1} could be a face or the number of the throw")
        if repeats and len(set(figures)) > 3:
            raise _unclear(f"{column} could be a count or a third die")


def _is_numbering(figures: Sequence[int | None], repeats: bool) -> bool:
    steps = [b - a for a, b in pairwise(n for n in figures if n is not None)]
    if figures[0] in (0, 1) and set(steps) == {1}:
        return True
    if len(steps) < 6:
        return False
    # A table of counts has each pair once, so where pairs repeat even a broken run is suspect.
    rising = repeats and min(steps) > 0
    return rising or 4 * max(steps.count(1), steps.count(-1)) > 3 * len(steps)


def _faces(row: tuple[str, ...], faces: list[int]) -> tuple[int, ...]:
    return pair(row[faces[0]]) or tuple(whole(row[at]) or 0 for at in faces)


def _mostly(cells: list[str], value: str) -> bool:
    return 2 * cells.count(value) > len(cells)


def _unclear(doubt: str) -> NotationError:
    return NotationError("unclear-columns", f"{doubt}; {_NAME_THEM}")
